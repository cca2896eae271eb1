//! The top bar: host, source type and theme.

use loopscope_trace::Host;
use yew::prelude::*;

use super::icon::{self, icon, logo};
use crate::draft::Draft;
use crate::messages::use_catalogue;
use crate::theme::Theme;

#[derive(Properties, PartialEq)]
pub struct BarProps {
    pub draft: Draft,
    /// The snippet parses only as a module.
    pub needs_module: bool,
    pub theme: Theme,
    pub on_draft: Callback<Draft>,
    pub on_theme: Callback<Theme>,
}

#[component]
pub fn Bar(BarProps { draft, needs_module, theme, on_draft, on_theme }: &BarProps) -> Html {
    let say = use_catalogue();
    let option = |name, pressed: bool, next: Draft, obstacle: Option<&'static str>| {
        html! {
            <button
                aria-pressed={pressed.to_string()}
                disabled={obstacle.is_some()}
                title={obstacle.map(|id| say.text(id))}
                onclick={on_draft.reform(move |_| next.clone())}
            >
                { say.text(name) }
            </button>
        }
    };
    let host = |name, host| option(name, draft.host == host, draft.with_host(host), None);
    let is_module = draft.module || *needs_module;
    let (other_theme, theme_label, theme_icon) = match theme {
        Theme::Light => (Theme::Dark, say.text("theme-to-dark"), icon::MOON),
        Theme::Dark => (Theme::Light, say.text("theme-to-light"), icon::SUN),
    };
    html! {
        <header class="bar">
            <h1 class="brand">{ logo() }<span>{ "Loopscope" }</span></h1>
            <div class="seg" role="group" aria-label={say.text("host")}>
                { host("host-browser", Host::Browser) }
                { host("host-node", Host::Node) }
            </div>
            <div class="settings">
                <div class="seg small" role="group" aria-label={say.text("source-type")}>
                    { option("source-script", !is_module, draft.with_module(false), needs_module.then_some("source-needs-module")) }
                    { option("source-module", is_module, draft.with_module(true), None) }
                </div>
                <button
                    class="btn"
                    aria-label={theme_label.clone()}
                    title={theme_label}
                    onclick={on_theme.reform(move |_| other_theme)}
                >
                    { icon(theme_icon) }
                </button>
            </div>
        </header>
    }
}
