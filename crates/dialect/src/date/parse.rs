//! Reads a date as V8 does: the ISO form as far as it goes, then loosely, a word or a number at a time.

use super::MONTHS;

const MS_PER_MINUTE: i64 = 60_000;
const MAX_TIME: i64 = 8_640_000_000_000_000;
#[rustfmt::skip]
const ZONES: [(&str, i64); 12] = [
    ("z", 0), ("ut", 0), ("utc", 0), ("gmt", 0), ("edt", -4), ("est", -5),
    ("cdt", -5), ("cst", -6), ("mdt", -6), ("mst", -7), ("pdt", -7), ("pst", -8),
];

#[derive(Clone, Copy, PartialEq)]
enum Token<'a> {
    Digits(&'a str),
    Word(&'a str),
    Space,
    Mark(char),
    End,
}

#[derive(Default)]
struct Parser<'a> {
    /// What is still to be read, last first.
    tokens: Vec<Token<'a>>,
    date: Vec<i64>,
    named_month: Option<i64>,
    iso: bool,
    /// Hour, minute, second and millisecond, as far as they have been read.
    time: Vec<i64>,
    /// 0 for AM and 12 for PM.
    half_day: Option<i64>,
    zone: Option<Zone>,
}

#[derive(Clone, Copy)]
struct Zone {
    sign: i64,
    hours: i64,
    minutes: Option<i64>,
}

/// Milliseconds since 1970.
pub(super) fn parse(text: &str) -> Option<i64> {
    let text = text.to_ascii_lowercase();
    let mut parser = Parser { tokens: tokens(&text), ..Parser::default() };
    parser.iso_form()?;
    parser.loose_form()?;
    let zone = parser.zone.map_or(0, |zone| zone.sign * (zone.hours * 60 + zone.minutes.unwrap_or(0)));
    let time = (parser.day()? * 24 * 60 - zone).checked_mul(MS_PER_MINUTE)?.checked_add(parser.time_of_day()?)?;
    (time.abs() <= MAX_TIME).then_some(time)
}

fn tokens(mut text: &str) -> Vec<Token<'_>> {
    let is_letter = |letter: char| letter >= 'A' && !letter.is_whitespace();
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        let run =
            |belongs: &mut dyn FnMut(char) -> bool| &text[..text.find(|next| !belongs(next)).unwrap_or(text.len())];
        let (token, length) = if first.is_ascii_digit() {
            let digits = run(&mut |next| next.is_ascii_digit());
            (Token::Digits(digits), digits.len())
        } else if is_letter(first) {
            let word = run(&mut |next| is_letter(next));
            (Token::Word(word), word.len())
        } else if first.is_whitespace() {
            (Token::Space, run(&mut char::is_whitespace).len())
        } else if first == '(' {
            let mut depth = 0;
            let comment = run(&mut |next| {
                depth += i32::from(next == '(') - i32::from(next == ')');
                depth > 0
            });
            (Token::Mark('('), text.len().min(comment.len() + 1))
        } else {
            (Token::Mark(first), 1)
        };
        tokens.push(token);
        text = &text[length..];
    }
    tokens.reverse();
    tokens
}

/// Only the first nine significant digits count.
fn number(digits: &str) -> i64 {
    let digits = digits.trim_start_matches('0');
    digits[..digits.len().min(9)].parse().unwrap_or(0)
}

fn milliseconds(fraction: &str) -> i64 {
    number(&format!("{fraction:0<3.3}"))
}

impl<'a> Parser<'a> {
    fn peek(&self) -> Token<'a> {
        self.tokens.last().copied().unwrap_or(Token::End)
    }

    fn eat(&mut self, token: Token) -> bool {
        self.tokens.pop_if(|next| *next == token).is_some()
    }

    fn skip(&mut self, mark: char) -> bool {
        self.eat(Token::Mark(mark))
    }

    fn sign(&mut self) -> Option<i64> {
        if self.skip('+') { Some(1) } else { self.skip('-').then_some(-1) }
    }

    fn digits_if(&mut self, fits: impl Fn(&str) -> bool) -> Option<&'a str> {
        let Token::Digits(digits) = self.peek() else { return None };
        fits(digits).then(|| self.tokens.pop()).map(|_| digits)
    }

    fn fixed(&mut self, width: usize, range: std::ops::RangeInclusive<i64>) -> Option<i64> {
        self.digits_if(|digits| digits.len() == width && range.contains(&number(digits))).map(number)
    }

    /// Leaves what does not fit to the loose form, except after a `T`.
    fn iso_form(&mut self) -> Option<()> {
        let year = match self.sign() {
            Some(sign) => self.fixed(6, i64::from(sign < 0)..=999_999).map(|year| sign * year),
            None => self.fixed(4, 0..=9999),
        };
        let Some(year) = year else { return Some(()) };
        self.date.push(year);
        for most in [12, 31] {
            if !self.skip('-') {
                break;
            }
            let Some(part) = self.fixed(2, 1..=most) else { return Some(()) };
            self.date.push(part);
        }
        if self.eat(Token::Word("t")) {
            self.iso_time()?;
            (self.peek() == Token::End).then_some(())?;
        }
        self.iso = self.peek() == Token::End;
        Some(())
    }

    fn iso_time(&mut self) -> Option<()> {
        let hour = self.fixed(2, 0..=24)?;
        self.skip(':').then_some(())?;
        self.time = vec![hour, self.fixed(2, 0..=59)?, 0, 0];
        if self.skip(':') {
            self.time[2] = self.fixed(2, 0..=59)?;
            if self.skip('.') {
                self.time[3] = milliseconds(self.digits_if(|_| true)?);
            }
        }
        if !self.eat(Token::Word("z"))
            && let Some(sign) = self.sign()
        {
            let (hours, minutes) = match self.fixed(4, 0..=2359) {
                Some(both) => (both / 100, Some(both % 100).filter(|minutes| *minutes < 60)?),
                None => (self.fixed(2, 0..=23)?, self.skip(':').then(|| self.fixed(2, 0..=59))??),
            };
            self.zone = Some(Zone { sign, hours, minutes: Some(minutes) });
        }
        Some(())
    }

    fn loose_form(&mut self) -> Option<()> {
        let mut seen_number = !self.date.is_empty();
        while let Some(token) = self.tokens.pop() {
            let in_utc = self.zone.is_some_and(|zone| zone.hours == 0 && zone.minutes == Some(0));
            match token {
                Token::Digits(digits) => {
                    seen_number = true;
                    self.loose_number(number(digits))?;
                }
                Token::Word(word) => self.loose_word(word, seen_number)?,
                Token::Mark(sign @ ('+' | '-')) if in_utc || !self.time.is_empty() => {
                    seen_number = true;
                    self.loose_offset(if sign == '+' { 1 } else { -1 })?;
                }
                Token::Mark('+' | '-' | ')') if seen_number => return None,
                _ => {}
            }
        }
        Some(())
    }

    fn loose_number(&mut self, value: i64) -> Option<()> {
        let continues_time = matches!((self.time.len(), value), (1 | 2, 0..60) | (3, 0..1000));
        if self.skip(':') {
            self.time.push(value);
            if self.skip(':') {
                (self.time.len() == 1).then(|| self.time.push(0))?;
            } else {
                self.skip('.');
            }
        } else if self.skip('.') && continues_time {
            let fraction = milliseconds(self.digits_if(|_| true)?);
            self.time.extend([value, fraction]);
            self.time.resize(4, 0);
        } else if let Some(Zone { minutes: minutes @ None, .. }) = &mut self.zone
            && value < 60
        {
            *minutes = Some(value);
        } else if continues_time {
            self.time.push(value);
            self.time.resize(4, 0);
            matches!(self.peek(), Token::End | Token::Space | Token::Word("z") | Token::Mark('+' | '-'))
                .then_some(())?;
        } else {
            self.date.push(value);
            self.skip('-');
        }
        (self.time.len() <= 4 && self.date.len() <= 3).then_some(())
    }

    fn loose_word(&mut self, word: &str, seen_number: bool) -> Option<()> {
        let month =
            MONTHS.iter().position(|name| word.get(..3).is_some_and(|start| start.eq_ignore_ascii_case(&name[..3])));
        let zone = ZONES.iter().find(|(name, _)| *name == word && seen_number);
        if matches!(word, "am" | "pm") && !self.time.is_empty() {
            self.half_day = Some(if word == "pm" { 12 } else { 0 });
        } else if let Some(month) = month {
            self.named_month = Some(month as i64 + 1);
            self.skip('-');
        } else if let Some(&(_, hours)) = zone {
            self.zone = Some(Zone { sign: hours.signum(), hours: hours.abs(), minutes: Some(0) });
        } else if seen_number || matches!(self.peek(), Token::Digits(_)) {
            // Other words, such as a weekday, may only come before the numbers.
            return None;
        }
        Some(())
    }

    fn loose_offset(&mut self, sign: i64) -> Option<()> {
        let digits = self.digits_if(|_| true).unwrap_or_default();
        let value = number(digits);
        let (hours, minutes) = match digits.len() {
            _ if self.peek() == Token::Mark(':') => (value, None),
            1 | 2 => (value, Some(0)),
            3 | 4 => (value / 100, Some(value % 100)),
            _ => return None,
        };
        self.zone = Some(Zone { sign, hours, minutes });
        Some(())
    }

    /// Days since 1970.
    fn day(&self) -> Option<i64> {
        let part = |index| self.date.get(index).copied().unwrap_or(1);
        let year_first = self.iso || !(1..=31).contains(self.date.first()?);
        let (year, month, day) = match (self.named_month, year_first) {
            (None, true) => (part(0), part(1), part(2)),
            (None, false) => (part(2), part(0), part(1)),
            (Some(month), true) => (part(0), month, part(1)),
            (Some(month), false) => (part(1), month, part(0)),
        };
        let year = match year {
            0..50 if !self.iso => year + 2000,
            50..100 if !self.iso => year + 1900,
            _ => year,
        };
        ((1..=12).contains(&month) && (1..=31).contains(&day)).then(|| days_since_1970(year, month, day))
    }

    fn time_of_day(&self) -> Option<i64> {
        let [mut hour, minute, second, millisecond] =
            std::array::from_fn(|index| self.time.get(index).copied().unwrap_or(0));
        if let Some(half_day) = self.half_day {
            hour = (hour <= 12).then_some(hour % 12 + half_day)?;
        }
        matches!((hour, minute, second, millisecond), (0..24, 0..60, 0..60, 0..1000) | (24, 0, 0, 0))
            .then_some((hour * 60 + minute) * MS_PER_MINUTE + second * 1000 + millisecond)
    }
}

/// Counts years from March, so that a leap day comes last. A day past the month's end runs into the next.
fn days_since_1970(year: i64, month: i64, day: i64) -> i64 {
    const MARCH_OF_YEAR_0: i64 = -719_468;
    let (year, month) = if month < 3 { (year - 1, month + 9) } else { (year, month - 3) };
    let leap_days = year.div_euclid(4) - year.div_euclid(100) + year.div_euclid(400);
    MARCH_OF_YEAR_0 + year * 365 + leap_days + (153 * month + 2) / 5 + day - 1
}
