//! One opening of a scope, as its probe reported it.

use std::cell::Cell;
use std::iter;
use std::rc::Rc;

use boa_engine::{JsData, JsObject, JsValue};
use boa_gc::{Finalize, Gc, GcRefCell, Trace};
use loopscope_source::ScopeSite;

#[derive(Trace, Finalize)]
pub struct Opening {
    pub id: u32,
    #[unsafe_ignore_trace]
    pub site: Rc<ScopeSite>,
    pub getter: JsObject,
    pub outer: Option<Scope>,
    /// For a call or a top level: the block that it is in.
    pub innermost: GcRefCell<Option<Scope>>,
    #[unsafe_ignore_trace]
    pub is_on_stack: Cell<bool>,
}

#[derive(Clone, Trace, Finalize, JsData)]
pub struct Scope(pub Gc<Opening>);

impl std::ops::Deref for Scope {
    type Target = Opening;

    fn deref(&self) -> &Opening {
        &self.0
    }
}

impl Scope {
    /// The scope that a probe was handed.
    pub fn held_by(value: &JsValue) -> Option<Self> {
        Some(Self::clone(&*value.as_object()?.downcast_ref()?))
    }

    /// This scope and those around it.
    pub fn chain(&self) -> impl Iterator<Item = &Self> {
        iter::successors(Some(self), |scope| scope.outer.as_ref())
    }

    /// The call or the top level that it belongs to.
    pub fn owner(&self) -> &Self {
        self.chain().find(|scope| !scope.site.is_block).unwrap_or(self)
    }

    /// The blocks that a call or a top level is in, from the outside in.
    pub fn blocks(&self) -> Vec<Self> {
        let innermost = self.innermost.borrow();
        let chain = innermost.iter().flat_map(Self::chain);
        let mut blocks: Vec<_> = chain.take_while(|scope| scope.site.is_block).cloned().collect();
        blocks.reverse();
        blocks
    }
}
