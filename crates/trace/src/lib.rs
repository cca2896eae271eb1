//! The vocabulary of a run, and what can be derived from one. Knows nothing of the engine or the DOM.

mod activity;
mod board;
mod compare;
mod draft;
mod ending;
mod event;
mod frames;
mod job;
pub mod link;
mod lockstep;
mod options;
mod orders;
mod page;
mod paste;
mod playback;
mod pulse;
mod record;
mod responsiveness;
mod service;
mod sight;
mod small_map;
mod snapshot;
mod spans;
mod step;
mod stored;
mod timeline;
mod why;

pub use activity::{Doing, TIMELINE_ROWS};
pub use board::*;
pub use compare::*;
pub use draft::*;
pub use ending::*;
pub use event::*;
pub use frames::FrameMark;
pub use job::*;
pub use lockstep::Lockstep;
pub use options::*;
pub use orders::*;
pub use page::*;
pub use paste::*;
pub use playback::*;
pub use pulse::Pulse;
pub use record::*;
pub use responsiveness::*;
pub use service::*;
pub use sight::*;
pub use small_map::SmallMap;
pub use snapshot::*;
pub use stored::*;
pub use timeline::*;
pub use why::{Actor, Cause, Causes, Link, Order, Rule, Tie};

use serde::{Deserialize, Serialize};

/// Virtual time since the script began.
pub type Nanos = u64;

pub const MICROSECOND: Nanos = 1_000;
pub const MILLISECOND: Nanos = 1_000_000;
/// A 60 Hz display refreshes at every multiple of this.
pub const FRAME_PERIOD: Nanos = 16_666_667;

/// Text that is cheap to repeat across events.
pub type Text = std::rc::Rc<str>;

/// A stretch of the snippet. Offsets count UTF-16 units, as editors do; `line` starts at 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Span {
    pub start: u32,
    pub end: u32,
    pub line: u32,
}
