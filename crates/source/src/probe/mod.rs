//! The further hooks of an inspecting run, which let the runtime read variables and see promises.
//!
//! They go into text that is already hooked, so a plain run knows nothing of them. Each scope opens by handing the
//! runtime one getter for all its variables, and keeps what it gets back in a constant that inner code can name.

mod scopes;
mod values;

use std::collections::BTreeSet;
use std::mem;
use std::rc::Rc;

use loopscope_trace::Label;
use oxc_allocator::Allocator;
use oxc_ast::ast::*;
use oxc_ast_visit::{Visit, walk};
use oxc_parser::Parser;
use oxc_semantic::{Scoping, SemanticBuilder};
use oxc_span::{GetSpan, SourceType, Span};
use oxc_syntax::scope::{ScopeFlags, ScopeId};
use rustc_hash::FxHashMap;

use self::scopes::{Open, site_in};
use crate::program::Insertion;
use crate::{Goal, Hook, Site};

/// What the names of all hooks and temporaries start with.
const HIDDEN: &str = "$ls";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Probe {
    /// `(scope site, outer scope, getter)`: returns the scope. The getter takes a variable's index.
    Open,
    /// `(scope)`, where code may have come out of a block.
    At,
    /// `(scope, value)`, which it returns, around what a function returns or yields.
    Leave,
    /// `(scope, call site, value)`, which it returns, around what is awaited.
    Await,
    /// `(scope, value)`, which it returns, around a `yield`.
    Resume,
    /// `(call site, value)`, which it returns, around a call.
    Result,
    /// `(scope, scope site, function)`: returns the function, which was made in that scope.
    Close,
    /// `(scope, object, scope site, key, ...)`: the same, for the functions of an object literal, which it returns.
    CloseMethods,
}

impl Probe {
    pub const ALL: [Self; 8] =
        [Self::Open, Self::At, Self::Leave, Self::Await, Self::Resume, Self::Result, Self::Close, Self::CloseMethods];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Open => "$ls_open",
            Self::At => "$ls_at",
            Self::Leave => "$ls_leave",
            Self::Await => "$ls_awaited",
            Self::Resume => "$ls_resume",
            Self::Result => "$ls_result",
            Self::Close => "$ls_close",
            Self::CloseMethods => "$ls_methods",
        }
    }
}

/// The places that probes name by their index. All the programs of an agent share them.
#[derive(Default)]
pub struct ProbeSites {
    pub scopes: Vec<Rc<ScopeSite>>,
    pub calls: Vec<CallSite>,
}

#[derive(Debug, Default)]
pub struct ScopeSite {
    pub is_block: bool,
    /// A function's.
    pub label: Label,
    pub line: Option<u32>,
    pub variables: Vec<Variable>,
    /// How many more variables it has than its getter reads.
    pub more: usize,
    /// The symbols of the outer variables that a function uses.
    pub captures: BTreeSet<usize>,
}

#[derive(Debug)]
pub struct Variable {
    pub name: String,
    pub symbol: usize,
    /// It is a property of the global object, which the getter leaves alone, since it may be an accessor.
    pub is_global: bool,
}

#[derive(Clone, Debug, Default)]
pub struct CallSite {
    pub code: Option<String>,
    pub line: Option<u32>,
    /// The variable that takes the result.
    pub name: Option<String>,
}

/// Adds probes to a hooked program. With `has_lines` off, its text is not the snippet's.
pub fn probe(
    program: crate::Program,
    goal: Goal,
    has_lines: bool,
    sites: &[Site],
    probes: &mut ProbeSites,
) -> crate::Program {
    let allocator = Allocator::default();
    let source_type = if goal == Goal::Module { SourceType::mjs() } else { SourceType::script() };
    let parsed = Parser::new(&allocator, program.hooked(), source_type).parse();
    let checked = SemanticBuilder::new().build(&parsed.program);
    let mut prober = Prober {
        program: &program,
        scoping: checked.semantic.scoping(),
        goal,
        has_lines,
        sites,
        probes,
        insertions: Vec::new(),
        open: Vec::new(),
        declared: FxHashMap::default(),
        function: Enclosing::default(),
        this: None,
        head: None,
        unwrapped: None,
        named: None,
        statement: None,
        nesting: 0,
        last_closure: None,
    };
    prober.visit_program(&parsed.program);
    let insertions = prober.insertions;
    program.with_more(insertions)
}

struct Prober<'p> {
    program: &'p crate::Program,
    scoping: &'p Scoping,
    goal: Goal,
    has_lines: bool,
    sites: &'p [Site],
    probes: &'p mut ProbeSites,
    /// At offsets of the hooked text.
    insertions: Vec<Insertion>,
    /// The scopes around this point, outermost first.
    open: Vec<Open>,
    /// The site of each symbol's scope.
    declared: FxHashMap<usize, usize>,
    function: Enclosing,
    /// The symbol that stands for `this` here.
    this: Option<usize>,
    /// The head of the loop or `catch` whose block comes next.
    head: Option<Head>,
    /// A probe would change the meaning or the position of calls that start here: optional chains, and callees.
    unwrapped: Option<u32>,
    /// The variable that takes the result of the call at this span.
    named: Option<(Span, String)>,
    /// The expression of the latest statement that is only an expression.
    statement: Option<Span>,
    /// How many probes may stand around this point.
    nesting: usize,
    /// The function just passed and its scope's site, if it keeps variables alive.
    last_closure: Option<(Span, usize)>,
}

/// What is known so far of the innermost function.
#[derive(Default)]
struct Enclosing {
    uses: BTreeSet<usize>,
    /// Counts the places where it may come to be in another scope.
    blocks: usize,
    calls: usize,
    /// A `finally` block would run between a `return` here and the leaving.
    before_finally: bool,
}

#[derive(Clone, Copy)]
struct Head {
    scope: Option<ScopeId>,
    /// The block can be reached from anywhere, or after a pause that has no probe.
    is_landing: bool,
}

impl Prober<'_> {
    fn insert(&mut self, at: u32, text: String) {
        self.insertions.push(Insertion { at, text });
    }

    /// Keeps a place for text that depends on what follows it.
    fn reserve(&mut self, at: u32) -> usize {
        self.insert(at, String::new());
        self.insertions.len() - 1
    }

    fn line(&self, hooked_byte: u32) -> Option<u32> {
        self.has_lines.then(|| self.program.line_at(hooked_byte))
    }

    fn in_function<T>(&mut self, inside: impl FnOnce(&mut Self) -> T) -> (T, Enclosing) {
        let outer = mem::take(&mut self.function);
        self.nesting += 1;
        let result = inside(self);
        self.nesting -= 1;
        (result, mem::replace(&mut self.function, outer))
    }

    fn visit_body<'a>(&mut self, scope: Option<ScopeId>, is_landing: bool, body: &Statement<'a>) {
        self.head = matches!(body, Statement::BlockStatement(_)).then_some(Head { scope, is_landing });
        self.visit_statement(body);
    }
}

impl<'a> Visit<'a> for Prober<'_> {
    fn visit_program(&mut self, it: &Program<'a>) {
        match self.goal {
            // Nothing may follow the wrapper, which is the value of the script.
            Goal::CommonJs => it.body.iter().for_each(|wrapper| self.visit_statement(wrapper)),
            _ => self.probe_top_level(it.scope_id(), &it.body),
        }
    }

    fn visit_statements(&mut self, it: &oxc_allocator::Vec<'a, Statement<'a>>) {
        let is_hook =
            |statement: &Statement| site_in(statement, Hook::Enter).or(site_in(statement, Hook::Iterate)).is_some();
        for statement in it.iter().filter(|statement| !is_hook(statement)) {
            let blocks = self.function.blocks;
            self.visit_statement(statement);
            if self.function.blocks > blocks {
                self.insert(statement.span().end, format!(";{};", self.at()));
            }
        }
    }

    fn visit_function(&mut self, it: &Function<'a>, _: ScopeFlags) {
        let Some(body) = &it.body else { return };
        if self.open.is_empty() {
            // Node's wrapper.
            return self.probe_top_level(it.scope_id(), &body.statements);
        }
        self.probe_function(it.span, it.scope_id(), &it.params, body, true);
        if let Some(name) = it.id.as_ref().filter(|_| it.is_declaration()) {
            self.note_declaration(it, name.symbol_id());
        }
    }

    fn visit_arrow_function_expression(&mut self, it: &ArrowFunctionExpression<'a>) {
        if let ArrowFunctionBody::FunctionBody(body) = &it.body {
            self.probe_function(it.span, it.scope_id(), &it.params, body, false);
        }
    }

    fn visit_class_body(&mut self, it: &ClassBody<'a>) {
        let outer = self.this.take();
        walk::walk_class_body(self, it);
        self.this = outer;
    }

    /// Its object would be asked for the name of every probe.
    fn visit_with_statement(&mut self, it: &WithStatement<'a>) {
        self.visit_expression(&it.object);
    }

    fn visit_block_statement(&mut self, it: &BlockStatement<'a>) {
        self.probe_block(it);
    }

    fn visit_switch_statement(&mut self, it: &SwitchStatement<'a>) {
        self.probe_switch(it);
    }

    fn visit_for_statement(&mut self, it: &ForStatement<'a>) {
        it.init.iter().for_each(|init| self.visit_for_statement_init(init));
        it.test.iter().chain(&it.update).for_each(|part| self.probe_loop_head(Some(it.scope_id()), part));
        self.visit_body(Some(it.scope_id()), false, &it.body);
    }

    fn visit_for_in_statement(&mut self, it: &ForInStatement<'a>) {
        self.visit_expression(&it.right);
        self.visit_body(Some(it.scope_id()), false, &it.body);
    }

    fn visit_for_of_statement(&mut self, it: &ForOfStatement<'a>) {
        self.visit_expression(&it.right);
        self.function.blocks += usize::from(it.r#await);
        self.visit_body(Some(it.scope_id()), it.r#await, &it.body);
    }

    fn visit_while_statement(&mut self, it: &WhileStatement<'a>) {
        self.probe_loop_head(None, &it.test);
        self.visit_statement(&it.body);
    }

    fn visit_do_while_statement(&mut self, it: &DoWhileStatement<'a>) {
        self.visit_statement(&it.body);
        self.probe_loop_head(None, &it.test);
    }

    fn visit_try_statement(&mut self, it: &TryStatement<'a>) {
        let outer = self.function.before_finally;
        self.function.before_finally |= it.finalizer.is_some();
        self.probe_block(&it.block);
        if let Some(handler) = &it.handler {
            self.head = Some(Head { scope: Some(handler.scope_id()), is_landing: true });
            self.probe_block(&handler.body);
        }
        self.function.before_finally = outer;
        if let Some(finalizer) = &it.finalizer {
            self.head = Some(Head { scope: None, is_landing: true });
            self.probe_block(finalizer);
        }
    }

    fn visit_identifier_reference(&mut self, it: &IdentifierReference<'a>) {
        self.function.uses.extend(self.scoping.get_reference(it.reference_id()).symbol_id().map(|id| id.index()));
    }

    fn visit_this_expression(&mut self, _: &ThisExpression) {
        self.function.uses.extend(self.this);
    }

    fn visit_call_expression(&mut self, it: &CallExpression<'a>) {
        self.probe_call(it);
    }

    fn visit_new_expression(&mut self, it: &NewExpression<'a>) {
        self.probe_result(it.span, it.callee.span().end, |this| {
            this.leaving_bare(Some(it.callee.span().start), |this| walk::walk_new_expression(this, it));
        });
    }

    fn visit_import_expression(&mut self, it: &ImportExpression<'a>) {
        self.probe_result(it.span, it.span.start, |this| walk::walk_import_expression(this, it));
    }

    fn visit_chain_expression(&mut self, it: &ChainExpression<'a>) {
        self.leaving_bare(Some(it.span.start), |this| walk::walk_chain_expression(this, it));
    }

    /// An `await` needs no such probe, since its job says which call resumes.
    fn visit_yield_expression(&mut self, it: &YieldExpression<'a>) {
        let inside = |this: &mut Self| walk::walk_yield_expression(this, it);
        // Boa would report a probe's position for as long as the delegate runs.
        if it.delegate { inside(self) } else { self.around(it.span, Probe::Resume, self.scope(), inside) }
    }

    fn visit_expression_statement(&mut self, it: &ExpressionStatement<'a>) {
        self.statement = Some(it.expression.span());
        self.visit_expression(&it.expression);
    }

    fn visit_arguments(&mut self, it: &oxc_allocator::Vec<'a, Argument<'a>>) {
        for argument in it {
            self.probe_closure(argument.span(), argument.span(), |this| this.visit_argument(argument));
        }
    }

    fn visit_array_expression_element(&mut self, it: &ArrayExpressionElement<'a>) {
        self.probe_closure(it.span(), it.span(), |this| walk::walk_array_expression_element(this, it));
    }

    /// Hooked code returns a value as `(0, value)`.
    fn visit_sequence_expression(&mut self, it: &SequenceExpression<'a>) {
        for part in &it.expressions {
            // It also starts a statement with `0,` where a bracket would come first.
            if self.statement.is_some_and(|whole| whole.start == it.span.start && whole.end == part.span().end) {
                self.statement = Some(part.span());
            }
            self.probe_closure(part.span(), part.without_parentheses().span(), |this| this.visit_expression(part));
        }
    }

    fn visit_assignment_expression(&mut self, it: &AssignmentExpression<'a>) {
        self.probe_assignment(it);
    }

    fn visit_variable_declarator(&mut self, it: &VariableDeclarator<'a>) {
        self.probe_declarator(it);
    }

    fn visit_object_expression(&mut self, it: &ObjectExpression<'a>) {
        self.probe_methods(it);
    }
}
