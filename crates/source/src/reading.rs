//! Which language a text is in, and where it first goes wrong if it is in none.

use oxc_allocator::Allocator;
use oxc_ast::AstKind;
use oxc_ast::ast::{BinaryOperator, Expression, Program};
use oxc_parser::{ParseOptions, Parser, ParserReturn};
use oxc_semantic::{Semantic, SemanticBuilder};
use oxc_span::{GetSpan, SourceType};

use crate::parse::check_limits;
use crate::typescript::MODIFIERS;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Reading {
    JavaScript,
    TypeScript,
    /// Holds the byte of the first mistake, in the reading that got furthest.
    Broken {
        at: usize,
        as_typescript: bool,
    },
    /// Past a limit, and so not safe to parse.
    Refused,
}

impl Reading {
    pub fn of(text: &str) -> Self {
        if check_limits(text).is_err() {
            return Self::Refused;
        }
        let mistake = |source_type| first_mistake(text, source_type);
        let javascript = mistake(SourceType::cjs()).and_then(|script| Some(script.max(mistake(SourceType::mjs())?)));
        match javascript {
            None if has_types_that_parse(text) && mistake(typescript()).is_none() => Self::TypeScript,
            None => Self::JavaScript,
            Some(at) => mistake(typescript())
                .map_or(Self::TypeScript, |typed| Self::Broken { at: at.max(typed), as_typescript: typed > at }),
        }
    }

    pub fn is_code(self) -> bool {
        matches!(self, Self::JavaScript | Self::TypeScript)
    }
}

/// As a module, so that a bare `await` parses. Strict mode's other rules are not the parser's to check.
pub(crate) fn typescript() -> SourceType {
    SourceType::ts().with_module(true)
}

pub(crate) fn parse<'a>(allocator: &'a Allocator, text: &'a str, source_type: SourceType) -> ParserReturn<'a> {
    let options = ParseOptions { allow_return_outside_function: true, ..ParseOptions::default() };
    Parser::new(allocator, text, source_type).with_options(options).parse()
}

/// The program's nodes, parents first, with their scopes.
pub(crate) fn nodes_of<'a>(program: &'a Program<'a>) -> Semantic<'a> {
    SemanticBuilder::new().with_build_nodes(true).build(program).semantic
}

pub(crate) fn first_mistake(text: &str, source_type: SourceType) -> Option<usize> {
    let allocator = Allocator::default();
    let parsed = parse(&allocator, text, source_type);
    let error = parsed.diagnostics.errors().next();
    let error = error.map(|error| error.labels.iter().map(|label| label.offset() as usize).max().unwrap_or(0));
    // oxc takes these for white space, and V8 does not.
    let spaces = parsed.irregular_whitespaces.iter().map(|span| span.start as usize);
    let stray = spaces.filter(|&at| text.get(at..).is_some_and(|rest| rest.starts_with(['\u{200B}', '\u{85}'])));
    stray.chain(error).min().map(|at| text.floor_char_boundary(at))
}

/// oxc lets a member's modifiers pass as JavaScript, and `new Promise<string>(run)` is two comparisons.
fn has_types_that_parse(text: &str) -> bool {
    let has_modifiers = text.contains("class") && MODIFIERS.iter().any(|word| text.contains(word));
    if !has_modifiers && !text.contains(">(") {
        return false;
    }
    let allocator = Allocator::default();
    let parsed = parse(&allocator, text, SourceType::mjs());
    let semantic = nodes_of(&parsed.program);
    semantic.nodes().iter().any(|node| match node.kind() {
        AstKind::PropertyDefinition(it) => it.accessibility.is_some() || it.readonly || it.r#override,
        AstKind::MethodDefinition(it) => it.accessibility.is_some() || it.r#override,
        AstKind::BinaryExpression(it) if it.operator == BinaryOperator::LessThan => {
            let rest = &text[it.left.span().end as usize..];
            let is_bracketed = rest.starts_with('<') && rest.as_bytes().windows(2).take(80).any(|pair| pair == b">(");
            // Nobody compares with a name that is declared nowhere, or compares a `new` that has no arguments.
            is_bracketed
                && match (&it.left, &it.right) {
                    (Expression::NewExpression(new), _) => new.span.end == new.callee.span().end,
                    (_, Expression::Identifier(name)) => semantic.is_reference_to_global_variable(name),
                    _ => false,
                }
        }
        _ => false,
    })
}
