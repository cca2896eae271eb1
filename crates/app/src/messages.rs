//! The catalogue, as views reach it.

pub use loopscope_wording::messages::*;
use yew::{hook, use_context};

#[hook]
pub fn use_catalogue() -> Catalogue {
    use_context().expect("views are mounted under a catalogue")
}
