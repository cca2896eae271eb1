//! Finds the names whose values come from the clock.
//!
//! It goes by name, not by scope, so it errs towards yes. That is safe: a test only hurries time along while
//! the clock really is being read between its evaluations.

use oxc_ast::ast::*;
use oxc_ast_visit::{Visit, walk};
use oxc_syntax::scope::ScopeFlags;
use rustc_hash::{FxHashMap, FxHashSet};

const CLOCKS: [&str; 5] = ["now", "Date", "hrtime", "uptime", "timeRemaining"];

pub(crate) struct ClockFlow<'a> {
    from_clock: FxHashSet<&'a str>,
}

impl<'a> ClockFlow<'a> {
    pub fn of(program: &Program<'a>) -> Self {
        let mut flows = Flows::default();
        flows.visit_program(program);
        let mut unvisited: Vec<_> = CLOCKS.into_iter().filter(|clock| flows.into.contains_key(clock)).collect();
        let mut from_clock: FxHashSet<_> = unvisited.iter().copied().collect();
        while let Some(name) = unvisited.pop() {
            let targets = flows.into.remove(name).unwrap_or_default();
            unvisited.extend(targets.into_iter().filter(|target| from_clock.insert(target)));
        }
        Self { from_clock }
    }

    pub fn decides(&self, test: &Expression<'a>) -> bool {
        if self.from_clock.is_empty() {
            return false;
        }
        let mut flows = Flows::default();
        flows.visit_expression(test);
        flows.into.keys().any(|name| self.from_clock.contains(name))
    }
}

#[derive(Default)]
struct Flows<'a> {
    /// Every name that is read, with the names that its value goes into.
    into: FxHashMap<&'a str, Vec<&'a str>>,
    /// The names being assigned.
    targets: Vec<&'a str>,
    /// The names of the function being defined, which stand for what it returns.
    returns: Vec<&'a str>,
}

impl<'a> Flows<'a> {
    fn read(&mut self, name: &'a str) {
        self.into.entry(name).or_default().extend(&self.targets);
    }

    fn assigning(&mut self, targets: Vec<&'a str>, visit: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.targets, targets);
        visit(self);
        self.targets = outer;
    }

    fn defining(&mut self, name: Option<&'a str>, visit: impl FnOnce(&mut Self)) {
        let names = self.targets.iter().copied().chain(name).collect();
        let outer = std::mem::replace(&mut self.returns, names);
        self.assigning(Vec::new(), visit);
        self.returns = outer;
    }
}

fn key_name<'a>(key: &PropertyKey<'a>) -> Vec<&'a str> {
    match key {
        PropertyKey::StaticIdentifier(name) => vec![name.name.as_str()],
        _ => Vec::new(),
    }
}

impl<'a> Visit<'a> for Flows<'a> {
    fn visit_identifier_reference(&mut self, it: &IdentifierReference<'a>) {
        self.read(it.name.as_str());
    }

    fn visit_identifier_name(&mut self, it: &IdentifierName<'a>) {
        self.read(it.name.as_str());
    }

    fn visit_variable_declarator(&mut self, it: &VariableDeclarator<'a>) {
        let names = it.id.get_binding_identifiers().iter().map(|binding| binding.name.as_str()).collect();
        self.assigning(names, |flows| walk::walk_variable_declarator(flows, it));
    }

    fn visit_assignment_expression(&mut self, it: &AssignmentExpression<'a>) {
        let name = it.left.get_identifier_name();
        self.assigning(name.into_iter().collect(), |flows| flows.visit_expression(&it.right));
    }

    fn visit_object_property(&mut self, it: &ObjectProperty<'a>) {
        self.assigning(key_name(&it.key), |flows| flows.visit_expression(&it.value));
    }

    fn visit_method_definition(&mut self, it: &MethodDefinition<'a>) {
        self.assigning(key_name(&it.key), |flows| flows.visit_function(&it.value, ScopeFlags::Function));
    }

    fn visit_function(&mut self, it: &Function<'a>, flags: ScopeFlags) {
        self.defining(it.id.as_ref().map(|id| id.name.as_str()), |flows| walk::walk_function(flows, it, flags));
    }

    fn visit_arrow_function_expression(&mut self, it: &ArrowFunctionExpression<'a>) {
        match it.body.as_expression() {
            Some(result) => self.visit_expression(result),
            None => self.defining(None, |flows| walk::walk_arrow_function_expression(flows, it)),
        }
    }

    fn visit_return_statement(&mut self, it: &ReturnStatement<'a>) {
        self.assigning(self.returns.clone(), |flows| walk::walk_return_statement(flows, it));
    }
}
