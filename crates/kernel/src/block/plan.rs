//! Finds out whether a loop's iterations can be worked out side by side, and how.
//!
//! They can if each variable that outlives an iteration is a counter, or is only ever updated from itself, or is
//! assigned before it is read. Both arms of a test are worked out, and a mask of 0 or 1 says which one counts.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Block, Bound, Counter, Crossing, Growth, Node, Slot, Update};
use crate::Operation::{self, *};
use crate::code::{Instruction, Register};

const MAX_INSTRUCTIONS: usize = 200;

struct Planner<'c> {
    body: &'c [Instruction],
    own: Range<Register>,
    block: Block,
    values: FxHashMap<Register, Slot>,
    /// Which iterations get to this point, unless all do.
    mask: Option<Slot>,
}

impl Block {
    /// The registers in `own` do not outlive an iteration.
    pub fn plan(code: &[Instruction], range: Range<usize>, own: Range<Register>) -> Option<Self> {
        let head = range.start - 1;
        let body = code.get(range.clone()).filter(|body| body.len() <= MAX_INSTRUCTIONS)?;
        let block = Self { time: code[head].n.into(), ..Self::default() };
        let mut planner = Planner { body, own, block, values: FxHashMap::default(), mask: None };
        let (mut jumps, mut is_reached) = (Vec::<(usize, Slot)>::new(), true);
        for (at, instruction) in range.clone().zip(body) {
            let arrivals: Vec<_> = jumps.extract_if(.., |(target, _)| *target == at).map(|(_, mask)| mask).collect();
            if !arrivals.is_empty() {
                let masks = arrivals.into_iter().chain(planner.mask.filter(|_| is_reached));
                let joined = masks.reduce(|a, b| planner.compute(Add, a, b));
                (planner.mask, is_reached) = (joined.filter(|_| !jumps.is_empty()), true);
            }
            if !is_reached {
                continue;
            }
            if !instruction.jumps() && !matches!(instruction.operation, Leave | Return) {
                planner.follow(instruction)?;
                continue;
            }
            let (taken, passed) = planner.split(instruction)?;
            is_reached = passed.is_some();
            match instruction.target().filter(|target| *target == head || range.contains(target)) {
                Some(target) => {
                    jumps.push((target, taken));
                    planner.mask = passed;
                }
                // What comes after the first iteration to leave is thrown away, so the mask can stay.
                None => planner.exit(taken),
            }
        }
        if is_reached {
            let mask = planner.mask?;
            planner.exit(mask);
        }
        Some(planner.block.finished())
    }

    /// Notes which nodes need a value for every iteration.
    fn finished(mut self) -> Self {
        let updates = self.updates.iter().flat_map(|(_, updates)| updates);
        let mut wanted: Vec<_> = updates.flat_map(|update| update.mask.into_iter().chain([update.value])).collect();
        wanted.extend(self.exits.iter().map(|(slot, _)| *slot).chain(self.calls.iter().filter_map(|(_, mask)| *mask)));
        let mut is_live = vec![false; self.nodes.len()];
        while let Some(slot) = wanted.pop() {
            if !std::mem::replace(&mut is_live[slot], true) && self.growth[slot] != Growth::None {
                wanted.extend(self.nodes[slot].inputs());
            }
        }
        self.live = (0..self.nodes.len()).filter(|slot| is_live[*slot]).collect();
        let is_plain = |updates: &[Update]| match updates {
            [.., Update { operation: Move, mask: None, .. }] => true,
            [Update { operation: Add, mask: None, value }] => self.growth[*value] <= Growth::Linear,
            _ => false,
        };
        self.leaps = self.exits.is_empty()
            && self.draws.is_empty()
            && self.calls.iter().all(|(_, mask)| mask.is_none())
            && self.updates.iter().all(|(_, updates)| is_plain(updates));
        self
    }
}

impl Planner<'_> {
    fn add(&mut self, node: Node) -> Slot {
        let growth = |slot: Slot| self.block.growth[slot];
        let fastest = node.inputs().map(growth).max().unwrap_or(Growth::None);
        let growth = match node {
            Node::Counter { .. } => Growth::Linear,
            Node::Draw => Growth::Any,
            Node::Compute(Add | Subtract | Negate, ..) => fastest,
            Node::Compute(Multiply, a, b) if growth(a).min(growth(b)) == Growth::None => fastest,
            _ if fastest == Growth::None => fastest,
            _ => Growth::Any,
        };
        self.block.nodes.push(node);
        self.block.growth.push(growth);
        self.block.nodes.len() - 1
    }

    fn compute(&mut self, operation: Operation, a: Slot, b: Slot) -> Slot {
        if operation == Move { b } else { self.add(Node::Compute(operation, a, b)) }
    }

    fn writers(&self, register: Register) -> impl Iterator<Item = &Instruction> {
        self.body.iter().filter(move |instruction| instruction.writes(register))
    }

    /// For `total = total + term` and the like, the term.
    fn term(instruction: &Instruction) -> Option<Register> {
        let Instruction { operation, to, a, b, .. } = *instruction;
        match (a == to, b == to) {
            (true, false) if operation.computes() => Some(b),
            (false, true) if matches!(operation, Add | Multiply | Min | Max) => Some(a),
            _ => None,
        }
    }

    fn accumulates(&self, register: Register) -> bool {
        let mut users = self.body.iter().filter(|user| user.reads(register) || user.writes(register));
        !self.own.contains(&register) && users.all(|user| user.writes(register) && Self::term(user).is_some())
    }

    fn counter(&mut self, register: Register) -> Option<usize> {
        if let Some(known) = self.block.counters.iter().position(|counter| counter.register == register) {
            return Some(known);
        }
        let [writer] = self.writers(register).collect::<Vec<_>>()[..] else { return None };
        let step = Self::term(writer).filter(|step| self.writers(*step).next().is_none())?;
        let is_counter = matches!(writer.operation, Add | Subtract) && !self.own.contains(&register);
        let counter = is_counter.then_some(Counter { register, step, counts_down: writer.operation == Subtract })?;
        self.block.counters.push(counter);
        Some(self.block.counters.len() - 1)
    }

    fn read(&mut self, register: Register) -> Option<Slot> {
        if let Some(slot) = self.values.get(&register) {
            return Some(*slot);
        }
        let is_written = self.writers(register).next().is_some();
        let node = if is_written {
            Node::Counter { index: self.counter(register)?, ahead: 0.0 }
        } else {
            Node::Register(register)
        };
        let slot = self.add(node);
        self.values.insert(register, slot);
        Some(slot)
    }

    fn follow(&mut self, instruction: &Instruction) -> Option<()> {
        let Instruction { operation, to, a, b, n, .. } = *instruction;
        let value = match operation {
            Enter => {
                self.block.calls.push((n.into(), self.mask));
                return Some(());
            }
            Random if self.mask.is_none() => {
                let slot = self.add(Node::Draw);
                self.block.draws.push(slot);
                slot
            }
            Library => self.read(b).map(|argument| self.add(Node::Library(n.into(), argument)))?,
            _ if !operation.computes() => return None,
            _ if self.accumulates(to) => {
                let term = self.read(Self::term(instruction)?)?;
                self.update(to, operation, term);
                return Some(());
            }
            _ => {
                if let Some(index) = self.counter(to) {
                    let stepped = self.add(Node::Counter { index, ahead: 1.0 });
                    self.values.insert(to, stepped);
                    return self.mask.is_none().then_some(());
                }
                let (a, b) = (self.read(a)?, self.read(b)?);
                self.compute(operation, a, b)
            }
        };
        self.write(to, value);
        Some(())
    }

    fn write(&mut self, register: Register, value: Slot) {
        let outlives = !self.own.contains(&register);
        if outlives {
            self.update(register, Move, value);
        }
        let value = match (self.mask, self.values.get(&register)) {
            (Some(mask), Some(&otherwise)) => self.add(Node::Select { mask, value, otherwise }),
            // It may still hold an earlier iteration's value, so a read must fail.
            (Some(_), None) if outlives => return,
            _ => value,
        };
        self.values.insert(register, value);
    }

    fn update(&mut self, register: Register, operation: Operation, value: Slot) {
        let update = match (operation, self.mask) {
            (Subtract, _) => {
                let negated = self.compute(Negate, value, value);
                return self.update(register, Add, negated);
            }
            // Adding -0 changes nothing, not even a zero's sign.
            (Add, Some(mask)) => {
                let otherwise = self.add(Node::Constant(-0.0));
                Update { operation, value: self.add(Node::Select { mask, value, otherwise }), mask: None }
            }
            (_, mask) => Update { operation, value, mask },
        };
        match self.block.updates.iter_mut().find(|(known, _)| *known == register) {
            Some((_, updates)) => updates.push(update),
            None => self.block.updates.push((register, vec![update])),
        }
    }

    /// The masks of the iterations that take a jump, and of those that pass it if any can.
    fn split(&mut self, jump: &Instruction) -> Option<(Slot, Option<Slot>)> {
        let Some(condition) = jump.operation.condition() else {
            return Some((self.mask.unwrap_or_else(|| self.add(Node::Constant(1.0))), None));
        };
        let (a, b) = (self.read(jump.a)?, self.read(jump.b)?);
        let holds = self.compute(condition, a, b);
        let fails = self.compute(Not, holds, holds);
        let [taken, passed] = (if jump.to == 1 { [holds, fails] } else { [fails, holds] })
            .map(|side| self.mask.map_or(side, |mask| self.compute(Multiply, mask, side)));
        Some((taken, Some(passed)))
    }

    fn exit(&mut self, mask: Slot) {
        let (mut test, mut when) = (mask, true);
        while let Node::Compute(Not, inner, _) = self.block.nodes[test] {
            (test, when) = (inner, !when);
        }
        let is_counter = |slot: Slot| matches!(self.block.nodes[slot], Node::Counter { .. });
        let is_fixed = |slot: Slot| self.block.growth[slot] == Growth::None;
        let cycle = |slot: Slot| match self.block.nodes[slot] {
            Node::Compute(Remainder, a, b) if is_counter(a) && is_fixed(b) => Some((a, Some(b))),
            _ => None,
        };
        let ((counter, modulus), limit) = match self.block.nodes[test] {
            _ if is_fixed(test) => return self.block.bounds.push(Bound { mask, crossing: None }),
            Node::Counter { .. } => ((test, None), None),
            Node::Compute(Less | AtMost | Equal, a, b) if is_counter(a) && is_fixed(b) => ((a, None), Some(b)),
            Node::Compute(Less | AtMost | Equal, a, b) if is_counter(b) && is_fixed(a) => ((b, None), Some(a)),
            Node::Compute(Equal, a, b) if let Some(cycle) = cycle(a).filter(|_| is_fixed(b)) => (cycle, Some(b)),
            _ if let Some(cycle) = cycle(test) => (cycle, None),
            _ => return self.block.exits.push((test, when)),
        };
        let limit = limit.unwrap_or_else(|| self.add(Node::Constant(0.0)));
        self.block.bounds.push(Bound { mask, crossing: Some(Crossing { counter, limit, modulus }) });
    }
}
