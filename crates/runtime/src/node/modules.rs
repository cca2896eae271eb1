//! `require` and `import`.

use boa_engine::job::NativeAsyncJob;
use boa_engine::module::SyntheticModuleInitializer;
use boa_engine::{
    Context, JsArgs, JsData, JsError, JsNativeError, JsObject, JsResult, JsString, JsValue, Module, Script, js_string,
};
use boa_gc::{Finalize, Trace};
use loopscope_trace::{EngineJob, Host, JobKind, Label};

use super::errors::{coded, invalid_argument, throw};
use super::{buffer, emitter, fs, process, timer_promises, timers};
use crate::agent::{Agent, once};
use crate::callback::Callback;
use crate::common::api::{Members, function, text};
use crate::common::unmodelled::{not_modelled, real_names};
use crate::script;

/// Where the snippet and the scenario's files are.
pub const DIRECTORY: &str = "/app";

/// How many promise jobs Node's loader takes before Boa's own steps for `import()`.
const LOADER_MICROTASKS: u32 = 8;

type Build = fn(&mut Context) -> JsResult<JsObject>;

const BUILT_INS: [(&str, Build); 7] = [
    ("node:buffer", buffer::module),
    ("node:events", emitter::class),
    ("node:fs", fs::module),
    ("node:fs/promises", fs::promises_module),
    ("node:process", process::object),
    ("node:timers", timers::module),
    ("node:timers/promises", timer_promises::module),
];

/// The module's full name and its exports, or `None` if real Node has no such built-in either.
fn built_in(specifier: &str, context: &mut Context) -> JsResult<Option<(&'static str, JsObject)>> {
    let bare = specifier.strip_prefix("node:").unwrap_or(specifier);
    if let Some((name, build)) = BUILT_INS.into_iter().find(|(name, _)| name.strip_prefix("node:") == Some(bare)) {
        return Ok(Some((name, once(name, context, build)?)));
    }
    let file = specifier.trim_start_matches("./");
    let in_scenario = Agent::of(context).scenario.files.keys().any(|name| name.starts_with(file));
    if in_scenario || real_names("builtinModules", Host::Node).any(|name| name == bare || name == specifier) {
        return Err(not_modelled(specifier, context));
    }
    Ok(None)
}

fn not_found(specifier: &str, code: &str, context: &mut Context) -> JsError {
    throw(coded(JsNativeError::error(), code, format!("Cannot find module '{specifier}'"), context))
}

fn require(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let id = arguments.get_or_undefined(0);
    let specifier =
        id.as_string().ok_or_else(|| invalid_argument("id", "of type string", id, context))?.to_std_string_lossy();
    let (_, exports) =
        built_in(&specifier, context)?.ok_or_else(|| not_found(&specifier, "MODULE_NOT_FOUND", context))?;
    Ok(exports.into())
}

/// `wrapper` evaluates to the function that the file is wrapped in.
pub fn run_common_js(wrapper: &Script, context: &mut Context) -> JsResult<()> {
    let file = text(Agent::of(context).scripts.entry().0);
    let exports = JsObject::with_object_proto(context.intrinsics());
    let module = Members::of_new_object(context)
        .value("id", text("."))
        .value("exports", exports.clone())
        .value("filename", file.clone())
        .guarded_as("module")?;
    let require = Members::of(&function("require", 1, require, context), context)
        .value("main", module.clone())
        .guarded_as("require")?;
    let arguments = [exports.into(), require.into(), module.into(), file, text(DIRECTORY)];
    wrapper.evaluate(context)?.to_object(context)?.call(&arguments[0], &arguments, context).map(drop)
}

#[derive(Trace, Finalize, JsData, Default)]
struct Imported(Vec<(&'static str, Module)>);

pub fn import(specifier: &str, context: &mut Context) -> JsResult<Module> {
    let (name, exports) =
        built_in(specifier, context)?.ok_or_else(|| not_found(specifier, "ERR_MODULE_NOT_FOUND", context))?;
    let mut imported = context.remove_data::<Imported>().unwrap_or_default();
    let known = imported.0.iter().find(|(known, _)| *known == name).map(|(_, module)| module.clone());
    let module = known.unwrap_or_else(|| {
        let module = as_es_module(name, exports, context);
        imported.0.push((name, module.clone()));
        module
    });
    context.insert_data(*imported);
    Ok(module)
}

fn as_es_module(name: &'static str, exports: JsObject, context: &mut Context) -> Module {
    let names: Vec<JsString> = real_names(name, Host::Node).chain(["default"]).map(JsString::from).collect();
    let initialize = SyntheticModuleInitializer::from_copy_closure_with_captures(
        move |module, exports: &JsObject, context| {
            for member in real_names(name, Host::Node) {
                let value = crate::common::unmodelled::get_or_stand_in(exports, name, member, context)?;
                module.set_export(&member.into(), value)?;
            }
            module.set_export(&js_string!("default"), exports.clone().into())
        },
        exports,
    );
    Module::synthetic(&names, initialize, None, None, context)
}

/// A built-in arrives on microtasks alone.
pub fn schedule_import(job: NativeAsyncJob, context: &mut Context) {
    fn hop(left: u32, job: NativeAsyncJob, agent: &Agent, card: loopscope_trace::Card) {
        let callback = {
            let card = card.clone();
            Callback::once(move |context| match left {
                0 => script::run_load_job(job, context),
                _ => Ok(hop(left - 1, job, &Agent::of(context), card)),
            })
        };
        agent.microtasks().add(&agent.world, card, callback);
    }
    let agent = Agent::of(context);
    hop(LOADER_MICROTASKS - 1, job, &agent, agent.card(JobKind::Engine(EngineJob::Import), Label::None));
}

pub fn describe_module(meta: &JsObject, context: &mut Context) {
    let file = Agent::of(context).scripts.entry().0;
    Members::of(meta, context)
        .value("dirname", text(DIRECTORY))
        .value("filename", text(file))
        .value("main", true)
        .value("url", text(&format!("file://{file}")));
}
