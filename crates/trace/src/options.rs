//! Everything besides the source that decides a run.

use std::collections::BTreeMap;
use std::num::NonZeroU16;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Host {
    #[default]
    Browser,
    Node,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    pub host: Host,
    /// When unset, the snippet is a module only if it parses as nothing else.
    pub module: Option<bool>,
    pub scenario: Scenario,
    /// Answers to the run's choice points, in order. Later ones take their usual answer.
    pub choices: Vec<bool>,
    /// How many times the ordinary budget the run may spend.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub budget: Option<NonZeroU16>,
    /// Whether to add to the scenario what the snippet refers to and it lacks.
    #[serde(rename = "standIns", skip_serializing_if = "std::ops::Not::not")]
    pub stand_ins: bool,
}

/// The world around the script. Times are in milliseconds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Scenario {
    pub html: String,
    pub clicks: Vec<Click>,
    pub responses: Vec<Response>,
    pub files: BTreeMap<String, String>,
    pub traffic: Vec<Traffic>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Click {
    pub selector: String,
    #[serde(default)]
    pub at: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Response {
    pub url: String,
    #[serde(default)]
    pub after: f64,
    pub status: Option<u16>,
    #[serde(default)]
    pub body: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Traffic {
    pub path: Option<String>,
    #[serde(default)]
    pub at: f64,
    #[serde(default)]
    pub every: f64,
    pub count: Option<u32>,
}

/// All that decides a run, as the engine is given it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Request {
    pub source: String,
    pub options: Options,
}
