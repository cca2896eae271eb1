//! Boa's error for a property of `null` or `undefined` names neither, so the object is checked on the way.

use oxc_ast::ast::*;
use oxc_ast_visit::Visit;
use oxc_span::GetSpan;

use super::Splicer;
use crate::{Hook, TEMPORARY};

const NEVER_NULLISH: [&str; 7] = ["console", "Math", "Promise", "Object", "Array", "JSON", "Date"];

impl<'a> Splicer<'a, '_> {
    pub(super) fn guard_object(&mut self, object: &Expression<'a>, optional: bool) {
        let nullish = Hook::Nullish;
        let (open, close) = match object {
            _ if optional
                || is_in_chain(object)
                || !can_be_nullish(object)
                || self.is_global(object, &NEVER_NULLISH) =>
            {
                return self.visit_expression(object);
            }
            Expression::Identifier(_) | Expression::ThisExpression(_) => {
                ("(".to_owned(), format!("??{nullish}({}))", object.span().source_text(self.source)))
            }
            _ => (format!("(({TEMPORARY}="), format!(")??{nullish}({TEMPORARY}))")),
        };
        self.wrap(object.span(), open, close, |this| this.visit_expression(object));
    }
}

fn can_be_nullish(expression: &Expression) -> bool {
    !matches!(
        expression.without_parentheses(),
        Expression::Super(_)
            | Expression::StringLiteral(_)
            | Expression::NumericLiteral(_)
            | Expression::TemplateLiteral(_)
            | Expression::RegExpLiteral(_)
            | Expression::ArrayExpression(_)
            | Expression::ObjectExpression(_)
            | Expression::NewExpression(_)
            | Expression::FunctionExpression(_)
            | Expression::ArrowFunctionExpression(_)
            | Expression::ClassExpression(_)
    )
}

/// Brackets in the middle of an optional chain would end its short circuit.
fn is_in_chain(mut link: &Expression) -> bool {
    loop {
        let (optional, earlier) = match (link, link.as_member_expression()) {
            (Expression::CallExpression(call), _) => (call.optional, &call.callee),
            (_, Some(member)) => (member.optional(), member.object()),
            _ => return false,
        };
        if optional {
            return true;
        }
        link = earlier;
    }
}
