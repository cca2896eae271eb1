//! The code being written and its settings: what a reload keeps and a link holds.

use std::num::NonZeroU16;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::{Click, Host, MILLISECOND, Nanos, Options, Request, Scenario};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    pub source: Rc<str>,
    pub host: Host,
    /// Whether a module was asked for. A snippet that parses as nothing else is one regardless.
    pub module: bool,
    #[serde(default)]
    pub scenario: Rc<Scenario>,
    /// The part of the scenario that pastes have added.
    #[serde(default, skip_serializing_if = "Scenario::is_empty")]
    pub pasted: Rc<Scenario>,
    /// Which of the possible orders is open. They answer this very run's races, so any edit clears them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub choices: Vec<bool>,
    /// As in [`Options`]. Any edit clears it, so that typing never starts a long run.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub budget: Option<NonZeroU16>,
    /// Set in Compare, where the fields above are the left side.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub compare: Option<RightSide>,
    /// The right side's own code, while the editors are unlinked. It is kept outside Compare too.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub twin: Option<Rc<str>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct RightSide {
    pub host: Host,
    #[serde(default)]
    pub module: bool,
    /// Whether it runs the draft's `twin` in place of its `source`.
    #[serde(default)]
    pub unlinked: bool,
}

impl Draft {
    pub fn with_source(&self, source: String) -> Self {
        Self { source: source.into(), ..self.edited() }
    }

    pub fn with_host(&self, host: Host) -> Self {
        Self { host, ..self.edited() }
    }

    pub fn with_module(&self, module: bool) -> Self {
        Self { module, ..self.edited() }
    }

    pub fn with_scenario(&self, scenario: Scenario) -> Self {
        Self { scenario: scenario.into(), ..self.edited() }
    }

    /// With another of its orders open.
    pub fn with_choices(&self, choices: Vec<bool>) -> Self {
        Self { choices, ..self.clone() }
    }

    pub fn with_compare(&self, compare: Option<RightSide>) -> Self {
        Self { compare, ..self.edited() }
    }

    pub fn with_twin(&self, twin: String) -> Self {
        Self { twin: Some(twin.into()), ..self.edited() }
    }

    /// With the text and the options that the engine made of a paste. Compare keeps the hosts that it has.
    pub fn with_paste(&self, source: String, Options { host, module, scenario, .. }: Options) -> Self {
        let mut pasted = Scenario::clone(&self.pasted);
        pasted.add(&scenario.without(&self.scenario));
        let host = if self.compare.is_some() { self.host } else { host };
        let (module, scenario, pasted) = (module == Some(true), scenario.into(), pasted.into());
        Self { host, module, scenario, pasted, ..self.with_source(source) }
    }

    /// Without what pastes have added and the user has not edited since.
    pub fn without_pasted(&self) -> Self {
        Self { pasted: Rc::default(), ..self.with_scenario(self.scenario.without(&self.pasted)) }
    }

    /// The same run with ten times the budget, if there can be that much.
    pub fn further(&self) -> Option<Self> {
        let budget = self.budget.map_or(1, NonZeroU16::get).checked_mul(10)?;
        Some(Self { budget: NonZeroU16::new(budget), ..self.clone() })
    }

    /// The browser on the left, and Node on the right.
    pub fn comparing_hosts(&self) -> Self {
        let right = RightSide { host: Host::Node, module: self.module, unlinked: false };
        self.with_host(Host::Browser).with_compare(Some(right))
    }

    /// With a real click added at this moment of the run.
    pub fn with_click(&self, selector: String, at: Nanos) -> Self {
        let mut scenario = Scenario::clone(&self.scenario);
        // Up to the next tenth of a millisecond, so that it reads well and is never early.
        scenario.clicks.push(Click { selector, at: at.div_ceil(MILLISECOND / 10) as f64 / 10.0 });
        self.with_scenario(scenario)
    }

    /// The right side of Compare, as a draft of its own.
    pub fn right(&self) -> Option<Self> {
        let RightSide { host, module, unlinked } = self.compare?;
        let source = self.twin.clone().filter(|_| unlinked).unwrap_or_else(|| self.source.clone());
        Some(Self { source, host, module, scenario: self.scenario.clone(), budget: self.budget, ..Self::default() })
    }

    pub fn request(&self) -> Request {
        let options = Options {
            host: self.host,
            module: self.module.then_some(true),
            scenario: Scenario::clone(&self.scenario),
            choices: self.choices.clone(),
            budget: self.budget,
            stand_ins: false,
        };
        Request { source: self.source.to_string(), options }
    }

    fn edited(&self) -> Self {
        Self { choices: Vec::new(), budget: None, ..self.clone() }
    }
}
