//! The reader's own draft, kept across reloads.

use loopscope_trace::{Draft, Unreadable};

use crate::storage;

const KEY: &str = "loopscope.draft";
/// Where a draft that cannot be read is set aside, so that the next edit does not destroy it.
pub const UNREAD_KEY: &str = "loopscope.draft.unread";

pub fn load() -> Option<Result<Draft, Unreadable>> {
    let storage = storage()?;
    let stored = storage.get_item(KEY).ok()??;
    Some(Draft::from_stored(&stored).inspect_err(|_| drop(storage.set_item(UNREAD_KEY, &stored))))
}

/// Returns whether the browser kept it.
pub fn save(draft: &Draft) -> bool {
    storage().is_some_and(|storage| storage.set_item(KEY, &draft.to_stored()).is_ok())
}
