//! Joins the routines into a program, and works out what each loop and routine takes.

use std::ops::Range;

use super::Compiler;
use crate::Operation;
use crate::block::Block;
use crate::code::{Instruction, Kind, Program, Register, Routine};
use crate::machine::SAVED_TOGETHER;
use crate::meter::{DISPATCH, Effort};

impl Compiler<'_> {
    pub(super) fn assemble(self, result: Option<Kind>) -> Option<Program> {
        let floor = (usize::from(Register::MAX) + 1).checked_sub(self.links.taken.max(1))?;
        let length: usize = self.drafts.iter().map(|draft| draft.body.code.len()).sum();
        if self.most_registers + SAVED_TOGETHER > floor || length.max(self.labels) >= u16::MAX.into() {
            return None;
        }
        let (mut code, mut extents, mut places) = (Vec::new(), Vec::new(), vec![0; self.labels + 1]);
        for draft in &self.drafts {
            let entry = code.len();
            for (index, instruction) in draft.body.code.iter().enumerate() {
                let mut labels = draft.body.code[index + 1..].iter().take_while(|it| it.operation == Operation::Label);
                match instruction.operation {
                    Operation::Label => places[usize::from(instruction.n)] = code.len() as u16,
                    Operation::Jump if labels.any(|label| label.n == instruction.n) => {}
                    _ => code.push(*instruction),
                }
            }
            extents.push(entry..code.len());
        }
        code.iter_mut().filter(|it| it.jumps()).for_each(|jump| jump.n = places[usize::from(jump.n)]);

        let is_written =
            |register: &Register| usize::from(*register) >= floor && code.iter().any(|it| it.writes(*register));
        let mut written: Vec<_> = self.links.all.iter().filter_map(|link| link.register).filter(is_written).collect();
        written.sort_unstable();
        written.dedup();
        if self.links.doubtful.iter().any(|register| written.contains(register)) {
            return None;
        }

        let mut blocks = Vec::new();
        for head in 0..code.len() {
            let Some(body) = loop_body(&code, head) else { continue };
            code[head].extra = effort_of(&code, body.clone()).saturating_add(DISPATCH).try_into().unwrap_or(u16::MAX);
            if let Some(block) = Block::plan(&code, body, code[head].a..floor as Register) {
                blocks.push((head, block));
                if code[head].operation == Operation::Iterate {
                    code[head].operation = Operation::IterateBlock;
                }
            }
        }
        // Routines are numbered as they are first called, so every cycle leads back to an earlier one.
        let recurses = extents.iter().enumerate().any(|(index, extent)| {
            code[extent.clone()].iter().any(|it| it.operation == Operation::Call && usize::from(it.n) <= index)
        });
        let purity = purity(&code, &extents, &written);
        let routines = self.drafts.iter().zip(extents).zip(purity).map(|((draft, extent), is_pure)| Routine {
            entry: extent.start,
            time: draft.time,
            effort: effort_of(&code, extent),
            frames: draft.body.deepest + 1,
            is_pure,
        });
        let routines = routines.collect();
        let (library, constants, links) = (self.library, self.links.constants, self.links.all);
        Some(Program { code, routines, blocks, library, constants, links, written, result, recurses })
    }
}

/// From after the instruction that starts an iteration to the last jump back to it.
fn loop_body(code: &[Instruction], head: usize) -> Option<Range<usize>> {
    matches!(code[head].operation, Operation::Iterate | Operation::IterateBlock | Operation::Lap).then_some(())?;
    let last = code[head..].iter().rposition(|jump| jump.target() == Some(head))?;
    Some(head + 1..head + last + 1)
}

/// Counts both arms of a test, and leaves out inner loops, which count for themselves.
fn effort_of(code: &[Instruction], mut range: Range<usize>) -> Effort {
    let mut effort = 0;
    while let Some(at) = range.next() {
        effort += code[at].operation.effort_alone();
        range.start = loop_body(code, at).map_or(range.start, |inner| inner.end);
    }
    effort
}

fn purity(code: &[Instruction], routines: &[Range<usize>], written: &[Register]) -> Vec<bool> {
    let mut is_pure = vec![true; routines.len()];
    loop {
        let spoils = |it: &Instruction| match it.operation {
            Operation::Random => true,
            Operation::Call if !is_pure[usize::from(it.n)] => true,
            _ => written.iter().any(|register| it.reads(*register) || it.writes(*register)),
        };
        let next: Vec<_> = routines.iter().map(|routine| !code[routine.clone()].iter().any(spoils)).collect();
        if next == is_pure {
            return is_pure;
        }
        is_pure = next;
    }
}
