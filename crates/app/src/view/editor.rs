//! One code editor. `web/editor` is the rest of it.

use std::rc::Rc;

use serde::Serialize;
use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;
use yew::prelude::*;

use super::marks::Marks;
use super::to_js;
use crate::messages::use_catalogue;
use crate::pasting::Insertion;
use crate::platform::{Editor, platform};

#[derive(Clone, PartialEq, Serialize)]
struct EditorWords {
    label: String,
    placeholder: String,
}

#[derive(Properties, PartialEq)]
pub struct CodeEditorProps {
    /// What the editor opens with. From then on the editor owns the text.
    pub source: Rc<str>,
    /// The id of its name.
    pub label: &'static str,
    /// `None` while no run matches the text.
    pub marks: Option<Marks>,
    pub on_source: Callback<String>,
    /// The one that it is first given stays.
    #[prop_or_default]
    pub on_paste: Callback<Insertion>,
    #[prop_or_default]
    pub hidden: bool,
}

#[component]
pub fn CodeEditor(props: &CodeEditorProps) -> Html {
    let say = use_catalogue();
    let host = use_node_ref();
    let editor = use_mut_ref(|| None::<Editor>);
    let on_source = use_mut_ref(Callback::noop);
    on_source.replace(props.on_source.clone());

    use_effect_with(host.clone(), {
        let (editor, source, on_paste) = (editor.clone(), props.source.clone(), props.on_paste.clone());
        move |host| {
            let on_edit = Closure::<dyn Fn(String)>::new(move |source| {
                let on_source = on_source.borrow().clone();
                on_source.emit(source);
            });
            let on_paste = Closure::new(move |before, text, after, replace| {
                on_paste.emit(Insertion { before, text, after, replace })
            });
            let host = host.cast::<HtmlElement>().expect("the host is mounted");
            editor.replace(Some(platform().create_editor(&host, &source, &on_edit, &on_paste)));
            move || {
                editor.take().inspect(Editor::destroy);
                drop((on_edit, on_paste));
            }
        }
    });
    let words = EditorWords { label: say.text(props.label), placeholder: say.text("code-placeholder") };
    use_effect_with(words, {
        let editor = editor.clone();
        move |words| {
            editor.borrow().as_ref().inspect(|editor| editor.word(to_js(words)));
        }
    });
    use_effect_with(props.marks.clone(), move |marks| {
        if let (Some(editor), Some(marks)) = (&*editor.borrow(), marks) {
            editor.mark(to_js(marks));
        }
    });
    html! { <div class="editor" ref={host} hidden={props.hidden} /> }
}
