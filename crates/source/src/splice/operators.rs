//! Steers operators round Boa's faults, and notes the operands that V8's messages quote.

use oxc_ast::ast::*;
use oxc_ast_visit::{Visit, walk};
use oxc_span::{GetSpan, Span};

use super::Splicer;
use super::checks::{Check, literal};
use super::variables::Written;
use crate::{CHECKS, Mark, MarkKind, TEMPORARY};

impl<'a> Splicer<'a, '_> {
    pub(super) fn correct_binary(&mut self, it: &BinaryExpression<'a>) {
        if it.operator == BinaryOperator::In {
            self.check(&it.left, Check::note("key"));
            return self.check(&it.right, Check::note("target"));
        }
        match &it.left {
            // Boa reads a bare variable only after the right operand, which may have changed it.
            Expression::Identifier(variable)
                if Written::by(|all| all.visit_expression(&it.right)).includes(variable) =>
            {
                self.wrap(variable.span, "(", ")", |this| this.visit_expression(&it.left));
            }
            left => self.visit_expression(left),
        }
        self.visit_right_operand(it.left.span(), &it.right, Some(it.operator));
    }

    fn visit_right_operand(&mut self, left: Span, operand: &Expression<'a>, operator: Option<BinaryOperator>) {
        let correction = match operator {
            // Boa panics on `-2147483648 % -1`. A divisor's sign makes no difference.
            Some(BinaryOperator::Remainder) if !operand.is_number_literal() => "===-1?1".to_owned(),
            // Boa works out a whole power by multiplying, and rounds each time. Adding -0 hides that it is whole.
            Some(BinaryOperator::Exponential) if !operand.is_number_value(2.0) => {
                format!(",typeof {TEMPORARY}==\"number\"?-0+{TEMPORARY}")
            }
            // Doubling is how a string outgrows V8's limit in a moment.
            Some(BinaryOperator::Addition)
                if matches!(operand, Expression::Identifier(_) | Expression::StaticMemberExpression(_))
                    && left.source_text(self.source) == operand.span().source_text(self.source) =>
            {
                return self.check(operand, Check::doubled());
            }
            _ => return self.visit_expression(operand),
        };
        self.check(
            operand,
            Check { open: format!("(({TEMPORARY}=(0,"), close: format!(")){correction}:{TEMPORARY})") },
        );
    }

    pub(super) fn correct_assignment(&mut self, it: &AssignmentExpression<'a>) {
        if let AssignmentTarget::PrivateFieldExpression(member) = &it.left {
            let (name, written) = (format!("#{}", member.field.name), it.operator.is_assign());
            self.marks.push(Mark { at: it.span.start, kind: MarkKind::Private { name, written } });
        }
        self.read_before_write(it.span, Written::by(|all| all.visit_assignment_target(&it.left)), |this| {
            match it.left.as_simple_assignment_target() {
                Some(target) => this.guard_target(target, !it.operator.is_assign()),
                None => this.visit_assignment_target(&it.left),
            }
            if let Some(pattern) = it.left.as_assignment_target_pattern() {
                return this.check_assigned(pattern, &it.right);
            }
            let visit =
                |this: &mut Self| this.visit_right_operand(it.left.span(), &it.right, it.operator.to_binary_operator());
            match (it.left.as_member_expression().map(MemberExpression::object), &it.right) {
                // The call may have noted a target of its own.
                (Some(Expression::ThisExpression(_)), Expression::CallExpression(_) | Expression::NewExpression(_))
                    if this.strict =>
                {
                    this.wrap(
                        it.right.span(),
                        format!("({TEMPORARY}="),
                        format!(",{CHECKS}.target=this,{TEMPORARY})"),
                        visit,
                    );
                }
                _ => visit(this),
            }
        });
    }

    /// Boa's `x++` gives the old value as it was, not as a number.
    pub(super) fn correct_update(&mut self, it: &UpdateExpression<'a>) {
        self.read_before_write(it.span, Written::by(|all| all.visit_simple_assignment_target(&it.argument)), |this| {
            if it.prefix || it.argument.is_member_expression() || this.discarded == Some(it.span) {
                return this.guard_target(&it.argument, true);
            }
            this.wrap(it.span, "(- -", ")", |_| {});
        });
    }

    pub(super) fn correct_unary(&mut self, it: &UnaryExpression<'a>) {
        let operand = it.argument.without_parentheses();
        match (it.operator, operand) {
            (UnaryOperator::Delete, Expression::Identifier(_)) => {}
            (UnaryOperator::Delete, Expression::StaticMemberExpression(member))
                if self.strict && !member.object.is_super() =>
            {
                let (open, close) = (
                    format!("({CHECKS}.target="),
                    format!(",{CHECKS}.key={},{CHECKS}.target)", literal(&member.property.name)),
                );
                self.check(&member.object, Check { open, close });
            }
            (UnaryOperator::Delete, Expression::ComputedMemberExpression(member))
                if self.strict && !member.object.is_super() =>
            {
                self.check(&member.object, Check::note("target"));
                self.check(&member.expression, Check::note("key"));
            }
            (operator, _) => {
                if matches!(operator, UnaryOperator::Typeof | UnaryOperator::Delete) {
                    self.bare_operand = Some(operand.span());
                }
                self.visit_expression(&it.argument);
            }
        }
    }

    /// Notes the object too, in strict code, where a failed write throws.
    pub(super) fn guard_target(&mut self, it: &SimpleAssignmentTarget<'a>, is_read: bool) {
        let (object, key) = match it {
            SimpleAssignmentTarget::StaticMemberExpression(member) => (&member.object, None),
            SimpleAssignmentTarget::ComputedMemberExpression(member) => (&member.object, Some(&member.expression)),
            _ => return walk::walk_simple_assignment_target(self, it),
        };
        let guard = |this: &mut Self| this.guard_object(object, false, key.filter(|_| is_read));
        if self.strict && !object.is_super() {
            let note = Check::note("target");
            self.wrap(object.span(), note.open, note.close, guard);
        } else {
            guard(self);
        }
        key.iter().for_each(|key| self.visit_expression(key));
    }
}
