//! The top bar: host, source type, and whatever the page or the embed adds.

use loopscope_trace::{Draft, Host};
use yew::prelude::*;

use super::icon::{self, icon, logo};
use super::key_list::KeyList;
use crate::messages::use_catalogue;
use crate::theme::Theme;

#[derive(Properties, PartialEq)]
pub struct BarProps {
    pub is_embedded: bool,
    pub draft: Draft,
    /// The snippet parses only as a module.
    pub needs_module: bool,
    pub on_draft: Callback<Draft>,
    pub menu: Html,
    pub tools: Html,
    pub strip: Html,
}

#[component]
pub fn Bar(BarProps { is_embedded, draft, needs_module, on_draft, menu, tools, strip }: &BarProps) -> Html {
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
    let is_comparing = draft.compare.is_some();
    let host =
        |name, host| option(name, draft.host == host && !is_comparing, draft.with_host(host).with_compare(None), None);
    let compared = if is_comparing { draft.clone() } else { draft.comparing_hosts() };
    let is_module = draft.module || *needs_module;
    html! {
        <header class="bar">
            <div class="masthead">
                { brand(if *is_embedded { "div" } else { "h1" }) }
                { menu.clone() }
            </div>
            <div class="seg" role="group" aria-label={say.text("host")}>
                { host("host-browser", Host::Browser) }
                { host("host-node", Host::Node) }
                { option("compare", is_comparing, compared, None) }
            </div>
            <button class="btn settings-opener" popovertarget="settings" aria-label={say.text("menu")}>
                { icon(icon::MENU) }
            </button>
            <div class="settings" id="settings" popover="auto">
                <div class="seg small" hidden={is_comparing} role="group" aria-label={say.text("source-type")}>
                    { option("source-script", !is_module, draft.with_module(false), needs_module.then_some("source-needs-module")) }
                    { option("source-module", is_module, draft.with_module(true), None) }
                </div>
                { tools.clone() }
            </div>
            { strip.clone() }
            <KeyList />
        </header>
    }
}

pub fn brand(tag: &'static str) -> Html {
    html! { <@{tag} class="brand">{ logo() }<span>{ "Loopscope" }</span></@> }
}

#[derive(Properties, PartialEq)]
pub struct ThemeSwitchProps {
    pub theme: Theme,
    pub on_theme: Callback<Theme>,
}

#[component]
pub fn ThemeSwitch(ThemeSwitchProps { theme, on_theme }: &ThemeSwitchProps) -> Html {
    let say = use_catalogue();
    let (other, label, path) = match theme {
        Theme::Light => (Theme::Dark, say.text("theme-to-dark"), icon::MOON),
        Theme::Dark => (Theme::Light, say.text("theme-to-light"), icon::SUN),
    };
    html! {
        <button class="btn" aria-label={label.clone()} title={label} onclick={on_theme.reform(move |_| other)}>
            { icon(path) }
        </button>
    }
}
