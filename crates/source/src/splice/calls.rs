//! Calls get no hook. Boa keeps a position for each, and an anchor leads from there to the user's text.

use std::ops::Range;

use loopscope_trace::Label;
use oxc_ast::ast::*;
use oxc_ast_visit::Visit;
use oxc_span::{GetSpan, Span};

use super::{Splicer, labels};
use crate::{Anchor, AnchorKind, Hook, TEMPORARY};

fn bytes(span: Span) -> Range<u32> {
    span.start..span.end
}

impl<'a> Splicer<'a, '_> {
    /// Boa places a call at the bracket that opens its arguments.
    pub(super) fn anchor_call(&mut self, it: &CallExpression<'a>) {
        let arguments_start = it.arguments.first().map_or(it.span.end, |first| first.span().start);
        self.add_call_anchor(it.callee.span().end..arguments_start, it);
        if let Some(function) = self.function.as_mut().filter(|function| function.label == Label::None) {
            function.label = labels::logged_by(it, self.source).unwrap_or_default();
        }
        self.bare_operand = Some(it.callee.without_parentheses().span());
        self.visit_expression(&it.callee);
        self.hook_arguments(&it.callee, &it.arguments);
    }

    /// Boa places `new` at the keyword.
    pub(super) fn anchor_new(&mut self, it: &NewExpression<'a>) {
        let span = self.offsets.span(it.span.start, it.span.end);
        let kind = AnchorKind::New { callee: bytes(it.callee.span()) };
        self.anchors.push(Anchor { at: it.span.start..it.span.start + 1, span, kind });
        self.visit_expression(&it.callee);
        self.hook_arguments(&it.callee, &it.arguments);
    }

    /// Boa keeps no position for an optional call, but does for an assignment around it.
    pub(super) fn anchor_chain(&mut self, it: &ChainExpression<'a>) {
        let ChainElement::CallExpression(call) = &it.expression else { return self.guard_chain(it) };
        self.add_call_anchor(it.span.start..it.span.start + 1, call);
        self.wrap(it.span, format!("({TEMPORARY}="), ")", |this| this.guard_chain(it));
    }

    /// A tagged template has no position either.
    pub(super) fn anchor_tag(&mut self, it: &TaggedTemplateExpression<'a>) {
        let kind = AnchorKind::Call { callee: bytes(it.tag.span()), first_argument: None };
        let span = self.offsets.span(it.span.start, it.span.end);
        self.anchors.push(Anchor { at: it.span.start..it.span.start + 1, span, kind });
        self.wrap(it.span, format!("({TEMPORARY}="), ")", |this| {
            this.visit_expression(&it.tag);
            this.visit_template_literal(&it.quasi);
        });
    }

    /// While a setter or a getter runs, Boa reports the position of what surrounds it, so an assignment goes round it.
    pub(super) fn anchor_access(&mut self, access: Span, inside: impl FnOnce(&mut Self)) {
        // `new` has its own anchor at that byte.
        if access.source_text(self.source).starts_with("new ") {
            return inside(self);
        }
        let span = self.offsets.span(access.start, access.end);
        self.anchors.push(Anchor { at: access.start..access.start + 1, span, kind: AnchorKind::Access });
        self.wrap(access, format!("({TEMPORARY}="), ")", inside);
    }

    fn add_call_anchor(&mut self, at: Range<u32>, call: &CallExpression<'a>) {
        // A link of a chain is shown from its own name, not from where the chain began.
        let start = match &call.callee {
            Expression::StaticMemberExpression(member)
                if matches!(member.object, Expression::CallExpression(_) | Expression::NewExpression(_))
                    || self.offsets.line(member.span.start) != self.offsets.line(member.span.end) =>
            {
                member.property.span.start
            }
            _ => call.span.start,
        };
        let first_argument = call.arguments.first().map(|first| bytes(first.span()));
        let kind = AnchorKind::Call { callee: bytes(call.callee.span()), first_argument };
        self.anchors.push(Anchor { at, span: self.offsets.span(start, call.span.end), kind });
    }

    fn hook_arguments(&mut self, callee: &Expression<'a>, arguments: &[Argument<'a>]) {
        let code = self.code_argument(callee, arguments.len());
        for (index, argument) in arguments.iter().enumerate() {
            let Some(value) = argument.as_expression() else {
                if let Argument::SpreadElement(spread) = argument {
                    self.check_spread_argument(&spread.argument, index + 1 == arguments.len());
                }
                continue;
            };
            match (code, value.without_parentheses()) {
                (Some((position, hook)), _) if position == index => self.pass_through(hook, None, value),
                // While a call that is itself an argument runs, Boa reports the outer call's position.
                (_, Expression::CallExpression(_) | Expression::NewExpression(_)) => {
                    self.wrap(value.span(), "(0,", ")", |this| this.visit_expression(value));
                }
                _ => self.visit_expression(value),
            }
        }
    }

    /// Which argument is code that needs hooks of its own. `eval` cannot be wrapped: it would stop being direct.
    fn code_argument(&self, callee: &Expression<'a>, count: usize) -> Option<(usize, Hook)> {
        match callee.without_parentheses() {
            Expression::SequenceExpression(sequence) => self.code_argument(sequence.expressions.last()?, count),
            Expression::StaticMemberExpression(member)
                if member.property.name == "eval"
                    && self.is_global(&member.object, &["globalThis", "window", "self", "global"]) =>
            {
                Some((0, Hook::HookScript))
            }
            callee if self.is_global(callee, &["eval"]) => Some((0, Hook::HookScript)),
            callee if self.is_global(callee, &["Function"]) => Some((count.checked_sub(1)?, Hook::HookBody)),
            _ => None,
        }
    }
}
