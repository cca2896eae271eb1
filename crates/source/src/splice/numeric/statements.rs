//! Lowers statements. One that the kernel does not know is left to the engine.

use loopscope_kernel::syntax::{self as kernel, Form};
use oxc_ast::ast::*;
use oxc_span::GetSpan;

use super::Lowering;
use crate::SiteKind;
use crate::splice::functions::Body;

/// Whether each time through needs the engine.
fn always_leaves(body: &[kernel::Statement]) -> bool {
    body.contains(&kernel::Statement::Leave)
}

impl<'a> Lowering<'_, 'a> {
    pub(super) fn whole_loop(&mut self, statement: &Statement<'a>) -> Option<Form> {
        let whole = self.iterations(statement)?;
        (self.skips || !always_leaves(&whole.body)).then_some(Form::Loop(whole))
    }

    pub(super) fn function(
        &mut self,
        parameters: &FormalParameters<'a>,
        body: Body<'_, 'a>,
        statements: u32,
    ) -> Option<Form> {
        parameters.rest.is_none().then_some(())?;
        let mut defaults = Vec::new();
        for parameter in &parameters.items {
            let symbol = parameter.pattern.get_binding_identifier()?.symbol_id();
            (self.declare(symbol) == defaults.len()).then_some(())?;
            // The kernel calls a function to learn its variables, and any other default would run then.
            defaults.push(match parameter.initializer.as_deref() {
                None => None,
                Some(value @ (Expression::NumericLiteral(_) | Expression::BooleanLiteral(_))) => self.expression(value),
                Some(_) => return None,
            });
        }
        let body = match body {
            Body::Block(block) => self.statements(&block.statements),
            Body::Expression(result) => {
                self.returns_value = true;
                vec![kernel::Statement::Return(Some(self.expression(result)?))]
            }
        };
        let (hoisted, returns_value, has_loop) = (std::mem::take(&mut self.hoisted), self.returns_value, self.has_loop);
        (!always_leaves(&body)).then_some(Form::Function(kernel::Function {
            defaults,
            hoisted,
            body,
            returns_value,
            has_loop,
            statements,
        }))
    }

    fn statements(&mut self, statements: &[Statement<'a>]) -> Vec<kernel::Statement> {
        // It is there from the start of the block.
        if statements.iter().any(|statement| matches!(statement, Statement::FunctionDeclaration(_))) {
            return vec![kernel::Statement::Leave];
        }
        let mut lowered = Vec::new();
        for statement in statements {
            if self.statement(statement, &mut lowered).is_none() {
                lowered.push(kernel::Statement::Leave);
                break;
            }
        }
        lowered
    }

    fn body(&mut self, body: &Statement<'a>) -> Vec<kernel::Statement> {
        match body {
            Statement::BlockStatement(block) => self.statements(&block.body),
            _ => self.statements(std::slice::from_ref(body)),
        }
    }

    fn statement(&mut self, statement: &Statement<'a>, into: &mut Vec<kernel::Statement>) -> Option<()> {
        use kernel::Statement::*;
        let lowered = match statement {
            Statement::EmptyStatement(_) => return Some(()),
            Statement::VariableDeclaration(it) => return self.declaration(it, into),
            Statement::LabeledStatement(it) => return self.statement(&it.body, into),
            Statement::BlockStatement(it) => Block(self.statements(&it.body)),
            Statement::ExpressionStatement(it) => self.effect(&it.expression)?,
            Statement::IfStatement(it) => {
                let (test, then) = (self.expression(&it.test)?, self.body(&it.consequent));
                If(test, then, it.alternate.as_ref().map_or_else(Vec::new, |otherwise| self.body(otherwise)))
            }
            Statement::WhileStatement(_) | Statement::DoWhileStatement(_) => Loop(self.iterations(statement)?),
            Statement::ForStatement(it) => {
                let mut whole = Vec::new();
                match &it.init {
                    Some(ForStatementInit::VariableDeclaration(declaration)) => {
                        self.declaration(declaration, &mut whole)?
                    }
                    Some(start) => whole.push(self.effect(start.as_expression()?)?),
                    None => {}
                }
                whole.push(Loop(self.iterations(statement)?));
                Block(whole)
            }
            Statement::SwitchStatement(it) => self.switch(it)?,
            Statement::BreakStatement(it) => Break(self.level(it.label.as_ref(), false)?),
            Statement::ContinueStatement(it) => {
                let level = self.level(it.label.as_ref(), true)?;
                self.skips |= level == 0;
                Continue(level)
            }
            Statement::ReturnStatement(it) if self.is_function => match &it.argument {
                Some(value) => {
                    self.returns_value = true;
                    Return(Some(self.expression(value)?))
                }
                None => Return(None),
            },
            _ => return None,
        };
        into.push(lowered);
        Some(())
    }

    /// `rare && console.log()` is an `if`.
    fn effect(&mut self, expression: &Expression<'a>) -> Option<kernel::Statement> {
        use kernel::Statement::{Evaluate, If, Leave};
        let Expression::LogicalExpression(it) = expression.without_parentheses() else {
            return self.expression(expression).map(Evaluate);
        };
        let (test, rest) = (self.expression(&it.left)?, vec![self.effect(&it.right).unwrap_or(Leave)]);
        match it.operator {
            LogicalOperator::And => Some(If(test, rest, Vec::new())),
            LogicalOperator::Or => Some(If(test, Vec::new(), rest)),
            LogicalOperator::Coalesce => None,
        }
    }

    fn switch(&mut self, it: &SwitchStatement<'a>) -> Option<kernel::Statement> {
        // A jump could pass over the declaration of a variable that the cases share.
        self.scoping.get_bindings(it.scope_id()).is_empty().then_some(())?;
        let subject = self.expression(&it.discriminant)?;
        let tests = it.cases.iter().map(|case| self.if_present(case.test.as_ref())).collect::<Option<Vec<_>>>()?;
        self.loops.push((None, false));
        let cases =
            tests.into_iter().zip(&it.cases).map(|(test, case)| (test, self.statements(&case.consequent))).collect();
        self.loops.pop();
        Some(kernel::Statement::Switch(subject, cases))
    }

    /// Fails only for an expression that is there.
    fn if_present(&mut self, expression: Option<&Expression<'a>>) -> Option<Option<kernel::Expression>> {
        expression.map_or(Some(None), |expression| self.expression(expression).map(Some))
    }

    fn level(&self, label: Option<&LabelIdentifier>, needs_loop: bool) -> Option<usize> {
        self.loops.iter().rposition(|&(name, is_loop)| {
            (is_loop || !needs_loop) && label.is_none_or(|label| name == Some(label.name.as_str()))
        })
    }

    fn declaration(&mut self, it: &VariableDeclaration<'a>, into: &mut Vec<kernel::Statement>) -> Option<()> {
        (!it.kind.is_using()).then_some(())?;
        for declarator in &it.declarations {
            let name = declarator.id.get_binding_identifier()?;
            let value = self.if_present(declarator.init.as_ref())?;
            if !it.kind.is_var() {
                into.push(kernel::Statement::Declare(self.declare(name.symbol_id()), value));
            } else if let Some(value) = value {
                let place = self.variable(name.name.as_str(), Some(name.symbol_id()), true)?;
                into.push(kernel::Statement::Evaluate(kernel::Expression::Assign(place, Box::new(value))));
            }
        }
        Some(())
    }

    fn iterations(&mut self, statement: &Statement<'a>) -> Option<kernel::Loop> {
        let (test, update, body) = match statement {
            Statement::WhileStatement(it) => (Some(&it.test), None, &it.body),
            Statement::DoWhileStatement(it) => (Some(&it.test), None, &it.body),
            Statement::ForStatement(it) => (it.test.as_ref(), it.update.as_ref(), &it.body),
            _ => return None,
        };
        let site = self.handovers.loops.get(&statement.span().start)?.site;
        let SiteKind::Loop { statements, .. } = self.sites[site].kind else { return None };
        let test = test.map_or(Some(kernel::Expression::Boolean(true)), |test| self.expression(test))?;
        let update = self.if_present(update)?;
        self.has_loop = true;
        self.loops.push((self.handovers.labels.get(&statement.span().start).copied(), true));
        let body = self.body(body);
        self.loops.pop();
        let tests_first = !matches!(statement, Statement::DoWhileStatement(_));
        Some(kernel::Loop { tests_first, test, update, body, statements })
    }
}
