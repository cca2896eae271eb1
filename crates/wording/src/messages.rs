//! The message catalogue. Code says what to tell as a [`Message`]; the words are in `web/messages`.

use std::borrow::Cow;
use std::rc::Rc;

use fluent_bundle::{FluentArgs, FluentBundle, FluentResource};

use crate::Tone;

pub const ENGLISH: &str = include_str!(concat!(env!("OUT_DIR"), "/en.ftl"));

#[derive(Clone, Debug, PartialEq)]
pub struct Message {
    pub id: &'static str,
    args: Vec<(&'static str, Arg)>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Arg {
    Number(f64),
    Message(Message),
    /// Put into the sentence after its markup has been read, so that nothing in it can count as markup.
    Verbatim(Part),
}

/// A stretch of a sentence.
#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    pub text: String,
    pub style: Style,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    Plain,
    Strong(Tone),
    Code(Tone),
}

pub fn message(id: &'static str) -> Message {
    Message { id, args: Vec::new() }
}

impl Message {
    pub fn with(mut self, name: &'static str, arg: impl Into<Arg>) -> Self {
        self.args.push((name, arg.into()));
        self
    }
}

impl Arg {
    pub fn code(text: impl Into<String>, tone: Tone) -> Self {
        Self::Verbatim(Part { text: text.into(), style: Style::Code(tone) })
    }

    pub fn text(text: impl Into<String>) -> Self {
        Self::Verbatim(Part { text: text.into(), style: Style::Plain })
    }
}

impl From<&'static str> for Message {
    fn from(id: &'static str) -> Self {
        message(id)
    }
}

impl From<Message> for Arg {
    fn from(message: Message) -> Self {
        Self::Message(message)
    }
}

impl From<f64> for Arg {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<u32> for Arg {
    fn from(number: u32) -> Self {
        Self::Number(number.into())
    }
}

impl From<u64> for Arg {
    fn from(number: u64) -> Self {
        Self::Number(number as f64)
    }
}

impl From<usize> for Arg {
    fn from(number: usize) -> Self {
        Self::Number(number as f64)
    }
}

/// An argument as Fluent takes it.
pub enum Value {
    Number(f64),
    Text(String),
}

/// An implementation of Fluent, with one language's messages.
pub trait Patterns {
    fn format(&self, id: &str, args: &[(&str, Value)]) -> Result<String, String>;
}

impl Patterns for FluentBundle<FluentResource> {
    fn format(&self, id: &str, values: &[(&str, Value)]) -> Result<String, String> {
        let mut args = FluentArgs::new();
        for (name, value) in values {
            match value {
                Value::Number(number) => args.set(*name, number),
                Value::Text(text) => args.set(*name, text.as_str()),
            }
        }
        let pattern = self.get_message(id).and_then(|found| found.value());
        let pattern = pattern.ok_or_else(|| format!("{id}: no such message"))?;
        let mut errors = Vec::new();
        let text: Cow<str> = self.format_pattern(pattern, Some(&args), &mut errors);
        errors.first().map_or_else(|| Ok(text.into_owned()), |error| Err(format!("{id}: {error}")))
    }
}

#[derive(Clone)]
pub struct Catalogue(Rc<dyn Patterns>);

impl PartialEq for Catalogue {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl Catalogue {
    pub fn new(patterns: impl Patterns + 'static) -> Self {
        Self(Rc::new(patterns))
    }

    pub fn english() -> Self {
        let mut bundle = FluentBundle::new(vec!["en".parse().expect("a language tag")]);
        bundle.set_use_isolating(false);
        // Fluent leaves digit grouping to the platform.
        #[cfg(target_arch = "wasm32")]
        bundle.set_formatter(Some(|value, _| match value {
            fluent_bundle::FluentValue::Number(number) => {
                Some(js_sys::Number::from(number.value).to_locale_string("en").into())
            }
            _ => None,
        }));
        let resource = FluentResource::try_new(ENGLISH.to_owned()).expect("the catalogue parses");
        bundle.add_resource(resource).expect("no message is defined twice");
        Self::new(bundle)
    }

    pub fn text(&self, message: impl Into<Message>) -> String {
        self.parts(&message.into()).into_iter().map(|part| part.text).collect()
    }

    /// A message that does not resolve is shown as the reason why.
    pub fn parts(&self, message: &Message) -> Vec<Part> {
        self.resolve(message).unwrap_or_else(|text| vec![Part { text, style: Style::Plain }])
    }

    pub fn resolve(&self, message: &Message) -> Result<Vec<Part>, String> {
        let mut verbatim = Vec::new();
        let marked_up = self.format(message, &mut verbatim)?;
        read_markup(&marked_up, &verbatim).ok_or_else(|| format!("{}: bad markup", message.id))
    }

    /// Stands `<0>`, `<1>` and so on in for the verbatim parts.
    fn format<'a>(&self, message: &'a Message, verbatim: &mut Vec<&'a Part>) -> Result<String, String> {
        let mut args = Vec::new();
        for (name, arg) in &message.args {
            let value = match arg {
                Arg::Number(number) => Value::Number(*number),
                Arg::Message(inner) => Value::Text(self.format(inner, verbatim)?),
                Arg::Verbatim(part) => {
                    verbatim.push(part);
                    Value::Text(format!("<{}>", verbatim.len() - 1))
                }
            };
            args.push((*name, value));
        }
        self.0.format(message.id, &args)
    }
}

fn read_markup(mut rest: &str, verbatim: &[&Part]) -> Option<Vec<Part>> {
    let (mut parts, mut style) = (Vec::new(), Style::Plain);
    while let Some((text, tagged)) = rest.split_once('<') {
        parts.push(Part { text: text.to_owned(), style });
        let tag;
        (tag, rest) = tagged.split_once('>')?;
        match tag.parse::<usize>() {
            Ok(index) => parts.push(Part::clone(verbatim.get(index)?)),
            Err(_) if tag.starts_with('/') => style = Style::Plain,
            Err(_) => style = Style::Strong(Tone::named(tag)?),
        }
    }
    parts.push(Part { text: rest.to_owned(), style });
    parts.retain(|part| !part.text.is_empty());
    Some(parts)
}
