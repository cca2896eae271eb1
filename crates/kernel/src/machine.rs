//! Runs instructions one at a time, and remembers the results and costs of pure calls.

use std::hint::black_box;

use fastrand::Rng;
use rustc_hash::FxHashMap;

use crate::block::{Scratch, WARM_UP};
use crate::code::{Instruction, Program, Registers};
use crate::meter::{Effort, Exhausted, INSTALMENT, Meter, NANOSECOND};
use crate::operation::dispatch;

const REMEMBERED_ARGUMENTS: usize = 4;
/// A call that takes less virtual time is quicker run again.
const WORTH_REMEMBERING: u64 = 200;
const MAX_REMEMBERED: usize = 1 << 16;
const REMEMBERING: Effort = 12 * NANOSECOND;
/// Registers are saved this many at a time, which needs no call to copy memory.
pub(crate) const SAVED_TOGETHER: usize = 4;

/// What the engine would have charged and shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub time: u64,
    pub calls: u64,
}

/// What is left before the stack overflows, and before virtual time runs out.
#[derive(Clone, Copy, Debug, Default)]
pub struct Room {
    pub frames: usize,
    pub time: u64,
}

/// All that running code changes.
#[derive(Clone)]
pub(crate) struct State {
    pub registers: Registers,
    pub tally: Tally,
    pub random: Rng,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Stop {
    /// The loop that was handed over has made the laps that were asked for.
    Lapped,
    Finished(f64),
    Left,
}

enum Pause {
    Stop(Stop),
    ToPay,
    ForBlock,
}

type Key = (u16, [u64; REMEMBERED_ARGUMENTS]);

#[derive(Clone, Copy)]
struct Remembered {
    result: f64,
    cost: Tally,
    frames: usize,
}

struct Frame {
    resume: usize,
    /// The caller's.
    depth: usize,
    deepest: usize,
    is_pure: bool,
}

pub(crate) struct Machine {
    pub state: State,
    pub room: Room,
    pub scratch: Scratch,
    /// How many more iterations of the loop that was handed over may start.
    pub laps: u64,
    at: usize,
    /// How many iterations an inner loop makes before a block is tried.
    warm_up: u32,
    frames: Vec<Frame>,
    /// How many frames the engine would have added by now, and at most during the running call.
    depth: usize,
    deepest: usize,
    saved: Vec<[f64; SAVED_TOGETHER]>,
    /// The pure calls under way, and the tally before each.
    open: Vec<(Key, Tally)>,
    remembered: FxHashMap<Key, Remembered>,
}

impl Machine {
    pub fn new(program: &Program) -> Self {
        let mut state = State { registers: [0.0; _], tally: Tally::default(), random: Rng::with_seed(0) };
        program.constants.iter().for_each(|&(register, value)| state.registers[usize::from(register)] = value);
        let (room, scratch, laps, at, frames, depth, deepest, saved, open, remembered) = Default::default();
        Self { state, room, scratch, laps, at, warm_up: WARM_UP, frames, depth, deepest, saved, open, remembered }
    }

    pub fn forget(&mut self) {
        self.remembered.clear();
    }

    pub fn run(&mut self, program: &Program, from: usize, meter: &mut Meter) -> Result<Stop, Exhausted> {
        (self.at, self.depth) = (from, 0);
        self.frames.clear();
        self.saved.clear();
        self.open.clear();
        // A browser optimises a WebAssembly function only for its next call, so this one must not be inlined.
        let interpret = black_box(Self::interpret as fn(&mut Self, &Program) -> (Pause, Effort));
        loop {
            let (pause, effort) = interpret(self, program);
            self.account(effort, meter)?;
            match pause {
                Pause::Stop(stop) => return Ok(stop),
                Pause::ToPay => {}
                Pause::ForBlock => {
                    let Some(block) = program.block_at(self.at - 1) else { continue };
                    let iterations = block.run(self, program, meter)?;
                    self.warm_up = if iterations == 0 { (self.warm_up * 2).min(WARM_UP << 6) } else { WARM_UP };
                }
            }
        }
    }

    pub fn account(&self, effort: Effort, meter: &mut Meter) -> Result<(), Exhausted> {
        if self.state.tally.time > self.room.time { Err(Exhausted) } else { meter.add(effort) }
    }

    fn interpret(&mut self, program: &Program) -> (Pause, Effort) {
        let (code, mut at, mut effort, mut cold) = (&program.code[..], self.at, 0, self.warm_up);
        let pause = loop {
            let instruction = &code[at];
            at += 1;
            let registers = &mut self.state.registers;
            macro_rules! operands {
                ($function:expr) => {
                    ($function)(registers[usize::from(instruction.a)], registers[usize::from(instruction.b)])
                };
            }
            macro_rules! compute {
                ($function:expr) => {
                    registers[usize::from(instruction.to)] = operands!($function)
                };
            }
            macro_rules! jump_on {
                ($test:expr) => {
                    if u8::from(operands!($test)) == instruction.to {
                        // A conditional move would make the next instruction wait for the test.
                        std::hint::cold_path();
                        at = instruction.n.into();
                    }
                };
            }
            macro_rules! iterate {
                ($pauses:expr, $pause:expr) => {{
                    self.state.tally.time += u64::from(instruction.n);
                    effort += Effort::from(instruction.extra);
                    if $pauses {
                        break $pause;
                    }
                    if effort >= INSTALMENT {
                        break Pause::ToPay;
                    }
                }};
            }
            dispatch!(instruction.operation, effort, compute,
                Library => compute!(|_, b| program.library[usize::from(instruction.n)].apply(b, &mut effort)),
                Random => registers[usize::from(instruction.to)] = self.state.random.f64(),
                Jump => at = instruction.n.into(),
                JumpOnLess => jump_on!(|a: f64, b: f64| a < b),
                JumpOnAtMost => jump_on!(|a: f64, b: f64| a <= b),
                JumpOnEqual => jump_on!(|a: f64, b: f64| a == b),
                JumpOnNot => jump_on!(|a, _| !is_truthy(a)),
                Iterate => {
                    cold = self.warm_up;
                    iterate!(false, Pause::ToPay)
                }
                IterateBlock => {
                    cold -= 1;
                    iterate!(cold == 0, Pause::ForBlock)
                }
                Lap => {
                    (cold, self.laps) = (self.warm_up, self.laps - 1);
                    iterate!(self.laps == 0, Pause::Stop(Stop::Lapped))
                }
                Enter => {
                    self.state.tally.time += u64::from(instruction.n);
                    self.state.tally.calls += 1;
                }
                Call => {
                    let Some((next, more)) = self.call(program, instruction, at) else { break Pause::Stop(Stop::Left) };
                    (at, cold) = (next, self.warm_up);
                    effort += more;
                    if effort >= INSTALMENT || self.state.tally.time > self.room.time {
                        break Pause::ToPay;
                    }
                }
                Return => {
                    let result = registers[usize::from(instruction.a)];
                    at = self.return_with(program, result);
                }
                Finish => break Pause::Stop(Stop::Finished(registers[usize::from(instruction.a)])),
                Leave | Label => break Pause::Stop(Stop::Left),
            )
        };
        self.at = at;
        (pause, effort)
    }

    /// Returns where to go on and the effort, unless the stack could overflow, which is the engine's to report.
    #[inline(never)]
    fn call(&mut self, program: &Program, call: &Instruction, resume: usize) -> Option<(usize, Effort)> {
        let (routine, State { registers, tally, .. }) = (&program.routines[usize::from(call.n)], &mut self.state);
        let below = self.depth + usize::from(call.extra);
        let argument = |registers: &Registers, index: u8| registers[usize::from(call.a.wrapping_add(index))];
        if below + routine.frames > self.room.frames {
            return None;
        }
        let is_pure = routine.is_pure && usize::from(call.b) <= REMEMBERED_ARGUMENTS;
        if is_pure {
            // A whole number has only high bits, and the hash needs low ones.
            let bits = |index| if index < call.b { argument(registers, index).to_bits().swap_bytes() } else { 0 };
            let key = (call.n, std::array::from_fn(|index| bits(index as u8)));
            if let Some(known) = self.remembered.get(&key).filter(|known| below + known.frames <= self.room.frames) {
                registers[usize::from(call.to)] = known.result;
                *tally = Tally { time: tally.time + known.cost.time, calls: tally.calls + known.cost.calls };
                self.deepest = self.deepest.max(below + known.frames);
                return Some((resume, REMEMBERING));
            }
            self.open.push((key, *tally));
        }
        self.frames.push(Frame { resume, depth: self.depth, deepest: self.deepest, is_pure });
        (self.depth, self.deepest) = (below + 1, below + routine.frames);
        for group in registers.as_chunks().0.iter().take(usize::from(call.a).div_ceil(SAVED_TOGETHER)) {
            self.saved.push(*group);
        }
        for index in 0..call.b {
            registers[usize::from(index)] = argument(registers, index);
        }
        *tally = Tally { time: tally.time + routine.time, calls: tally.calls + 1 };
        Some((routine.entry, routine.effort + if is_pure { REMEMBERING } else { 0 }))
    }

    #[inline(never)]
    fn return_with(&mut self, program: &Program, result: f64) -> usize {
        let frame = self.frames.pop().expect("only a routine returns");
        let (call, State { registers, tally, .. }) = (&program.code[frame.resume - 1], &mut self.state);
        if let Some((key, before)) = self.open.pop_if(|_| frame.is_pure)
            && tally.time - before.time >= WORTH_REMEMBERING
        {
            if self.remembered.len() >= MAX_REMEMBERED {
                self.remembered.clear();
            }
            let cost = Tally { time: tally.time - before.time, calls: tally.calls - before.calls };
            self.remembered.insert(key, Remembered { result, cost, frames: self.deepest + 1 - self.depth });
        }
        (self.depth, self.deepest) = (frame.depth, self.deepest.max(frame.deepest));
        for group in registers.as_chunks_mut().0.iter_mut().take(usize::from(call.a).div_ceil(SAVED_TOGETHER)).rev() {
            *group = self.saved.pop().unwrap_or_default();
        }
        registers[usize::from(call.to)] = result;
        frame.resume
    }
}
