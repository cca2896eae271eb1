//! The code being written and its settings, kept across reloads.

use std::rc::Rc;

use loopscope_trace::{Click, Host, MILLISECOND, Nanos, Options, Scenario};
use serde::{Deserialize, Serialize};

use crate::storage;

const KEY: &str = "loopscope.draft";
/// Rises whenever a stored draft would no longer read as it is.
const VERSION: u32 = 1;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    version: u32,
    pub source: Rc<str>,
    pub host: Host,
    /// Whether a module was asked for. A snippet that parses as nothing else is one regardless.
    pub module: bool,
    #[serde(default)]
    pub scenario: Rc<Scenario>,
}

impl Default for Draft {
    fn default() -> Self {
        Self {
            version: VERSION,
            source: include_str!("first_snippet.txt").into(),
            host: Host::Browser,
            module: false,
            scenario: Rc::default(),
        }
    }
}

impl Draft {
    /// A draft that is damaged or of another version is passed over, and stays in storage until the next edit.
    pub fn load() -> Option<Self> {
        let stored = storage()?.get_item(KEY).ok()??;
        serde_json::from_str(&stored).ok().filter(|draft: &Self| draft.version == VERSION)
    }

    /// Returns whether the browser kept it.
    pub fn save(&self) -> bool {
        let text = serde_json::to_string(self).expect("a draft is plain data");
        storage().is_some_and(|storage| storage.set_item(KEY, &text).is_ok())
    }

    pub fn with_source(&self, source: String) -> Self {
        Self { source: source.into(), ..self.clone() }
    }

    pub fn with_host(&self, host: Host) -> Self {
        Self { host, ..self.clone() }
    }

    pub fn with_module(&self, module: bool) -> Self {
        Self { module, ..self.clone() }
    }

    pub fn with_scenario(&self, scenario: Scenario) -> Self {
        Self { scenario: scenario.into(), ..self.clone() }
    }

    /// With a real click added at this moment of the run.
    pub fn with_click(&self, selector: String, at: Nanos) -> Self {
        let mut scenario = Scenario::clone(&self.scenario);
        // Up to the next tenth of a millisecond, so that it reads well and is never early.
        scenario.clicks.push(Click { selector, at: at.div_ceil(MILLISECOND / 10) as f64 / 10.0 });
        self.with_scenario(scenario)
    }

    pub fn options(&self) -> Options {
        Options {
            host: self.host,
            module: self.module.then_some(true),
            scenario: Scenario::clone(&self.scenario),
            ..Options::default()
        }
    }
}
