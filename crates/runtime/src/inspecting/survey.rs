//! Reads the variables, the objects that they lead to and the promises into a sight, within fixed bounds.

use std::collections::VecDeque;
use std::mem;
use std::rc::Rc;

use boa_engine::builtins::promise::PromiseState;
use boa_engine::context::time::FixedClock;
use boa_engine::module::IdleModuleLoader;
use boa_engine::object::builtins::JsPromise;
use boa_engine::{Context, JsObject, JsResult, JsString, JsValue};
use loopscope_inspect::{Outline, brief, is_readable, outline, summary};
use loopscope_source::{ScopeSite, Variable};
use loopscope_trace::{
    self as trace, Activation, HeapObject, Label, ObjectKind, Relation, SeenPromise, Settlement, Sight, Slot, Standing,
    Value,
};
use rustc_hash::{FxHashMap, FxHashSet};

use super::frames::Frames;
use super::promises::Promises;
use super::scope::Scope;

const MOST_FRAMES: usize = 12;
const MOST_SUSPENDED: usize = 6;
const MOST_OBJECTS: usize = 40;
/// Counted apart, since most take no more room than a primitive.
const MOST_FUNCTIONS: usize = 120;
const MOST_MEMBERS: usize = 20;

/// What all the surveys of one agent share.
pub struct Lens {
    spare: Context,
    global: JsObject,
    ids: FxHashMap<JsObject, u32>,
    pub last_scope: u32,
}

impl Lens {
    pub fn new(context: &Context) -> JsResult<Self> {
        let spare = Context::builder().module_loader(Rc::new(IdleModuleLoader)).clock(Rc::new(FixedClock::default()));
        Ok(Self { spare: spare.build()?, global: context.global_object(), ids: FxHashMap::default(), last_scope: 0 })
    }
}

/// A sight in the making. A promise cannot be read while it queues its reactions, so it may take a second visit.
#[derive(Clone, Default)]
pub struct Survey {
    pub sight: Sight,
    objects: FxHashSet<u32>,
    functions: FxHashSet<u32>,
    unread_objects: VecDeque<(u32, JsObject)>,
    /// By their place in the sight.
    unread_promises: Vec<(usize, JsPromise)>,
}

impl Survey {
    pub fn of(frames: &Frames, promises: &Promises, lens: &mut Lens) -> Self {
        let mut survey = Self::default();
        survey.sight.last_scope = lens.last_scope;
        survey.list_frames(frames, lens);
        survey.list_promises(promises);
        survey.proceed(frames, lens);
        survey
    }

    pub fn is_whole(&self) -> bool {
        self.unread_objects.is_empty() && self.unread_promises.is_empty()
    }

    /// Reads whatever can be read by now, the objects nearest to a variable first.
    pub fn proceed(&mut self, frames: &Frames, lens: &mut Lens) {
        let mut busy = VecDeque::new();
        while let Some((id, object)) = self.unread_objects.pop_front() {
            if is_readable(&object) {
                self.read_object(id, &object, frames, lens);
            } else {
                busy.push_back((id, object));
            }
        }
        self.unread_objects = busy;
        for (place, promise) in mem::take(&mut self.unread_promises) {
            if is_readable(&promise.clone().into()) {
                let ((state, result), seen) = (outcome(&promise), &mut self.sight.promises[place]);
                seen.state = state;
                seen.result = result.map(|result| summary(&result, &mut lens.spare)).unwrap_or_default();
            } else {
                self.unread_promises.push((place, promise));
            }
        }
    }

    fn list_frames(&mut self, frames: &Frames, lens: &mut Lens) {
        let on_stack = frames.stack.iter().rev().take(MOST_FRAMES);
        let on_stack = on_stack.map(|frame| (&frame.label, Standing::OnStack, frame.scope.as_ref()));
        let top_level = frames.top_level.iter().map(|scope| (&Label::None, Standing::TopLevel, Some(scope)));
        let suspended = || frames.suspended.iter().filter(|(_, scope)| !frames.is_top_level(scope));
        let paused = suspended().take(MOST_SUSPENDED);
        let paused = paused.map(|(job, scope)| (&scope.site.label, Standing::Suspended(*job), Some(scope)));
        let listed: Vec<_> = on_stack.chain(top_level).chain(paused).collect();
        self.sight.more_frames =
            frames.height().saturating_sub(MOST_FRAMES) + suspended().count().saturating_sub(MOST_SUSPENDED);

        // A scope that one frame has as its own is not repeated in the closure of another.
        let owners = listed.iter().filter_map(|(.., scope)| *scope);
        let owned: FxHashSet<_> =
            owners.flat_map(|owner| owner.blocks().into_iter().chain([owner.clone()])).map(|scope| scope.id).collect();
        for (label, standing, owner) in listed {
            let scopes = owner.map(|owner| self.read_scopes(owner, &owned, lens)).unwrap_or_default();
            self.sight.frames.push(Activation { label: label.clone(), standing, scopes });
        }
    }

    fn read_scopes(&mut self, owner: &Scope, owned: &FxHashSet<u32>, lens: &mut Lens) -> Vec<trace::Scope> {
        let mut scopes = Vec::new();
        for scope in [owner].into_iter().chain(&owner.blocks()) {
            let relation = if scope.site.is_block { Relation::Block { line: scope.site.line } } else { Relation::Own };
            let variables = self.read_variables(scope, None, lens);
            scopes.push(trace::Scope { id: scope.id, relation, variables, more: scope.site.more });
        }
        for scope in owner.chain().filter(|scope| !owned.contains(&scope.id)) {
            let variables = self.read_variables(scope, Some(&owner.site), lens);
            if !variables.is_empty() {
                let relation = Relation::Closure(scope.owner().site.label.clone());
                scopes.push(trace::Scope { id: scope.id, relation, variables, more: 0 });
            }
        }
        scopes
    }

    /// With a `user`, only those that this function uses.
    fn read_variables(&mut self, scope: &Scope, user: Option<&ScopeSite>, lens: &mut Lens) -> Vec<Slot> {
        let is_used =
            |(_, variable): &(usize, &Variable)| user.is_none_or(|user| user.captures.contains(&variable.symbol));
        let read = |(index, variable): (usize, &Variable)| {
            let value = if variable.is_global {
                let property = lens.global.borrow().properties().get(&JsString::from(variable.name.as_str()).into());
                self.describe(property.and_then(|property| property.value().cloned()), lens)
            } else {
                let value = scope.getter.call(&JsValue::undefined(), &[index.into()], &mut lens.spare);
                value.map_or(Value::Uninitialised, |value| self.describe(Some(value), lens))
            };
            Slot { name: variable.name.clone(), value, changed: false }
        };
        scope.site.variables.iter().enumerate().filter(is_used).map(read).collect()
    }

    /// An accessor has no value.
    fn describe(&mut self, value: Option<JsValue>, lens: &mut Lens) -> Value {
        let Some(value) = value else { return Value::Accessor };
        let Some(object) = value.as_object() else { return Value::Primitive(brief(&value)) };
        let (found, most) = if object.is_callable() {
            (&mut self.functions, MOST_FUNCTIONS)
        } else {
            (&mut self.objects, MOST_OBJECTS)
        };
        if let Some(id) = lens.ids.get(&object).filter(|id| found.contains(id)) {
            return Value::Object(*id);
        }
        if found.len() >= most {
            return Value::LeftOut(brief(&value));
        }
        let next = lens.ids.len() as u32 + 1;
        let id = *lens.ids.entry(object.clone()).or_insert(next);
        found.insert(id);
        self.unread_objects.push_back((id, object));
        Value::Object(id)
    }

    fn read_object(&mut self, id: u32, object: &JsObject, frames: &Frames, lens: &mut Lens) {
        let Outline { heading, members, more } = match *object == lens.global {
            true => Outline { heading: "globalThis".to_owned(), members: Vec::new(), more: 0 },
            false => outline(object, MOST_MEMBERS, &mut lens.spare),
        };
        let slot = |(name, value)| Slot { name, value: self.describe(value, lens), changed: false };
        let members = members.into_iter().map(slot).collect();
        let mut closure = Vec::new();
        if let Some((site, made_in)) = frames.closure_of(object) {
            for scope in made_in.chain().filter(|scope| !frames.is_top_level(scope)) {
                closure.extend(self.read_variables(scope, Some(site), lens));
            }
        }
        let kind = match JsPromise::from_object(object.clone()) {
            Ok(promise) => ObjectKind::Promise(outcome(&promise).0),
            Err(_) if object.is_callable() => ObjectKind::Function,
            Err(_) => ObjectKind::Data,
        };
        self.sight.heap.push(HeapObject { id, heading, kind, members, more, closure });
    }

    fn list_promises(&mut self, promises: &Promises) {
        for (number, known) in promises.shown() {
            self.unread_promises.push((self.sight.promises.len(), known.promise.clone()));
            self.sight.promises.push(SeenPromise {
                number,
                name: known.origin.name.clone(),
                origin: known.origin.code.clone(),
                line: known.origin.line,
                state: Settlement::Pending,
                result: String::new(),
                waiters: Vec::new(),
                more_waiters: 0,
                changed: false,
            });
        }
        self.sight.more_promises = promises.count as usize - self.sight.promises.len();
    }
}

fn outcome(promise: &JsPromise) -> (Settlement, Option<JsValue>) {
    match promise.state() {
        PromiseState::Pending => (Settlement::Pending, None),
        PromiseState::Fulfilled(value) => (Settlement::Fulfilled, Some(value)),
        PromiseState::Rejected(reason) => (Settlement::Rejected, Some(reason)),
    }
}
