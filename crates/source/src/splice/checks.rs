//! Where V8's message quotes a value or the source, the value is checked on its way, and the message goes with it.
//! `crates/dialect/src/checks.rs` has the other end.

use oxc_ast::ast::*;
use oxc_ast_visit::Visit;
use oxc_span::{GetSpan, Span};

use super::Splicer;
use crate::quote::{quote, quote_iterated};
use crate::{CHECKS, TEMPORARY};

pub(super) const VALUE_NOT_ITERABLE: &str = "{typed} is not iterable (cannot read property Symbol(Symbol.iterator))";
const NO_ASYNC_ITERATOR: &str = "Cannot read properties of {value} (reading 'Symbol(Symbol.asyncIterator)')";

/// The text that goes before and after a value to check it.
pub(super) struct Check {
    pub open: String,
    pub close: String,
}

impl Check {
    pub fn iterable(message: &str) -> Self {
        Self::call("iterable", &[message])
    }

    pub fn doubled() -> Self {
        Self::call("doubled", &[])
    }

    pub fn not_nullish(message: &str) -> Self {
        Self {
            open: format!(" (({TEMPORARY}=(0,"),
            close: format!("))??{CHECKS}.fail({TEMPORARY},{}))", literal(message)),
        }
    }

    /// Leaves the value where the dialect can quote it, should the operation fail.
    pub fn note(name: &str) -> Self {
        Self { open: format!("({CHECKS}.{name}="), close: ")".to_owned() }
    }

    fn call(method: &str, messages: &[&str]) -> Self {
        let messages: String = messages.iter().map(|message| format!(",{}", literal(message))).collect();
        Self { open: format!(" {CHECKS}.{method}((0,"), close: format!("){messages})") }
    }

    pub fn around(&self, value: &str) -> String {
        format!("{}{value}{}", self.open, self.close)
    }
}

/// A string literal on one line. Rust's escapes are all JavaScript's too.
pub(crate) fn literal(text: &str) -> String {
    format!("\"{}\"", text.replace('\0', " ").escape_default())
}

/// What V8 says when a loop, an array literal or a declaration cannot iterate over `subject`.
pub(super) fn not_iterable(subject: &Expression) -> String {
    match subject.without_parentheses() {
        Expression::CallExpression(_) | Expression::NewExpression(_) => {
            format!("{} is not a function or its return value is not iterable", quote_iterated(subject))
        }
        Expression::ChainExpression(_) | Expression::LogicalExpression(_) | Expression::ConditionalExpression(_) => {
            VALUE_NOT_ITERABLE.to_owned()
        }
        _ => format!("{} is not iterable", quote_iterated(subject)),
    }
}

impl<'a> Splicer<'a, '_> {
    pub(super) fn check(&mut self, value: &Expression<'a>, check: Check) {
        self.wrap(value.span(), check.open, check.close, |this| this.visit_expression(value));
    }

    pub(super) fn check_iterable(&mut self, value: &Expression<'a>, check: Check) {
        match value {
            Expression::ArrayExpression(_) => self.visit_expression(value),
            _ => self.check(value, check),
        }
    }

    pub(super) fn check_loop_subject(&mut self, it: &ForOfStatement<'a>) {
        if let ForStatementLeft::VariableDeclaration(declaration) = &it.left
            && let Some(resource) = declaration.declarations.first().filter(|_| declaration.kind.is_using())
        {
            // Here Boa does not even parse it.
            self.wrap(Span::new(declaration.span.start, resource.span.start), "const/*", "*/", |_| {});
            return self.refuse_using(&it.right);
        }
        let check = if it.r#await {
            let called = matches!(it.right, Expression::CallExpression(_));
            let middle = if called { " is not a function or its return value" } else { "" };
            Check::call(
                "asyncIterable",
                &[&format!("{}{middle} is not async iterable", quote(&it.right)), NO_ASYNC_ITERATOR],
            )
        } else {
            Check::iterable(&not_iterable(&it.right))
        };
        self.check_iterable(&it.right, check);
    }

    pub(super) fn check_spread_argument(&mut self, value: &Expression<'a>, is_last: bool) {
        let check = if is_last {
            let if_nullish = format!("{} is not iterable (cannot read property {{value}})", quote(value));
            Check::call(
                "iterable",
                &["Spread syntax requires ...iterable[Symbol.iterator] to be a function", &if_nullish],
            )
        } else {
            Check::iterable(VALUE_NOT_ITERABLE)
        };
        self.check_iterable(value, check);
    }

    /// The operand of `yield*`.
    pub(super) fn check_delegate(&mut self, value: &Expression<'a>) {
        let check = match value {
            _ if self.in_async => Check::call("asyncIterable", &["undefined is not a function", NO_ASYNC_ITERATOR]),
            Expression::CallExpression(_) => Check::iterable("yield* (intermediate value) is not iterable"),
            _ => Check::iterable(VALUE_NOT_ITERABLE),
        };
        self.check_iterable(value, check);
    }

    pub(super) fn check_class(&mut self, it: &Class<'a>) {
        if let Some(heritage) = &it.heritage {
            self.check(&heritage.expression, Check::note("target"));
        }
        let source = literal(it.span.source_text(self.source));
        // In evaluated code, Boa would let the block's value become the result.
        let noted = format!("static{{{CHECKS}.written(this,{source})}}");
        self.insert(it.body.span.start + 1, if self.goal.is_written() { &noted } else { "" });
        self.visit_members(it);
    }

    /// Boa parses `using` and never disposes.
    pub(super) fn refuse_using(&mut self, value: &Expression<'a>) {
        self.check(value, Check { open: format!(" ({CHECKS}.refuse('using declarations'),"), close: ")".to_owned() });
    }
}
