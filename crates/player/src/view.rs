//! The app's own views around a finished run. The code's listing is drawn by `web/embed/listing.ts`.

use loopscope_app::Run;
use loopscope_app::messages::Catalogue;
use loopscope_app::player::{Action, Freshness};
use loopscope_app::playing::{Playing, use_playing};
use loopscope_app::view::{Caption, Dock, Log, NoticeView, Pointer, Stage, brand, to_js};
use loopscope_trace::Host;
use yew::prelude::*;

use crate::LightEmbedder;

/// The values of the element's `host`, each with the id of its name.
const HOSTS: [(&str, &str); 3] = [("browser", "host-browser"), ("node", "host-node"), ("compare", "compare")];

#[derive(Properties, PartialEq)]
pub struct LightProps {
    pub embedder: LightEmbedder,
    pub say: Catalogue,
    pub host: Host,
    pub run: Run,
}

#[component]
pub fn Light(LightProps { embedder, say, host, run }: &LightProps) -> Html {
    let on_step = use_callback((), {
        let embedder = embedder.clone();
        move |step, ()| embedder.stepped(step)
    });
    let Playing { player, act, scene, pointer, caption, notice, marks } =
        use_playing(embedder.first_step().unwrap_or(0), *host, &embedder.root(), &on_step);
    let is_awaited = matches!(player.freshness, Freshness::Awaited(_));
    use_effect({
        let (embedder, act, run) = (embedder.clone(), act.clone(), run.clone());
        move || {
            if is_awaited {
                return act.emit(Action::Progressed(run));
            }
            embedder.mounted();
            embedder.mark(to_js(&marks));
        }
    });

    let scroller = use_node_ref();
    let upgrade = |host: Option<&'static str>| {
        let embedder = embedder.clone();
        Callback::from(move |_| embedder.upgrade(host))
    };
    let current = if *host == Host::Browser { "browser" } else { "node" };
    let hosts = HOSTS.into_iter().map(|(value, name)| {
        let (pressed, onclick) = if value == current { ("true", None) } else { ("false", Some(upgrade(Some(value)))) };
        html! { <button aria-pressed={pressed} {onclick}>{ say.text(name) }</button> }
    });
    html! {
        <ContextProvider<Catalogue> context={say.clone()}>
        <ContextProvider<Pointer> context={pointer}>
            <div class="app">
                <header class="bar">
                    { brand("div") }
                    <div class="seg" role="group" aria-label={say.text("host")}>{ hosts.collect::<Html>() }</div>
                </header>
                <section class="code">
                    <div class="editor" />
                    <div class="notices" role="status">{ notice.map(|notice| html! { <NoticeView {notice} /> }) }</div>
                </section>
                <Caption {caption} quiet={player.playing} />
                <Stage scene={scene.clone()} step_millis={player.step_millis()} on_click={upgrade_on_click(embedder)} />
                <section class="out">
                    <div class="pane-head">
                        <h2>{ say.text("console") }</h2>
                        <button class="tab" onclick={upgrade(None)}>{ say.text("embed-more") }</button>
                    </div>
                    <Log scene={scene.clone()} act={act.clone()} {scroller} />
                </section>
                <Dock {scene} playing={player.playing} speed={player.speed} {act} />
            </div>
        </ContextProvider<Pointer>>
        </ContextProvider<Catalogue>>
    }
}

/// In place of the simulated page there is a button that asks for it.
fn upgrade_on_click(embedder: &LightEmbedder) -> Callback<String> {
    let embedder = embedder.clone();
    Callback::from(move |_| embedder.upgrade(None))
}
