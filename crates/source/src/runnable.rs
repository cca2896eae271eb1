//! From whatever the user gave to JavaScript that can be hooked.

use loopscope_trace::{Ending, Options, Repair};
use oxc_allocator::Allocator;
use oxc_span::SourceType;

use crate::origin::{Origin, Rewrite};
use crate::parse::describe_mistake;
use crate::paste::repair;
use crate::reading::{Reading, first_mistake, parse, typescript};
use crate::typescript::{Unsupported, blank_types};

#[derive(Clone)]
pub struct Runnable {
    /// Or why it cannot start. A mistake in plain JavaScript is left for hooking to find.
    pub source: Result<String, Ending>,
    /// With the page and the files that the text held.
    pub options: Options,
    pub repairs: Vec<Repair>,
    /// Absent when `source` is the text as given.
    pub origin: Option<Origin>,
}

impl Runnable {
    pub fn of(given: &str, options: &Options) -> Self {
        let mut options = options.clone();
        let (reading, repaired) = repair(given);
        let (rewrite, repairs) = match repaired {
            Some(repaired) => {
                repaired.extras.add_to(&mut options);
                (repaired.rewrite, repaired.repairs)
            }
            None if matches!(reading, Reading::JavaScript | Reading::Refused) => {
                return Self { source: Ok(given.to_owned()), options, repairs: Vec::new(), origin: None };
            }
            None => (Rewrite::of(given), Vec::new()),
        };
        let origin = rewrite.origin(given);
        Self { source: to_javascript(rewrite.text, reading, &origin), options, repairs, origin: Some(origin) }
    }
}

/// The JavaScript of one of the scenario's files.
pub fn file_as_javascript(text: &str) -> Result<String, Ending> {
    match Reading::of(text) {
        Reading::JavaScript | Reading::Refused => Ok(text.to_owned()),
        reading => to_javascript(text.to_owned(), reading, &Rewrite::of(text).origin(text)),
    }
}

fn to_javascript(text: String, reading: Reading, origin: &Origin) -> Result<String, Ending> {
    let refuse =
        |name: &str, start, end| Ending::NotModelled { name: name.to_owned(), span: Some(origin.span(start, end)) };
    match reading {
        Reading::TypeScript => {
            blank_types(&text).map_err(|Unsupported { name, span }| refuse(name, span.start, span.end))
        }
        Reading::Broken { .. } if first_mistake(&text, typescript().with_jsx(true)).is_none() => {
            let at = first_mistake(&text, SourceType::mjs()).filter(|at| text[*at..].starts_with('<'));
            let at = at.or_else(|| text.find("</")).unwrap_or(0) as u32;
            Err(refuse("JSX", at, at + 1))
        }
        // Read as JavaScript, the mistake would seem to be the first type.
        Reading::Broken { as_typescript: true, .. } => {
            let allocator = Allocator::default();
            let parsed = parse(&allocator, &text, typescript());
            let Some(error) = parsed.diagnostics.errors().next() else { return Ok(text.clone()) };
            let labels = error.labels.iter().map(|label| label.offset()..label.offset() + label.len());
            let (message, bytes) = describe_mistake(&error.message, labels.collect(), &text);
            Err(Ending::SyntaxError { message, span: origin.span(bytes.start, bytes.end) })
        }
        _ => Ok(text),
    }
}
