//! Lets the engine hand a loop or a function over to the numeric kernel.
//!
//! The hook that starts an iteration or a call says when. The code then passes its variables to the kernel and takes
//! back those that it assigns. A variable that is not initialised yet throws, as does a kernel that declines, and
//! the code carries on as written.

mod expressions;
mod statements;

use std::fmt::Write;
use std::rc::Rc;

use loopscope_kernel::syntax::{Captured, Form, Unit};
use oxc_ast::ast::*;
use oxc_semantic::Scoping;
use oxc_span::{GetSpan, Span};
use oxc_syntax::symbol::SymbolId;
use rustc_hash::FxHashMap;

use super::Splicer;
use super::functions::Body;
use crate::{Goal, Hook, Site, SiteKind};

/// Longer code would not fit the kernel's registers anyway.
const MAX_BYTES: u32 = 8_000;

/// The call of a hook that can ask for a handover.
#[derive(Clone, Copy)]
pub(super) struct Opening {
    site: usize,
    insertion: usize,
}

pub(super) struct Handovers<'a> {
    /// Tells this file from the others of the run.
    file: usize,
    /// By where each loop starts.
    loops: FxHashMap<u32, Opening>,
    labels: FxHashMap<u32, &'a str>,
}

impl Handovers<'_> {
    pub fn new(file: usize) -> Self {
        Self { file, loops: FxHashMap::default(), labels: FxHashMap::default() }
    }
}

/// Turns oxc's tree into the kernel's.
struct Lowering<'s, 'a> {
    scoping: &'s Scoping,
    goal: Goal,
    handovers: &'s Handovers<'a>,
    sites: &'s [Site],
    is_function: bool,
    /// Those that are declared so far.
    locals: Vec<SymbolId>,
    hoisted: Vec<usize>,
    /// Where the unit's own variables are declared.
    own: Span,
    captured: Vec<Captured>,
    /// The label of each loop or `switch` around this point, and whether it is a loop.
    loops: Vec<(Option<&'a str>, bool)>,
    has_loop: bool,
    returns_value: bool,
    /// The outermost loop has a `continue`, so that what follows it may be rare.
    skips: bool,
}

impl<'a> Splicer<'a, '_> {
    /// Inserts the call with no semicolon.
    pub(super) fn open_with(&mut self, at: u32, site: usize, call: String) -> Opening {
        self.insert(at, call);
        Opening { site, insertion: self.insertions.len() - 1 }
    }

    pub(super) fn note_loop(&mut self, span: Span, opening: Opening) {
        self.handovers.loops.insert(span.start, opening);
    }

    pub(super) fn note_label(&mut self, statement: &Statement<'a>) {
        if let Statement::LabeledStatement(it) = statement {
            self.handovers.labels.insert(it.body.span().start, it.label.name.as_str());
        }
    }

    /// Call it once the statement has been hooked.
    pub(super) fn offer_loop(&mut self, statement: &Statement<'a>) {
        let body = match statement {
            Statement::WhileStatement(it) => &it.body,
            Statement::DoWhileStatement(it) => &it.body,
            Statement::ForStatement(it) => &it.body,
            _ => return,
        };
        let Some(&opening) = self.handovers.loops.get(&statement.span().start) else { return };
        self.offer(opening, statement.span(), body.span(), &[], |lowering| lowering.whole_loop(statement));
    }

    pub(super) fn offer_function(&mut self, opening: Opening, parameters: &FormalParameters<'a>, body: Body<'_, 'a>) {
        let SiteKind::Function(crate::Function { resumable: false, statements, .. }) = self.sites[opening.site].kind
        else {
            return;
        };
        let end = match body {
            Body::Block(block) => block.span.end,
            Body::Expression(result) => result.span().end,
        };
        let names: Vec<_> = parameters.items.iter().filter_map(|item| item.pattern.get_identifier_name()).collect();
        let names: Vec<_> = names.iter().map(|name| name.as_str()).collect();
        let span = Span::new(parameters.span.start, end);
        self.offer(opening, span, span, &names, |lowering| lowering.function(parameters, body, statements));
    }

    fn offer(
        &mut self,
        Opening { site, insertion }: Opening,
        whole: Span,
        own: Span,
        parameters: &[&str],
        lower: impl FnOnce(&mut Lowering<'_, 'a>) -> Option<Form>,
    ) {
        if self.in_with || whole.size() > MAX_BYTES {
            return;
        }
        let mut lowering = Lowering {
            scoping: self.scoping,
            goal: self.goal,
            handovers: &self.handovers,
            sites: self.sites,
            is_function: whole == own,
            locals: Vec::new(),
            hoisted: Vec::new(),
            own,
            captured: Vec::new(),
            loops: Vec::new(),
            has_loop: false,
            returns_value: false,
            skips: false,
        };
        let Some(form) = lower(&mut lowering) else { return };
        let unit = Unit { form, locals: lowering.locals.len(), captured: lowering.captured };
        let text = &mut self.insertions[insertion].text;
        *text = format!("if({text}){}", handover(site, parameters, &unit));
        self.sites[site].unit = Some(Rc::new(unit));
    }
}

/// The hook answers with the values that it was given, brought up to date, and a call's result after them.
fn handover(site: usize, parameters: &[&str], unit: &Unit) -> String {
    let (kernel, mut call, mut targets) = (Hook::Kernel, String::new(), String::new());
    for name in parameters.iter().copied().chain(unit.captured.iter().map(|variable| &*variable.name)) {
        let _ = write!(call, ",{name}");
    }
    for (index, variable) in (parameters.len()..).zip(&unit.captured).filter(|(_, variable)| variable.written) {
        let _ = write!(targets, "{index}:{},", variable.name);
    }
    let (call, result) = (format!("{kernel}({site}{call})"), parameters.len() + unit.captured.len());
    // An object pattern, since an array's would go through an iterator that the snippet can replace.
    match unit.form {
        Form::Loop(_) => format!("try{{({{{targets}}}={call})}}catch{{}}"),
        Form::Function(_) => format!("try{{return({{{targets}}}={call})[{result}]}}catch{{{kernel}()}}"),
    }
}
