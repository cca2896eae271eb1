//! Line icons on a 16 by 16 grid.

use yew::prelude::*;

pub const DOWN: &str = "m4.5 6.5 3.5 3.5 3.5-3.5";
pub const LEFT: &str = "M9.5 4 5.5 8l4 4";
pub const MOON: &str = "M13.5 9.5A5.8 5.8 0 0 1 6.5 2.5a5.8 5.8 0 1 0 7 7";
pub const SUN: &str = "M8 5.2a2.8 2.8 0 1 0 0 5.6 2.8 2.8 0 0 0 0-5.6M8 1.5v1M8 13.5v1M1.5 8h1M13.5 8h1\
    M3.4 3.4l.7.7M11.9 11.9l.7.7M3.4 12.6l.7-.7M11.9 4.1l.7-.7";
pub const RESTART: &str = "M2.8 8.6A5.3 5.3 0 1 0 4.3 4.2L2.5 6M2.5 2.7V6h3.3";
pub const BACK: &str = "M12 3.5 6.5 8l5.5 4.5zM3.8 3.5v9";
pub const FORWARD: &str = "M4 3.5 9.5 8 4 12.5zM12.2 3.5v9";
pub const PLAY: &str = "M5.2 3.2v9.6L13 8z";
pub const PAUSE: &str = "M4.5 3.5H6v9H4.5zM10 3.5h1.5v9H10z";
pub const NEXT: &str = "m3 4 4 4-4 4M8.5 4l4 4-4 4";
pub const ENLARGE: &str = "M9.5 3H13v3.5M13 3 9.2 6.8M6.5 13H3V9.5M3 13l3.8-3.8";
pub const SHRINK: &str = "M12.8 6.7H9.3V3.2M9.3 6.7 13 3M3.2 9.3h3.5v3.5M6.7 9.3 3 13";
pub const SHARE: &str = "M8 10V2.5M5.2 5 8 2.2 10.8 5M3 9v3.5a1 1 0 0 0 1 1h8a1 1 0 0 0 1-1V9";
pub const EMBED: &str = "m5.5 4.5-3.5 3.5 3.5 3.5M10.5 4.5 14 8l-3.5 3.5";
pub const GLOBE: &str = "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2M2 8h12M8 2c-3 3.3-3 8.7 0 12 3-3.3 3-8.7 0-12";
pub const KEYBOARD: &str = "M1.5 4h13v8.5h-13zM4.5 7h0M7 7h0M9.3 7h0M11.6 7h0M5.5 9.8h5";
pub const MENU: &str = "M2.5 4.5h11M2.5 8h11M2.5 11.5h11";
pub const END: &str = "M2 8h8.5M7 4.5 10.5 8 7 11.5M13.5 3.5v9";

pub fn icon(path: &'static str) -> Html {
    html! { <svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d={path} /></svg> }
}

pub fn logo() -> Html {
    html! {
        <svg viewBox="0 0 22 22" fill="none" aria-hidden="true">
            <path d="M18.7 8.9A8 8 0 1 1 11 3" stroke="currentColor" stroke-width="2.6" stroke-linecap="round" />
            <circle class="satellite" cx="16.4" cy="4.8" r="2.5" />
            <circle cx="11" cy="11" r="2.3" fill="currentColor" />
        </svg>
    }
}
