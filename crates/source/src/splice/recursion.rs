//! What a function's text says about whether a repetition of it can end.

use oxc_ast::AstKind;
use oxc_ast::ast::*;
use oxc_ast_visit::Visit;
use oxc_semantic::Scoping;
use oxc_span::Span;
use oxc_syntax::scope::ScopeFlags;

use super::functions::{Body, SHOWN_PARAMETERS};
use crate::Steering;

const QUEUEING: [&str; 4] = ["then", "finally", "nextTick", "queueMicrotask"];

/// Reads one function, and not those inside it.
pub(super) struct Survey<'s, 'a> {
    scoping: &'s Scoping,
    function: Span,
    /// Those that the entry hook is given.
    parameters: Vec<Ident<'a>>,
    /// Locals that hold a list written out in full.
    literals: Vec<Ident<'a>>,
    steering: Steering,
}

impl<'s, 'a> Survey<'s, 'a> {
    pub fn steering(
        scoping: &'s Scoping,
        function: Span,
        parameters: &FormalParameters<'a>,
        body: Body<'_, 'a>,
    ) -> Steering {
        let parameters = parameters.items.iter().take(SHOWN_PARAMETERS);
        let parameters = parameters.map_while(|item| item.pattern.get_identifier_name()).collect();
        let mut survey = Self { scoping, function, parameters, literals: Vec::new(), steering: Steering::Nothing };
        body.visit(&mut survey);
        survey.steering
    }

    fn note(&mut self, steering: Steering) {
        self.steering = self.steering.max(steering);
    }

    fn steering_of_test(&self, test: &Expression<'a>) -> Steering {
        match test.without_parentheses() {
            Expression::Identifier(variable) if self.parameters.contains(&variable.name) => Steering::Parameters,
            Expression::UnaryExpression(it) => self.steering_of_test(&it.argument),
            Expression::BinaryExpression(it) => self.steering_of_test(&it.left).max(self.steering_of_test(&it.right)),
            // Its left side is a test in its own right.
            Expression::LogicalExpression(it) => self.steering_of_test(&it.right),
            constant if constant.is_literal() || constant.is_undefined() => Steering::Nothing,
            _ => Steering::Anything,
        }
    }

    /// Data steers too: `list.forEach(walk)` ends at an empty list, and `this.next.size` at another kind of node.
    fn steering_of_object(&self, object: &Expression<'a>) -> Steering {
        match object.without_parentheses() {
            Expression::Identifier(variable) if self.parameters.contains(&variable.name) => Steering::Parameters,
            Expression::Identifier(variable) if self.is_fixed(variable) => Steering::Nothing,
            Expression::StaticMemberExpression(member) => match self.steering_of_object(&member.object) {
                Steering::Nothing if !self.is_built_in(&member.object) => Steering::Anything,
                steering => steering,
            },
            Expression::CallExpression(call) if call.arguments.is_empty() && self.is_built_in(&call.callee) => {
                Steering::Nothing
            }
            Expression::ThisExpression(_) | Expression::Super(_) | Expression::NewExpression(_) => Steering::Nothing,
            Expression::FunctionExpression(_) | Expression::ObjectExpression(_) => Steering::Nothing,
            other if other.is_literal() || is_written_out(other) => Steering::Nothing,
            _ => Steering::Anything,
        }
    }

    fn is_fixed(&self, variable: &IdentifierReference<'a>) -> bool {
        self.scoping.get_reference(variable.reference_id()).symbol_id().is_none_or(|symbol| {
            let is_outer = !self.function.contains_inclusive(self.scoping.symbol_span(symbol));
            let is_function = self.scoping.symbol_flags(symbol).is_function();
            !self.scoping.symbol_is_mutated(symbol)
                && (is_outer || is_function || self.literals.contains(&variable.name))
        })
    }

    fn is_built_in(&self, expression: &Expression<'a>) -> bool {
        match expression {
            Expression::Identifier(name) => self.scoping.get_reference(name.reference_id()).symbol_id().is_none(),
            Expression::StaticMemberExpression(member) => self.is_built_in(&member.object),
            _ => false,
        }
    }
}

impl<'a> Visit<'a> for Survey<'_, 'a> {
    fn enter_node(&mut self, kind: AstKind<'a>) {
        match kind {
            _ if self.steering == Steering::Anything => {}
            AstKind::IfStatement(it) => self.note(self.steering_of_test(&it.test)),
            AstKind::ConditionalExpression(it) => self.note(self.steering_of_test(&it.test)),
            AstKind::LogicalExpression(it) => self.note(self.steering_of_test(&it.left)),
            AstKind::StaticMemberExpression(it) => self.note(self.steering_of_object(&it.object)),
            AstKind::ComputedMemberExpression(it) => self.note(self.steering_of_object(&it.object)),
            AstKind::VariableDeclarator(it) if it.init.as_ref().is_some_and(is_written_out) => {
                self.literals.extend(it.id.get_identifier_name());
            }
            _ if branches(kind) => self.note(Steering::Anything),
            _ => {}
        }
    }

    fn visit_function(&mut self, _: &Function<'a>, _: ScopeFlags) {}

    fn visit_arrow_function_expression(&mut self, _: &ArrowFunctionExpression<'a>) {}
}

fn is_written_out(list: &Expression) -> bool {
    matches!(list, Expression::ArrayExpression(list) if !list.elements.iter().any(ArrayExpressionElement::is_spread))
}

fn branches(kind: AstKind) -> bool {
    match kind {
        AstKind::IfStatement(_) | AstKind::ConditionalExpression(_) | AstKind::LogicalExpression(_) => true,
        AstKind::SwitchStatement(_) | AstKind::ChainExpression(_) => true,
        AstKind::AssignmentExpression(it) => it.operator.is_logical(),
        _ => kind.is_iteration_statement(),
    }
}

/// Whether the function of this name queues its own next call, with no branch anywhere that could decline to.
pub(super) fn requeues_itself(name: &str, body: Body) -> bool {
    let mut search = Requeueing { name, open_calls: 0, has_awaited: false, is_found: false, branches: false };
    body.visit(&mut search);
    search.is_found && !search.branches
}

struct Requeueing<'n> {
    name: &'n str,
    /// The calls around this point that queue a callback.
    open_calls: u32,
    has_awaited: bool,
    is_found: bool,
    branches: bool,
}

impl<'a> Visit<'a> for Requeueing<'_> {
    fn enter_node(&mut self, kind: AstKind<'a>) {
        self.branches |= branches(kind);
        if let AstKind::IdentifierReference(variable) = kind {
            self.is_found |= variable.name == self.name && self.open_calls > 0;
        }
    }

    fn leave_node(&mut self, kind: AstKind<'a>) {
        self.has_awaited |= matches!(kind, AstKind::AwaitExpression(_));
    }

    fn visit_call_expression(&mut self, it: &CallExpression<'a>) {
        let queues = u32::from(it.callee_name().is_some_and(|name| QUEUEING.contains(&name)));
        self.visit_expression(&it.callee);
        self.open_calls += queues;
        self.visit_arguments(&it.arguments);
        self.open_calls -= queues;
        self.is_found |= self.has_awaited && it.callee.is_specific_id(self.name);
    }
}
