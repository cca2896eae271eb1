//! Follows values through variables, parameters and loops: back to the strings they hold, and on to their uses.

use std::cell::Cell;

use oxc_ast::AstKind;
use oxc_ast::ast::*;
use oxc_semantic::Semantic;
use oxc_syntax::node::NodeId;
use oxc_syntax::symbol::SymbolId;
use rustc_hash::{FxHashMap, FxHashSet};

const MAX_DEPTH: u32 = 8;
const MAX_STRINGS: usize = 32;
const MAX_STRING_BYTES: usize = 2000;
/// For the whole text, so that no text makes this slow.
const MAX_STEPS: u32 = 200_000;
const ITERATORS: [&str; 2] = ["forEach", "map"];

pub(super) struct Flow<'a, 's> {
    pub semantic: &'s Semantic<'a>,
    /// Each `this.name`, by name.
    fields: FxHashMap<&'a str, Vec<NodeId>>,
    steps: Cell<u32>,
}

#[derive(Clone)]
pub(super) struct Found {
    pub text: String,
    /// The call that passed it to a helper such as `$`.
    pub call: Option<NodeId>,
}

pub(super) struct Use<'a> {
    pub member: &'a str,
    /// The call of the member, or the one that the value is passed to.
    pub call: Option<&'a CallExpression<'a>>,
    pub is_argument: bool,
}

pub(super) fn callee_name<'a>(callee: &'a Expression<'a>) -> &'a str {
    match callee {
        Expression::Identifier(name) => name.name.as_str(),
        other => other.get_member_expr().and_then(|member| member.static_property_name()).unwrap_or_default(),
    }
}

pub(super) fn argument<'a>(call: &'a CallExpression<'a>, index: usize) -> Option<&'a Expression<'a>> {
    call.arguments.get(index)?.as_expression()
}

impl<'a, 's> Flow<'a, 's> {
    pub fn new(semantic: &'s Semantic<'a>) -> Self {
        let mut fields = FxHashMap::<_, Vec<_>>::default();
        for node in semantic.nodes().iter() {
            if let AstKind::StaticMemberExpression(member) = node.kind()
                && matches!(member.object, Expression::ThisExpression(_))
            {
                fields.entry(member.property.name.as_str()).or_default().push(node.id());
            }
        }
        Self { semantic, fields, steps: Cell::new(0) }
    }

    pub fn parent(&self, node: NodeId) -> AstKind<'a> {
        self.semantic.nodes().parent_kind(node)
    }

    pub fn is_global(&self, name: &IdentifierReference) -> bool {
        self.symbol(name).is_none()
    }

    fn step(&self) -> bool {
        self.steps.update(|steps| steps.saturating_add(1));
        self.steps.get() < MAX_STEPS
    }

    fn symbol(&self, name: &IdentifierReference) -> Option<SymbolId> {
        self.semantic.scoping().get_reference(name.reference_id.get()?).symbol_id()
    }

    fn references(&self, symbol: Option<SymbolId>) -> impl Iterator<Item = NodeId> {
        let references = symbol.into_iter().flat_map(|symbol| self.semantic.symbol_references(symbol));
        references.map(|reference| reference.node_id()).take_while(|_| self.step())
    }

    fn references_to(&self, pattern: &BindingPattern) -> impl Iterator<Item = NodeId> + use<'_, 'a, 's> {
        self.references(pattern.get_binding_identifier().and_then(|name| name.symbol_id.get()))
    }

    fn declaration(&self, value: &Expression) -> Option<AstKind<'a>> {
        let Expression::Identifier(name) = value else { return None };
        Some(self.semantic.symbol_declaration(self.symbol(name)?).kind())
    }

    /// The strings that an expression can be, where the text shows them.
    pub fn strings(&self, value: &'a Expression<'a>) -> Vec<Found> {
        self.strings_within(value, MAX_DEPTH)
    }

    pub fn texts(&self, value: &'a Expression<'a>) -> Vec<String> {
        self.strings(value).into_iter().map(|found| found.text).collect()
    }

    fn strings_within(&self, value: &'a Expression<'a>, depth: u32) -> Vec<Found> {
        let Some(depth) = depth.checked_sub(1).filter(|_| self.step()) else { return Vec::new() };
        let only = |text: &str| vec![Found { text: text.to_owned(), call: None }];
        let of = |value| self.strings_within(value, depth);
        match value.without_parentheses() {
            Expression::StringLiteral(text) if text.value.len() <= MAX_STRING_BYTES => only(&text.value),
            Expression::NumericLiteral(number) => only(&number.value.to_string()),
            Expression::BinaryExpression(sum) if sum.operator == BinaryOperator::Addition => {
                joined(&of(&sum.left), &of(&sum.right))
            }
            Expression::TemplateLiteral(template) => {
                let parts = template.quasis.iter().enumerate();
                parts.fold(only(""), |start, (index, quasi)| {
                    let next = template.expressions.get(index).map_or_else(|| only(""), of);
                    joined(&joined(&start, &only(&quasi.value.raw)), &next)
                })
            }
            Expression::NewExpression(new) if callee_name(&new.callee) == "URL" => {
                new.arguments.first().and_then(Argument::as_expression).map(of).unwrap_or_default()
            }
            Expression::CallExpression(call) if ["join", "resolve"].contains(&callee_name(&call.callee)) => {
                let in_folder = argument(call, 0).is_some_and(|first| first.is_specific_id("__dirname"));
                argument(call, 1).filter(|_| in_folder).map(of).unwrap_or_default()
            }
            name => {
                let strings = |(value, call): (_, Option<NodeId>)| {
                    of(value).into_iter().map(move |found| Found { call: call.or(found.call), ..found })
                };
                self.sources(name).into_iter().flat_map(strings).take(MAX_STRINGS).collect()
            }
        }
    }

    /// The expressions that give a variable its value, each with the call that passes it.
    fn sources(&self, name: &Expression<'a>) -> Vec<(&'a Expression<'a>, Option<NodeId>)> {
        let items = |list: &'a Expression<'a>| {
            let list = match self.declaration(list) {
                Some(AstKind::VariableDeclarator(variable)) => variable.init.as_ref(),
                _ => Some(list),
            };
            let Some(Expression::ArrayExpression(array)) = list else { return Vec::new() };
            array.elements.iter().take(MAX_STRINGS).filter_map(|item| Some((item.as_expression()?, None))).collect()
        };
        match self.declaration(name) {
            Some(AstKind::VariableDeclarator(variable)) if variable.id.is_binding_identifier() => {
                match (&variable.init, self.parent(self.parent(variable.node_id()).node_id())) {
                    (Some(value), _) if self.is_constant(variable) => vec![(value, None)],
                    (None, AstKind::ForOfStatement(each)) => items(&each.right),
                    _ => Vec::new(),
                }
            }
            Some(AstKind::FormalParameter(parameter)) if parameter.pattern.is_binding_identifier() => {
                let AstKind::FormalParameters(list) = self.parent(parameter.node_id()) else { return Vec::new() };
                let index = list.items.iter().take(MAX_STRINGS).position(|item| item.span == parameter.span);
                let function = self.parent(list.node_id()).node_id();
                match (self.parent(function), index) {
                    (AstKind::CallExpression(call), Some(0)) if ITERATORS.contains(&callee_name(&call.callee)) => {
                        call.callee.get_member_expr().map(|member| items(member.object())).unwrap_or_default()
                    }
                    _ => self
                        .calls_of(function)
                        .filter_map(|call| Some((argument(call, index?)?, Some(call.node_id()))))
                        .collect(),
                }
            }
            _ => Vec::new(),
        }
    }

    fn calls_of(&self, function: NodeId) -> impl Iterator<Item = &'a CallExpression<'a>> {
        let name = match (self.semantic.nodes().kind(function), self.parent(function)) {
            (_, AstKind::VariableDeclarator(variable)) => variable.id.get_binding_identifier(),
            (AstKind::Function(function), _) => function.id.as_ref(),
            _ => None,
        };
        let references = self.references(name.and_then(|name| name.symbol_id.get()));
        references.filter_map(|reference| {
            self.parent(reference).as_call_expression().filter(|call| call.callee.node_id() == reference)
        })
    }

    /// The uses of the parameter of a function that is written here, or named here.
    fn parameter(&self, function: &'a Expression<'a>, index: usize) -> Vec<NodeId> {
        let written = match self.declaration(function) {
            Some(AstKind::VariableDeclarator(variable)) => variable.init.as_ref().map(AstKind::from_expression),
            declared => declared.or(Some(AstKind::from_expression(function))),
        };
        let parameters = match written {
            Some(AstKind::Function(function)) => &function.params,
            Some(AstKind::ArrowFunctionExpression(arrow)) => &arrow.params,
            _ => return Vec::new(),
        };
        parameters.items.get(index).map(|item| self.references_to(&item.pattern).collect()).unwrap_or_default()
    }

    /// What is done with the value of these nodes. A list counts as its items.
    pub fn uses(&self, mut pending: Vec<NodeId>) -> Vec<Use<'a>> {
        let (mut uses, mut seen) = (Vec::new(), FxHashSet::default());
        while let Some(node) = pending.pop().filter(|_| self.step()) {
            if !seen.insert(node) {
                continue;
            }
            let parent = self.parent(node);
            match parent {
                AstKind::StaticMemberExpression(access) => {
                    let member = access.property.name.as_str();
                    let call = self.parent(parent.node_id()).as_call_expression();
                    let call = call.filter(|call| call.callee.node_id() == parent.node_id());
                    if let Some(callback) = call.filter(|_| ITERATORS.contains(&member)).and_then(|it| argument(it, 0))
                    {
                        pending.extend(self.parameter(callback, 0));
                    }
                    uses.push(Use { member, call, is_argument: false });
                }
                AstKind::CallExpression(call) => {
                    let index = call.arguments.iter().take(MAX_STRINGS).position(|it| it.node_id() == node);
                    let member = callee_name(&call.callee);
                    pending.extend(index.map(|index| self.parameter(&call.callee, index)).unwrap_or_default());
                    pending.extend((member == "from").then_some(parent.node_id()));
                    uses.extend(index.map(|_| Use { member, call: Some(call), is_argument: true }));
                }
                AstKind::VariableDeclarator(variable) => pending.extend(self.references_to(&variable.id)),
                AstKind::ForOfStatement(ForOfStatement { left: ForStatementLeft::VariableDeclaration(it), .. }) => {
                    pending.extend(it.declarations.iter().flat_map(|variable| self.references_to(&variable.id)));
                }
                AstKind::AssignmentExpression(assignment) if assignment.right.node_id() == node => {
                    if let AssignmentTarget::AssignmentTargetIdentifier(name) = &assignment.left {
                        pending.extend(self.references(self.symbol(name)));
                    } else if let Some(fields) =
                        assignment.left.get_identifier_name().and_then(|name| self.fields.get(name))
                    {
                        pending.extend(fields.iter().take_while(|_| self.step()));
                    }
                }
                AstKind::ComputedMemberExpression(access) if access.object.node_id() == node => {
                    pending.push(parent.node_id())
                }
                AstKind::ParenthesizedExpression(_)
                | AstKind::ChainExpression(_)
                | AstKind::ArrayExpression(_)
                | AstKind::SpreadElement(_) => pending.push(parent.node_id()),
                _ => {}
            }
        }
        uses
    }

    /// Whether nothing assigns to it after its declaration, as a loop does to its counter.
    fn is_constant(&self, variable: &VariableDeclarator) -> bool {
        let symbol = variable.id.get_binding_identifier().and_then(|name| name.symbol_id.get());
        symbol.is_some_and(|symbol| {
            !self.semantic.symbol_references(symbol).take_while(|_| self.step()).any(|it| it.is_write())
        })
    }
}

fn joined(starts: &[Found], ends: &[Found]) -> Vec<Found> {
    let pairs = starts.iter().flat_map(|start| ends.iter().map(move |end| (start, end))).take(MAX_STRINGS);
    pairs
        .filter(|(start, end)| start.text.len() + end.text.len() <= MAX_STRING_BYTES)
        .map(|(start, end)| Found { text: format!("{}{}", start.text, end.text), call: start.call.or(end.call) })
        .collect()
}
