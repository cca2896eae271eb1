//! The forms that edit the world around the snippet.

mod field;

use std::ops::RangeInclusive;
use std::rc::Rc;

use loopscope_trace::{Click, Host, Response, Scenario, Traffic};
use yew::prelude::*;

use super::tabs::Tab;
use crate::messages::{Catalogue, use_catalogue};
use field::{Field, Kind};

const MAX_MILLIS: f64 = 86_400_000.0;
const MAX_REQUESTS: f64 = 100_000.0;

pub fn tabs(scenario: &Scenario, host: Host) -> Vec<Tab> {
    let page = Tab { name: "tab-page", count: usize::from(!scenario.html.is_empty()) + scenario.clicks.len() };
    let network = Tab { name: "tab-network", count: scenario.responses.len() };
    let files = Tab { name: "tab-files", count: scenario.files.len() };
    match host {
        Host::Browser => vec![page, network, files],
        Host::Node => vec![files, network, Tab { name: "tab-traffic", count: scenario.traffic.len() }],
    }
}

#[derive(Properties, PartialEq)]
pub struct ScenarioProps {
    pub tab: &'static str,
    pub scenario: Rc<Scenario>,
    pub on_scenario: Callback<Scenario>,
}

#[component]
pub fn ScenarioForm(ScenarioProps { tab, scenario, on_scenario }: &ScenarioProps) -> Html {
    let form = Form { say: use_catalogue(), scenario: scenario.clone(), on_scenario: on_scenario.clone() };
    let (hint, fields) = match *tab {
        "tab-page" => ("page-hint", form.page()),
        "tab-network" => ("network-hint", form.network()),
        "tab-files" => ("files-hint", form.files()),
        _ => ("traffic-hint", form.traffic()),
    };
    html! {
        <div class="form" key={*tab}>
            <p class="note">{ form.say.text(hint) }</p>
            { fields }
        </div>
    }
}

struct Form {
    say: Catalogue,
    scenario: Rc<Scenario>,
    on_scenario: Callback<Scenario>,
}

impl Form {
    fn page(&self) -> Html {
        let click = |(at, click): (usize, &Click)| {
            let fields = [
                self.text("field-selector", Kind::Line, &click.selector, move |all, text| {
                    all.clicks[at].selector = text
                }),
                self.millis("field-at", click.at, move |all, ms| all.clicks[at].at = ms),
            ];
            self.entry(fields, move |all| drop(all.clicks.remove(at)))
        };
        let later = self.scenario.clicks.last().map_or(200.0, |last| last.at + 200.0);
        html! {
            <>
                { self.text("field-html", Kind::Text, &self.scenario.html, |all, text| all.html = text) }
                <>{ for self.scenario.clicks.iter().enumerate().map(click) }</>
                { self.adder("add-click", move |all| all.clicks.push(Click { selector: "button".into(), at: later })) }
            </>
        }
    }

    fn network(&self) -> Html {
        let response = |(at, response): (usize, &Response)| {
            let status = response.status.unwrap_or(200).into();
            let fields = [
                self.text("field-url", Kind::Line, &response.url, move |all, text| all.responses[at].url = text),
                self.millis("field-after", response.after, move |all, ms| all.responses[at].after = ms),
                self.number(("field-status", "rule-status"), status, 200.0..=599.0, move |all, status| {
                    all.responses[at].status = Some(status as u16);
                }),
                self.text("field-body", Kind::Text, &response.body, move |all, text| all.responses[at].body = text),
            ];
            self.entry(fields, move |all| drop(all.responses.remove(at)))
        };
        let fresh = || Response { url: "/data.json".into(), after: 100.0, status: None, body: "{}".into() };
        html! {
            <>
                <>{ for self.scenario.responses.iter().enumerate().map(response) }</>
                { self.adder("add-response", move |all| all.responses.push(fresh())) }
            </>
        }
    }

    fn files(&self) -> Html {
        let file = |(name, content): (&String, &String)| {
            let [renamed, edited, removed] = [(); 3].map(|()| name.clone());
            let rename = self.edit(move |all, name: String| {
                let is_free = name == renamed || !(name.is_empty() || all.files.contains_key(&name));
                let content = is_free.then(|| all.files.remove(&renamed)).flatten();
                all.files.extend(content.map(|content| (name, content)));
                is_free
            });
            let fields = [
                html! { <Field label="field-name" kind={Kind::Name} value={name.clone()} accept={rename} rule="rule-name" /> },
                self.text("field-content", Kind::Text, content, move |all, text| {
                    drop(all.files.insert(edited.clone(), text))
                }),
            ];
            self.entry(fields, move |all| drop(all.files.remove(&removed)))
        };
        let add = |all: &mut Scenario| {
            let free = (1..).map(|number| format!("file{number}.js")).find(|name| !all.files.contains_key(name));
            all.files.extend(free.map(|name| (name, String::new())));
        };
        html! {
            <>
                <>{ for self.scenario.files.iter().map(file) }</>
                { self.adder("add-file", add) }
            </>
        }
    }

    fn traffic(&self) -> Html {
        let stream = |(at, traffic): (usize, &Traffic)| {
            let (path, count) = (traffic.path.as_deref().unwrap_or("/"), traffic.count.unwrap_or(1).into());
            let fields = [
                self.text("field-path", Kind::Line, path, move |all, text| all.traffic[at].path = Some(text)),
                self.number(("field-count", "rule-count"), count, 1.0..=MAX_REQUESTS, move |all, count| {
                    all.traffic[at].count = Some(count as u32);
                }),
                self.millis("field-from", traffic.at, move |all, ms| all.traffic[at].at = ms),
                self.millis("field-every", traffic.every, move |all, ms| all.traffic[at].every = ms),
            ];
            self.entry(fields, move |all| drop(all.traffic.remove(at)))
        };
        html! {
            <>
                <>{ for self.scenario.traffic.iter().enumerate().map(stream) }</>
                { self.adder("add-traffic", |all| all.traffic.push(Traffic { path: None, at: 0.0, every: 10.0, count: Some(100) })) }
            </>
        }
    }

    /// Applies a change to a copy of the scenario, and passes that up unless the change is refused.
    fn edit<T>(&self, change: impl Fn(&mut Scenario, T) -> bool + 'static) -> Callback<T, bool> {
        let (scenario, on_scenario) = (self.scenario.clone(), self.on_scenario.clone());
        Callback::from(move |input| {
            let mut changed = Scenario::clone(&scenario);
            change(&mut changed, input).then(|| on_scenario.emit(changed)).is_some()
        })
    }

    fn button(&self, change: impl Fn(&mut Scenario) + 'static) -> Callback<MouseEvent> {
        let edit = self.edit(move |all, ()| {
            change(all);
            true
        });
        Callback::from(move |_| _ = edit.emit(()))
    }

    fn text(
        &self,
        label: &'static str,
        kind: Kind,
        value: &str,
        set: impl Fn(&mut Scenario, String) + 'static,
    ) -> Html {
        let accept = self.edit(move |all, text| {
            set(all, text);
            true
        });
        html! { <Field {label} {kind} value={value.to_owned()} {accept} /> }
    }

    fn number(
        &self,
        (label, rule): (&'static str, &'static str),
        value: f64,
        range: RangeInclusive<f64>,
        set: impl Fn(&mut Scenario, f64) + 'static,
    ) -> Html {
        let accept = self.edit(move |all, text: String| {
            text.trim().parse().ok().filter(|number| range.contains(number)).map(|number| set(all, number)).is_some()
        });
        html! { <Field {label} kind={Kind::Number} value={value.to_string()} {accept} {rule} /> }
    }

    fn millis(&self, label: &'static str, value: f64, set: impl Fn(&mut Scenario, f64) + 'static) -> Html {
        self.number((label, "rule-millis"), value, 0.0..=MAX_MILLIS, set)
    }

    fn entry(&self, fields: impl IntoIterator<Item = Html>, remove: impl Fn(&mut Scenario) + 'static) -> Html {
        html! {
            <div class="entry" role="group">
                { for fields }
                <button class="btn remove" aria-label={self.say.text("remove")} onclick={self.button(remove)}>{ "×" }</button>
            </div>
        }
    }

    fn adder(&self, label: &'static str, add: impl Fn(&mut Scenario) + 'static) -> Html {
        html! { <button class="btn outline" onclick={self.button(add)}>{ self.say.text(label) }</button> }
    }
}
