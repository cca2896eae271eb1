//! Probes that values pass through: results of calls, which may be promises, and functions, which may be closures.

use oxc_ast::ast::*;
use oxc_ast_visit::{Visit, walk};
use oxc_span::{GetSpan, Span};

use super::{CallSite, HIDDEN, Probe, Prober};
use crate::splice::checks::literal;
use crate::splice::labels::shorten;
use crate::{Hook, TEMPORARY};

/// Boa's parser recurses, so probes that only add detail stop at this depth.
const MOST_NESTING: usize = 16;
/// Longer arguments are left out of a promise's name.
const MOST_ARGUMENT_BYTES: usize = 24;

impl<'a> Prober<'_> {
    pub(super) fn around(&mut self, span: Span, probe: Probe, arguments: String, inside: impl FnOnce(&mut Self)) {
        self.insert(span.start, format!(" {}({arguments},(0,", probe.name()));
        self.nesting += 1;
        inside(self);
        self.nesting -= 1;
        self.insert(span.end, "))".to_owned());
    }

    pub(super) fn leaving_bare(&mut self, start: Option<u32>, inside: impl FnOnce(&mut Self)) {
        let outer = self.unwrapped;
        self.unwrapped = start.or(outer);
        inside(self);
        self.unwrapped = outer;
    }

    pub(super) fn probe_call(&mut self, it: &CallExpression<'a>) {
        let callee = it.callee.without_parentheses();
        let called = matches!(callee, Expression::CallExpression(_)).then(|| callee.span().start);
        let inside = |this: &mut Self| this.leaving_bare(called, |this| walk::walk_call_expression(this, it));
        let is = |hook: Hook| it.callee.is_specific_id(hook.name());
        if is(Hook::Await) {
            let site = self.add_call_site(it.span, it.span.end);
            self.around(it.span, Probe::Await, format!("{},{site}", self.scope()), inside);
        } else if is(Hook::Yield) || is(Hook::Return) && !self.function.before_finally {
            self.around(it.span, Probe::Leave, self.scope(), inside);
        } else if it.callee.span().source_text(self.program.hooked()).starts_with(HIDDEN) {
            inside(self);
        } else {
            self.probe_result(it.span, it.callee.span().end, inside);
        }
    }

    pub(super) fn probe_result(&mut self, call: Span, callee_end: u32, inside: impl FnOnce(&mut Self)) {
        self.function.calls += 1;
        if self.unwrapped == Some(call.start) || self.nesting >= MOST_NESTING {
            return inside(self);
        }
        let site = self.add_call_site(call, callee_end);
        if self.statement != Some(call) {
            return self.around(call, Probe::Result, site.to_string(), inside);
        }
        // A script element that fails to declare its globals leaves values on Boa's stack, which spoil a call around it.
        self.insert(call.start, format!(" {TEMPORARY}=(0,"));
        inside(self);
        self.insert(call.end, format!("),{}({site},{TEMPORARY})", Probe::Result.name()));
    }

    fn add_call_site(&mut self, call: Span, callee_end: u32) -> usize {
        let callee = self.program.written(call.start..callee_end);
        let arguments = self.program.written(callee_end..call.end);
        // A link of a chain goes by its own name.
        let link = callee.rfind('.').filter(|_| callee.contains(['(', '\n']) && !arguments.is_empty());
        let is_short = arguments.len() <= MOST_ARGUMENT_BYTES && !arguments.contains('\n');
        let code = shorten(&format!("{}{}", &callee[link.unwrap_or(0)..], if is_short { arguments } else { "(…)" }));
        let name = self.named.take_if(|(named, _)| *named == call).map(|(_, name)| name);
        self.probes.calls.push(CallSite { code: Some(code), line: self.line(callee_end), name });
        self.probes.calls.len() - 1
    }

    fn name_result(&mut self, name: &str, value: &Expression<'a>) {
        if !name.starts_with(HIDDEN) {
            self.named = Some((value.without_parentheses().span(), name.to_owned()));
        }
    }

    pub(super) fn take_closure(&mut self, function: Span) -> Option<usize> {
        let (span, site) = self.last_closure.take()?;
        (span == function && self.nesting < MOST_NESTING).then_some(site)
    }

    /// Goes around `whole`, whose value is that of `function`, if that turns out to be a closure.
    pub(super) fn probe_closure(&mut self, whole: Span, function: Span, inside: impl FnOnce(&mut Self)) {
        let place = self.reserve(whole.start);
        inside(self);
        if let Some(site) = self.take_closure(function) {
            self.insertions[place].text = format!(" {}({},{site},", Probe::Close.name(), self.scope());
            self.insert(whole.end, ")".to_owned());
        }
    }

    /// A function takes its name from the variable that it is assigned to, so nothing may come between the two.
    pub(super) fn probe_assignment(&mut self, it: &AssignmentExpression<'a>) {
        let function = it.right.without_parentheses().span();
        if let AssignmentTarget::AssignmentTargetIdentifier(variable) = &it.left {
            self.name_result(variable.name.as_str(), &it.right);
            let function = if it.operator.is_assign() { function } else { Span::default() };
            return self.probe_closure(it.span, function, |this| walk::walk_assignment_expression(this, it));
        }
        self.visit_assignment_target(&it.left);
        self.probe_closure(it.right.span(), function, |this| this.visit_expression(&it.right));
    }

    pub(super) fn probe_declarator(&mut self, it: &VariableDeclarator<'a>) {
        let (Some(name), Some(value)) = (it.id.get_identifier_name(), &it.init) else {
            return walk::walk_variable_declarator(self, it);
        };
        self.name_result(name.as_str(), value);
        self.visit_expression(value);
        if let Some(site) = self.take_closure(value.without_parentheses().span()) {
            self.insert(it.span.end, format!(",{{}}={}({},{site},{name})", Probe::Close.name(), self.scope()));
        }
    }

    pub(super) fn probe_methods(&mut self, it: &ObjectExpression<'a>) {
        let (place, mut keys) = (self.reserve(it.span.start), Vec::new());
        for property in &it.properties {
            self.visit_object_property_kind(property);
            if let ObjectPropertyKind::ObjectProperty(property) = property
                && let Some(site) = self.take_closure(property.value.without_parentheses().span())
                && let Some(key) = property.key.static_name()
            {
                keys.push(format!(",{site},{}", literal(&key)));
            }
        }
        if !keys.is_empty() {
            self.insertions[place].text = format!(" {}({},", Probe::CloseMethods.name(), self.scope());
            self.insert(it.span.end, keys.concat() + ")");
        }
    }
}
