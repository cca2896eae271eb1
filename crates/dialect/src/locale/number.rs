//! `toLocaleString` of numbers and BigInts.

use boa_engine::{Context, JsResult, JsValue, js_error};

use super::{Options, out_of_range};
use crate::builtin::{Call, text};

#[rustfmt::skip]
const LACKING: &[&str] = &[
    "compactDisplay", "currencyDisplay", "currencySign", "minimumSignificantDigits", "numberingSystem",
    "roundingIncrement", "roundingMode", "roundingPriority", "signDisplay", "trailingZeroDisplay",
];
/// Code, symbol and decimal places.
#[rustfmt::skip]
const CURRENCIES: [(&str, &str, usize); 9] = [
    ("USD", "$", 2), ("EUR", "€", 2), ("GBP", "£", 2), ("JPY", "¥", 0), ("INR", "₹", 2),
    ("CAD", "CA$", 2), ("AUD", "A$", 2), ("BRL", "R$", 2), ("CNY", "CN¥", 2),
];

pub(super) fn format(call: &Call, context: &mut Context) -> JsResult<JsValue> {
    // Boa's own checks the receiver, and gives the shortest decimal, which is what ICU rounds.
    let shortest = call.proceed(&[], context)?.to_string(context)?.to_std_string_lossy();
    let negative = shortest.starts_with('-') || call.this.as_number().is_some_and(|n| n == 0.0 && n.is_sign_negative());
    let options = Options::read("toLocaleString", &call.arg(0), &call.arg(1), LACKING, context)?;
    options.choice("notation", &["standard"], context)?;
    let style = options.choice("style", &["decimal", "currency", "percent"], context)?;
    let (prefix, suffix, usual_places) = match style {
        Some("percent") => ("", "%", (0, 0)),
        Some("currency") => {
            let code = options.choice("currency", &CURRENCIES.map(|(code, ..)| code), context)?;
            let currency = CURRENCIES.iter().find(|(known, ..)| Some(*known) == code);
            let &(_, symbol, places) =
                currency.ok_or_else(|| js_error!(TypeError: "Currency code is required with currency style."))?;
            (symbol, "", (places, places))
        }
        _ => ("", "", (0, 3)),
    };
    let width = options.count("minimumIntegerDigits", 1, 21, context)?.unwrap_or(1);
    let significant = options.count("maximumSignificantDigits", 1, 21, context)?;
    let (least, most) = if significant.is_some() { (0, 0) } else { places(&options, usual_places, context)? };
    let grouped = options.flag("useGrouping", context)?.unwrap_or(true);

    let body = match shortest.trim_start_matches('-') {
        "NaN" => "NaN".to_owned(),
        "Infinity" => "∞".to_owned(),
        magnitude => {
            let mut decimal = Decimal::parse(magnitude);
            decimal.point += if style == Some("percent") && !decimal.digits.is_empty() { 2 } else { 0 };
            decimal.round(significant.map_or(decimal.point + most as isize, |digits| digits as isize));
            decimal.write(width, least, grouped)
        }
    };
    Ok(text(format!("{}{prefix}{body}{suffix}", if negative { "-" } else { "" })))
}

/// The least and the most decimal places.
fn places(options: &Options, usual: (usize, usize), context: &mut Context) -> JsResult<(usize, usize)> {
    let least = options.count("minimumFractionDigits", 0, 100, context)?;
    let most = options.count("maximumFractionDigits", 0, 100, context)?;
    let least = least.unwrap_or(usual.0.min(most.unwrap_or(usual.0)));
    let most = most.unwrap_or(usual.1.max(least));
    if least > most { Err(out_of_range("maximumFractionDigits")) } else { Ok((least, most)) }
}

/// Significant digits, of which `point` stand before the decimal point.
struct Decimal {
    digits: Vec<u8>,
    point: isize,
}

impl Decimal {
    fn parse(text: &str) -> Self {
        let (mantissa, exponent) = text.split_once('e').unwrap_or((text, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let digits: Vec<_> = whole.bytes().chain(fraction.bytes()).skip_while(|digit| *digit == b'0').collect();
        Self { point: digits.len() as isize - fraction.len() as isize + exponent.parse().unwrap_or(0), digits }
    }

    /// Keeps so many digits. A half rounds away from zero.
    fn round(&mut self, keep: isize) {
        let up = self.digit(keep) >= '5';
        self.digits.truncate(keep.max(0) as usize);
        while self.digits.pop_if(|last| *last == if up { b'9' } else { b'0' }).is_some() {}
        match self.digits.last_mut() {
            Some(last) => *last += u8::from(up),
            None if up => *self = Self { digits: vec![b'1'], point: self.point + 1 },
            None => self.point = 0,
        }
    }

    fn digit(&self, index: isize) -> char {
        usize::try_from(index).ok().and_then(|index| self.digits.get(index)).map_or('0', |&digit| digit.into())
    }

    fn write(&self, width: usize, least_places: usize, grouped: bool) -> String {
        let mut text = String::new();
        for place in (1..=self.point.max(width as isize)).rev() {
            text.push(self.digit(self.point - place));
            if grouped && place > 1 && place % 3 == 1 {
                text.push(',');
            }
        }
        let end = (self.digits.len() as isize).max(self.point + least_places as isize);
        if end > self.point {
            text.push('.');
            text.extend((self.point..end).map(|index| self.digit(index)));
        }
        text
    }
}
