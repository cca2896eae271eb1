//! Reads what users have kept: drafts, links and trace files. Each says which version of its format it is in.

use std::fmt::Display;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::Draft;

/// Rises whenever a stored draft would no longer read as it is.
const DRAFT_VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq)]
pub enum Unreadable {
    /// A later release wrote it, in this version of the format.
    Newer(u32),
    /// With the cause.
    Damaged(String),
}

impl Unreadable {
    pub(crate) fn damaged(cause: impl Display) -> Self {
        Self::Damaged(cause.to_string())
    }
}

/// Reads a JSON object whose `version` is at most `newest`.
pub fn read_versioned<T: DeserializeOwned>(text: &str, newest: u32) -> Result<T, Unreadable> {
    #[derive(Deserialize)]
    struct Header {
        version: u32,
    }
    match serde_json::from_str(text).map_err(Unreadable::damaged)? {
        Header { version } if version > newest => Err(Unreadable::Newer(version)),
        _ => serde_json::from_str(text).map_err(Unreadable::damaged),
    }
}

impl Draft {
    pub fn from_stored(text: &str) -> Result<Self, Unreadable> {
        read_versioned(text, DRAFT_VERSION)
    }

    pub fn to_stored(&self) -> String {
        #[derive(Serialize)]
        struct Stored<'a> {
            version: u32,
            #[serde(flatten)]
            draft: &'a Draft,
        }
        serde_json::to_string(&Stored { version: DRAFT_VERSION, draft: self }).expect("a draft is plain data")
    }
}
