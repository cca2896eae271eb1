//! Runs many iterations of a loop at once: each operation on a whole block of values, and then the updates in order,
//! so that a sum rounds just as it would have. The iteration that leaves the loop is left to the machine.

mod plan;
mod series;

use std::hint::black_box;

use crate::Operation;
use crate::code::{Program, Register, Registers};
use crate::machine::{Machine, State};
use crate::meter::{DISPATCH, Effort, Exhausted, INSTALMENT, Meter, NANOSECOND};
use crate::operation::{EXACT, dispatch, is_exact_integer, is_truthy};
use series::Series;

/// A few of these fit the processor's first cache.
const LANES: usize = 512;
/// A loop that ends sooner than this is not worth a block.
pub(crate) const WARM_UP: u32 = 16;
const SHORTEST_LEAP: u64 = 64;
const LONGEST_LEAP: u64 = 1 << 32;
/// The loop that was handed over is looked at this often.
const LONGEST_RUN: Effort = 10 * INSTALMENT;

/// A node's index. Its inputs come before it.
type Slot = usize;
type Lanes = [f64; LANES];

#[derive(Clone, Copy)]
enum Node {
    Constant(f64),
    /// One that the loop does not change.
    Register(Register),
    /// `ahead` is 1 after the iteration has stepped it.
    Counter {
        index: usize,
        ahead: f64,
    },
    Draw,
    Compute(Operation, Slot, Slot),
    Library(usize, Slot),
    Select {
        mask: Slot,
        value: Slot,
        otherwise: Slot,
    },
}

impl Node {
    fn inputs(self) -> impl Iterator<Item = Slot> {
        let (inputs, count) = match self {
            Self::Compute(_, a, b) => ([a, b, 0], 2),
            Self::Library(_, argument) => ([argument, 0, 0], 1),
            Self::Select { mask, value, otherwise } => ([mask, value, otherwise], 3),
            _ => ([0; 3], 0),
        };
        inputs.into_iter().take(count)
    }
}

/// How a node's value changes from one iteration to the next.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Growth {
    None,
    Linear,
    Any,
}

struct Counter {
    register: Register,
    step: Register,
    counts_down: bool,
}

impl Counter {
    fn start_and_step(&self, registers: &Registers) -> (f64, f64) {
        let step = registers[usize::from(self.step)];
        (registers[usize::from(self.register)], if self.counts_down { -step } else { step })
    }
}

/// A way out of the loop that can only open where a counter crosses a limit, or else is the same every time.
struct Bound {
    mask: Slot,
    crossing: Option<Crossing>,
}

#[derive(Clone, Copy)]
struct Crossing {
    counter: Slot,
    limit: Slot,
    /// It is the counter's remainder that is compared, as in `i % 1e6 === 0`.
    modulus: Option<Slot>,
}

struct Update {
    operation: Operation,
    value: Slot,
    mask: Option<Slot>,
}

#[derive(Default)]
pub(crate) struct Block {
    time: u64,
    nodes: Vec<Node>,
    growth: Vec<Growth>,
    live: Vec<Slot>,
    counters: Vec<Counter>,
    bounds: Vec<Bound>,
    /// The other ways out: a test, and the truth on which the loop is left.
    exits: Vec<(Slot, bool)>,
    updates: Vec<(Register, Vec<Update>)>,
    /// The readings of `Math.random`, in order.
    draws: Vec<Slot>,
    /// The time and the mask of each call that is in line.
    calls: Vec<(u64, Option<Slot>)>,
    /// The end can be worked out without the iterations between.
    leaps: bool,
}

#[derive(Default)]
pub(crate) struct Scratch {
    lanes: Vec<Lanes>,
    /// The nodes' values in the first, the second and the last iteration.
    samples: [Vec<f64>; 3],
}

impl Block {
    /// Goes from the start of one iteration to the start of a later one, and returns how many lie between.
    pub fn run(&self, machine: &mut Machine, program: &Program, meter: &mut Meter) -> Result<u64, Exhausted> {
        let (mut effort, began) = (20 * NANOSECOND, meter.total);
        self.sample(0, &machine.state.registers, program, &mut machine.scratch.samples[0], &mut effort);
        let sure = self.sure_iterations(&machine.state.registers, &machine.scratch.samples[0]);
        let leapt = self.leaps && sure >= SHORTEST_LEAP && self.leap(sure, machine, program, &mut effort).is_some();
        machine.account(effort, meter)?;
        if leapt {
            return Ok(sure);
        }
        if machine.scratch.lanes.len() < self.nodes.len() {
            machine.scratch.lanes.resize(self.nodes.len(), [0.0; LANES]);
        }
        // As with the interpreter, a call that is not inlined lets a browser optimise it meanwhile.
        let run_lanes =
            black_box(Self::run_lanes as fn(&Self, usize, usize, &mut Machine, &Program) -> (usize, Effort));
        let (mut done, mut filled) = (0, 0);
        while done < sure && meter.total - began < LONGEST_RUN {
            // What follows an exit is wasted, so such a loop starts small.
            let most = if self.exits.is_empty() { LANES } else { (done as usize + WARM_UP as usize).min(LANES) };
            let width = (sure - done).min(most as u64) as usize;
            let (count, effort) = run_lanes(self, width, filled, machine, program);
            (done, filled) = (done + count as u64, filled.max(width));
            machine.account(effort, meter)?;
            if count < width {
                break;
            }
        }
        Ok(done)
    }

    /// Every node's value in one iteration, unless that depends on chance.
    fn sample(
        &self,
        iteration: u64,
        registers: &Registers,
        program: &Program,
        values: &mut Vec<f64>,
        effort: &mut Effort,
    ) {
        values.clear();
        for node in &self.nodes {
            values.push(match *node {
                Node::Constant(value) => value,
                Node::Register(register) => registers[usize::from(register)],
                Node::Counter { index, ahead } => {
                    let (start, step) = self.counters[index].start_and_step(registers);
                    start + step * (iteration as f64 + ahead)
                }
                Node::Draw => 0.0,
                Node::Compute(operation, a, b) => operation.apply(values[a], values[b], effort),
                Node::Library(index, argument) => program.library[index].apply(values[argument], effort),
                Node::Select { mask, value, otherwise } => values[if values[mask] == 0.0 { otherwise } else { value }],
            });
        }
        *effort += 3 * DISPATCH * self.nodes.len() as Effort;
    }

    /// How many iterations surely pass every bound, with the counters exact. It may fall short by one or two.
    fn sure_iterations(&self, registers: &Registers, first: &[f64]) -> u64 {
        let mut sure = LONGEST_LEAP;
        for counter in &self.counters {
            let (start, step) = counter.start_and_step(registers);
            if !is_exact_integer(start) || !is_exact_integer(step) || start == 0.0 && start.is_sign_negative() {
                return 0;
            }
            sure = sure.min(((EXACT - start.abs()) / step.abs()) as u64);
        }
        for Bound { mask, crossing } in &self.bounds {
            if is_truthy(first[*mask]) {
                return 0;
            }
            if let Some(Crossing { counter, limit, modulus }) = *crossing
                && let Node::Counter { index, .. } = self.nodes[counter]
            {
                let (distance, step) =
                    (first[limit] - first[counter], self.counters[index].start_and_step(registers).1);
                let steps = match modulus.map(|modulus| first[modulus]) {
                    None => distance / step,
                    Some(modulus) if is_exact_integer(modulus) && is_exact_integer(distance) => {
                        (distance * step.signum()).rem_euclid(modulus) / step.abs()
                    }
                    Some(_) => 0.0,
                };
                sure = if steps < 0.0 { sure } else { sure.min(steps as u64) };
            }
        }
        sure
    }

    fn leap(&self, count: u64, machine: &mut Machine, program: &Program, effort: &mut Effort) -> Option<()> {
        let (state, [first, second, last]) = (&mut machine.state, &mut machine.scratch.samples);
        self.sample(1, &state.registers, program, second, effort);
        self.sample(count - 1, &state.registers, program, last, effort);
        let series = |register: Register, term: Slot, registers: &Registers| {
            self.stays_whole(term, [first, second, last]).then_some(())?;
            Series::new(registers[usize::from(register)], first[term], second[term] - first[term], count)
        };
        let sums = self.updates.iter().filter_map(|(register, updates)| match updates.last()? {
            Update { operation: Operation::Add, value, .. } => Some((*register, *value)),
            _ => None,
        });
        sums.clone().try_for_each(|(register, term)| series(register, term, &state.registers).map(drop))?;
        for (register, updates) in &self.updates {
            let Update { operation, value, .. } = *updates.last()?;
            state.registers[usize::from(*register)] = match operation {
                Operation::Add => series(*register, value, &state.registers)?.sum(effort),
                _ => last[value],
            };
        }
        self.advance(count, state, |_| count);
        Some(())
    }

    /// Whether a linear node and all that it is made of are exact integers, from the first iteration to the last.
    fn stays_whole(&self, slot: Slot, samples: [&[f64]; 3]) -> bool {
        let mut is_part = vec![false; slot + 1];
        is_part[slot] = true;
        (0..=slot).rev().all(|slot| {
            if is_part[slot] && self.growth[slot] != Growth::None {
                self.nodes[slot].inputs().for_each(|input| is_part[input] = true);
            }
            !is_part[slot] || samples.iter().all(|values| is_exact_integer(values[slot]))
        })
    }

    /// Moves the counters and the tally on. `reached` counts the iterations that a mask lets through.
    fn advance(&self, count: u64, state: &mut State, reached: impl Fn(Slot) -> u64) {
        for counter in &self.counters {
            let (start, step) = counter.start_and_step(&state.registers);
            state.registers[usize::from(counter.register)] = start + step * count as f64;
        }
        state.tally.time += self.time * count;
        for (time, mask) in &self.calls {
            let calls = mask.map_or(count, &reached);
            state.tally.time += time * calls;
            state.tally.calls += calls;
        }
    }

    /// Tries `width` iterations and returns how many counted. The nodes that never change are set up to `filled`.
    fn run_lanes(&self, width: usize, filled: usize, machine: &mut Machine, program: &Program) -> (usize, Effort) {
        let (state, Scratch { lanes, samples: [first, ..] }) = (&mut machine.state, &mut machine.scratch);
        let mut effort = 8 * DISPATCH * (self.live.len() + 2) as Effort;
        let mut random = state.random.clone();
        if !self.draws.is_empty() {
            (0..width).for_each(|lane| self.draws.iter().for_each(|slot| lanes[*slot][lane] = random.f64()));
            effort += Operation::Random.effort() * (width * self.draws.len()) as Effort;
        }
        for &slot in &self.live {
            let (inputs, rest) = lanes.split_at_mut(slot);
            let output = &mut rest[0][..width];
            match self.growth[slot] {
                Growth::None => output[filled.min(width)..].fill(first[slot]),
                _ => effort += self.work_out(self.nodes[slot], inputs, output, &state.registers, program),
            }
        }
        let count = self.exits.iter().fold(width, |count, &(test, when)| {
            lanes[test][..count].iter().position(|value| is_truthy(*value) == when).unwrap_or(count)
        });
        effort += (width * self.exits.len()) as Effort * NANOSECOND / 2;
        if count == width {
            state.random = random;
        } else {
            (0..count * self.draws.len()).for_each(|_| _ = state.random.f64());
        }
        for (register, updates) in &self.updates {
            effort += apply_in_order(&mut state.registers[usize::from(*register)], updates, lanes, count);
        }
        self.advance(count as u64, state, |mask| lanes[mask][..count].iter().filter(|on| **on != 0.0).count() as u64);
        (count, effort)
    }

    fn work_out(
        &self,
        node: Node,
        inputs: &[Lanes],
        output: &mut [f64],
        registers: &Registers,
        program: &Program,
    ) -> Effort {
        const INDICES: Lanes = {
            let (mut indices, mut lane) = ([0.0; LANES], 0);
            while lane < LANES {
                (indices[lane], lane) = (lane as f64, lane + 1);
            }
            indices
        };
        let mut effort = 0;
        let each = match node {
            Node::Counter { index, ahead } => {
                let (start, step) = self.counters[index].start_and_step(registers);
                let start = start + step * ahead;
                output.iter_mut().zip(&INDICES).for_each(|(out, lane)| *out = start + step * lane);
                Operation::Add
            }
            Node::Compute(Operation::Remainder, a, b)
                if let Node::Counter { index, .. } = self.nodes[a]
                    && self.growth[b] == Growth::None
                    && cycle(inputs[a][0], self.counters[index].start_and_step(registers).1, inputs[b][0], output) =>
            {
                Operation::Max
            }
            Node::Compute(operation, a, b) => {
                macro_rules! each {
                    ($function:expr) => {
                        for (out, (a, b)) in output.iter_mut().zip(inputs[a].iter().zip(&inputs[b])) {
                            *out = ($function)(*a, *b);
                        }
                    };
                }
                dispatch!(operation, effort, each, _ => unreachable!("{operation:?} computes nothing"));
                operation
            }
            Node::Library(index, argument) => {
                let function = program.library[index];
                output.iter_mut().zip(&inputs[argument]).for_each(|(out, x)| *out = function.apply(*x, &mut effort));
                Operation::Library
            }
            Node::Select { mask, value, otherwise } => {
                let choices = inputs[mask].iter().zip(inputs[value].iter().zip(&inputs[otherwise]));
                for (out, (mask, (value, otherwise))) in output.iter_mut().zip(choices) {
                    // On bits, since a mask that depends on chance would defeat a branch.
                    let bits = u64::from(mask.to_bits() == 0).wrapping_sub(1);
                    *out = f64::from_bits(value.to_bits() & bits | otherwise.to_bits() & !bits);
                }
                Operation::Max
            }
            Node::Constant(_) | Node::Register(_) | Node::Draw => return 0,
        };
        effort + each.effort() * output.len() as Effort
    }
}

/// Fills in the remainders of a counter with no division, unless a sign or a fraction is in the way.
fn cycle(start: f64, step: f64, modulus: f64, output: &mut [f64]) -> bool {
    let is_plain = start >= 0.0 && step >= 0.0 && modulus > 0.0 && is_exact_integer(modulus);
    if is_plain {
        let (mut rest, step, modulus) = (start as i64 % modulus as i64, step as i64 % modulus as i64, modulus as i64);
        for out in output {
            *out = rest as f64;
            rest += step;
            rest = if rest < modulus { rest } else { rest - modulus };
        }
    }
    is_plain
}

fn apply_in_order(register: &mut f64, updates: &[Update], lanes: &[Lanes], count: usize) -> Effort {
    let (mut total, mut effort) = (*register, 0);
    let values = |slot: &Slot| lanes[*slot][..count].iter();
    let each = match updates {
        [.., Update { operation: Operation::Move, mask: None, value }] => {
            total = values(value).next_back().copied().unwrap_or(total);
            0
        }
        [Update { operation: Operation::Add, value, .. }] => {
            values(value).for_each(|term| total += term);
            NANOSECOND * 3 / 4
        }
        [Update { operation: Operation::Add, value: a, .. }, Update { operation: Operation::Add, value: b, .. }] => {
            values(a).zip(values(b)).for_each(|(a, b)| total = total + a + b);
            NANOSECOND * 3 / 2
        }
        _ => {
            let turns = (0..count).flat_map(|lane| updates.iter().map(move |update| (lane, update)));
            for (lane, update) in turns.filter(|(lane, it)| it.mask.is_none_or(|mask| lanes[mask][*lane] != 0.0)) {
                total = update.operation.apply(total, lanes[update.value][lane], &mut effort);
            }
            updates.iter().map(|update| 2 * DISPATCH + update.operation.effort_alone()).sum()
        }
    };
    *register = total;
    effort + each * count as Effort
}
