//! What an inspecting run sees at one step: variables, the heap and promises. No trace holds any of it.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::{AgentId, Ending, Event, JobId, Label, Playback, Request};

/// The moment just after an entry, which is counted among those of its own agent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Spot {
    pub agent: AgentId,
    pub entry: usize,
}

/// Asks for the sights of a run at these spots.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SightRequest {
    pub run: Request,
    pub spots: Vec<Spot>,
}

/// Each list is bounded, and comes with a count of what it leaves out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sight {
    pub spot: Spot,
    /// The top of the stack first, then the top level, then what is suspended.
    pub frames: Vec<Activation>,
    pub more_frames: usize,
    /// Scopes are numbered as they open, and this is the latest.
    pub last_scope: u32,
    pub heap: Vec<HeapObject>,
    /// Oldest first.
    pub promises: Vec<SeenPromise>,
    pub more_promises: usize,
    pub suspended: Vec<Suspension>,
    pub more_suspended: usize,
}

/// One call of a function, or the top level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Activation {
    pub label: Label,
    pub standing: Standing,
    /// Its own scope, its blocks from the outside in, then its closure. None at all if they cannot be read.
    pub scopes: Vec<Scope>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Standing {
    OnStack,
    /// This step takes it off the stack.
    Leaving,
    TopLevel,
    /// Until this job runs.
    Suspended(JobId),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scope {
    pub id: u32,
    pub relation: Relation,
    pub variables: Vec<Slot>,
    pub more: usize,
}

/// What a scope is to the frame that shows it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Relation {
    Own,
    Block {
        line: Option<u32>,
    },
    /// It belongs to a call of this function, or to the top level. Only what the frame uses is listed.
    Closure(Label),
}

/// A variable, a property, or an entry of a collection.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Slot {
    pub name: String,
    pub value: Value,
    #[serde(skip)]
    pub changed: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Value {
    /// As the console would write it.
    Primitive(String),
    /// One of the sight's heap.
    Object(u32),
    /// An object that there was no room for, in a few characters.
    LeftOut(String),
    /// In the temporal dead zone.
    Uninitialised,
    /// Only running a getter would tell.
    Accessor,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HeapObject {
    /// The same in all the sights of one inspecting run.
    pub id: u32,
    pub heading: String,
    pub kind: ObjectKind,
    pub members: Vec<Slot>,
    pub more: usize,
    /// The variables that a function keeps alive, apart from the top level's.
    pub closure: Vec<Slot>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ObjectKind {
    Data,
    Function,
    Promise(Settlement),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Settlement {
    Pending,
    Fulfilled,
    Rejected,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SeenPromise {
    /// From 1, in the order that the snippet came by them.
    pub number: u32,
    /// The variable that it was first put in.
    pub name: Option<String>,
    /// The code that gave it to the snippet.
    pub origin: Option<String>,
    pub line: Option<u32>,
    pub state: Settlement,
    /// Its value or reason, on one line.
    pub result: String,
    /// Its reactions that have yet to run.
    pub waiters: Vec<JobId>,
    pub more_waiters: usize,
    #[serde(skip)]
    pub changed: bool,
}

/// An async function, or with no label a module, that has paused until `job` runs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Suspension {
    pub label: Label,
    pub job: JobId,
    /// The number of the promise that it awaits.
    pub promise: Option<u32>,
}

impl Sight {
    pub fn object(&self, id: u32) -> Option<&HeapObject> {
        self.heap.iter().find(|object| object.id == id)
    }

    pub fn scopes(&self) -> impl Iterator<Item = &Scope> {
        self.frames.iter().flat_map(|frame| &frame.scopes)
    }

    /// Marks what differs from `earlier`, a sight of the same inspecting run. What only came into view is no change.
    pub fn mark_changes(&mut self, earlier: &Self) {
        if earlier.spot.agent != self.spot.agent {
            return;
        }
        for scope in self.frames.iter_mut().flat_map(|frame| &mut frame.scopes) {
            let before = earlier.scopes().filter(|before| before.id == scope.id).flat_map(|before| &before.variables);
            mark(&mut scope.variables, &before.collect::<Vec<_>>(), scope.id > earlier.last_scope);
        }
        for object in &mut self.heap {
            if let Some(before) = earlier.object(object.id) {
                mark(&mut object.members, &before.members.iter().collect::<Vec<_>>(), before.more == 0);
                mark(&mut object.closure, &before.closure.iter().collect::<Vec<_>>(), false);
            }
        }
        let last_number = earlier.promises.len() + earlier.more_promises;
        for promise in &mut self.promises {
            let before = earlier.promises.iter().find(|before| before.number == promise.number);
            promise.changed =
                before.map_or(promise.number as usize > last_number, |before| before.state != promise.state);
        }
    }
}

fn mark(slots: &mut [Slot], earlier: &[&Slot], absent_is_new: bool) {
    for slot in slots {
        slot.changed = match (earlier.iter().find(|before| before.name == slot.name), &slot.value) {
            (_, Value::Uninitialised) => false,
            (None, _) => absent_is_new,
            (Some(Slot { value: Value::LeftOut(_), .. }), Value::Object(_))
            | (Some(Slot { value: Value::Object(_), .. }), Value::LeftOut(_)) => false,
            (Some(before), value) => before.value != *value,
        };
    }
}

impl Playback {
    /// Where each of these steps ends. A step that the engine did not record itself has no such place.
    pub fn spots(&self, steps: Range<usize>) -> Vec<Option<Spot>> {
        let (mut counts, mut agent, mut counted) = (vec![0], AgentId::MAIN, 0);
        let spot = |end: usize| {
            for entry in &self.entries()[std::mem::replace(&mut counted, end)..end] {
                match entry.event {
                    Event::Switched(next) => agent = next,
                    _ => {
                        counts.resize(counts.len().max(agent.index() + 1), 0);
                        counts[agent.index()] += 1;
                    }
                }
            }
            is_recorded_by_engine(&self.entries()[end - 1].event)
                .then(|| Spot { agent, entry: counts[agent.index()] - 1 })
        };
        steps.map_while(|step| self.entries_applied(step)).map(spot).collect()
    }
}

fn is_recorded_by_engine(event: &Event) -> bool {
    use Ending::*;
    match event {
        Event::Ended(ending) => {
            matches!(ending, Idle | Exited { .. } | StillWaiting { .. } | NotModelled { .. } | Runaway(_) | Refused(_))
        }
        Event::WorkerEnded { terminated } => !terminated,
        _ => true,
    }
}
