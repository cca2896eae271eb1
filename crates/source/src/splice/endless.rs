//! What a loop's text says about its end, so that little budget is spent on one that has none.

use oxc_ast::AstKind;
use oxc_ast::ast::*;
use oxc_ast_visit::{Visit, walk};
use oxc_syntax::scope::ScopeFlags;

use super::variables::Written;
use crate::LoopEnd;

/// A missing test is always true.
pub(super) fn end_of<'a>(
    test: Option<&Expression<'a>>,
    update: Option<&Expression<'a>>,
    body: &Statement<'a>,
) -> LoopEnd {
    let mut turn = Turn {
        is_inert: true,
        is_in_test: true,
        reads_property: false,
        may_leave: false,
        inner_targets: 0,
        read: Vec::new(),
    };
    test.iter().for_each(|test| turn.visit_expression(test));
    let tested = std::mem::take(&mut turn.read);
    turn.is_in_test = false;
    let written = || {
        Written::by(|all| {
            test.into_iter().chain(update).for_each(|part| all.visit_expression(part));
            all.visit_statement(body);
        })
    };
    update.iter().for_each(|update| turn.visit_expression(update));
    turn.visit_statement(body);
    match turn.is_inert.then(written) {
        // A property can be a variable by another name, as `window.count` is.
        Some(written)
            if !tested
                .iter()
                .chain(turn.read.iter().filter(|_| turn.reads_property))
                .any(|variable| written.includes(variable)) =>
        {
            LoopEnd::Never
        }
        _ if test.is_none_or(is_always_true) && !turn.may_leave => LoopEnd::OnlyByThrow,
        _ => LoopEnd::Possible,
    }
}

/// Its first turn does not show that its test holds.
pub(super) fn end_of_do_while(it: &DoWhileStatement) -> LoopEnd {
    if is_always_true(&it.test) { end_of(None, None, &it.body) } else { LoopEnd::Possible }
}

fn is_always_true(test: &Expression) -> bool {
    match test.without_parentheses() {
        Expression::BooleanLiteral(flag) => flag.value,
        Expression::NumericLiteral(number) => number.value != 0.0,
        _ => false,
    }
}

struct Turn<'a> {
    /// It only computes with variables. A call, a property or a branch could throw, sooner or later, or be seen.
    is_inert: bool,
    /// A test that is the same each time may do more. A getter of the snippet's would show in the trace.
    is_in_test: bool,
    reads_property: bool,
    may_leave: bool,
    /// The loops and `switch` statements around this point that a bare `break` would leave first.
    inner_targets: u32,
    read: Vec<&'a IdentifierReference<'a>>,
}

impl<'a> Visit<'a> for Turn<'a> {
    fn enter_node(&mut self, kind: AstKind<'a>) {
        use AstKind::*;
        self.is_inert &= match kind {
            BlockStatement(_) | EmptyStatement(_) | ExpressionStatement(_) | ParenthesizedExpression(_) => true,
            VariableDeclarator(_) | BindingIdentifier(_) | IdentifierReference(_) => true,
            UpdateExpression(_) | BinaryExpression(_) => true,
            UnaryExpression(it) => !it.operator.is_delete(),
            VariableDeclaration(it) => !it.kind.is_var(),
            NumericLiteral(_) | StringLiteral(_) | BooleanLiteral(_) | NullLiteral(_) => true,
            AssignmentExpression(it) => !it.operator.is_logical(),
            StaticMemberExpression(_) | IdentifierName(_) | ThisExpression(_) | LogicalExpression(_) => self.is_in_test,
            _ => false,
        };
        self.reads_property |= matches!(kind, StaticMemberExpression(_));
        self.may_leave |= match kind {
            BreakStatement(it) => it.label.is_some() || self.inner_targets == 0,
            ContinueStatement(it) => it.label.is_some(),
            ReturnStatement(_) | YieldExpression(_) => true,
            _ => false,
        };
        if let IdentifierReference(variable) = kind {
            self.read.push(variable);
        }
    }

    fn visit_simple_assignment_target(&mut self, it: &SimpleAssignmentTarget<'a>) {
        self.is_inert &= !it.is_member_expression();
        walk::walk_simple_assignment_target(self, it);
    }

    fn visit_statement(&mut self, it: &Statement<'a>) {
        let is_target = u32::from(it.is_iteration_statement() || matches!(it, Statement::SwitchStatement(_)));
        self.inner_targets += is_target;
        walk::walk_statement(self, it);
        self.inner_targets -= is_target;
    }

    fn visit_function(&mut self, _: &Function<'a>, _: ScopeFlags) {
        self.is_inert = false;
    }

    fn visit_arrow_function_expression(&mut self, _: &ArrowFunctionExpression<'a>) {
        self.is_inert = false;
    }
}
