//! Boa says that a `let` is not defined when it is only not initialised, and may let it be assigned then.
//! A use that may come too early gets a position of its own, and a mark there.

use oxc_ast::ast::*;
use oxc_ast_visit::{Visit, walk};
use oxc_span::Span;
use oxc_syntax::scope::ScopeFlags;
use oxc_syntax::symbol::{SymbolFlags, SymbolId};

use super::Splicer;
use super::members::NEVER_NULLISH;
use crate::{Mark, MarkKind, TEMPORARY};

impl<'a> Splicer<'a, '_> {
    pub(super) fn symbol(&self, variable: &IdentifierReference) -> Option<SymbolId> {
        self.scoping.get_reference(variable.reference_id()).symbol_id()
    }

    pub(super) fn initialise(&mut self, pattern: &BindingPattern<'a>) {
        self.initialised.extend(pattern.get_binding_identifiers().iter().map(|name| name.symbol_id()));
    }

    /// Code that reads the variable, if it may not be initialised here. Marks `at`, where that code must go.
    fn early_read(&mut self, variable: &IdentifierReference, at: u32) -> Option<String> {
        let symbol = self.symbol(variable).filter(|_| !self.in_with)?;
        let (flags, scope) = (self.scoping.symbol_flags(symbol), self.scoping.symbol_scope_id(symbol));
        let lexical = flags.intersects(SymbolFlags::BlockScopedVariable | SymbolFlags::Class) && !flags.is_function();
        let declared = self.scoping.symbol_span(symbol);
        let lexical =
            lexical || declared.start > at && self.parameters.is_some_and(|list| list.contains_inclusive(declared));
        let in_switch = self.switches.contains(&scope);
        if !lexical || self.initialised.contains(&symbol) && !in_switch && !self.hoisted_in.contains(&scope) {
            return None;
        }
        self.marks.push(Mark { at, kind: MarkKind::EarlyUse(variable.name.to_string()) });
        // Boa tracks at run time only the variables that a function captures.
        Some(if in_switch { format!("(()=>{},{TEMPORARY}=", variable.name) } else { format!("({TEMPORARY}=") })
    }

    /// An undeclared name gets a position too, so that its error has the right line.
    pub(super) fn place_read(&mut self, variable: &IdentifierReference) {
        let name = variable.name.as_str();
        let may_be_missing = self.symbol(variable).is_none()
            && !self.in_with
            && self.bare_operand != Some(variable.span)
            && !NEVER_NULLISH.contains(&name)
            && !matches!(name, "undefined" | "eval" | "arguments");
        let open = self.early_read(variable, variable.span.start);
        if let Some(open) = open.or_else(|| may_be_missing.then(|| format!("({TEMPORARY}="))) {
            self.wrap(variable.span, open, ")", |_| {});
        }
    }

    pub(super) fn place_shorthand(&mut self, it: &ObjectProperty<'a>) {
        if let Expression::Identifier(variable) = &it.value
            && variable.name != "__proto__"
            && let Some(open) = self.early_read(variable, it.span.end)
        {
            self.insert(it.span.end, format!(":{open}{})", variable.name));
        }
    }

    /// Reads the variables first, which throws if it is too early to write them.
    pub(super) fn read_before_write(&mut self, span: Span, written: Written<'a>, write: impl FnOnce(&mut Self)) {
        let read = |variable: &&IdentifierReference| {
            Some(format!("{}{},", self.early_read(variable, span.start)?, variable.name))
        };
        let reads: Vec<_> = written.0.iter().filter_map(read).collect();
        if reads.is_empty() { write(self) } else { self.wrap(span, reads.concat(), ")".repeat(reads.len()), write) }
    }
}

/// The variables that a piece of code assigns.
#[derive(Default)]
pub(super) struct Written<'a>(Vec<&'a IdentifierReference<'a>>);

impl<'a> Written<'a> {
    pub fn by(visit: impl FnOnce(&mut Self)) -> Self {
        let mut written = Self::default();
        visit(&mut written);
        written
    }

    pub fn includes(&self, variable: &IdentifierReference) -> bool {
        self.0.iter().any(|written| written.name == variable.name)
    }
}

impl<'a> Visit<'a> for Written<'a> {
    fn visit_simple_assignment_target(&mut self, it: &SimpleAssignmentTarget<'a>) {
        match self.alloc(it) {
            SimpleAssignmentTarget::AssignmentTargetIdentifier(variable) => self.0.push(variable),
            _ => walk::walk_simple_assignment_target(self, it),
        }
    }

    fn visit_assignment_target_property_identifier(&mut self, it: &AssignmentTargetPropertyIdentifier<'a>) {
        self.0.push(self.alloc(&it.binding));
        walk::walk_assignment_target_property_identifier(self, it);
    }

    /// What a function assigns, it assigns later.
    fn visit_function(&mut self, _: &Function<'a>, _: ScopeFlags) {}

    fn visit_arrow_function_expression(&mut self, _: &ArrowFunctionExpression<'a>) {}
}
