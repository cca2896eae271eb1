//! Boa's error for a property of `null` or `undefined` names neither, so the object is checked on the way.

use oxc_ast::ast::*;
use oxc_ast_visit::{Visit, walk};
use oxc_span::{GetSpan, Span};

use super::Splicer;
use crate::{Hook, TEMPORARY};

pub(super) const NEVER_NULLISH: [&str; 7] = ["console", "Math", "Promise", "Object", "Array", "JSON", "Date"];

/// Each link's guard encloses all the earlier ones, and Boa's parser recurses deeply for every bracket.
const MAX_GUARDED_LINKS: usize = 24;

/// Brackets in the middle of an optional chain would end its short circuit. So the chain is cut at its last `?.`,
/// and the rest becomes the branch of a test: `a?.b.c` turns into `(t = a) == null ? void 0 : guard(t?.b).c`.
pub(super) struct Cut {
    base: Span,
    /// The guards that open after the cut.
    openings: String,
}

impl<'a> Splicer<'a, '_> {
    /// `read_key` is the key of a computed member that is read, not only written.
    pub(super) fn guard_object(&mut self, object: &Expression<'a>, optional: bool, read_key: Option<&Expression>) {
        let nullish = Hook::Nullish;
        // The stand-in would turn an object into a key, which is observable, so the hook gets to see it first.
        let key = read_key.and_then(Expression::get_identifier_reference).map(|key| format!(",{}", key.name));
        let key = key.unwrap_or_default();
        let (open, close) = (format!("(({TEMPORARY}="), format!(")??{nullish}({TEMPORARY}{key}))"));
        let span = object.span();
        if let Some(cut) = self.cut.as_mut().filter(|cut| cut.base.start == span.start && !optional) {
            cut.openings += &open;
            self.visit_expression(object);
            return self.insert(span.end, close);
        }
        let (open, close) = match object {
            _ if optional
                || members(object).nth(MAX_GUARDED_LINKS).is_some()
                || last_optional(object).is_some()
                || !can_be_nullish(object)
                || self.is_global(object, &NEVER_NULLISH) =>
            {
                return self.visit_object(object);
            }
            Expression::Identifier(_) | Expression::ThisExpression(_) => {
                ("(".to_owned(), format!("??{nullish}({}{key}))", span.source_text(self.source)))
            }
            _ => (open, close),
        };
        self.wrap(span, open, close, |this| this.visit_expression(object));
    }

    /// Whether it is named like `offsetWidth`, and brackets round it would change nothing.
    pub(super) fn reads_layout(&self, it: &StaticMemberExpression) -> bool {
        let side =
            ["offset", "client", "scroll"].iter().find_map(|start| it.property.name.as_str().strip_prefix(start));
        matches!(side, Some("Width" | "Height" | "Top" | "Left"))
            && self.bare_operand != Some(it.span)
            && !it.optional
            && last_optional(&it.object).is_none()
    }

    pub(super) fn visit_object(&mut self, object: &Expression<'a>) {
        let cut = self.cut.take_if(|cut| cut.base == object.span());
        self.visit_expression(object);
        if let Some(Cut { base, openings }) = cut {
            self.insert(base.end, format!(")==null?void 0:{openings}{TEMPORARY}"));
        }
    }

    pub(super) fn guard_chain(&mut self, it: &ChainExpression<'a>) {
        let earlier = match &it.expression {
            ChainElement::CallExpression(call) => Some(&call.callee).filter(|_| !call.optional),
            link => link.as_member_expression().filter(|member| !member.optional()).map(MemberExpression::object),
        };
        // The operand of `delete` and a callee must stay references.
        let cut = earlier.and_then(last_optional).and_then(Expression::as_member_expression);
        let Some(base) = cut.filter(|_| self.bare_operand != Some(it.span)).map(|link| link.object().span()) else {
            return walk::walk_chain_expression(self, it);
        };
        let outer = self.cut.replace(Cut { base, openings: String::new() });
        self.wrap(it.span, format!("(({TEMPORARY}="), ")", |this| walk::walk_chain_expression(this, it));
        self.cut = outer;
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

/// The calls and members of a chain, the last one first.
fn links<'e, 'a>(last: &'e Expression<'a>) -> impl Iterator<Item = &'e Expression<'a>> {
    std::iter::successors(Some(last), |link| match link {
        Expression::CallExpression(call) => Some(&call.callee),
        _ => link.as_member_expression().map(MemberExpression::object),
    })
}

fn members<'e, 'a>(last: &'e Expression<'a>) -> impl Iterator<Item = &'e MemberExpression<'a>> {
    links(last).filter_map(Expression::as_member_expression)
}

/// The last link that starts with `?.`.
fn last_optional<'e, 'a>(last: &'e Expression<'a>) -> Option<&'e Expression<'a>> {
    links(last).find(|link| match link {
        Expression::CallExpression(call) => call.optional,
        _ => link.as_member_expression().is_some_and(MemberExpression::optional),
    })
}
