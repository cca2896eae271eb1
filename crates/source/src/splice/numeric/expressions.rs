//! Lowers expressions, and sorts their variables into local, captured and global.

use loopscope_kernel::Operation;
use loopscope_kernel::syntax::{self as kernel, Captured, Comparison, Place};
use oxc_ast::ast::*;
use oxc_syntax::symbol::{SymbolFlags, SymbolId};

use super::Lowering;
use crate::Goal;

/// Writing one of these throws, or does nothing.
const UNWRITABLE: SymbolFlags =
    SymbolFlags::ConstVariable.union(SymbolFlags::Import).union(SymbolFlags::Function).union(SymbolFlags::Class);

impl<'a> Lowering<'_, 'a> {
    pub(super) fn expression(&mut self, expression: &Expression<'a>) -> Option<kernel::Expression> {
        use kernel::Expression::*;
        Some(match expression.without_parentheses() {
            Expression::NumericLiteral(it) => Number(it.value),
            Expression::BooleanLiteral(it) => Boolean(it.value),
            Expression::UnaryExpression(it) => match (it.operator, self.expression(&it.argument)?) {
                (UnaryOperator::UnaryNegation, Number(number)) => Number(-number),
                (UnaryOperator::UnaryNegation, operand) => Unary(Operation::Negate, Box::new(operand)),
                (UnaryOperator::UnaryPlus, operand) => Unary(Operation::Move, Box::new(operand)),
                (UnaryOperator::BitwiseNot, operand) => Unary(Operation::BitNot, Box::new(operand)),
                (UnaryOperator::LogicalNot, operand) => Not(Box::new(operand)),
                _ => return None,
            },
            Expression::BinaryExpression(it) => binary(it.operator, self.pair(&it.left, &it.right)?)?,
            Expression::LogicalExpression(it) => match it.operator {
                LogicalOperator::And => And(self.pair(&it.left, &it.right)?),
                LogicalOperator::Or => Or(self.pair(&it.left, &it.right)?),
                LogicalOperator::Coalesce => return None,
            },
            Expression::ConditionalExpression(it) => {
                let [test, then] = *self.pair(&it.test, &it.consequent)?;
                Conditional(Box::new([test, then, self.expression(&it.alternate)?]))
            }
            Expression::SequenceExpression(it) => {
                Sequence(it.expressions.iter().map(|each| self.expression(each)).collect::<Option<_>>()?)
            }
            Expression::AssignmentExpression(it) => {
                let mut value = self.expression(&it.right)?;
                let place = self.target(it.left.as_simple_assignment_target()?)?;
                if !it.operator.is_assign() {
                    value = binary(it.operator.to_binary_operator()?, Box::new([Read(place.clone()), value]))?;
                }
                Assign(place, Box::new(value))
            }
            Expression::UpdateExpression(it) => {
                let place = self.target(&it.argument)?;
                let step = if it.operator == UpdateOperator::Increment { 1.0 } else { -1.0 };
                if it.prefix { place.stepped_by(step) } else { Postfix(place, step) }
            }
            Expression::CallExpression(it) => {
                let callee = self.place(&it.callee)?;
                let arguments = it.arguments.iter().map(|argument| self.expression(argument.as_expression()?));
                Call(callee, arguments.collect::<Option<_>>()?)
            }
            other => Read(self.place(other)?),
        })
    }

    fn pair(&mut self, left: &Expression<'a>, right: &Expression<'a>) -> Option<Box<[kernel::Expression; 2]>> {
        Some(Box::new([self.expression(left)?, self.expression(right)?]))
    }

    fn place(&mut self, expression: &Expression<'a>) -> Option<Place> {
        match expression.without_parentheses() {
            Expression::Identifier(it) => self.reference(it, false),
            Expression::ThisExpression(_) => Some(self.capture("this", None, false)),
            Expression::StaticMemberExpression(it) => self.property(it),
            _ => None,
        }
    }

    fn target(&mut self, target: &SimpleAssignmentTarget<'a>) -> Option<Place> {
        match target {
            SimpleAssignmentTarget::AssignmentTargetIdentifier(it) => self.reference(it, true),
            SimpleAssignmentTarget::StaticMemberExpression(it) => self.property(it),
            _ => None,
        }
    }

    fn property(&mut self, it: &StaticMemberExpression<'a>) -> Option<Place> {
        Some(Place::Property(Box::new(self.place(&it.object)?), it.property.name.as_str().into()))
    }

    fn reference(&mut self, it: &IdentifierReference<'a>, written: bool) -> Option<Place> {
        self.variable(it.name.as_str(), self.scoping.get_reference(it.reference_id()).symbol_id(), written)
    }

    pub(super) fn declare(&mut self, symbol: SymbolId) -> usize {
        self.locals.iter().position(|known| *known == symbol).unwrap_or_else(|| {
            self.locals.push(symbol);
            self.locals.len() - 1
        })
    }

    /// Whether the text alone says which variable a name means. Generated code has others around it, and a
    /// direct `eval` can add some.
    fn names_are_certain(&self) -> bool {
        self.goal.is_written() && !self.scoping.scope_flags(self.scoping.root_scope_id()).contains_direct_eval()
    }

    pub(super) fn variable(&mut self, name: &str, symbol: Option<SymbolId>, written: bool) -> Option<Place> {
        let global = || Some(Place::Global(name.into())).filter(|_| !matches!(name, "console" | "arguments"));
        let Some(symbol) = symbol else {
            return match name {
                "exports" | "module" if self.goal == Goal::CommonJs && !written => {
                    Some(self.capture(name, None, false))
                }
                _ if self.names_are_certain() => global(),
                // Another name could be a getter, which passing it on would run.
                "Math" if !written => Some(self.capture(name, None, false)),
                _ => None,
            };
        };
        let flags = self.scoping.symbol_flags(symbol);
        let is_var = flags.is_function_scoped_declaration() && !flags.is_function();
        if written && flags.intersects(UNWRITABLE) || name == "arguments" {
            return None;
        }
        if let Some(local) = self.locals.iter().position(|known| *known == symbol) {
            return Some(Place::Local(local));
        }
        let is_inside = self.own.contains_inclusive(self.scoping.symbol_span(symbol));
        let at_top = self.scoping.symbol_scope_id(symbol) == self.scoping.root_scope_id();
        match (is_inside, is_var) {
            // It is used before its declaration.
            (true, false) => None,
            (true, true) if self.is_function => {
                let local = self.declare(symbol);
                self.hoisted.push(local);
                Some(Place::Local(local))
            }
            (_, true) if at_top && self.goal == Goal::Script => global().filter(|_| self.names_are_certain()),
            _ => Some(self.capture(name, Some(symbol).filter(|_| at_top), written)),
        }
    }

    fn capture(&mut self, name: &str, at_top: Option<SymbolId>, written: bool) -> Place {
        let index = self.captured.iter().position(|known| *known.name == *name).unwrap_or_else(|| {
            let is_single = at_top.is_some() && self.names_are_certain();
            let imported = at_top.is_some_and(|symbol| self.scoping.symbol_flags(symbol).is_import());
            let file = (is_single || imported).then_some(self.handovers.file);
            self.captured.push(Captured { name: name.into(), file, imported, written });
            self.captured.len() - 1
        });
        self.captured[index].written |= written;
        Place::Captured(index)
    }
}

fn binary(operator: BinaryOperator, operands: Box<[kernel::Expression; 2]>) -> Option<kernel::Expression> {
    use BinaryOperator::*;
    use kernel::Expression::{Binary, Compare, Not};
    Some(match operator {
        Addition => Binary(Operation::Add, operands),
        Subtraction => Binary(Operation::Subtract, operands),
        Multiplication => Binary(Operation::Multiply, operands),
        Division => Binary(Operation::Divide, operands),
        Remainder => Binary(Operation::Remainder, operands),
        Exponential => Binary(Operation::Power, operands),
        BitwiseAnd => Binary(Operation::BitAnd, operands),
        BitwiseOR => Binary(Operation::BitOr, operands),
        BitwiseXOR => Binary(Operation::BitXor, operands),
        ShiftLeft => Binary(Operation::ShiftLeft, operands),
        ShiftRight => Binary(Operation::ShiftRight, operands),
        ShiftRightZeroFill => Binary(Operation::ShiftRightUnsigned, operands),
        LessThan => Compare(Comparison::Less, operands),
        LessEqualThan => Compare(Comparison::AtMost, operands),
        GreaterThan => Compare(Comparison::Greater, operands),
        GreaterEqualThan => Compare(Comparison::AtLeast, operands),
        Equality => Compare(Comparison::LooselyEqual, operands),
        StrictEquality => Compare(Comparison::StrictlyEqual, operands),
        Inequality => Not(Box::new(Compare(Comparison::LooselyEqual, operands))),
        StrictInequality => Not(Box::new(Compare(Comparison::StrictlyEqual, operands))),
        In | Instanceof => return None,
    })
}
