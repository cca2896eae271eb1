//! Measures how deep a text nests before any parser sees it, since parsers and the walks over their trees recurse.
//!
//! This reads tokens, not syntax, so it is an estimate. What slips past ends at the limit of the engine's stack.

use loopscope_trace::Limit;

const MAX_LEVELS: u32 = 400;
const MAX_LINKS: u32 = 5_000;

/// Each puts what follows one node further down the tree.
const LINKING_WORDS: [&[u8]; 14] = [
    b"new",
    b"await",
    b"yield",
    b"typeof",
    b"void",
    b"delete",
    b"in",
    b"instanceof",
    b"extends",
    b"if",
    b"for",
    b"while",
    b"do",
    b"with",
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Nesting {
    /// Brackets, and arrow functions that have none, inside one another.
    pub levels: u32,
    /// Operators, calls or `else` branches that hang one from another.
    pub links: u32,
}

impl Nesting {
    pub fn of(source: &str) -> Self {
        let mut scan = Scan { rest: source.as_bytes(), ..Scan::default() };
        while !scan.rest.is_empty() {
            scan.token();
        }
        while !scan.outer.is_empty() {
            scan.close();
        }
        scan.bracket.deepest()
    }

    pub fn check(self) -> Result<(), Limit> {
        match self {
            Self { levels, .. } if levels > MAX_LEVELS => Err(Limit::Nesting(MAX_LEVELS)),
            Self { links, .. } if links > MAX_LINKS => Err(Limit::Chain(MAX_LINKS)),
            _ => Ok(()),
        }
    }

    /// Whether any thread's stack is enough to parse it.
    pub fn is_shallow(self) -> bool {
        self.levels <= 16 && self.links <= 200
    }

    fn max(self, other: Self) -> Self {
        Self { levels: self.levels.max(other.levels), links: self.links.max(other.links) }
    }
}

/// What has been seen inside one pair of brackets. A run is a statement, or an item of a list.
#[derive(Default)]
struct Bracket {
    is_in_template: bool,
    earlier_runs: Nesting,
    run: Nesting,
    /// The deepest of the brackets in this run.
    inner: Nesting,
    /// The `else` branches that lead to this run.
    branches: u32,
}

impl Bracket {
    fn deepest(&self) -> Nesting {
        let links = self.branches + self.run.links + self.inner.links;
        self.earlier_runs.max(Nesting { levels: self.run.levels + self.inner.levels, links })
    }

    fn start_run(&mut self, branches: u32) {
        *self = Self { is_in_template: self.is_in_template, earlier_runs: self.deepest(), branches, ..Self::default() };
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Last {
    #[default]
    Operator,
    Operand,
    Dot,
    /// A closing brace, or an operand that ends its line: the statement is over unless an operator follows.
    PossibleEnd {
        divides: bool,
    },
    Semicolon,
}

#[derive(Default)]
struct Scan<'s> {
    rest: &'s [u8],
    last: Last,
    bracket: Bracket,
    outer: Vec<Bracket>,
}

impl<'s> Scan<'s> {
    fn token(&mut self) {
        match self.rest {
            [b'\n' | b'\r', ..] => {
                self.take(1);
                if self.last == Last::Operand {
                    self.last = Last::PossibleEnd { divides: true };
                }
            }
            [..=b' ', ..] => drop(self.take(1)),
            [b'/', b'/', ..] => drop(self.take_while(|byte| !matches!(byte, b'\n' | b'\r'))),
            [b'/', b'*', comment @ ..] => {
                self.take(comment.windows(2).position(|pair| pair == b"*/").map_or(usize::MAX, |end| end + 4));
            }
            [first, ..] if is_in_word(*first) => self.word(),
            _ => self.punctuation(),
        }
    }

    fn word(&mut self) {
        let word = self.take_while(is_in_word);
        if self.last == Last::Dot {
            return self.last = Last::Operand;
        }
        match word {
            b"else" => self.bracket.start_run(self.bracket.branches + 1),
            b"case" => self.bracket.start_run(0),
            b"in" | b"instanceof" => {}
            _ => self.start_statement_if_ended(),
        }
        let links = LINKING_WORDS.contains(&word);
        self.bracket.run.links += u32::from(links);
        let wants_operand = links || matches!(word, b"else" | b"case" | b"return" | b"throw" | b"of");
        self.last = if wants_operand { Last::Operator } else { Last::Operand };
    }

    fn punctuation(&mut self) {
        let first = self.take(1)[0];
        if self.last == Last::Semicolon || matches!(first, b'"' | b'\'' | b'#') {
            self.start_statement_if_ended();
        }
        let follows_operand = matches!(self.last, Last::Operand | Last::PossibleEnd { divides: true });
        self.last = match (first, self.rest) {
            (b';', _) => Last::Semicolon,
            (b',', _) => {
                self.bracket.start_run(self.bracket.branches);
                Last::Operator
            }
            (b'{', _) => self.open(false),
            (b'(' | b'[', _) => {
                self.bracket.run.links += 1;
                self.open(false)
            }
            (b'}', _) if self.bracket.is_in_template => {
                self.close();
                self.template()
            }
            (b')' | b']' | b'}', _) => {
                self.close();
                if first == b'}' { Last::PossibleEnd { divides: false } } else { Last::Operand }
            }
            (b'`', _) => {
                self.bracket.run.links += u32::from(follows_operand);
                self.template()
            }
            (b'"' | b'\'', _) => self.quoted(first),
            (b'/', _) if !follows_operand => self.quoted(first),
            (b'#', _) => self.last,
            (b'\\', _) | (b'+', [b'+', ..]) | (b'-', [b'-', ..]) => {
                self.take(1);
                self.bracket.run.links += 1;
                self.last
            }
            (b'=', [b'>', body @ ..]) => {
                self.bracket.run.levels += u32::from(!body.trim_ascii_start().starts_with(b"{"));
                self.take(1);
                Last::Operator
            }
            _ => {
                let tail = self.take_while(|byte| matches!(byte, b'=' | b'&' | b'|' | b'>' | b'.'));
                self.bracket.run.links += 1;
                if matches!((first, tail), (b'.', []) | (b'?', b".")) { Last::Dot } else { Last::Operator }
            }
        };
    }

    fn start_statement_if_ended(&mut self) {
        if matches!(self.last, Last::Semicolon | Last::PossibleEnd { .. }) {
            self.bracket.start_run(0);
        }
    }

    fn open(&mut self, is_in_template: bool) -> Last {
        self.outer.push(std::mem::replace(&mut self.bracket, Bracket { is_in_template, ..Bracket::default() }));
        Last::Operator
    }

    fn close(&mut self) {
        let Some(outer) = self.outer.pop() else { return };
        let inside = std::mem::replace(&mut self.bracket, outer).deepest();
        self.bracket.inner = self.bracket.inner.max(Nesting { levels: inside.levels + 1, ..inside });
    }

    /// Skips a template's text, to its end or its next substitution.
    fn template(&mut self) -> Last {
        loop {
            match self.take(1) {
                [] | b"`" => return Last::Operand,
                b"\\" => drop(self.take(1)),
                b"$" if self.rest.starts_with(b"{") => {
                    self.take(1);
                    return self.open(true);
                }
                _ => {}
            }
        }
    }

    /// Skips a string or a regular expression. One that is never closed ends with its line.
    fn quoted(&mut self, quote: u8) -> Last {
        let mut is_in_class = false;
        while !matches!(self.rest, [] | [b'\n' | b'\r', ..]) {
            match self.take(1)[0] {
                b'\\' => drop(self.take(if self.rest.starts_with(b"\r\n") { 2 } else { 1 })),
                bracket @ (b'[' | b']') if quote == b'/' => is_in_class = bracket == b'[',
                byte if byte == quote && !is_in_class => break,
                _ => {}
            }
        }
        Last::Operand
    }

    fn take(&mut self, count: usize) -> &'s [u8] {
        let taken;
        (taken, self.rest) = self.rest.split_at(count.min(self.rest.len()));
        taken
    }

    fn take_while(&mut self, belongs: impl Fn(u8) -> bool) -> &'s [u8] {
        self.take(self.rest.iter().take_while(|&&byte| belongs(byte)).count())
    }
}

fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | 0x80..)
}

#[cfg(test)]
mod tests {
    use super::*;

    const MANY: usize = 20_000;

    #[test]
    fn every_way_to_nest_is_refused() {
        for level in ["(", "[", "{", "f(", "x => ", "`${", "({ a: ", "'a' / (", "a.in / (", "/a/, ["] {
            assert_eq!(Nesting::of(&level.repeat(MANY)).check(), Err(Limit::Nesting(MAX_LEVELS)), "{level}");
        }
        let links =
            ["!", "- ", "a + ", "a\n+ ", ".a", "\n.then(f)", "()", "[0]", "a``.", "a = ", "a ? b : ", "new ", "l: "];
        for link in links.into_iter().chain(["if (a) b; else ", "if (a) { b }\nelse ", "if (a) ", "await\n"]) {
            assert_eq!(Nesting::of(&link.repeat(MANY)).check(), Err(Limit::Chain(MAX_LINKS)), "{link}");
        }
    }

    #[test]
    fn long_flat_code_is_not() {
        let statements = ["a = f(b);", "a = f(b)\n", "a++\n", "function f() {}", "{}", "a.b(), ", "case 1: ", "(a);"];
        let quoting = ["'(';", "\"\\\"(\";", "`(${a}[`;", "/[/(]\\(/;", "return /[(]/;", "// (\n", "/* ( */"];
        for piece in statements.into_iter().chain(quoting).chain(["#a = 1\n", "if (a) b; else c;", "f = x => x\n"]) {
            assert_eq!(Nesting::of(&piece.repeat(MANY)).check(), Ok(()), "{piece}");
        }
    }

    #[test]
    fn a_chain_counts_with_those_inside_it() {
        assert_eq!(Nesting::of("f(() => { a + b + c }) + d"), Nesting { levels: 2, links: 5 });
    }
}
