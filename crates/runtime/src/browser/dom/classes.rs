//! Which class each node has.

use boa_engine::{Context, JsObject, JsResult};

use super::node::Node;
use super::{document, element, forms, traversal};
use crate::agent::once;
use crate::common::api::{Members, class, illegal_constructor, prototype_of};
use crate::common::events::target_class;
use crate::common::unmodelled::not_modelled;

type Define = for<'c> fn(Members<'c>) -> JsResult<Members<'c>>;

pub struct Interface {
    pub name: &'static str,
    parent: &'static str,
    /// The elements that have it.
    tags: &'static [&'static str],
    define: Define,
}

const fn node(name: &'static str, parent: &'static str, define: Define) -> Interface {
    Interface { name, parent, tags: &[], define }
}

const fn html(name: &'static str, tags: &'static [&'static str], define: Define) -> Interface {
    Interface { name, parent: "HTMLElement", tags, define }
}

fn plain(members: Members) -> JsResult<Members> {
    Ok(members)
}

pub static INTERFACES: &[Interface] = &[
    node("Node", "EventTarget", traversal::define_node),
    node("CharacterData", "Node", traversal::define_character_data),
    node("Text", "CharacterData", plain),
    node("Comment", "CharacterData", plain),
    node("DocumentFragment", "Node", document::define_fragment),
    node("Document", "Node", document::define),
    node("HTMLDocument", "Document", plain),
    node("Element", "Node", element::define),
    node("HTMLElement", "Element", element::define_html),
    html("HTMLAnchorElement", &["a"], plain),
    html("HTMLBodyElement", &["body"], plain),
    html("HTMLButtonElement", &["button"], forms::define_button),
    html("HTMLCanvasElement", &["canvas"], plain),
    html("HTMLDetailsElement", &["details"], plain),
    html("HTMLDialogElement", &["dialog"], plain),
    html("HTMLDivElement", &["div"], plain),
    html("HTMLFormElement", &["form"], plain),
    html("HTMLIFrameElement", &["iframe"], plain),
    html("HTMLImageElement", &["img"], |members| Ok(members.reflects(&["alt"]))),
    html("HTMLInputElement", &["input"], forms::define_input),
    html("HTMLLIElement", &["li"], plain),
    html("HTMLLabelElement", &["label"], |members| Ok(members.reflects_as("htmlFor", "for"))),
    html("HTMLLinkElement", &["link"], plain),
    html("HTMLMediaElement", &["audio", "video"], plain),
    html("HTMLOptionElement", &["option"], plain),
    html("HTMLOutputElement", &["output"], plain),
    html("HTMLParagraphElement", &["p"], plain),
    html("HTMLProgressElement", &["progress"], forms::define_progress),
    html("HTMLScriptElement", &["script"], element::define_script),
    html("HTMLSelectElement", &["select"], plain),
    html("HTMLSpanElement", &["span"], plain),
    html("HTMLStyleElement", &["style"], plain),
    html("HTMLTableElement", &["table"], plain),
    html("HTMLTableRowElement", &["tr"], plain),
    html("HTMLTableSectionElement", &["thead", "tbody", "tfoot"], plain),
    html("HTMLTemplateElement", &["template"], plain),
    html("HTMLTextAreaElement", &["textarea"], forms::define_field),
    html("HTMLUListElement", &["ul"], plain),
];

pub fn constructor(name: &'static str, context: &mut Context) -> JsResult<JsObject> {
    let Some(interface) = INTERFACES.iter().find(|interface| interface.name == name) else {
        return target_class(context);
    };
    once(name, context, |context| {
        let parent = constructor(interface.parent, context)?;
        let construct = match name {
            "Text" | "Comment" | "DocumentFragment" | "Document" => document::construct,
            _ => illegal_constructor,
        };
        let class = class(name, 0, construct, Some(&parent), context)?;
        if name == "Node" {
            traversal::define_node_types(Members::of(&class.constructor, context));
        }
        (interface.define)(Members::of(&class.prototype, context))?.tagged(name).guarded_as(name)?;
        Ok(class.constructor)
    })
}

pub fn instance(node: &Node, context: &mut Context) -> JsResult<JsObject> {
    let name = match traversal::node_type(node).1 {
        "#text" => "Text",
        "#comment" => "Comment",
        "#document" => "HTMLDocument",
        "#document-fragment" => "DocumentFragment",
        _ if !node.is_element() => return Err(not_modelled("DocumentType", context)),
        _ => {
            let tag = node.tag();
            INTERFACES.iter().find(|interface| interface.tags.contains(&&*tag)).map_or("HTMLElement", |it| it.name)
        }
    };
    let object = JsObject::with_null_proto();
    object.set_prototype(Some(prototype_of(&constructor(name, context)?, context)?));
    Ok(object)
}
