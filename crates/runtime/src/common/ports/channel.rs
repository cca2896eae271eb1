//! The two ends of a channel, which belong to no agent: a port can be sent from one to another.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::rc::{Rc, Weak};

use boa_engine::{JsData, JsObject};
use boa_gc::{Finalize, Trace};
use loopscope_model::Mailbox;
use loopscope_trace::Nanos;

use crate::callback::Callback;
use crate::common::structured::Message;

#[derive(Default)]
pub(super) struct End {
    /// Each with the time it arrives. `None` says that the other end has closed.
    pub inbox: RefCell<VecDeque<(Nanos, Option<Message>)>>,
    /// That of the agent that has this end, unless it is on its way to one.
    pub home: RefCell<Weak<Mailbox<Callback>>>,
    pub closed: Cell<bool>,
}

#[derive(Clone, Trace, Finalize, JsData)]
pub struct Port {
    #[unsafe_ignore_trace]
    ends: Rc<[End; 2]>,
    side: usize,
}

impl Port {
    pub fn pair() -> [Self; 2] {
        let ends = Rc::default();
        [0, 1].map(|side| Self { ends: Rc::clone(&ends), side })
    }

    pub fn of(object: &JsObject) -> Option<Self> {
        object.downcast_ref::<Self>().map(|port| port.clone())
    }

    pub(super) fn end(&self) -> &End {
        &self.ends[self.side]
    }

    pub(super) fn peer(&self) -> Self {
        Self { ends: Rc::clone(&self.ends), side: 1 - self.side }
    }

    pub(super) fn key(&self) -> *const End {
        self.end()
    }
}
