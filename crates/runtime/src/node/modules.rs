//! `require` and `import`.

use std::path::Path;

use boa_engine::job::NativeAsyncJob;
use boa_engine::module::{ModuleRequest, Referrer, SyntheticModuleInitializer};
use boa_engine::{Context, JsArgs, JsObject, JsResult, JsString, Module, Script, js_str, js_string};
use loopscope_trace::Host;

use super::{
    assert, async_hooks, buffer, crypto, emitter, fs, module_files, os, path, perf_hooks, process, timer_promises,
    timers, url, util,
};
use crate::agent::{Agent, once};
use crate::callback::Callback;
use crate::common::api::{Members, text};
use crate::common::unmodelled::{not_modelled, real_names};
use crate::script;

/// Where the snippet and the scenario's files are.
pub const DIRECTORY: &str = "/app";

/// How many promise jobs Node's loader takes before Boa's own steps for `import()`.
const LOADER_MICROTASKS: u32 = 8;

type Build = fn(&mut Context) -> JsResult<JsObject>;

const BUILT_INS: &[(&str, Build)] = &[
    ("node:assert", assert::module),
    ("node:assert/strict", assert::strict_module),
    ("node:async_hooks", async_hooks::module),
    ("node:buffer", buffer::module),
    ("node:console", |context| url::global("console", context)),
    ("node:crypto", crypto::module),
    ("node:events", emitter::class),
    ("node:fs", fs::module),
    ("node:fs/promises", fs::promises_module),
    ("node:module", loader_module),
    ("node:os", os::module),
    ("node:http", super::http::module),
    ("node:net", super::net::module),
    ("node:path", path::module),
    ("node:perf_hooks", perf_hooks::module),
    ("node:process", process::object),
    ("node:stream", super::stream::module),
    ("node:stream/promises", super::stream::promises_module),
    ("node:timers", timers::module),
    ("node:timers/promises", timer_promises::module),
    ("node:url", url::module),
    ("node:util", util::module),
    ("node:worker_threads", super::worker_threads::module),
    ("node:util/types", util::types_module),
];

/// The module's full name and its exports, or `None` if real Node has no such built-in either.
pub fn built_in(specifier: &str, context: &mut Context) -> JsResult<Option<(&'static str, JsObject)>> {
    let bare = specifier.strip_prefix("node:").unwrap_or(specifier);
    if let Some((name, build)) = BUILT_INS.iter().copied().find(|(name, _)| name.strip_prefix("node:") == Some(bare)) {
        return Ok(Some((name, once(name, context, build)?)));
    }
    if real_names("builtinModules", Host::Node).any(|name| name == bare || name == specifier) {
        return Err(not_modelled(specifier, context));
    }
    Ok(None)
}

/// `wrapper` evaluates to the function that the snippet is wrapped in.
pub fn run_common_js(wrapper: &Script, context: &mut Context) -> JsResult<()> {
    module_files::run_common_js(".", Agent::of(context).scripts.entry().0, wrapper, context).map(drop)
}

fn path_or_entry(path: Option<&Path>, context: &Context) -> String {
    path.map_or_else(|| Agent::of(context).scripts.entry().0.to_string(), |path| path.to_string_lossy().into_owned())
}

pub fn import(referrer: &Referrer, request: &ModuleRequest, context: &mut Context) -> JsResult<Module> {
    let specifier = request.specifier().to_std_string_lossy();
    if let Some((name, exports)) = built_in(&specifier, context)? {
        return module_files::import_once(name, context, |context| Ok(as_es_module(name, exports, context)));
    }
    let as_json = request.get_attribute("type").is_some_and(|kind| *kind == "json");
    module_files::import_file(&specifier, &path_or_entry(referrer.path(), context), as_json, context)
}

/// `node:module`.
fn loader_module(context: &mut Context) -> JsResult<JsObject> {
    Members::of_new_object(context)
        .method("createRequire", 1, |_, arguments, context| {
            let from = match arguments.get_or_undefined(0).as_string().filter(|path| path.starts_with(js_str!("/"))) {
                Some(path) => path.to_std_string_lossy(),
                None => url::file_path(arguments.get_or_undefined(0), context)?,
            };
            module_files::create_require(&from, context).map(Into::into)
        })
        .guarded_as("node:module")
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
    let load = Callback::once(|context| script::run_load_job(job, context));
    Agent::of(context).after_loader_jobs(LOADER_MICROTASKS, load);
}

pub fn describe_module(meta: &JsObject, module: &Module, context: &mut Context) {
    let file = path_or_entry(module.path(), context);
    let is_main = file == path_or_entry(None, context);
    Members::of(meta, context)
        .value("dirname", text(path::dirname(&file)))
        .value("filename", text(&file))
        .value("main", is_main)
        .value("url", text(&format!("file://{file}")));
}
