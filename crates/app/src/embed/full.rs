//! The embed that has an editor and the engine: a workbench whose draft lasts as long as the element.

use loopscope_trace::link::{self, Link};
use loopscope_trace::{Draft, Unreadable};
use serde::Deserialize;
use wasm_bindgen::prelude::*;
use web_sys::EventTarget;
use yew::prelude::*;

use super::{Embedder, mount};
use crate::messages::{Arg, Catalogue, Message, Translator, message};
use crate::platform::{self, Platform};
use crate::view::icon::icon;
use crate::workbench::Workbench;

const OUTSIDE: &str = "M9.5 2.5h4v4M13.5 2.5 8 8M6.5 3.5h-3v9h9v-3";

#[wasm_bindgen]
extern "C" {
    /// `FullEmbedder` in `web/embed/full.ts`.
    #[wasm_bindgen(extends = Embedder)]
    #[derive(Clone, PartialEq)]
    pub type FullEmbedder;

    #[wasm_bindgen(method, getter)]
    fn predict(this: &FullEmbedder) -> bool;

    /// Takes the draft as JSON.
    #[wasm_bindgen(method)]
    fn edited(this: &FullEmbedder, draft: &str);
}

/// Mirrors `Setup` in `web/embed/full.ts`.
#[derive(Deserialize)]
struct Setup {
    draft: Draft,
    compare: bool,
    /// A share link's fragment, which stands in for the two above.
    link: Option<String>,
    /// The address of the app, for the Open link.
    app: Option<String>,
}

/// Mounts a workbench and returns the function that unmounts it, or throws a sentence that says why not.
#[cfg_attr(feature = "full", wasm_bindgen)]
pub fn embed(platform: Platform, embedder: FullEmbedder, setup: &str) -> Result<JsValue, JsError> {
    platform::install(platform);
    let say = Catalogue::new(Translator::clone(&embedder));
    let (link, app) = read(setup).map_err(|why| JsError::new(&say.text(why)))?;
    let opening = Link { step: embedder.first_step().unwrap_or(link.step), ..link };
    Ok(mount::<Full>(embedder.root(), FullProps { embedder, say, opening, app }))
}

fn read(setup: &str) -> Result<(Link, Option<String>), Message> {
    let refusal = |id, cause: &str| message(id).with("cause", Arg::text(cause));
    // By way of a value, so that the error gives no line and column of text that the author never saw.
    let Setup { draft, compare, link, app } = serde_json::from_str(setup)
        .and_then(serde_json::from_value)
        .map_err(|error| refusal("embed-bad-scenario", &error.to_string()))?;
    let link = match link.as_deref().map(link::decode) {
        None => Link { draft: if compare { draft.comparing_hosts() } else { draft }, step: 0 },
        Some(Some(Ok(link))) => link,
        Some(Some(Err(Unreadable::Newer(version)))) => return Err(message("embed-link-newer").with("version", version)),
        Some(Some(Err(Unreadable::Damaged(cause)))) => return Err(refusal("embed-link-damaged", &cause)),
        Some(None) => return Err(message("embed-no-link")),
    };
    Ok((link, app))
}

#[derive(Properties, PartialEq)]
struct FullProps {
    embedder: FullEmbedder,
    say: Catalogue,
    opening: Link,
    app: Option<String>,
}

#[component]
fn Full(FullProps { embedder, say, opening, app }: &FullProps) -> Html {
    let draft = use_state(|| opening.draft.clone());
    let step = use_mut_ref(|| opening.step);
    let on_draft = use_callback((draft.setter(), embedder.clone()), |next: Draft, (draft, embedder)| {
        let json = serde_json::to_string(&next).expect("a draft is plain data");
        draft.set(next);
        embedder.edited(&json);
    });
    let on_step = use_callback(embedder.clone(), {
        let step = step.clone();
        move |now, embedder| {
            step.replace(now);
            embedder.stepped(now);
        }
    });
    use_effect_with(embedder.clone(), |embedder| embedder.mounted());

    let tools = app.clone().map(|app| {
        let (draft, anchor) = (Draft::clone(&draft), NodeRef::default());
        // The link is made when it is reached for, and not at every step and keystroke.
        let aim = Callback::from({
            let (app, anchor) = (app.clone(), anchor.clone());
            move |()| {
                let fragment = link::encode(&Link { draft: draft.clone(), step: *step.borrow() }).unwrap_or_default();
                anchor.cast::<web_sys::Element>().map(|it| it.set_attribute("href", &format!("{app}#{fragment}")));
            }
        });
        html! {
            <a class="btn" ref={anchor} href={app} target="_blank" onpointerdown={aim.reform(drop)} onclick={aim.reform(drop)}>
                { say.text("embed-open") }{ icon(OUTSIDE) }
            </a>
        }
    });
    html! {
        <ContextProvider<Catalogue> context={say.clone()}>
            <Workbench
                draft={Draft::clone(&draft)}
                {on_draft}
                keys={EventTarget::from(embedder.root())}
                is_embedded=true
                first_step={opening.step}
                {on_step}
                predict={embedder.predict()}
                tools={tools.unwrap_or_default()}
            />
        </ContextProvider<Catalogue>>
    }
}
