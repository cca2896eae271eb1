//! Text in, hooked script and site table out.
//!
//! Hooks are only ever inserted, and never with a line break, so every position maps back to the user's text.

mod clock_flow;
mod hook;
mod needs;
mod nesting;
mod offsets;
mod origin;
mod parse;
mod paste;
mod probe;
mod program;
mod quote;
mod reading;
mod runnable;
mod site;
mod splice;
mod syntax;
mod typescript;

pub use hook::{CHECKS, Hook, TEMPORARY, function_site};
pub use needs::{ElementNeed, Needs};
pub use nesting::Nesting;
pub use origin::Origin;
pub use parse::{Goal, MAX_SOURCE_BYTES, SourceError, check_limits, instrument, instrument_from};
pub use paste::{is_clean, repair_paste};
pub use probe::{CallSite, Probe, ProbeSites, ScopeSite, Variable, probe};
pub use program::{Position, Program};
pub use quote::quote_source;
pub use runnable::{Runnable, file_as_javascript};
pub use site::{Anchor, AnchorKind, Function, LoopEnd, Mark, MarkKind, Site, SiteKind, Steering};
pub use splice::labels::excerpt;
