//! Loops that provably never end, which need no budget spent on them.

use oxc_ast::AstKind;
use oxc_ast::ast::*;
use oxc_ast_visit::Visit;

/// A missing test is always true.
pub(super) fn is_endless(test: Option<&Expression>, body: &Statement) -> bool {
    let always = test.is_none_or(|test| match test.without_parentheses() {
        Expression::BooleanLiteral(flag) => flag.value,
        Expression::NumericLiteral(number) => number.value != 0.0,
        _ => false,
    });
    always && {
        let mut inert = Inert(true);
        inert.visit_statement(body);
        inert.0
    }
}

/// Whether code only computes with variables. A call or a property could throw, sooner or later, or be seen.
struct Inert(bool);

impl<'a> Visit<'a> for Inert {
    fn enter_node(&mut self, kind: AstKind<'a>) {
        self.0 &= matches!(
            kind,
            AstKind::BlockStatement(_)
                | AstKind::EmptyStatement(_)
                | AstKind::ExpressionStatement(_)
                | AstKind::UpdateExpression(_)
                | AstKind::IdentifierReference(_)
        );
    }
}
