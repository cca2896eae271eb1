//! Probes that say which scope a function is in, and give the runtime a getter for its variables.

use std::fmt::Write;
use std::rc::Rc;

use oxc_ast::ast::*;
use oxc_ast_visit::Visit;
use oxc_span::{GetSpan, Span};
use oxc_syntax::scope::ScopeId;
use oxc_syntax::symbol::{SymbolFlags, SymbolId};

use super::{HIDDEN, Head, Probe, Prober, ScopeSite, Variable};
use crate::{Goal, Hook, SiteKind};

/// Reading a variable takes time in proportion to how many its getter has.
const MOST_VARIABLES: usize = 100;
const THIS: &str = "this";

type Statements<'a> = oxc_allocator::Vec<'a, Statement<'a>>;

/// A scope whose end has not been reached.
pub(super) struct Open {
    pub site: usize,
    scope: Option<ScopeId>,
    symbols: Vec<SymbolId>,
    /// The functions declared straight in it, each with its scope's site if it keeps variables alive.
    functions: Vec<(SymbolId, Option<usize>)>,
}

impl<'a> Prober<'_> {
    /// The constant that holds the innermost scope.
    pub(super) fn scope(&self) -> String {
        self.open.last().map_or("void 0".to_owned(), |open| format!("{HIDDEN}_s{}", open.site))
    }

    pub(super) fn at(&self) -> String {
        format!("{}({})", Probe::At.name(), self.scope())
    }

    fn symbols_of(&self, scopes: impl IntoIterator<Item = ScopeId>) -> Vec<SymbolId> {
        let bindings = scopes.into_iter().flat_map(|scope| self.scoping.iter_bindings_in(scope));
        let mut symbols: Vec<_> = bindings.filter(|&id| !self.scoping.symbol_name(id).starts_with(HIDDEN)).collect();
        symbols.sort_unstable_by_key(|&id| self.scoping.symbol_span(id).start);
        symbols
    }

    /// Returns the constant for the scope.
    fn open(&mut self, scope: Option<ScopeId>, symbols: Vec<SymbolId>) -> String {
        let site = self.probes.scopes.len();
        self.probes.scopes.push(Rc::default());
        self.declared.extend(symbols.iter().map(|symbol| (symbol.index(), site)));
        self.open.push(Open { site, scope, symbols, functions: Vec::new() });
        self.scope()
    }

    /// Returns the call that opens the scope at run time, and the statements that must follow it.
    fn close(&mut self, mut described: ScopeSite, this: Option<usize>) -> (String, String) {
        let constant = self.scope();
        let Some(Open { site, mut symbols, functions, .. }) = self.open.pop() else { return Default::default() };
        // A function that was hoisted out of a block may not be a variable here at all.
        symbols.retain(|&id| {
            !self.scoping.symbol_flags(id).is_function() || functions.binary_search_by_key(&id, |(id, _)| *id).is_ok()
        });
        described.more = symbols.len().saturating_sub(MOST_VARIABLES);
        let is_global = self.open.is_empty() && self.goal == Goal::Script;
        let variable = |&id: &SymbolId| Variable {
            name: self.scoping.symbol_name(id).to_owned(),
            symbol: id.index(),
            is_global: is_global
                && self
                    .scoping
                    .symbol_flags(id)
                    .intersects(SymbolFlags::FunctionScopedVariable | SymbolFlags::Function),
        };
        let this = this.map(|symbol| Variable { name: THIS.to_owned(), symbol, is_global: false });
        described.variables = this.into_iter().chain(symbols.iter().take(MOST_VARIABLES).map(variable)).collect();

        let mut opening = format!("{}({site},{},{HIDDEN}_i=>{{switch({HIDDEN}_i){{", Probe::Open.name(), self.scope());
        for (index, variable) in described.variables.iter().enumerate().filter(|(_, variable)| !variable.is_global) {
            let _ = write!(opening, "case {index}:return {};", variable.name);
        }
        let closures = functions.iter().filter_map(|&(id, closure)| {
            Some(format!("{}({constant},{},{});", Probe::Close.name(), closure?, self.scoping.symbol_name(id)))
        });
        let closures = closures.collect();
        self.probes.scopes[site] = Rc::new(described);
        (opening + "}})", closures)
    }

    fn block_site(&self, start: u32) -> ScopeSite {
        ScopeSite { is_block: true, line: self.line(start), ..ScopeSite::default() }
    }

    pub(super) fn probe_top_level(&mut self, scope: ScopeId, body: &Statements<'a>) {
        let Some(start) = body.first().map(|first| first.span().start) else { return };
        let mut symbols = self.symbols_of([scope]);
        // The parameters of Node's wrapper are not the snippet's.
        symbols.retain(|&id| self.scoping.symbol_span(id).start >= start);
        let (place, constant) = (self.reserve(start), self.open(Some(scope), symbols));
        self.visit_statements(body);
        let (opening, _) = self.close(ScopeSite::default(), None);
        // In a cycle of imports, a module's functions can run before its first statement.
        let keyword = if self.goal == Goal::Module { "var" } else { "const" };
        self.insertions[place].text = format!(";{keyword} {constant}={opening};");
    }

    pub(super) fn probe_function(
        &mut self,
        span: Span,
        scope: ScopeId,
        parameters: &FormalParameters<'a>,
        body: &FunctionBody<'a>,
        has_this: bool,
    ) {
        let site = body.statements.iter().find_map(|statement| site_in(statement, Hook::Enter));
        let label = site.and_then(|site| match &self.sites.get(site)?.kind {
            SiteKind::Function(function) => Some(function.label.clone()),
            _ => None,
        });
        // One that has no entry hook is not the snippet's.
        let (Some(label), Some(first)) = (label, body.statements.first()) else { return };
        let this = has_this.then(|| usize::MAX - scope.index());
        let (outer_this, first_site) = (self.this, self.probes.scopes.len());
        self.this = this.or(outer_this);
        let ((place, constant, site), inner) = self.in_function(|prober| {
            prober.visit_formal_parameters(parameters);
            let (place, site) = (prober.reserve(first.span().start), prober.probes.scopes.len());
            let constant = prober.open(Some(scope), prober.symbols_of([scope]));
            prober.declared.extend(this.map(|this| (this, site)));
            prober.visit_statements(&body.statements);
            (place, constant, site)
        });
        self.this = outer_this;

        let this = this.filter(|this| inner.uses.contains(this));
        let mut captures = inner.uses;
        captures.retain(|symbol| self.declared.get(symbol).is_some_and(|&declared| declared < first_site));
        let keeps_variables = captures.iter().any(|symbol| self.declared[symbol] != self.open[0].site);
        self.last_closure = keeps_variables.then_some((span, site));
        self.function.uses.extend(&captures);
        let (opening, closures) = self.close(ScopeSite { label, captures, ..ScopeSite::default() }, this);
        self.insertions[place].text = format!(";const {constant}={opening};{closures}");
    }

    pub(super) fn note_declaration(&mut self, function: &Function<'a>, name: SymbolId) {
        let closure = self.take_closure(function.span);
        let home = self.scoping.scope_parent_id(function.scope_id());
        if let Some(open) = self.open.last_mut().filter(|open| open.scope == home) {
            // Of two declarations of one name, the later stands.
            match open.functions.binary_search_by_key(&name, |(id, _)| *id) {
                Ok(index) => open.functions[index] = (name, closure),
                Err(index) => open.functions.insert(index, (name, closure)),
            }
        }
    }

    /// The variables of a loop's head count as its block's, since each iteration has its own.
    pub(super) fn probe_block(&mut self, it: &BlockStatement<'a>) {
        let Head { scope: head, is_landing } = self.head.take().unwrap_or(Head { scope: None, is_landing: false });
        let (place, symbols) =
            (self.reserve(it.span.start + 1), self.symbols_of(head.into_iter().chain([it.scope_id()])));
        if symbols.is_empty() {
            if is_landing {
                self.insertions[place].text = format!("{};", self.at());
            }
            return self.visit_statements(&it.body);
        }
        let constant = self.open(Some(it.scope_id()), symbols);
        self.visit_statements(&it.body);
        let (opening, closures) = self.close(self.block_site(it.span.start), None);
        self.insertions[place].text = format!("const {constant}={opening};{closures}");
        self.function.blocks += 1;
    }

    /// A call in a loop's test or update is made outside the block that ran last.
    pub(super) fn probe_loop_head(&mut self, head: Option<ScopeId>, part: &Expression<'a>) {
        let (place, calls) = (self.reserve(part.span().start), self.function.calls);
        self.visit_expression(part);
        if self.function.calls == calls {
            return;
        }
        let symbols = self.symbols_of(head);
        let arrival = if symbols.is_empty() {
            self.at()
        } else {
            self.open(head, symbols);
            self.function.blocks += 1;
            self.close(self.block_site(part.span().start), None).0
        };
        self.insertions[place].text = arrival + ",";
    }

    /// No statement of a `switch` is sure to run first, so each case may be the one to open its scope.
    pub(super) fn probe_switch(&mut self, it: &SwitchStatement<'a>) {
        let before = self.reserve(it.span.start);
        self.visit_expression(&it.discriminant);
        let symbols = self.symbols_of([it.scope_id()]);
        if symbols.is_empty() {
            return self.visit_switch_cases(&it.cases);
        }
        let constant = self.open(None, symbols);
        let mut starts = Vec::new();
        for case in &it.cases {
            starts.extend(case.consequent.first().map(|first| self.reserve(first.span().start)));
            self.visit_statements(&case.consequent);
        }
        let (opening, _) = self.close(self.block_site(it.span.start), None);
        for place in starts {
            self.insertions[place].text = format!("{constant}??={opening};");
        }
        self.insertions[before].text = format!("{{let {constant};");
        self.insert(it.span.end, "}".to_owned());
        self.function.blocks += 1;
    }
}

/// The site that this statement names, if it is that hook, or the handover to the kernel that depends on it.
pub(super) fn site_in(statement: &Statement, hook: Hook) -> Option<usize> {
    let expression = match statement {
        Statement::ExpressionStatement(statement) => &statement.expression,
        Statement::IfStatement(handover) => &handover.test,
        _ => return None,
    };
    let Expression::CallExpression(call) = expression else { return None };
    match call.arguments.first().filter(|_| call.callee.is_specific_id(hook.name()))? {
        Argument::NumericLiteral(site) => Some(site.value as usize),
        _ => None,
    }
}
