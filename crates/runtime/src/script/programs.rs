//! Every piece of code that a run has compiled, and the ways back from Boa's view of it to the user's.

use std::cell::{Cell, RefCell};
use std::path::Path;
use std::rc::Rc;

use boa_engine::builtins::function::OrdinaryFunction;
use boa_engine::vm::{CallFrame, CodeBlock, SourcePath};
use boa_engine::{Context, JsError, JsNativeError, JsObject, JsResult, JsString, JsValue, Source, js_string};
use loopscope_dialect::{Location, on_larger_stack, stack_overflow};
use loopscope_model::{BusyWait, World, costs};
use loopscope_source::{
    AnchorKind, Goal, MarkKind, Nesting, Origin, Position, Program, Site, SiteKind, SourceError, excerpt,
    function_site, quote_source,
};
use loopscope_trace::{Ending, Label, Limit, Span};
use rustc_hash::FxHashMap;

use super::kernel::Kernels;
use crate::agent::{Agent, once, unwind};
use crate::common::api::replace_method;

const ORIGINAL_TO_STRING: &str = "Function.prototype.toString";
/// No kind of bracket nests this deep without overflowing V8's parser.
const DEEPEST_IN_V8: u32 = 10_000;

#[derive(Default)]
pub struct Scripts {
    pub(super) sites: RefCell<Vec<Site>>,
    pub(super) busy_waits: RefCell<FxHashMap<usize, BusyWait>>,
    pub(super) kernels: Kernels,
    /// The snippet's own file, which is the only one that spans point into.
    entry: RefCell<Option<(&'static str, Rc<Program>)>>,
    /// The way back to the user's text, if the snippet was repaired or had types.
    pub origin: RefCell<Option<Origin>>,
    /// Code that the snippet made at run time.
    generated: RefCell<Vec<Rc<Program>>>,
    /// Keyed by compiled code. Holding one of its functions keeps the address from being reused.
    function_sites: RefCell<FxHashMap<*const CodeBlock, (JsObject, Option<usize>)>>,
    /// Whether a module graph is being loaded, as against an `import()` being asked for.
    pub loading: Cell<bool>,
    /// The specifier being loaded, for which no code is running.
    pub(super) importing: RefCell<Option<String>>,
}

impl Scripts {
    pub(super) fn hook_entry(
        &self,
        file: &'static str,
        source: &str,
        goal: Goal,
        agent: &Agent,
    ) -> Result<Rc<Program>, SourceError> {
        let origin = self.origin.borrow().clone();
        let sites = &mut *self.sites.borrow_mut();
        let program = loopscope_source::instrument_from(origin, source, goal, sites)?;
        let program = Rc::new(agent.probed(program, goal, sites, true));
        self.entry.replace(Some((file, Rc::clone(&program))));
        Ok(program)
    }

    /// Hooks one of the scenario's files. Its code has no spans, since those point into the snippet.
    pub fn hook_file(&self, source: &str, goal: Goal, agent: &Agent) -> JsResult<Rc<Program>> {
        let sites = &mut *self.sites.borrow_mut();
        let known = sites.len();
        let program =
            loopscope_source::instrument(source, goal, sites).map_err(|error| thrown(error, source, &agent.world));
        sites[known..].iter_mut().for_each(|site| site.span = None);
        let program = Rc::new(agent.probed(program?, goal, sites, false));
        self.generated.borrow_mut().push(Rc::clone(&program));
        Ok(program)
    }

    /// Text that is not well-formed Unicode comes back as it is.
    pub(super) fn hook_generated(&self, code: &JsString, goal: Goal, world: &World) -> JsResult<JsString> {
        let Ok(source) = code.to_std_string() else { return Ok(code.clone()) };
        let program = loopscope_source::instrument(&source, goal, &mut self.sites.borrow_mut());
        let program = Rc::new(program.map_err(|error| thrown(error, &source, world))?);
        world.spend(costs::compiling(source.len())).map_err(unwind)?;
        self.generated.borrow_mut().push(Rc::clone(&program));
        Ok(program.hooked().into())
    }

    /// The snippet's path and text.
    pub fn entry(&self) -> (&'static str, Rc<Program>) {
        self.entry.borrow().clone().expect("the entry is compiled before anything runs")
    }

    /// Looks at where a frame is, if that is in the snippet's own text.
    fn at_position<T>(&self, frame: &CallFrame, look: impl FnOnce(&Program, Position) -> Option<T>) -> Option<T> {
        let location = frame.position();
        let (file, program) = self.entry();
        let in_entry = matches!(&location.path, SourcePath::Path(path) if path.as_os_str() == file);
        let position = location.position.filter(|_| in_entry)?;
        look(&program, program.locate(position.line_number(), position.column_number())?)
    }

    /// The call being made by the frame this far below the top.
    pub(super) fn call_site(&self, below: usize, context: &Context) -> Option<Span> {
        self.at_position(context.stack_trace().nth(below)?, |_, position| Some(position.anchor?.span))
    }

    fn unhook(&self, hooked: &str) -> Option<String> {
        let (entry, generated) = (self.entry().1, self.generated.borrow());
        let mut programs = std::iter::once(&entry).chain(generated.iter().rev());
        programs.find_map(|program| program.unhook(hooked)).map(str::to_owned)
    }
}

/// A mistake in code that is compiled during the run is the snippet's to catch. A limit of ours ends the run.
fn thrown(error: SourceError, source: &str, world: &World) -> JsError {
    match error {
        SourceError::Syntax { message, .. } => JsNativeError::syntax().with_message(message).into(),
        SourceError::Refused(Limit::Nesting(_)) if Nesting::of(source).levels > DEEPEST_IN_V8 => stack_overflow(),
        SourceError::Refused(limit) => unwind(world.end(Ending::Refused(limit))),
    }
}

/// Has Boa parse a program. Its parser takes kilobytes of stack for each level.
pub(super) fn parsed<T>(program: &Program, parse: impl FnOnce() -> T) -> T {
    if Nesting::of(program.source()).is_shallow() { parse() } else { on_larger_stack(parse) }
}

pub(super) fn source_of<'p>(
    file: &'p str,
    program: &'p Program,
) -> Source<'p, impl boa_engine::parser::source::ReadChar> {
    Source::from_bytes(program.hooked()).with_path(Path::new(file))
}

/// Runs a string as global code.
pub fn evaluate_string(code: &JsString, context: &mut Context) -> JsResult<JsValue> {
    let agent = Agent::of(context);
    let hooked = agent.scripts.hook_generated(code, Goal::Eval, &agent.world)?;
    context.eval(Source::from_utf16(&hooked.to_vec()))
}

/// What a card says about a callback. One that the snippet did not write is shown as the running call names it.
pub fn label_of(callback: &JsObject, context: &mut Context) -> Label {
    let agent = Agent::of(context);
    let as_written = |program: &Program, position: Position| match &position.anchor?.kind {
        AnchorKind::Call { first_argument, .. } => Some(excerpt(program.text(first_argument.as_ref()?))),
        _ => None,
    };
    own_label(&agent.scripts, callback, context)
        .or_else(|| agent.scripts.at_position(context.stack_trace().next()?, as_written))
        .unwrap_or_default()
}

fn own_label(scripts: &Scripts, function: &JsObject, context: &mut Context) -> Option<Label> {
    let site = site_of(scripts, function, context)?;
    match &scripts.sites.borrow().get(site)?.kind {
        SiteKind::Function(function) => Some(function.label.clone()),
        _ => None,
    }
}

/// The site of a function that the snippet wrote.
pub(super) fn site_of(scripts: &Scripts, function: &JsObject, context: &mut Context) -> Option<usize> {
    let code: *const CodeBlock = function.downcast_ref::<OrdinaryFunction>()?.codeblock();
    if let Some((_, site)) = scripts.function_sites.borrow().get(&code) {
        return *site;
    }
    let text = hooked_text(&function.clone().into(), context).ok()?.as_string()?.to_std_string_lossy();
    let site = function_site(&text);
    scripts.function_sites.borrow_mut().insert(code, (function.clone(), site));
    site
}

fn original_to_string(context: &mut Context) -> JsResult<JsObject> {
    once(ORIGINAL_TO_STRING, context, |context| {
        let prototype = context.intrinsics().constructors().function().prototype();
        prototype.get(js_string!("toString"), context)?.to_object(context)
    })
}

fn hooked_text(function: &JsValue, context: &mut Context) -> JsResult<JsValue> {
    original_to_string(context)?.call(function, &[], context)
}

/// Keeps the hooks out of a function's text.
pub(super) fn install(context: &mut Context) -> JsResult<()> {
    original_to_string(context)?;
    let prototype = context.intrinsics().constructors().function().prototype();
    replace_method(&prototype, "toString", context, |original, this, _, context| {
        let text = original.call(this, &[], context)?;
        let hooked = text.as_string().map(|text| text.to_std_string_lossy()).filter(|text| text.contains("$ls"));
        let written = hooked.and_then(|hooked| Agent::of(context).scripts.unhook(&hooked));
        Ok(written.map_or(text, |written| JsString::from(written).into()))
    })
}

/// Tells the dialect what stands at a position of an error's backtrace.
pub(super) fn locate(path: &str, line: u32, column: u32, context: &mut Context) -> Option<Location> {
    use loopscope_dialect::Site;
    let (file, program) = Agent::of(context).scripts.entry();
    let position = program.locate(line, column).filter(|_| path == file)?;
    let anchored = position.anchor.and_then(|anchor| match &anchor.kind {
        AnchorKind::Call { callee, .. } => Some(Site::Call { callee: quote_source(program.text(callee)) }),
        AnchorKind::New { callee } => Some(Site::New { callee: quote_source(program.text(callee)) }),
        AnchorKind::Access => None,
    });
    let marked = position.marks.iter().map(|mark| match mark.kind.clone() {
        MarkKind::EarlyUse(name) => Site::EarlyUse { name },
        MarkKind::Private { name, written } => Site::Private { name, written },
    });
    let sites = anchored.into_iter().chain(marked).collect();
    Some(Location { file: file.to_owned(), line: position.line, column: position.column, sites })
}

/// Where the running code is, as nearly as Boa can say.
pub fn running_span(context: &Context) -> Option<Span> {
    let agent = Agent::of(context);
    let exact = context.stack_trace().next().and_then(|frame| agent.scripts.at_position(frame, |_, at| Some(at.span)));
    let import =
        agent.scripts.importing.borrow().as_ref().and_then(|specifier| agent.scripts.entry().1.find_literal(specifier));
    import.or(exact).or(agent.world.here())
}
