//! The promises that the snippet has had in its hands, and the jobs that wait on each.

use std::collections::{BTreeMap, BTreeSet};

use boa_engine::builtins::promise::PromiseState;
use boa_engine::object::builtins::JsPromise;
use boa_engine::property::PropertyKey;
use boa_engine::{JsObject, JsValue, js_string};
use loopscope_inspect::is_readable;
use loopscope_source::CallSite;
use loopscope_trace::{EngineJob, Event, JobId, JobKind, Sight};
use rustc_hash::FxHashMap;

const MOST_SHOWN: usize = 40;
const MOST_WAITERS: usize = 6;
/// Remembering a promise keeps it alive, so past this many the less telling half is forgotten.
const MOST_REMEMBERED: usize = 2_000;

pub struct Known {
    pub promise: JsPromise,
    pub origin: CallSite,
}

#[derive(Default)]
pub struct Promises {
    pub count: u32,
    pub known: BTreeMap<u32, Known>,
    numbers: FxHashMap<JsObject, u32>,
    /// The promise that the next reaction is to.
    subject: Option<u32>,
    waiters: BTreeSet<(u32, JobId)>,
    awaited: FxHashMap<JobId, u32>,
}

pub fn stored(object: &JsObject, key: impl Into<PropertyKey>) -> Option<JsValue> {
    object.borrow().properties().get(&key.into())?.value().cloned()
}

impl Promises {
    fn number_of(&self, object: &JsObject) -> Option<u32> {
        self.numbers.get(object).copied()
    }

    pub fn awaited_by(&self, job: JobId) -> Option<u32> {
        self.awaited.get(&job).copied()
    }

    /// Takes note of a call's result: a promise, an array of them as `map` makes, or what `withResolvers` gives.
    pub fn find_in(&mut self, result: &JsValue, call: &CallSite) {
        let Some(object) = result.as_object() else { return };
        let part = |suffix: String| CallSite {
            code: call.code.as_ref().map(|code| code.clone() + &suffix),
            name: call.name.as_ref().map(|name| name.clone() + &suffix),
            line: call.line,
        };
        if object.is_array() {
            let elements = (0..MOST_SHOWN).map_while(|index| Some((index, stored(&object, index)?.as_promise()?)));
            for (index, promise) in elements {
                self.meet(promise, || part(format!("[{index}]")));
            }
        } else if let Some(promise) = result.as_promise() {
            self.meet(promise, || call.clone());
        } else if let Some(promise) = stored(&object, js_string!("promise")).and_then(|promise| promise.as_promise()) {
            self.meet(promise, || part(".promise".to_owned()));
        }
    }

    /// With no `origin`, it is not the snippet that subscribes.
    pub fn subscribe(&mut self, value: &JsValue, origin: Option<&CallSite>) {
        self.subject = value.as_promise().and_then(|promise| match origin {
            Some(origin) => Some(self.meet(promise, || origin.clone())),
            None => self.number_of(&promise.into()),
        });
    }

    fn meet(&mut self, promise: JsPromise, origin: impl FnOnce() -> CallSite) -> u32 {
        let object = JsObject::from(promise.clone());
        if let Some(number) = self.number_of(&object) {
            // A function that returns a promise often hands it to its first variable.
            if let Some(known) = self.known.get_mut(&number).filter(|known| known.origin.name.is_none()) {
                known.origin.name = origin().name;
            }
            return number;
        }
        if self.known.len() >= MOST_REMEMBERED {
            let kept = self.most_telling(MOST_REMEMBERED / 2);
            self.known.retain(|number, _| kept.contains(number));
            self.numbers.retain(|_, number| kept.contains(number));
        }
        self.count += 1;
        self.numbers.insert(object, self.count);
        self.known.insert(self.count, Known { promise, origin: origin() });
        self.count
    }

    /// The oldest of those that are pending or waited on, for up to half of the room, and the latest for the rest.
    fn most_telling(&self, room: usize) -> BTreeSet<u32> {
        let is_open = |&(&number, known): &(&u32, &Known)| {
            !is_readable(&known.promise.clone().into())
                || matches!(known.promise.state(), PromiseState::Pending)
                || self.waiters_on(number).next().is_some()
        };
        let mut chosen: BTreeSet<_> =
            self.known.iter().filter(is_open).map(|(number, _)| *number).take(room / 2).collect();
        let mut latest = self.known.keys().rev();
        while chosen.len() < room
            && let Some(number) = latest.next()
        {
            chosen.insert(*number);
        }
        chosen
    }

    pub fn shown(&self) -> impl Iterator<Item = (u32, &Known)> {
        self.most_telling(MOST_SHOWN).into_iter().map(|number| (number, &self.known[&number]))
    }

    fn waiters_on(&self, number: u32) -> impl Iterator<Item = JobId> {
        self.waiters.range((number, JobId(0))..(number + 1, JobId(0))).map(|(_, job)| *job)
    }

    pub fn add_waiters(&self, sight: &mut Sight) {
        for promise in &mut sight.promises {
            let mut waiters = self.waiters_on(promise.number);
            promise.waiters = waiters.by_ref().take(MOST_WAITERS).collect();
            promise.more_waiters = waiters.count();
        }
    }

    pub fn follow(&mut self, event: &Event) {
        match event {
            Event::Added { job, card, .. } if is_reaction(card.kind) => {
                if let Some(number) = self.subject.take() {
                    self.waiters.insert((number, *job));
                    self.awaited.insert(*job, number);
                }
            }
            Event::Started { job, .. } => {
                if let Some(number) = self.awaited.remove(job) {
                    self.waiters.remove(&(number, *job));
                }
            }
            _ => {}
        }
    }
}

fn is_reaction(kind: JobKind) -> bool {
    use JobKind::*;
    matches!(kind, Then | Catch | Finally | Await | Engine(_)) && kind != Engine(EngineJob::Adopt)
}
