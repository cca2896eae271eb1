//! The call stack that the trace shows, kept in step with Boa's.
//!
//! A hook announces each entry. Leaving needs none: whenever the runtime is about to record something, it
//! compares depths with Boa, which also reveals frames that left by a throw and frames that resumed.

use std::cell::{Cell, RefCell};

use boa_engine::vm::CodeBlock;
use boa_engine::{Context, JsResult, JsValue};
use boa_gc::Gc;
use loopscope_dialect::{has_room, stack_overflow};
use loopscope_model::costs;
use loopscope_source::{Function, Site, SiteKind};
use loopscope_trace::{Call, Ending, Event, Exit, Label, Limit, Span};
use rustc_hash::FxHashMap;

use super::overflow;
use crate::agent::{Agent, unwind};

/// About as deep as V8 goes by default.
pub(super) const MAX_FRAMES: usize = 10_400;
/// Calls nested through more built-ins than this are a recursion, whose frames may have to show that it is endless.
const RECURSIVE_LEVELS: u32 = 8;

struct Frame {
    /// Boa's depth while this frame is on top.
    depth: usize,
    code: *const CodeBlock,
    site: usize,
    /// Where it was last seen.
    at: Option<Span>,
    /// How it will have left, once it is gone.
    exit: Option<Exit>,
    /// Whether the trace has it, so that its result is worth describing.
    shown: bool,
    native: NativeLevel,
    /// Kept only in a recursion through built-ins.
    arguments: Vec<JsValue>,
}

#[derive(Clone, Copy, Default)]
struct NativeLevel {
    address: usize,
    level: u32,
}

#[derive(Default)]
pub struct CallStack {
    frames: RefCell<Vec<Frame>>,
    /// The site of each async function and generator that has been entered. Holding the code keeps its address.
    resumable: RefCell<FxHashMap<*const CodeBlock, (Gc<CodeBlock>, usize)>>,
    /// The levels of initializers that are running, which have no frames to keep theirs in.
    initializers: RefCell<Vec<(usize, NativeLevel)>>,
    /// Whether the running loop, which nothing in its text can end, is past its first turn.
    pub(super) has_turned_endlessly: Cell<bool>,
    /// The `await` that is about to subscribe to its promise.
    pub awaiting: Cell<Option<Option<Span>>>,
}

pub fn depth(context: &Context) -> usize {
    context.stack_trace().size_hint().0
}

fn code_of(frame: &boa_engine::vm::CallFrame) -> *const CodeBlock {
    &raw const **frame.code_block()
}

/// Brings the trace up to date with the running code. Every API does this before it records anything.
pub fn catch_up(context: &mut Context) -> JsResult<()> {
    let agent = Agent::of(context);
    agent.world.check().map_err(unwind)?;
    agent.follow_stack(depth(context), context);
    agent.locate(context);
    Ok(())
}

impl Agent {
    fn with_function<T>(&self, site: usize, look: impl FnOnce(Option<Span>, &Function) -> T) -> Option<T> {
        match self.scripts.sites.borrow().get(site)? {
            Site { span, kind: SiteKind::Function(function), .. } => Some(look(*span, function)),
            _ => None,
        }
    }

    /// Makes the recorded stack match Boa's, up to `depth`.
    pub(super) fn follow_stack(&self, depth: usize, context: &Context) {
        // Code is running again, so a generator that yielded has been away, even if it is back.
        self.follow_stack_while(depth, context, |frame| frame.exit != Some(Exit::Yielded));
    }

    /// The same, for the promise machinery, which runs before an async generator's `yield` takes it away.
    pub fn follow_stack_inside_promises(&self, context: &Context) {
        self.follow_stack_while(depth(context), context, |_| true);
        self.locate(context);
    }

    fn follow_stack_while(&self, depth: usize, context: &Context, stays: impl Fn(&Frame) -> bool) {
        self.announce_reaction();
        let real_depth = self::depth(context);
        let real_code = |depth: usize| context.stack_trace().nth(real_depth - depth).map(code_of);
        let mut frames = self.stack.frames.borrow_mut();
        let is_gone =
            |frame: &mut Frame| frame.depth > depth || real_code(frame.depth) != Some(frame.code) || !stays(frame);
        while let Some(frame) = frames.pop_if(is_gone) {
            let unseen = self.with_function(frame.site, |_, function| function.leaves_unseen) == Some(true);
            self.world.set_here(frame.at);
            self.world.record(Event::Left(frame.exit.unwrap_or(if unseen { Exit::Unknown } else { Exit::Threw })));
            self.world.set_here(frames.last().and_then(|caller| caller.at));
        }
        for depth in frames.last().map_or(0, |frame| frame.depth) + 1..=depth {
            let Some(code) = real_code(depth) else { continue };
            let Some(&(_, site)) = self.stack.resumable.borrow().get(&code) else { continue };
            let call = |span, function: &Function| Call {
                label: function.label.clone(),
                arguments: String::new(),
                span,
                from: self.world.here().filter(|_| depth > 1),
                resumed: true,
            };
            let Some(call) = self.with_function(site, call) else { continue };
            let at = if depth == 1 { self.reactions.running_span().or(call.span) } else { call.span };
            let native = NativeLevel { address: 0, level: frames.last().map_or(0, |caller| caller.native.level + 1) };
            frames.push(Frame { depth, code, site, at, exit: None, shown: true, native, arguments: Vec::new() });
            self.world.set_here(at);
            self.note_entering(depth);
            self.world.record(Event::Entered(call));
        }
    }

    /// Points the trace at the call that the running function is making.
    fn locate(&self, context: &Context) {
        match depth(context) {
            0 => self.world.set_here(None),
            _ => self.move_to(self.scripts.call_site(0, context)),
        }
    }

    pub(super) fn move_to(&self, span: Option<Span>) {
        // Generated code has no spans, so it stays at the call that ran it.
        if span.is_some() {
            self.world.set_here(span);
            if let Some(frame) = self.stack.frames.borrow_mut().last_mut() {
                frame.at = span;
            }
        }
    }

    /// Notes how the running function is about to leave, or with `None` that it is carrying on.
    pub fn expect_exit(&self, context: &Context, exit: impl FnOnce(Option<Exit>, bool) -> Option<Exit>) {
        let mut frames = self.stack.frames.borrow_mut();
        if let Some(frame) = frames.last_mut().filter(|frame| frame.depth == depth(context)) {
            frame.exit = exit(frame.exit.take(), frame.shown);
        }
    }

    pub fn running_function(&self) -> Label {
        let site = self.stack.frames.borrow().last().map(|frame| frame.site);
        site.and_then(|site| self.with_function(site, |_, function| function.label.clone())).unwrap_or_default()
    }

    pub(super) fn enter(&self, site: usize, arguments: &[JsValue], context: &mut Context) -> JsResult<()> {
        let depth = depth(context);
        self.follow_stack(depth - 1, context);
        let Some((span, function)) = self.with_function(site, |span, function| (span, function.clone())) else {
            return Ok(());
        };
        self.world.spend(costs::call(function.statements)).map_err(unwind)?;
        if function.requeues_itself {
            self.world.spend_if_starving(costs::CALL_WITHOUT_EXIT).map_err(unwind)?;
        }
        let native = self.descend(depth)?;

        let shown = !self.world.would_fold_call(span);
        let from = self.scripts.call_site(1, context).or(self.world.here()).filter(|_| depth > 1);
        let previews = arguments.iter().filter(|_| shown).map(loopscope_inspect::preview);
        let mut previews: Vec<String> = previews.collect();
        while previews.pop_if(|last| last == "undefined").is_some() {}

        let Some(code) = context.stack_trace().next().map(|frame| frame.code_block()) else { return Ok(()) };
        let address = &raw const **code;
        if function.resumable {
            self.stack.resumable.borrow_mut().entry(address).or_insert_with(|| (code.clone(), site));
        }
        self.move_to(from);
        let arguments = if native.level > RECURSIVE_LEVELS { arguments.to_vec() } else { Vec::new() };
        self.stack.frames.borrow_mut().push(Frame {
            depth,
            code: address,
            site,
            at: span,
            exit: None,
            shown,
            native,
            arguments,
        });
        self.world.set_here(span);
        let call = Call { label: function.label, arguments: previews.join(", "), span, from, resumed: false };
        self.note_entering(depth);
        self.world.record(Event::Entered(call));
        Ok(())
    }

    pub(super) fn enter_initializer(&self, context: &Context) -> JsResult<()> {
        let depth = depth(context);
        self.follow_stack(depth - 1, context);
        let native = self.descend(depth)?;
        self.stack.initializers.borrow_mut().push((depth, native));
        Ok(())
    }

    /// Throws V8's catchable error when the stack is full.
    #[inline(never)]
    fn descend(&self, depth: usize) -> JsResult<NativeLevel> {
        let mut initializers = self.stack.initializers.borrow_mut();
        while initializers.pop_if(|(running, _)| *running >= depth).is_some() {}
        let function = self.stack.frames.borrow().last().map(|frame| (frame.depth, frame.native));
        let (_, outer) = function
            .into_iter()
            .chain(initializers.last().copied())
            .max_by_key(|&(depth, _)| depth)
            .unwrap_or_default();

        // Plain calls share one run of Boa's interpreter, so a local sits at the same address for all of them.
        let local = 0_u8;
        let address = std::hint::black_box(&raw const local).addr();
        let level = outer.level + u32::from(address != outer.address);
        let is_full = level > outer.level && !has_room(level as usize);
        if is_full && !self.recurses_endlessly() {
            return Err(self.stop(Ending::Refused(Limit::BuiltInRecursion(level))));
        }
        if is_full || depth > MAX_FRAMES {
            self.world.record(Event::Overflowed { depth: depth as u32 - 1 });
            return Err(stack_overflow());
        }
        Ok(NativeLevel { address, level })
    }

    fn recurses_endlessly(&self) -> bool {
        let frames = self.stack.frames.borrow();
        let latest = frames.iter().rev().take_while(|frame| frame.native.level > RECURSIVE_LEVELS);
        let calls = latest.take(2 * overflow::CYCLE).filter_map(|Frame { site, arguments, .. }| {
            self.with_function(*site, |_, function| overflow::Call {
                site: *site,
                steering: function.steering,
                arguments,
            })
        });
        overflow::is_endless(&calls.collect::<Vec<_>>())
    }
}
