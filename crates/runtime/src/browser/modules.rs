//! A page's `import` and `import()`, which fetch from the scenario.

use std::cell::{Cell, RefCell};
use std::path::Path;
use std::rc::Rc;

use boa_engine::job::NativeAsyncJob;
use boa_engine::module::{ModuleRequest, Referrer, SyntheticModuleInitializer};
use boa_engine::object::builtins::JsPromise;
use boa_engine::{Context, JsArgs, JsError, JsObject, JsResult, JsValue, Module, js_string};
use loopscope_trace::{JobKind, Label};
use rustc_hash::{FxHashMap, FxHashSet};
use url::Url;

use super::fetch::{due, network_card};
use crate::agent::{Agent, caught, state};
use crate::callback::Callback;
use crate::common::api::{Members, closure, text, type_error};
use crate::common::events::call_back;
use crate::common::unmodelled::not_modelled;
use crate::common::web::answers::look_up;
use crate::common::web::decode_utf8;
use crate::common::web::url::page_url;
use crate::{promises, script};

#[derive(Default)]
struct ModuleMap {
    modules: RefCell<FxHashMap<Url, Module>>,
    /// Each static import, from the importer to the imported.
    edges: RefCell<Vec<(Url, Url)>>,
    /// Whether Boa's next request is that of an `import()`.
    next_is_dynamic: Cell<bool>,
}

impl ModuleMap {
    /// How many levels of imports lie below a module.
    fn depth(&self, url: &Url) -> usize {
        let edges = self.edges.borrow();
        let mut seen = FxHashSet::from_iter([url]);
        let below = |level: &Vec<_>| {
            let imported = edges.iter().filter(|(from, _)| level.contains(&from)).map(|(_, to)| to);
            Some(imported.filter(|to| seen.insert(to)).collect::<Vec<_>>()).filter(|level| !level.is_empty())
        };
        std::iter::successors(Some(vec![url]), below).count() - 1
    }
}

fn module_map(context: &mut Context) -> Rc<ModuleMap> {
    state(context)
}

fn url_of(path: Option<&Path>) -> Url {
    path.and_then(Path::to_str).and_then(|path| page_url().join(path).ok()).unwrap_or_else(page_url)
}

/// <https://html.spec.whatwg.org/multipage/webappapis.html#resolve-a-module-specifier>
fn resolve(specifier: &str, referrer: &Referrer) -> Option<Url> {
    let is_relative = ["/", "./", "../"].iter().any(|start| specifier.starts_with(start));
    if is_relative { url_of(referrer.path()).join(specifier) } else { Url::parse(specifier) }.ok()
}

pub fn start_import(job: NativeAsyncJob, context: &mut Context) {
    module_map(context).next_is_dynamic.set(true);
    // A failure here is a halt, which the world remembers.
    drop(script::run_load_job(job, context));
}

pub fn import(referrer: &Referrer, request: &ModuleRequest, context: &mut Context) -> JsResult<Module> {
    let (is_dynamic, specifier) =
        (module_map(context).next_is_dynamic.take(), request.specifier().to_std_string_lossy());
    let is_json = match request.get_attribute("type").map(|kind| kind.to_std_string_lossy()) {
        Some(kind) if kind != "json" => return Err(not_modelled(&format!("a module of type '{kind}'"), context)),
        kind => kind.is_some(),
    };
    match (resolve(&specifier, referrer), is_dynamic) {
        (Some(url), true) => Ok(deferred(fetch_and_evaluate(url, is_json, context), context)),
        (Some(url), false) => {
            module_map(context).edges.borrow_mut().push((url_of(referrer.path()), url.clone()));
            load(&url, is_json, "module", context)
        }
        (None, true) => Err(type_error(format!("Failed to resolve module specifier '{specifier}'"))),
        (None, false) => Err(type_error(format!(
            "Failed to resolve module specifier \"{specifier}\". \
             Relative references must start with either \"/\", \"./\", or \"../\"."
        ))),
    }
}

fn load(url: &Url, is_json: bool, described: &str, context: &mut Context) -> JsResult<Module> {
    let map = module_map(context);
    if let Some(module) = map.modules.borrow().get(url) {
        return Ok(module.clone());
    }
    let wanted = if is_json { "json" } else { "javascript" };
    let answer = look_up(url, context).answer.filter(|answer| {
        (200..300).contains(&answer.status) && answer.headers.get("content-type").is_some_and(|it| it.contains(wanted))
    });
    let source = decode_utf8(&answer.ok_or_else(|| type_error(format!("Failed to fetch {described}: {url}")))?.bytes);
    let module = match is_json {
        true => Module::parse_json(source.into(), context)?,
        false => script::parse_module(url.as_str(), &source, context)?,
    };
    map.modules.borrow_mut().insert(url.clone(), module.clone());
    Ok(module)
}

/// A promise for the module's namespace. Even one that is already here takes a task for each level of its graph.
fn fetch_and_evaluate(url: Url, is_json: bool, context: &mut Context) -> JsPromise {
    let (agent, (promise, resolvers)) = (Agent::of(context), JsPromise::new_pending(context));
    let is_known = module_map(context).modules.borrow().contains_key(&url);
    let due = if is_known { agent.world.now() } else { due(&look_up(&url, context), &agent) };
    let (card, depth) = (network_card("import", &url, &agent), module_map(context).depth(&url));
    let arrive = Callback::once(move |context| {
        let module = load(&url, is_json, "dynamically imported module", context);
        let outcome = module.and_then(|module| evaluate(module, &url, context));
        promises::settle(&resolvers, outcome, context)
    });
    let arrive = (0..depth).fold(arrive, |next, _| {
        let card = card.clone();
        Callback::once(move |context| Ok(Agent::of(context).window().await_network(card, 0, next)))
    });
    agent.window().await_network(card, due, arrive);
    promise
}

/// The module's own microtasks run before the import settles.
fn evaluate(module: Module, url: &Url, context: &mut Context) -> JsResult<JsValue> {
    let name = url.path_segments().and_then(|mut segments| segments.next_back());
    let card = Agent::of(context).card(JobKind::Module, name.map_or(Label::None, |name| Label::Code(name.into())));
    let mut outcome = Ok(JsValue::undefined());
    call_back(card, context, |context| {
        outcome = match script::evaluate_graph(&module, context) {
            Ok(None) => Ok(module.namespace(context).into()),
            Ok(Some(awaiting)) => {
                promises::after(&awaiting, module, context, |_, module, context| Ok(module.namespace(context).into()))
                    .map(Into::into)
            }
            Err(error) => Err(JsError::from_opaque(caught(error, context)?)),
        };
        Ok(())
    })?;
    outcome
}

/// Boa wants a module at once. One that exports `then` makes the `import()` wait for `outcome` and take its value.
fn deferred(outcome: JsPromise, context: &mut Context) -> Module {
    let then = closure("then", 2, outcome, context, |_, handlers, outcome, context| {
        let [fulfil, reject] = [0, 1].map(|index| handlers.get_or_undefined(index).as_function());
        outcome.then(fulfil, reject, context).map(Into::into)
    });
    let export = SyntheticModuleInitializer::from_copy_closure_with_captures(
        |module, then: &JsObject, _| module.set_export(&js_string!("then"), then.clone().into()),
        then,
    );
    Module::synthetic(&[js_string!("then")], export, None, None, context)
}

pub fn describe_module(meta: &JsObject, module: &Module, context: &mut Context) {
    Members::of(meta, context).value("url", text(url_of(module.path()).as_str())).method(
        "resolve",
        1,
        |_, _, context| Err(not_modelled("import.meta.resolve", context)),
    );
}
