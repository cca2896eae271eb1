//! From the trace's typed reasons to messages. Nothing here touches the DOM.

mod caption;
mod compare;
mod ending;
mod face;
pub mod messages;
mod paste;
pub mod prediction;
mod races;
mod tone;
mod why;

pub use caption::caption;
pub use compare::{comparison_summary, difference_headline, finding, side_names};
pub use ending::{Notice, ending_caption, notice};
pub use face::{Face, What, kind_name, label_text, phase_name, stack_faces};
pub use paste::{paste_notice, repair_notice, repairs_made};
pub use tone::Tone;
pub use why::{cause_caption, cause_subject, line_title, order_caption};

use loopscope_trace::{MILLISECOND, Nanos};

/// A reading of the clock in milliseconds, to one decimal.
pub fn clock(time: Nanos) -> f64 {
    (time as f64 * 10.0 / MILLISECOND as f64).round() / 10.0
}

/// A duration in milliseconds. One too short for [`clock`] keeps more digits, so that it does not read as none.
pub fn duration(time: Nanos) -> f64 {
    if time >= MILLISECOND / 10 { clock(time) } else { (time as f64 / 1000.0).ceil() / 1000.0 }
}

/// The start of the first line of `text`.
fn excerpt(text: &str) -> String {
    const MAX_CHARS: usize = 28;
    let text = text.trim();
    let start: String = text.lines().next().unwrap_or_default().chars().take(MAX_CHARS).collect();
    if start.len() < text.len() { start + "…" } else { start }
}
