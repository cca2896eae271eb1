//! What a snippet's text says it expects of the world around it.

mod elements;
mod flow;

use std::collections::{BTreeMap, BTreeSet};

use oxc_allocator::Allocator;
use oxc_ast::AstKind;
use oxc_ast::ast::*;
use oxc_span::SourceType;

pub use self::elements::ElementNeed;
use self::flow::{Flow, callee_name};
use crate::reading::{Reading, nodes_of, parse};

const READS: [&str; 9] =
    ["fetch", "XMLHttpRequest", "readFile", "readFileSync", "createReadStream", "open", "openSync", "stat", "statSync"];

#[derive(Default)]
pub struct Needs {
    pub elements: Vec<ElementNeed>,
    /// It listens for clicks anywhere on the page.
    pub hears_clicks: bool,
    /// It names an API that fetches or reads. Only running it tells what.
    pub reads: bool,
    /// It starts a server, which may be what it fetches from.
    pub serves: bool,
    /// The URLs that it fetches, where its text spells them out.
    pub urls: Vec<String>,
    pub workers: Vec<String>,
    /// The text that it compares each field with, as in `data.status === 'ok'`.
    pub compared: BTreeMap<String, String>,
    /// The names that it uses and does not declare.
    pub globals: BTreeSet<String>,
    /// Those that it first tests with `typeof`.
    pub tested: BTreeSet<String>,
    pub imports: Vec<String>,
}

impl Needs {
    /// Nothing, for a text that is not JavaScript.
    pub fn of(source: &str) -> Self {
        if Reading::of(source) != Reading::JavaScript {
            return Self::default();
        }
        let allocator = Allocator::default();
        let script = parse(&allocator, source, SourceType::cjs());
        let parsed = if script.diagnostics.is_empty() { script } else { parse(&allocator, source, SourceType::mjs()) };
        let semantic = nodes_of(&parsed.program);
        let flow = Flow::new(&semantic);
        let mut needs = Self::default();
        semantic.nodes().iter().for_each(|node| needs.note(node.kind(), &flow));
        (needs.elements, needs.hears_clicks) = elements::find(&flow);
        needs
    }

    fn note<'a>(&mut self, kind: AstKind<'a>, flow: &Flow<'a, '_>) {
        let first_strings = |arguments: &'a [Argument<'a>]| {
            arguments.first().and_then(Argument::as_expression).map(|first| flow.texts(first)).unwrap_or_default()
        };
        self.reads |= kind.identifier_name().is_some_and(|name| READS.contains(&name.as_str()));
        self.serves |= kind.identifier_name().is_some_and(|name| name == "listen");
        match kind {
            AstKind::IdentifierReference(name) if flow.is_global(name) => {
                let parent = flow.parent(name.node_id());
                let is_tested = matches!(parent, AstKind::UnaryExpression(it) if it.operator.is_typeof());
                if is_tested { &mut self.tested } else { &mut self.globals }.insert(name.name.to_string());
            }
            AstKind::ImportDeclaration(import) => self.imports.push(import.source.value.to_string()),
            AstKind::CallExpression(call) if callee_name(&call.callee) == "fetch" => {
                self.urls.extend(first_strings(&call.arguments));
            }
            AstKind::NewExpression(new) if callee_name(&new.callee) == "Worker" => {
                self.workers.extend(first_strings(&new.arguments));
            }
            AstKind::BinaryExpression(test) if test.operator.is_equality() => {
                if let (Some(member), Expression::StringLiteral(text)) = (test.left.get_member_expr(), &test.right) {
                    let field = member.static_property_name().unwrap_or_default();
                    self.compared.entry(field.to_owned()).or_insert_with(|| text.value.to_string());
                }
            }
            _ => {}
        }
    }
}
