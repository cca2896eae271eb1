//! Declarations, style sheets and the cascade. Nothing is inherited, and at-rules are passed over.

use std::cell::RefCell;
use std::rc::Rc;

use cssparser::{Delimiter, ParseError, Parser, ToCss, Token};

use super::Dom;
use super::node::Node;
use super::selectors::Selector;

const IMPORTANT: &str = "!important";
const SIGNIFICANT_DIGITS: usize = 6;
/// The attributes that change how an element looks with no style sheet's help.
const PRESENTATIONAL: [&str; 12] =
    ["alt", "checked", "disabled", "height", "hidden", "max", "open", "placeholder", "style", "type", "value", "width"];

/// Later ones win.
#[derive(Clone, Default, PartialEq)]
pub struct Declarations(pub Vec<(String, String)>);

pub fn kebab_case(name: &str) -> String {
    name.chars()
        .flat_map(|it| it.is_ascii_uppercase().then_some('-').into_iter().chain([it.to_ascii_lowercase()]))
        .collect()
}

pub fn camel_case(name: &str) -> String {
    let after_dash = std::iter::once(false).chain(name.chars().map(|it| it == '-'));
    name.chars()
        .zip(after_dash)
        .filter(|(it, _)| *it != '-')
        .map(|(it, up)| if up { it.to_ascii_uppercase() } else { it })
        .collect()
}

/// The text up to a delimiter, which is consumed.
fn until<'i>(parser: &mut Parser<'i>, delimiter: cssparser::Delimiters) -> &'i str {
    let rest = |parser: &mut Parser<'i>| {
        let start = parser.position();
        while parser.next().is_ok() {}
        Ok::<_, ParseError<()>>(parser.slice_from(start))
    };
    parser.parse_until_after(delimiter, rest).unwrap_or_default()
}

/// A value as Chromium gives it back, as far as numbers, hex colours and spacing go.
fn normalise(parser: &mut Parser, out: &mut String) {
    while let Ok(token) = parser.next_including_whitespace().cloned() {
        let rounded = |value: f32| format!("{value:.0$e}", SIGNIFICANT_DIGITS - 1).parse().unwrap_or(value);
        match &token {
            Token::WhiteSpace(_) if out.is_empty() || out.ends_with([' ', '(']) => {}
            Token::WhiteSpace(_) => out.push(' '),
            Token::Comma => *out = format!("{}, ", out.trim_end()),
            Token::Number { value, .. } => *out += &rounded(*value).to_string(),
            Token::Dimension { value, unit, .. } => *out += &format!("{}{unit}", rounded(*value)),
            Token::Hash(hex) | Token::IDHash(hex)
                if let Ok((red, green, blue, 1.0)) = cssparser::color::parse_hash_color(hex.as_bytes()) =>
            {
                *out += &format!("rgb({red}, {green}, {blue})");
            }
            _ => *out += &token.to_css_string(),
        }
        if matches!(token, Token::Function(_) | Token::ParenthesisBlock) {
            let _ = parser.parse_nested_block(|inner| {
                normalise(inner, out);
                Ok::<_, ParseError<()>>(())
            });
            *out = format!("{})", out.trim_end());
        }
    }
}

fn is_length(name: &str) -> bool {
    let sides = ["width", "height", "top", "right", "bottom", "left", "margin", "padding", "font-size"];
    name != "line-height" && sides.iter().any(|side| name.ends_with(side))
}

impl Declarations {
    pub fn parse(text: &str) -> Self {
        let (mut parser, mut declarations) = (Parser::new(text), Self::default());
        while !parser.is_exhausted() {
            parser.skip_whitespace();
            if let Some((name, value)) = until(&mut parser, Delimiter::Semicolon).split_once(':') {
                declarations.set(name.trim(), value);
            }
        }
        declarations
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().rfind(|(known, _)| known == name).map(|(_, value)| value.trim_end_matches(IMPORTANT).trim_end())
    }

    /// An empty value removes it. A length with no unit is invalid, and changes nothing.
    pub fn set(&mut self, name: &str, given: &str) {
        let (name, mut value) =
            (if name.starts_with("--") { name.to_owned() } else { name.to_ascii_lowercase() }, String::new());
        normalise(&mut Parser::new(given), &mut value);
        let value = match value.trim_end() {
            "" => return self.0.retain(|(known, _)| *known != name),
            "0" if is_length(&name) => "0px".to_owned(),
            value
                if is_length(&name)
                    && (value.parse::<f64>().is_ok() || value.starts_with("NaN") || value.starts_with("undefined")) =>
            {
                return;
            }
            value => value.to_owned(),
        };
        match self.0.iter_mut().find(|(known, _)| *known == name) {
            Some((_, old)) => *old = value,
            None => self.0.push((name, value)),
        }
    }

    /// Whether a shorthand or a longhand of this property is set, whose effect on it only a full engine knows.
    pub fn has_relative_of(&self, name: &str) -> bool {
        let extends = |long: &str, short: &str| long.strip_prefix(short).is_some_and(|rest| rest.starts_with('-'));
        self.0.iter().any(|(known, _)| extends(known, name) || extends(name, known))
    }

    pub fn text(&self) -> String {
        self.0.iter().map(|(name, value)| format!("{name}: {value};")).collect::<Vec<_>>().join(" ")
    }
}

struct Rule {
    text: String,
    selector: Selector,
    declarations: Declarations,
}

#[derive(Default)]
pub struct Sheet {
    /// Least specific first.
    rules: Vec<Rule>,
    /// Whether a rule was passed over that might decide a size.
    pub is_partial: bool,
}

#[derive(Default)]
pub struct Sheets(RefCell<Option<Rc<Sheet>>>);

impl Sheets {
    pub fn forget(&self) {
        self.0.take();
    }
}

/// Its ids, its classes and their like, and its tags. The arguments of `:not()` and `:is()` count as one class.
fn specificity(selector: &str) -> [u32; 3] {
    let (mut parser, mut counts, mut is_named) = (Parser::new(selector), [0; 3], false);
    while let Ok(token) = parser.next() {
        match token {
            Token::IDHash(_) => counts[0] += 1,
            Token::Delim('.') | Token::Colon | Token::SquareBracketBlock => counts[1] += 1,
            Token::Ident(_) if !is_named => counts[2] += 1,
            _ => {}
        }
        is_named = matches!(token, Token::Delim('.') | Token::Colon);
    }
    counts
}

impl Sheet {
    fn read(&mut self, text: &str) {
        let mut parser = Parser::new(text);
        loop {
            parser.skip_whitespace();
            let start = parser.position();
            let before_block = |parser: &mut Parser| {
                while parser.next().is_ok() {}
                Ok::<_, ParseError<()>>(())
            };
            let _ = parser.parse_until_before(Delimiter::CurlyBracketBlock | Delimiter::Semicolon, before_block);
            let prelude = parser.slice_from(start);
            self.is_partial |= prelude.starts_with('@') && !prelude.starts_with("@keyframes");
            match parser.next() {
                Ok(Token::CurlyBracketBlock) => {}
                Ok(_) => continue,
                Err(_) => return,
            }
            let body = parser.parse_nested_block(|inner| Ok::<_, ParseError<()>>(until(inner, Delimiter::None)));
            let (declarations, mut list) = (Declarations::parse(body.unwrap_or_default()), Parser::new(prelude));
            while !list.is_exhausted() && !prelude.starts_with('@') {
                let text = until(&mut list, Delimiter::Comma).trim().to_owned();
                match Selector::parse(&text) {
                    Some(selector) => self.rules.push(Rule { text, selector, declarations: declarations.clone() }),
                    None => self.is_partial = true,
                }
            }
        }
    }
}

/// The browser's own style for the elements that layout knows. `?` marks a length that depends on fonts.
fn default_style(node: &Node) -> &'static str {
    match &*node.tag() {
        _ if node.has("hidden") => "display:none",
        "head" | "link" | "meta" | "script" | "style" | "template" | "title" => "display:none",
        "article" | "aside" | "div" | "footer" | "form" | "header" | "html" | "li" | "main" | "nav" | "section" => {
            "display:block"
        }
        "body" => "display:block;margin:8px",
        "h1" | "h2" | "h3" | "h4" | "h5" | "h6" | "p" | "pre" => "display:block;margin:? 0",
        "ol" | "ul" => "display:block;margin:? 0;padding-left:40px",
        "button" => "display:inline-block;box-sizing:border-box;padding:1px 6px;border:2px outset",
        "a" | "b" | "br" | "code" | "em" | "i" | "label" | "output" | "small" | "span" | "strong" | "u" => {
            "display:inline"
        }
        _ => "display:?;margin:?;padding:?",
    }
}

impl Dom {
    pub fn sheet(self: &Rc<Self>) -> Rc<Sheet> {
        let read = || {
            let mut sheet = Sheet::default();
            self.root().subtree().filter(|node| node.is("style")).for_each(|style| sheet.read(&style.text()));
            sheet.rules.sort_by_cached_key(|rule| specificity(&rule.text));
            Rc::new(sheet)
        };
        Rc::clone(self.sheets.0.borrow_mut().get_or_insert_with(read))
    }

    /// Whether a change of an attribute between these values can change what is shown.
    pub fn is_styled_by<'a>(self: &Rc<Self>, name: &str, values: impl Iterator<Item = &'a str>) -> bool {
        let marks: Vec<_> = match name {
            "class" => values.flat_map(str::split_ascii_whitespace).map(|class| format!(".{class}")).collect(),
            "id" => values.map(|id| format!("#{id}")).collect(),
            _ => vec![format!("[{name}")],
        };
        PRESENTATIONAL.contains(&name)
            || self.sheet().rules.iter().any(|rule| marks.iter().any(|mark| rule.text.contains(mark)))
    }
}

impl Node {
    pub fn inline_style(&self) -> Declarations {
        Declarations::parse(&self.attribute("style").unwrap_or_default())
    }

    /// What the page itself declares for this element, weakest first.
    pub fn authored_style(&self) -> Declarations {
        let sheet = self.dom.sheet();
        let matching = sheet.rules.iter().filter(|rule| rule.selector.matches(self));
        let mut all: Vec<_> =
            matching.flat_map(|rule| rule.declarations.0.clone()).chain(self.inline_style().0).collect();
        all.sort_by_key(|(_, value)| value.ends_with(IMPORTANT));
        Declarations(all)
    }

    pub fn style(&self) -> Declarations {
        Declarations([Declarations::parse(default_style(self)).0, self.authored_style().0].concat())
    }
}
