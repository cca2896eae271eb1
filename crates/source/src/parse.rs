//! Parses a snippet and checks it, so that a mistake is reported in the user's own text.

use std::ops::Range;

use loopscope_trace::{Limit, Span};
use oxc_allocator::Allocator;
use oxc_parser::Parser;
use oxc_semantic::SemanticBuilder;
use oxc_span::SourceType;

use crate::offsets::Offsets;
use crate::{Nesting, Origin, Program, Site, splice, syntax};

pub const MAX_SOURCE_BYTES: u32 = 2 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Script,
    Module,
    /// Evaluates to the function that Node wraps a file in.
    CommonJs,
    /// Code that the snippet hands to `eval` or a timer.
    Eval,
    /// Code that the snippet hands to `Function`.
    FunctionBody,
}

impl Goal {
    /// Whether the text is the user's own, so that spans mean something.
    pub(crate) fn is_written(self) -> bool {
        !matches!(self, Self::Eval | Self::FunctionBody)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum SourceError {
    Syntax { message: String, span: Span },
    Refused(Limit),
}

/// Whether a text is small and shallow enough to parse. Ask before handing anything of the user's to a parser.
pub fn check_limits(source: &str) -> Result<(), Limit> {
    if source.len() > MAX_SOURCE_BYTES as usize {
        return Err(Limit::SourceBytes(MAX_SOURCE_BYTES));
    }
    Nesting::of(source).check()
}

/// Hooks `source`. Its sites are appended to `sites`, which all the programs of a run share.
pub fn instrument(source: &str, goal: Goal, sites: &mut Vec<Site>) -> Result<Program, SourceError> {
    instrument_from(None, source, goal, sites)
}

/// The same, with positions in the text that `source` was made from.
pub fn instrument_from(
    origin: Option<Origin>,
    source: &str,
    goal: Goal,
    sites: &mut Vec<Site>,
) -> Result<Program, SourceError> {
    check_limits(source).map_err(SourceError::Refused)?;
    let source_type = match goal {
        Goal::Script | Goal::Eval => SourceType::script(),
        Goal::Module => SourceType::mjs(),
        Goal::CommonJs | Goal::FunctionBody => SourceType::cjs(),
    };
    let allocator = Allocator::default();
    let offsets = Offsets::of(source).leading_to(origin);
    let parsed = Parser::new(&allocator, source, source_type).parse();
    // Whether evaluated code may use these depends on its caller, which only the engine knows.
    let left_to_engine = !goal.is_written() && ["super", "new.target", "#"].iter().any(|word| source.contains(word));
    let checked = SemanticBuilder::new().with_check_syntax_error(!left_to_engine).build(&parsed.program);

    if let Some(error) = parsed.diagnostics.errors().chain(checked.diagnostics.errors()).next() {
        if left_to_engine {
            return Ok(Program::new(source, offsets, Vec::new(), Vec::new(), Vec::new()));
        }
        let labels = error.labels.iter().map(|label| label.offset()..label.offset() + label.len());
        let (message, bytes) = describe_mistake(&error.message, labels.collect(), source);
        return Err(SourceError::Syntax { message, span: offsets.span(bytes.start, bytes.end) });
    }
    let (insertions, anchors, marks) = splice::plan(&parsed.program, checked.semantic.scoping(), goal, &offsets, sites);
    Ok(Program::new(source, offsets, insertions, anchors, marks))
}

/// One of oxc's errors in V8's words, and the bytes that it blames.
pub(crate) fn describe_mistake(message: &str, labels: Vec<Range<u32>>, source: &str) -> (String, Range<u32>) {
    // With several labels, the earlier ones point at what the mistake clashes with.
    let blamed = labels.iter().max_by_key(|label| label.start).cloned().unwrap_or_default();
    let in_arguments =
        syntax::is_in_arguments(message, labels.iter().map(|label| &source[..label.start as usize]).min());
    (syntax::in_v8_words(message, &source[blamed.start as usize..], in_arguments), blamed)
}
