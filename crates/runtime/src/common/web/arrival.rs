//! The body of a response whose head has come, while the rest is on its way.

use std::cell::RefCell;
use std::rc::Rc;

use boa_engine::{Context, JsError, JsObject, JsResult, JsValue};
use boa_gc::{Finalize, GcRefCell, Trace};

#[derive(Default, Trace, Finalize)]
pub struct Arrival {
    #[unsafe_ignore_trace]
    bytes: RefCell<Option<Rc<[u8]>>>,
    error: GcRefCell<Option<JsValue>>,
    /// Each is called once there is an outcome.
    pub(super) readers: GcRefCell<Vec<JsObject>>,
}

impl Arrival {
    /// The first outcome stands.
    pub fn finish(&self, outcome: Result<Rc<[u8]>, JsValue>, context: &mut Context) -> JsResult<()> {
        match outcome {
            _ if self.outcome().is_some() => {}
            Ok(bytes) => *self.bytes.borrow_mut() = Some(bytes),
            Err(error) => *self.error.borrow_mut() = Some(error),
        }
        let readers = std::mem::take(&mut *self.readers.borrow_mut());
        readers.iter().try_for_each(|reader| reader.call(&JsValue::undefined(), &[], context).map(drop))
    }

    pub(super) fn outcome(&self) -> Option<JsResult<Rc<[u8]>>> {
        let failure = self.error.borrow().clone().map(|error| Err(JsError::from_opaque(error)));
        failure.or(self.bytes.borrow().clone().map(Ok))
    }
}
