//! Writes an expression as V8 quotes it in a message, such as `fetch(...).json is not a function`.

use oxc_allocator::Allocator;
use oxc_ast::ast::*;
use oxc_parser::Parser;
use oxc_span::SourceType;

const UNQUOTED: &str = "(intermediate value)";

/// Takes the source of one expression.
pub fn quote_source(source: &str) -> String {
    let allocator = Allocator::default();
    let source = format!("({source}\n)");
    match Parser::new(&allocator, &source, SourceType::mjs()).parse().program.body.first() {
        Some(Statement::ExpressionStatement(statement)) => quote(&statement.expression),
        _ => UNQUOTED.to_owned(),
    }
}

pub(crate) fn quote(expression: &Expression) -> String {
    Quoter { arguments: "(...)" }.expression(expression)
}

/// V8 leaves the brackets off calls when it says that something is not iterable.
pub(crate) fn quote_iterated(expression: &Expression) -> String {
    Quoter { arguments: "" }.expression(expression)
}

struct Quoter {
    arguments: &'static str,
}

impl Quoter {
    fn expression(&self, it: &Expression) -> String {
        let quote = |inner| self.expression(inner);
        if let Some(member) = it.as_member_expression() {
            return self.member(member);
        }
        match it {
            Expression::Identifier(it) => it.name.to_string(),
            Expression::ThisExpression(_) => "this".to_owned(),
            Expression::NullLiteral(_) => "null".to_owned(),
            Expression::BooleanLiteral(it) => it.value.to_string(),
            Expression::NumericLiteral(it) => it.value.to_string(),
            Expression::StringLiteral(it) => format!("\"{}\"", it.value),
            Expression::RegExpLiteral(it) => it.regex.to_string(),
            Expression::TemplateLiteral(it) => match it.single_quasi() {
                Some(text) => format!("\"{text}\""),
                None => it.expressions.iter().map(quote).collect(),
            },
            Expression::ArrayExpression(it) => {
                let elements = it.elements.iter().map(|element| match element {
                    ArrayExpressionElement::SpreadElement(spread) => format!("(...{})", quote(&spread.argument)),
                    element => element.as_expression().map_or_else(|| UNQUOTED.to_owned(), quote),
                });
                format!("[{}]", elements.collect::<Vec<_>>().join(","))
            }
            Expression::ObjectExpression(it) => format!("{{{}}}", UNQUOTED.repeat(it.properties.len())),
            Expression::ParenthesizedExpression(it) => quote(&it.expression),
            Expression::CallExpression(it) => quote(&it.callee) + self.arguments,
            Expression::TaggedTemplateExpression(it) => quote(&it.tag) + self.arguments,
            Expression::NewExpression(it) if self.arguments.is_empty() => quote(&it.callee),
            Expression::ChainExpression(it) => match &it.expression {
                ChainElement::CallExpression(call) => quote(&call.callee) + self.arguments,
                link => link.as_member_expression().map_or_else(|| UNQUOTED.to_owned(), |member| self.member(member)),
            },
            Expression::UnaryExpression(it) => match (it.operator.as_str(), &it.argument) {
                ("-", Expression::NumericLiteral(number)) => (-number.value).to_string(),
                (word, argument) if it.operator.is_keyword() => format!("({word} {})", quote(argument)),
                (sign, argument) => format!("({sign}{})", quote(argument)),
            },
            Expression::UpdateExpression(it) if it.prefix => {
                format!("({}{})", it.operator.as_str(), self.target(&it.argument))
            }
            Expression::UpdateExpression(it) => format!("({}{})", self.target(&it.argument), it.operator.as_str()),
            Expression::AssignmentExpression(it) => {
                it.left.as_simple_assignment_target().map_or_else(|| UNQUOTED.to_owned(), |target| self.target(target))
            }
            Expression::BinaryExpression(it) => match it.operator.as_str() {
                negated @ ("!=" | "!==") => {
                    format!("(!{})", self.binary(&it.left, &negated.replace('!', "="), &it.right))
                }
                operator => self.binary(&it.left, operator, &it.right),
            },
            Expression::LogicalExpression(it) => self.binary(&it.left, it.operator.as_str(), &it.right),
            Expression::SequenceExpression(it) => {
                format!("({})", it.expressions.iter().map(quote).collect::<Vec<_>>().join(" , "))
            }
            Expression::ConditionalExpression(_) => UNQUOTED.repeat(3),
            _ => UNQUOTED.to_owned(),
        }
    }

    /// A run of one operator shares a pair of brackets.
    fn binary(&self, left: &Expression, operator: &str, right: &Expression) -> String {
        let continues = match left {
            Expression::BinaryExpression(left) => left.operator.as_str() == operator,
            Expression::LogicalExpression(left) => left.operator.as_str() == operator,
            _ => false,
        };
        let left = self.expression(left);
        let left = if continues { &left[1..left.len() - 1] } else { &left };
        format!("({left} {operator} {})", self.expression(right))
    }

    fn member(&self, it: &MemberExpression) -> String {
        let object = self.expression(it.object());
        let (dot, before_bracket) = if it.optional() { ("?.", "?.") } else { (".", "") };
        match it {
            MemberExpression::StaticMemberExpression(it) => format!("{object}{dot}{}", it.property.name),
            MemberExpression::PrivateFieldExpression(it) => format!("{object}{before_bracket}[#{}]", it.field.name),
            MemberExpression::ComputedMemberExpression(it) => match &it.expression {
                Expression::StringLiteral(key) => format!("{object}{dot}{}", key.value),
                key => format!("{object}{before_bracket}[{}]", self.expression(key)),
            },
        }
    }

    fn target(&self, it: &SimpleAssignmentTarget) -> String {
        match it.as_member_expression() {
            Some(member) => self.member(member),
            None => it.get_identifier_name().unwrap_or(UNQUOTED).to_owned(),
        }
    }
}
