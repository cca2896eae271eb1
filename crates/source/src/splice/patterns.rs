//! Checks the value that a pattern takes apart. Boa's errors for these name neither the value nor the property.

use oxc_ast::ast::*;
use oxc_ast_visit::{Visit, walk};
use oxc_span::GetSpan;

use super::Splicer;
use super::checks::{Check, VALUE_NOT_ITERABLE, literal, not_iterable};
use crate::quote::quote;
use crate::{CHECKS, TEMPORARY};

/// The property that an object pattern reads first.
struct First {
    key: Option<String>,
    has_default: bool,
}

impl First {
    fn bound(pattern: &ObjectPattern) -> Self {
        let first = pattern.properties.first();
        Self {
            key: first.and_then(|first| first.key.static_name()).map(Into::into),
            has_default: first.is_some_and(|first| first.value.is_assignment_pattern()),
        }
    }

    fn assigned(pattern: &ObjectAssignmentTarget) -> Self {
        match pattern.properties.first() {
            Some(AssignmentTargetProperty::AssignmentTargetPropertyIdentifier(first)) => {
                Self { key: Some(first.binding.name.to_string()), has_default: first.init.is_some() }
            }
            Some(AssignmentTargetProperty::AssignmentTargetPropertyProperty(first)) => Self {
                key: first.name.static_name().map(Into::into),
                has_default: first.binding.as_assignment_target().is_none(),
            },
            None => Self { key: None, has_default: false },
        }
    }

    /// `subject` is absent for a pattern inside another.
    fn message(&self, subject: Option<&str>) -> String {
        match (&self.key, subject) {
            (Some(key), Some(subject)) if !self.has_default => {
                format!("Cannot destructure property '{key}' of '{subject}' as it is {{value}}.")
            }
            (Some(key), _) => format!("Cannot read properties of {{value}} (reading '{key}')"),
            (None, _) => format!("Cannot destructure '{}' as it is {{value}}.", subject.unwrap_or("{typed}")),
        }
    }
}

fn check_for(pattern: &BindingPattern, subject: &str, if_not_iterable: &str) -> Option<Check> {
    match pattern {
        BindingPattern::ObjectPattern(pattern) => {
            Some(Check::not_nullish(&First::bound(pattern).message(Some(subject))))
        }
        BindingPattern::ArrayPattern(_) => Some(Check::iterable(if_not_iterable)),
        _ => None,
    }
}

impl<'a> Splicer<'a, '_> {
    pub(super) fn check_declarator(&mut self, it: &VariableDeclarator<'a>) {
        let Some(value) = it.init.as_ref().filter(|_| !it.id.is_binding_identifier()) else {
            self.subject = ".for".to_owned();
            return walk::walk_variable_declarator(self, it);
        };
        self.subject = quote(value);
        self.visit_binding_pattern(&it.id);
        let names_no_source = match value {
            Expression::CallExpression(call) => call.callee.is_member_expression(),
            _ => value.is_member_expression(),
        };
        let message = if names_no_source { VALUE_NOT_ITERABLE.to_owned() } else { not_iterable(value) };
        match check_for(&it.id, &quote(value), &message) {
            Some(check) => self.check_iterable(value, check),
            None => self.visit_expression(value),
        }
    }

    pub(super) fn check_assigned(&mut self, pattern: &AssignmentTargetPattern<'a>, value: &Expression<'a>) {
        let check = match pattern {
            AssignmentTargetPattern::ArrayAssignmentTarget(_) => Check::iterable(VALUE_NOT_ITERABLE),
            AssignmentTargetPattern::ObjectAssignmentTarget(pattern) => {
                Check::not_nullish(&First::assigned(pattern).message(Some(&quote(value))))
            }
        };
        self.check_iterable(value, check);
    }

    /// No expression stands for a parameter's value. So the values come in under other names, and the parameters
    /// become the defaults of a rest pattern: `(a, {b})` turns into `(a, p, ...{absent: {b} = check(p)})`.
    pub(super) fn check_parameters(&mut self, it: &FormalParameters<'a>) {
        self.subject = "undefined".to_owned();
        let first_pattern = it.items.iter().position(|item| !item.pattern.is_binding_identifier());
        let Some(first) = first_pattern.filter(|_| it.rest.is_none() && self.setter_parameters != Some(it.span)) else {
            return walk::walk_formal_parameters(self, it);
        };
        it.items[..first].iter().for_each(|item| self.visit_formal_parameter(item));
        let name = |index| format!("{TEMPORARY}{index}");
        // A default ends the function's `length`.
        let default = |index: usize| if it.items[index].initializer.is_some() { "=void 0" } else { "" };
        let names: String =
            (first..it.items.len()).map(|index| format!("{}{},", name(index), default(index))).collect();
        self.insert(it.items[first].span.start, format!("{names}...{{"));
        for (index, item) in it.items.iter().enumerate().skip(first) {
            let name = name(index);
            let subject = if item.initializer.is_some() { &"(intermediate value)".repeat(3) } else { "{typed}" };
            let checked =
                check_for(&item.pattern, subject, VALUE_NOT_ITERABLE).map_or(name.clone(), |check| check.around(&name));
            let (open, close) = match item.initializer {
                Some(_) => ("$ls_:{0:", format!("}}={{0:{name}===void 0?{name}:{checked}}}")),
                None => ("$ls_:", format!("={checked}")),
            };
            self.wrap(item.span, open, close, |this| this.visit_formal_parameter(item));
        }
        self.insert(it.span.end - 1, "}");
    }

    /// A plain pattern moves from a loop's head into its body. Returns the declaration that goes there.
    pub(super) fn move_loop_pattern(&mut self, left: &ForStatementLeft<'a>) -> Option<String> {
        let ForStatementLeft::VariableDeclaration(declaration) = left else { return None };
        let pattern = &declaration.declarations.first()?.id;
        let text = pattern.span().source_text(self.source);
        let is_plain = text.chars().all(|next| next.is_alphanumeric() || "{}[],:._$ ='\"".contains(next));
        let check = check_for(pattern, ".for", ".for is not iterable").filter(|_| is_plain)?;
        self.initialise(pattern);
        self.wrap(pattern.span(), " $ls_v/*", "*/ ", |_| {});
        Some(format!("{} {text}={};", declaration.kind.as_str(), check.around("$ls_v")))
    }

    /// In `{a: {b}}`, the key `a` is evaluated just before the inner pattern, so it can leave the message for it.
    pub(super) fn note_inner_pattern(&mut self, it: &BindingProperty<'a>) {
        let (inner, has_default) = match &it.value {
            BindingPattern::AssignmentPattern(defaulted) => (&defaulted.left, true),
            inner => (inner, false),
        };
        let message = match inner {
            BindingPattern::ObjectPattern(inner) => Some(First::bound(inner).message(has_default.then_some("{}"))),
            BindingPattern::ArrayPattern(_) => Some(
                First { key: Some("Symbol(Symbol.iterator)".to_owned()), has_default }.message(Some(&self.subject)),
            ),
            _ => None,
        };
        if let (PropertyKey::StaticIdentifier(key), Some(message)) = (&it.key, message) {
            let message = literal(&message);
            self.wrap(key.span, format!("[({CHECKS}.pattern={message},'"), "')]", |_| {});
        }
        walk::walk_binding_property(self, it);
    }

    /// In `[{a}]`, a missing element meets a default that throws.
    pub(super) fn check_elements(&mut self, it: &ArrayPattern<'a>) {
        for element in it.elements.iter().flatten() {
            self.visit_binding_pattern(element);
            if let BindingPattern::ObjectPattern(inner) = element {
                self.insert(
                    inner.span.end,
                    format!("={CHECKS}.fail(void 0,{})", literal(&First::bound(inner).message(None))),
                );
            }
        }
        it.rest.iter().for_each(|rest| self.visit_binding_rest_element(rest));
    }
}
