//! Light or dark: the system's choice, until the user makes one.

use crate::{storage, window};

const KEY: &str = "loopscope.theme";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Theme {
    Light,
    Dark,
}

impl Theme {
    pub fn load() -> Option<Self> {
        let stored = storage()?.get_item(KEY).ok()??;
        [Self::Light, Self::Dark].into_iter().find(|theme| theme.name() == stored)
    }

    pub fn of_system() -> Self {
        let query = window().match_media("(prefers-color-scheme: dark)").ok().flatten();
        if query.is_some_and(|query| query.matches()) { Self::Dark } else { Self::Light }
    }

    /// Without storage the choice lasts until the page is closed.
    pub fn save(self) {
        if let Some(storage) = storage() {
            storage.set_item(KEY, self.name()).ok();
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Light => "light",
            Self::Dark => "dark",
        }
    }
}
