//! Text in, hooked script and site table out.
//!
//! Hooks are only ever inserted, and never with a line break, so every position maps back to the user's text.

mod clock_flow;
mod hook;
mod nesting;
mod offsets;
mod parse;
mod program;
mod quote;
mod site;
mod splice;
mod syntax;

pub use hook::{CHECKS, Hook, TEMPORARY, function_site};
pub use nesting::Nesting;
pub use parse::{Goal, MAX_SOURCE_BYTES, SourceError, check_limits, instrument};
pub use program::{Position, Program};
pub use quote::quote_source;
pub use site::{Anchor, AnchorKind, Function, Mark, MarkKind, Site, SiteKind};
pub use splice::labels::excerpt;
