//! The terminal colours of `colors: true`.

#[derive(Clone, Copy)]
pub enum Style {
    Special,
    Number,
    Undefined,
    Null,
    String,
    Date,
    RegExp,
    Module,
    Inherited,
}

impl Style {
    /// By the names that `options.stylize` takes.
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "special" => Self::Special,
            "number" | "bigint" | "boolean" => Self::Number,
            "undefined" => Self::Undefined,
            "null" => Self::Null,
            "string" | "symbol" => Self::String,
            "date" => Self::Date,
            "regexp" => Self::RegExp,
            "module" => Self::Module,
            _ => return None,
        })
    }

    pub fn apply(self, text: &str) -> String {
        let (on, off) = match self {
            Self::Special => (36, 39),
            Self::Number => (33, 39),
            Self::Undefined => (90, 39),
            Self::Null => (1, 22),
            Self::String => (32, 39),
            Self::Date => (35, 39),
            Self::RegExp => (31, 39),
            Self::Module => (4, 24),
            Self::Inherited => (2, 22),
        };
        format!("\x1b[{on}m{text}\x1b[{off}m")
    }
}

pub fn without_colors(text: &str) -> String {
    let mut pieces = text.split("\x1b[");
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match piece.trim_start_matches(|next: char| next.is_ascii_digit() || next == ';').strip_prefix('m') {
            Some(rest) => plain.push_str(rest),
            None => plain.extend(["\x1b[", piece]),
        }
    }
    plain
}
