//! One handover: checks that the compiled code still fits, runs it as far as it can, and stores what changed.

use std::rc::Rc;

use fastrand::Rng;
use rustc_hash::FxHashMap;

use crate::code::{Instruction, Program, Registers};
use crate::compile::compile;
use crate::machine::{Machine, Stop};
use crate::meter::{Effort, Exhausted, INSTALMENT, Meter, NANOSECOND};
use crate::syntax::Unit;
use crate::{Found, Host, Operation, Primitive, Room, Tally};

const MAX_REMEMBERED_LOOPS: usize = 64;
/// The longest that a loop may be expected to take, for its end to be in sight.
const SIGHT: Effort = 20_000_000_000 * NANOSECOND;
const CHECKPOINT: Effort = 60 * NANOSECOND;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum End {
    /// The loop is at the start of an iteration that the engine must run, such as its last.
    Paused,
    /// The call has returned this, or `undefined`.
    Returned(Option<Primitive>),
    /// The call needs the engine. Nothing has changed.
    Declined,
    /// The loop has no way out.
    Endless,
    /// The budget or virtual time has run out.
    Exhausted,
}

#[derive(Clone, Copy, Debug)]
pub struct Outcome {
    pub end: End,
    /// Apart from the iteration or the call at which the engine handed over, which it has charged for.
    pub tally: Tally,
    /// About how long the kernel worked, in real nanoseconds.
    pub effort: u64,
    /// The code may call itself, so that the next call may be far longer than this one.
    pub recurses: bool,
}

/// A unit, compiled.
pub struct Kernel {
    program: Program,
    machine: Machine,
    parameters: usize,
    /// The long runs of a loop: from the values that it started with, to those that it wrote and what that took.
    remembered: FxHashMap<Vec<u64>, (Vec<f64>, Tally)>,
    has_run_long: bool,
}

impl Kernel {
    /// Fails if the unit is too large, or if two of its variables might be one.
    pub fn compile(unit: &Rc<Unit>, host: &mut dyn Host) -> Option<Self> {
        let program = compile(unit, host)?;
        let (machine, parameters) = (Machine::new(&program), unit.parameter_count());
        Some(Self { program, machine, parameters, remembered: FxHashMap::default(), has_run_long: false })
    }

    /// Takes in the present values. Returns false if the code does not fit them, and must be compiled again.
    pub fn load(&mut self, host: &mut dyn Host) -> bool {
        for (index, link) in self.program.links.iter().enumerate() {
            let found = host.look_up(&link.lookup);
            if !found.is_like(&link.found) {
                return false;
            }
            let (Found::Primitive(value), Some(register)) = (found, link.register) else { continue };
            let (value, _) = value.held();
            let old = std::mem::replace(&mut self.machine.state.registers[usize::from(register)], value);
            // Pure calls count on the values that the program does not write.
            if old.to_bits() != value.to_bits() && index >= self.parameters && !self.program.written.contains(&register)
            {
                self.machine.forget();
            }
        }
        true
    }

    /// Runs from the values that were last loaded.
    pub fn run(&mut self, host: &mut dyn Host, room: Room, random: &mut Rng) -> Outcome {
        let mut meter = Meter::new(host);
        self.machine.room = room;
        (self.machine.state.tally, self.machine.state.random) = (Tally::default(), random.clone());
        let is_loop = self.program.code[0].operation == Operation::Lap;
        let end = if is_loop { self.run_loop(&mut meter) } else { self.run_call(&mut meter) };
        let end = end.and_then(|end| meter.settle().map(|()| end)).unwrap_or(End::Exhausted);
        let state = &self.machine.state;
        if matches!(end, End::Paused | End::Returned(_)) {
            *random = state.random.clone();
            for link in &self.program.links {
                if let (Found::Primitive(old), Some(register)) = (&link.found, link.register)
                    && self.program.written.contains(&register)
                {
                    meter.host.store(&link.lookup, old.held().1.value(state.registers[usize::from(register)]));
                }
            }
        }
        let tally = match end {
            End::Declined => Tally::default(),
            _ => Tally { time: state.tally.time.min(room.time), ..state.tally },
        };
        Outcome { end, tally, effort: meter.total / NANOSECOND, recurses: self.program.recurses }
    }

    fn run_call(&mut self, meter: &mut Meter) -> Result<End, Exhausted> {
        // The engine has made the frame and charged for it, and the program does both again.
        self.machine.room.frames += 1;
        let stop = self.machine.run(&self.program, 0, meter);
        let Tally { time, calls } = self.machine.state.tally;
        self.machine.state.tally =
            Tally { time: time.saturating_sub(self.program.routines[1].time), calls: calls.saturating_sub(1) };
        Ok(match stop? {
            Stop::Finished(result) => End::Returned(self.program.result.map(|kind| kind.value(result))),
            Stop::Left | Stop::Lapped => End::Declined,
        })
    }

    fn run_loop(&mut self, meter: &mut Meter) -> Result<End, Exhausted> {
        let Self { program, machine, .. } = self;
        if program.routines[0].frames - 1 > machine.room.frames {
            return Ok(End::Paused);
        }
        if is_endless(program) {
            return Ok(End::Endless);
        }
        let linked = program.links.iter().filter_map(|link| link.register);
        let inputs = linked.map(|register| machine.state.registers[usize::from(register)].to_bits());
        let inputs: Vec<_> = inputs.chain([machine.room.frames as u64]).collect();
        if let Some((values, tally)) = self.remembered.get(&inputs) {
            program
                .written
                .iter()
                .zip(values)
                .for_each(|(to, value)| machine.state.registers[usize::from(*to)] = *value);
            machine.state.tally = *tally;
            return machine.account(CHECKPOINT, meter).map(|()| End::Paused);
        }

        self.run_laps(meter)?;
        let Self { program, machine: Machine { state, .. }, remembered, .. } = self;
        if meter.total >= INSTALMENT {
            self.has_run_long = true;
            if remembered.len() < MAX_REMEMBERED_LOOPS
                && program.code.iter().all(|it| it.operation != Operation::Random)
            {
                let values = program.written.iter().map(|register| state.registers[usize::from(*register)]);
                remembered.insert(inputs, (values.collect(), state.tally));
            }
        }
        Ok(End::Paused)
    }

    /// Runs stretches of iterations. The one that needs the engine is undone, and run again up to that iteration.
    fn run_laps(&mut self, meter: &mut Meter) -> Result<(), Exhausted> {
        let Self { program, machine, .. } = self;
        // A loop that is run over and over may well be inside a runaway.
        let (mut laps, mut nears_end, mut start) = (1, !self.has_run_long, None);
        let mut last_gap = f64::INFINITY;
        loop {
            let (checkpoint, effort) = (machine.state.clone(), meter.total);
            meter.add(CHECKPOINT)?;
            machine.laps = laps;
            if machine.run(program, 1, meter)? == Stop::Left {
                (machine.state, machine.laps) = (checkpoint, laps - machine.laps);
                return if machine.laps == 0 { Ok(()) } else { machine.run(program, 1, meter).map(drop) };
            }
            let gap = gap(program, &machine.state.registers);
            let first_gap = *start.get_or_insert(gap);
            nears_end &= gap < std::mem::replace(&mut last_gap, gap);
            meter.end_in_sight = nears_end && meter.total as f64 * first_gap / (first_gap - gap) < SIGHT as f64;

            let is_quick = meter.total - effort < INSTALMENT;
            let in_block = program.block_at(0).map_or(Ok(0), |block| block.run(machine, program, meter))?;
            laps = if in_block == 0 && is_quick { laps * 4 } else { (laps / 2).max(1) };
        }
    }
}

/// The code of the loop that was handed over, without the `Leave` that follows it.
fn own_code(program: &Program) -> &[Instruction] {
    &program.code[..program.routines.get(1).map_or(program.code.len(), |next| next.entry) - 1]
}

/// How far the two sides of the loop's test were apart, when it was last made.
fn gap(program: &Program, registers: &Registers) -> f64 {
    let Some(test) = own_code(program).last() else { return f64::NAN };
    let (a, b) = (registers[usize::from(test.a)], registers[usize::from(test.b)]);
    match test.operation {
        Operation::JumpOnLess | Operation::JumpOnAtMost | Operation::JumpOnEqual => (a - b).abs(),
        Operation::JumpOnNot => a.abs(),
        _ => f64::NAN,
    }
}

fn is_endless(program: &Program) -> bool {
    let code = own_code(program);
    let leaves = |it: &Instruction| {
        matches!(it.operation, Operation::Leave | Operation::Call) || it.target() == Some(code.len())
    };
    code.last().is_some_and(|last| last.operation == Operation::Jump) && !code.iter().any(leaves)
}
