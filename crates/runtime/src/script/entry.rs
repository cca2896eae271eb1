//! Compiles the snippet itself, as a script or a module.

use boa_engine::{Context, JsError, JsNativeError, JsResult, Module, Script};
use loopscope_source::{Goal, Program, SourceError, file_as_javascript};
use loopscope_trace::{Ending, Host, Span};

use super::programs::{parsed, source_of};
use crate::agent::Agent;
use crate::common::unmodelled::not_modelled;

pub enum EntryScript {
    /// In Node, it evaluates to the CommonJS wrapper function.
    Script(Script),
    Module(Module),
}

impl EntryScript {
    pub fn is_module(&self) -> bool {
        matches!(self, Self::Module(_))
    }
}

/// With `module` unset, the snippet is a module only if it parses as nothing else.
pub fn prepare_entry(source: &str, module: Option<bool>, context: &mut Context) -> Result<EntryScript, Ending> {
    let reach = |error: &SourceError| match error {
        SourceError::Syntax { span, .. } => span.start,
        SourceError::Refused(_) => 0,
    };
    let entry = match module {
        Some(module) => compile(source, module, context),
        // When neither parses, the reading that got further is the one that was meant.
        None => compile(source, false, context).or_else(|as_script| {
            compile(source, true, context).map_err(|as_module| std::cmp::max_by_key(as_module, as_script, reach))
        }),
    };
    entry.map_err(|error| match error {
        SourceError::Syntax { message, span } => Ending::SyntaxError { message, span },
        SourceError::Refused(limit) => Ending::Refused(limit),
    })
}

fn compile(source: &str, module: bool, context: &mut Context) -> Result<EntryScript, SourceError> {
    let agent = Agent::of(context);
    let (file, goal) = match (agent.host(), module) {
        (Host::Browser, false) => ("main.js", Goal::Script),
        (Host::Browser, true) => ("main.js", Goal::Module),
        (Host::Node, false) => ("/app/main.cjs", Goal::CommonJs),
        (Host::Node, true) => ("/app/main.mjs", Goal::Module),
    };
    let program = agent.scripts.hook_entry(file, source, goal, &agent)?;
    let hooked = source_of(file, &program);
    let entry = parsed(&program, || match module {
        true => Module::parse(hooked, None, context).map(EntryScript::Module),
        false => Script::parse(hooked, None, context).map(EntryScript::Script),
    });
    entry.map_err(|error| syntax_error(&error, &program))
}

/// Compiles one of the scenario's files to the function that Node wraps it in.
pub fn parse_common_js(path: &str, source: &str, context: &mut Context) -> JsResult<Script> {
    let source = as_javascript(path, source, context)?;
    let agent = Agent::of(context);
    let program = agent.scripts.hook_file(&source, Goal::CommonJs, &agent)?;
    parsed(&program, || Script::parse(source_of(path, &program), None, context))
}

/// Blanks the types of a file whose name says that it is TypeScript.
pub fn as_javascript(path: &str, source: &str, context: &mut Context) -> JsResult<String> {
    if ![".ts", ".mts", ".cts"].iter().any(|ending| path.ends_with(ending)) {
        return Ok(source.to_owned());
    }
    match file_as_javascript(source) {
        Err(Ending::NotModelled { name, .. }) => Err(not_modelled(&format!("{name}, in {path},"), context)),
        Err(Ending::SyntaxError { message, .. }) => Err(JsNativeError::syntax().with_message(message).into()),
        javascript => Ok(javascript.unwrap_or_else(|_| source.to_owned())),
    }
}

/// A mistake that only Boa finds, such as a bad regular expression. Its position is part of its message.
fn syntax_error(error: &JsError, program: &Program) -> SourceError {
    let text = error.as_native().map_or_else(|| error.to_string(), |native| native.message().to_owned());
    let (message, position) = text.rsplit_once(" at line ").unwrap_or((&text, ""));
    let position = position
        .split_once(", col ")
        .and_then(|(line, column)| program.locate(line.parse().ok()?, column.parse().ok()?));
    let span = position.map_or(Span { start: 0, end: 0, line: 1 }, |position| position.span);
    SourceError::Syntax { message: message.to_owned(), span }
}
