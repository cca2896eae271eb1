//! The scenario's files as modules: CommonJS, JSON and ES modules, through either `require` or `import`.

use std::cell::RefCell;

use boa_engine::module::SyntheticModuleInitializer;
use boa_engine::{
    Context, JsArgs, JsError, JsNativeError, JsObject, JsResult, JsString, JsValue, Module, Script, js_string,
};
use rustc_hash::FxHashMap;

use super::errors::{fail, string_argument, throw, with_code};
use super::fs::with_store;
use super::modules::{DIRECTORY, built_in};
use super::path::{dirname, extname, resolve};
use crate::agent::{Agent, once, state};
use crate::common::api::{Members, closure, option, text};
use crate::common::values::{array, instance_of, parse_json};
use crate::script;

/// What `require` tries after a name.
const ENDINGS: [&str; 5] = ["", ".js", ".json", "/index.js", "/index.json"];

/// By path, or by the name of a built-in.
#[derive(Default)]
struct Imported(RefCell<FxHashMap<String, Module>>);

pub fn import_once(
    key: &str,
    context: &mut Context,
    make: impl FnOnce(&mut Context) -> JsResult<Module>,
) -> JsResult<Module> {
    let imported = state::<Imported>(context);
    if let Some(known) = imported.0.borrow().get(key) {
        return Ok(known.clone());
    }
    let module = make(context)?;
    imported.0.borrow_mut().insert(key.to_owned(), module.clone());
    Ok(module)
}

pub fn read(path: &str, context: &mut Context) -> Option<String> {
    with_store(context, |store| store.contents(path)).map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
}

fn is_package(specifier: &str) -> bool {
    !specifier.starts_with(['.', '/'])
}

fn find(specifier: &str, from: &str, context: &mut Context) -> Option<String> {
    let directory = if is_package(specifier) { format!("{DIRECTORY}/node_modules") } else { dirname(from).to_owned() };
    let base = resolve(&directory, specifier);
    ENDINGS.iter().map(|ending| format!("{base}{ending}")).find(|path| read(path, context).is_some())
}

fn find_or_fail(specifier: &str, from: &str, context: &mut Context) -> JsResult<String> {
    find(specifier, from, context).ok_or_else(|| {
        let message = format!("Cannot find module '{specifier}'\nRequire stack:\n- {from}");
        let (error, stack) =
            (with_code(JsNativeError::error(), "MODULE_NOT_FOUND", message, context), array([text(from)], context));
        throw(Members::of(&error, context).value("requireStack", stack).object)
    })
}

fn cache(context: &mut Context) -> JsResult<JsObject> {
    once("require.cache", context, |_| Ok(instance_of(None)))
}

/// The `require` of the file at that path.
pub fn create_require(from: &str, context: &mut Context) -> JsResult<JsObject> {
    let require = closure("require", 1, from.to_owned(), context, |_, all, from, context| {
        let specifier = string_argument("id", all.get_or_undefined(0), context)?;
        match built_in(&specifier, context)? {
            Some((_, exports)) => Ok(exports.into()),
            None => require_file(&find_or_fail(&specifier, from, context)?, context),
        }
    });
    let resolve = closure("resolve", 2, from.to_owned(), context, |_, all, from, context| {
        let specifier = string_argument("request", all.get_or_undefined(0), context)?;
        let is_built_in = built_in(&specifier, context)?.is_some();
        Ok(text(&if is_built_in { specifier } else { find_or_fail(&specifier, from, context)? }))
    });
    let cache = cache(context)?;
    let main = cache.get(JsString::from(Agent::of(context).scripts.entry().0), context)?;
    Members::of(&require, context)
        .value("resolve", resolve)
        .value("main", main)
        .value("cache", cache)
        .guarded_as("require")
}

/// Cached before it runs, so that a cycle sees the exports made so far.
fn create_module(id: &str, path: &str, context: &mut Context) -> JsResult<JsObject> {
    let exports = JsObject::with_object_proto(context.intrinsics());
    let module = Members::of_new_object(context)
        .value("id", text(id))
        .value("path", text(dirname(path)))
        .value("exports", exports)
        .value("filename", text(path))
        .value("loaded", false)
        .guarded_as("module")?;
    Members::of(&cache(context)?, context).value(path, module.clone());
    Ok(module)
}

/// `wrapper` evaluates to the function that the file is wrapped in.
pub fn run_common_js(id: &str, path: &str, wrapper: &Script, context: &mut Context) -> JsResult<JsObject> {
    let (module, require) = (create_module(id, path, context)?, create_require(path, context)?);
    let exports = module.get(js_string!("exports"), context)?;
    let arguments = [exports, require.into(), module.clone().into(), text(path), text(dirname(path))];
    wrapper.evaluate(context)?.to_object(context)?.call(&arguments[0], &arguments, context)?;
    Ok(Members::of(&module, context).value("loaded", true).object)
}

enum Code {
    Json,
    CommonJs(Script),
    Module(Module),
}

/// As in Node, a `.js` file is an ES module if it parses as nothing else, or if `package.json` says so.
fn compile(path: &str, source: &str, context: &mut Context) -> JsResult<Code> {
    let as_module = |context: &mut Context| {
        import_once(path, context, |context| script::parse_module(path, source, context)).map(Code::Module)
    };
    let manifest =
        read(&format!("{DIRECTORY}/package.json"), context).map(|json| parse_json(&json, context)).transpose()?;
    match extname(path) {
        ".json" => Ok(Code::Json),
        ".mjs" => as_module(context),
        ".cjs" => script::parse_common_js(path, source, context).map(Code::CommonJs),
        _ if option(&manifest.unwrap_or_default(), "type", context)? == text("module") => as_module(context),
        _ => script::parse_common_js(path, source, context)
            .map(Code::CommonJs)
            .or_else(|error| as_module(context).or(Err(error))),
    }
}

fn require_file(path: &str, context: &mut Context) -> JsResult<JsValue> {
    let (cache, key) = (cache(context)?, JsString::from(path));
    if let Some(module) = cache.get(key.clone(), context)?.as_object() {
        return module.get(js_string!("exports"), context);
    }
    let source = read(path, context).unwrap_or_default();
    let exports = match compile(path, &source, context)? {
        Code::Json => parse_json(&source, context)?,
        Code::Module(module) if script::evaluate_graph(&module, context)?.is_none() => module.namespace(context).into(),
        Code::Module(_) => {
            let message = "require() cannot be used on an ESM graph with top-level await. Use import() instead.";
            return Err(fail(JsNativeError::error(), "ERR_REQUIRE_ASYNC_MODULE", message, context));
        }
        Code::CommonJs(wrapper) => {
            let module = run_common_js(path, path, &wrapper, context);
            if module.is_err() {
                cache.delete_property_or_throw(key, context)?;
            }
            return module?.get(js_string!("exports"), context);
        }
    };
    Members::of(&create_module(path, path, context)?, context).value("exports", exports.clone()).value("loaded", true);
    Ok(exports)
}

/// Unlike `require`, it guesses no endings for a path.
pub fn import_file(specifier: &str, from: &str, as_json: bool, context: &mut Context) -> JsResult<Module> {
    let exact = resolve(dirname(from), specifier.trim_start_matches("file://"));
    let is_package = is_package(specifier) && !specifier.starts_with("file:");
    let path = if is_package { find(specifier, from, context) } else { Some(exact.clone()) }.unwrap_or_default();
    let Some(source) = read(&path, context) else {
        let what = if is_package { format!("package '{specifier}'") } else { format!("module '{exact}'") };
        return Err(fail(
            JsNativeError::error(),
            "ERR_MODULE_NOT_FOUND",
            format!("Cannot find {what} imported from {from}"),
            context,
        ));
    };
    let names = match compile(&path, &source, context)? {
        Code::Module(module) => return Ok(module),
        Code::Json if !as_json => return Err(missing_attribute(&path, context)),
        Code::Json => Vec::new(),
        Code::CommonJs(_) => exported_names(&source),
    };
    import_once(&path.clone(), context, |context| {
        let all: Vec<JsString> = names.iter().map(String::as_str).chain(["default"]).map(JsString::from).collect();
        let initialize = SyntheticModuleInitializer::from_copy_closure_with_captures(
            |module, (path, names): &(String, Vec<String>), context| {
                let exports = require_file(path, context)?;
                for name in names {
                    module.set_export(&name.as_str().into(), option(&exports, name, context)?)?;
                }
                module.set_export(&js_string!("default"), exports)
            },
            (path, names),
        );
        Ok(Module::synthetic(&all, initialize, None, None, context))
    })
}

fn missing_attribute(path: &str, context: &mut Context) -> JsError {
    let message = format!("Module \"file://{path}\" needs an import attribute of \"type: json\"");
    fail(JsNativeError::typ(), "ERR_IMPORT_ATTRIBUTE_MISSING", message, context)
}

/// Node, too, reads the names from the text, since they are needed before the file runs:
/// those of `exports.name`, and the keys of `module.exports = { ... }` for as long as they are plain.
fn exported_names(source: &str) -> Vec<String> {
    fn leading_name(text: &str) -> &str {
        text.split(|letter: char| !letter.is_alphanumeric() && !"_$".contains(letter)).next().unwrap_or_default()
    }
    let mut names: Vec<&str> = source.split("exports.").skip(1).map(leading_name).collect();
    for assigned in source.split("module.exports").skip(1) {
        let literal = assigned.trim_start().strip_prefix('=').and_then(|value| value.trim_start().strip_prefix('{'));
        for entry in literal.into_iter().flat_map(|entries| entries.split(',')).map(str::trim) {
            names.push(leading_name(entry));
            if !entry.split(':').all(|part| leading_name(part.trim()) == part.trim()) {
                break;
            }
        }
    }
    names.retain(|name| !["", "default"].contains(name));
    names.sort_unstable();
    names.dedup();
    names.into_iter().map(str::to_owned).collect()
}
