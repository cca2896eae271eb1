//! Splicing never panics, and a valid program is still valid with its hooks in.

#![no_main]

use libfuzzer_sys::fuzz_target;
use loopscope_source::{Goal, instrument};
use oxc_allocator::Allocator;
use oxc_parser::Parser;
use oxc_semantic::SemanticBuilder;
use oxc_span::SourceType;

fn first_mistake(text: &str, source_type: SourceType) -> Option<String> {
    let allocator = Allocator::default();
    let parsed = Parser::new(&allocator, text, source_type).parse();
    let checked = SemanticBuilder::new().with_check_syntax_error(true).build(&parsed.program);
    parsed.diagnostics.errors().chain(checked.diagnostics.errors()).next().map(|error| error.message.to_string())
}

fuzz_target!(|source: &str| {
    let (script, module, function) = (SourceType::script(), SourceType::mjs(), SourceType::cjs());
    // Each goal, with how its text and its hooked text are read. One of them is tried, to keep the runs short.
    let goals = [
        (Goal::Script, script, script),
        (Goal::Module, module, module),
        (Goal::CommonJs, function, script),
        (Goal::Eval, script, script),
        (Goal::FunctionBody, function, function),
    ];
    let (goal, plain, hooked) = goals[source.len() % goals.len()];
    if let Ok(program) = instrument(source, goal, &mut Vec::new())
        && let Some(mistake) = first_mistake(program.hooked(), hooked)
    {
        assert!(first_mistake(source, plain).is_some(), "{goal:?}: {mistake}\n{source}\n---\n{}", program.hooked());
    }
});
