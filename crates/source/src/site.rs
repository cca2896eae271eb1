//! What the runtime needs to know about the places in a snippet.

use std::ops::Range;
use std::rc::Rc;

use loopscope_kernel::syntax::Unit;
use loopscope_trace::{Label, Span};

/// A place that a hook names by its index.
#[derive(Clone, Debug, PartialEq)]
pub struct Site {
    /// Absent in code that the snippet made at run time.
    pub span: Option<Span>,
    pub kind: SiteKind,
    /// The loop or function as the numeric kernel reads it, if it may touch only numbers.
    pub unit: Option<Rc<Unit>>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum SiteKind {
    Function(Function),
    Loop {
        statements: u32,
        end: LoopEnd,
    },
    /// An `await` or a `yield`.
    Pause,
    /// A test that depends on the clock.
    ClockTest {
        /// Nothing else can end the loop that it guards.
        alone: bool,
    },
}

/// Whether anything in a loop's text can end it, once it has turned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LoopEnd {
    Possible,
    OnlyByThrow,
    /// Nor can it reach the outside.
    Never,
}

/// What can make one call of a function take another path than the last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Steering {
    #[default]
    Nothing,
    /// Those that its entry hook is given.
    Parameters,
    Anything,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Function {
    pub label: Label,
    pub statements: u32,
    /// It is async or a generator, so its frame can come back without a call.
    pub resumable: bool,
    /// It can leave the stack past a `finally` block or a `yield*`, with no hook to say how.
    pub leaves_unseen: bool,
    pub steering: Steering,
    /// It always queues its own next call as a microtask or a tick.
    pub requeues_itself: bool,
}

/// A place that Boa names by its position.
#[derive(Clone, Debug, PartialEq)]
pub struct Anchor {
    /// The bytes of the source that Boa's position can fall in.
    pub(crate) at: Range<u32>,
    pub span: Span,
    pub kind: AnchorKind,
}

/// Ranges are bytes of the source; `Program::text` reads them.
#[derive(Clone, Debug, PartialEq)]
pub enum AnchorKind {
    Call {
        callee: Range<u32>,
        first_argument: Option<Range<u32>>,
    },
    New {
        callee: Range<u32>,
    },
    /// A write or a read of a property, which may be one of the DOM's.
    Access,
}

/// Something that can fail at a position of Boa's, and that V8's message would name.
#[derive(Clone, Debug, PartialEq)]
pub struct Mark {
    pub(crate) at: u32,
    pub kind: MarkKind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum MarkKind {
    /// A use of this `let`, `const` or `class`, which may not be initialised yet.
    EarlyUse(String),
    Private {
        name: String,
        written: bool,
    },
}
