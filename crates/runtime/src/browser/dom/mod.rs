//! The page: its document, what a user does to it, and its side of the rendering steps.
//!
//! html5ever parses it and Servo's `selectors` matches it, both through `dom_query`, which also holds the tree.

mod classes;
mod css;
mod document;
mod edits;
mod element;
mod exotic;
mod forms;
mod geometry;
mod input;
mod layout;
mod loading;
mod mutations;
mod node;
mod observers;
mod paint;
mod selectors;
mod style;
mod tokens;
mod traversal;
mod window;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use boa_engine::{Context, JsObject, JsResult, JsValue};
use dom_query::{Document, NodeId};
use rustc_hash::{FxHashMap, FxHashSet};

pub use node::Node;
pub use window::install;

use crate::agent::Agent;
use crate::common::values::string;

pub struct Dom {
    document: Document,
    /// The objects that stand for each node, and for parts of it such as its `style`.
    objects: RefCell<FxHashMap<(NodeId, &'static str), JsObject>>,
    owners: RefCell<FxHashMap<JsObject, NodeId>>,
    /// Rises with every change.
    version: Cell<u64>,
    started_scripts: RefCell<FxHashSet<NodeId>>,
    /// The elements whose `click()` is under way.
    clicking: RefCell<FxHashSet<NodeId>>,
    sheets: css::Sheets,
    controls: forms::Controls,
    geometry: geometry::Geometry,
    mutations: mutations::Mutations,
    observers: observers::Observers,
    screen: paint::Screen,
}

impl Dom {
    /// Parses the page on first use. The snippet is the last script of its body.
    fn of(context: &mut Context) -> Rc<Self> {
        Self::if_used(context).unwrap_or_else(|| {
            let agent = Agent::of(context);
            let markup = agent.scenario.html.trim_start_matches('\u{FEFF}');
            let opens =
                |tag: &&str| markup.trim_start().get(..tag.len()).is_some_and(|it| it.eq_ignore_ascii_case(tag));
            let is_whole_page = ["<!doctype", "<html", "<head>"].iter().any(opens);
            let html = format!("<!doctype html>{}{markup}", if is_whole_page { "" } else { "<body>" });
            let dom = Rc::new(Self {
                document: Document::from(html),
                objects: RefCell::default(),
                owners: RefCell::default(),
                version: Cell::default(),
                started_scripts: RefCell::default(),
                clicking: RefCell::default(),
                sheets: css::Sheets::default(),
                controls: forms::Controls::default(),
                geometry: geometry::Geometry::default(),
                mutations: mutations::Mutations::default(),
                observers: observers::Observers::default(),
                screen: paint::Screen::default(),
            });
            let snippet = dom.new_element("script");
            snippet.at().append_child(&dom.document.tree.new_text(agent.scripts.entry().1.source()).id);
            dom.started_scripts.borrow_mut().insert(snippet.id);
            dom.document.body().inspect(|body| body.append_child(&snippet.id));
            context.insert_data(Rc::clone(&dom));
            dom
        })
    }

    fn if_used(context: &Context) -> Option<Rc<Self>> {
        context.get_data().cloned()
    }
}

/// For the properties that take `null` as no text.
fn string_or_empty(value: &JsValue, context: &mut Context) -> JsResult<String> {
    if value.is_null() { Ok(String::new()) } else { string(value, context) }
}

fn done<T>(result: JsResult<T>) -> JsResult<JsValue> {
    result.map(|_| JsValue::undefined())
}
