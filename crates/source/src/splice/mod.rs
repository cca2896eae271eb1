//! Decides which hook goes where. This file walks the tree; its neighbours each handle one kind of node.

mod calls;
pub(crate) mod checks;
mod control;
mod endless;
mod fields;
mod functions;
pub(crate) mod labels;
mod members;
mod numeric;
mod operators;
mod patterns;
mod recursion;
mod variables;

use std::mem;

use oxc_ast::ast::*;
use oxc_ast_visit::{Visit, walk};
use oxc_semantic::Scoping;
use oxc_span::{GetSpan, Span};
use oxc_syntax::scope::{ScopeFlags, ScopeId};
use oxc_syntax::symbol::SymbolId;
use rustc_hash::FxHashSet;

use self::checks::{Check, not_iterable};
use self::members::Cut;
use self::numeric::Handovers;
use crate::clock_flow::ClockFlow;
use crate::offsets::Offsets;
use crate::program::Insertion;
use crate::{Anchor, Goal, Hook, LoopEnd, Mark, MarkKind, Site, SiteKind, TEMPORARY};

pub(crate) fn plan<'a>(
    program: &Program<'a>,
    scoping: &Scoping,
    goal: Goal,
    offsets: &Offsets,
    sites: &mut Vec<Site>,
) -> (Vec<Insertion>, Vec<Anchor>, Vec<Mark>) {
    let mut splicer = Splicer {
        source: program.source_text,
        scoping,
        goal,
        offsets,
        handovers: Handovers::new(sites.len()),
        sites,
        clock: ClockFlow::of(program),
        insertions: Vec::new(),
        anchors: Vec::new(),
        function: None,
        statements: 0,
        inferred_name: None,
        marks: Vec::new(),
        strict: goal == Goal::Module || program.has_use_strict_directive(),
        in_async: false,
        in_with: false,
        initialised: FxHashSet::default(),
        hoisted_in: Vec::new(),
        switches: Vec::new(),
        bare_operand: None,
        discarded: None,
        setter_parameters: None,
        cut: None,
        subject: String::new(),
        parameters: None,
        labels: Vec::new(),
        initialising_calls: FxHashSet::default(),
    };
    if goal == Goal::CommonJs {
        let comment = if program.hashbang.is_some() { "//" } else { "" };
        splicer.insert(0, format!("(function (exports, require, module, __filename, __dirname) {{{comment}"));
        // `-->` is a comment only at the start of a line, which the first line no longer is.
        let code = program.directives.first().map(GetSpan::span).or(program.body.first().map(GetSpan::span));
        let preamble = &program.source_text[..code.map_or(program.source_text.len(), |code| code.start as usize)];
        preamble.match_indices("-->").for_each(|(at, _)| splicer.insert(at as u32, " //"));
    }
    splicer.visit_program(program);
    if goal == Goal::CommonJs {
        splicer.insert(program.source_text.len() as u32, format!("\n;var {TEMPORARY}}})"));
    }
    (splicer.insertions, splicer.anchors, splicer.marks)
}

struct Splicer<'a, 's> {
    source: &'a str,
    scoping: &'s Scoping,
    goal: Goal,
    offsets: &'s Offsets,
    sites: &'s mut Vec<Site>,
    handovers: Handovers<'a>,
    clock: ClockFlow<'a>,
    /// Openings go in before a node's children and closings after, so this order nests them rightly.
    insertions: Vec<Insertion>,
    anchors: Vec<Anchor>,
    function: Option<crate::Function>,
    /// Those of the innermost function or loop, so far.
    statements: u32,
    /// The name for the function that starts at this offset.
    inferred_name: Option<(u32, String)>,
    marks: Vec<Mark>,
    strict: bool,
    in_async: bool,
    in_with: bool,
    /// The variables whose declarations have been passed.
    initialised: FxHashSet<SymbolId>,
    /// The scopes of the function declarations around this point, which may be called from the scope's start.
    hoisted_in: Vec<ScopeId>,
    /// The scopes of the `switch` statements around this point, which may jump past a declaration.
    switches: Vec<ScopeId>,
    /// A name that must stay as it is: the operand of `typeof`, or a callee.
    bare_operand: Option<Span>,
    /// An expression whose value nothing uses.
    discarded: Option<Span>,
    setter_parameters: Option<Span>,
    cut: Option<Cut>,
    /// How V8 quotes the value that the present pattern takes apart.
    subject: String,
    /// The list of parameters that this point is in.
    parameters: Option<Span>,
    /// Each label around this point, with the innermost label of the same statement.
    labels: Vec<(&'a str, &'a str)>,
    /// The calls of `super` after which late fields get their values.
    initialising_calls: FxHashSet<Span>,
}

impl<'a> Splicer<'a, '_> {
    fn insert(&mut self, at: u32, text: impl Into<String>) {
        self.insertions.push(Insertion { at, text: text.into() });
    }

    fn wrap(&mut self, span: Span, open: impl Into<String>, close: impl Into<String>, inside: impl FnOnce(&mut Self)) {
        self.insert(span.start, open);
        inside(self);
        self.insert(span.end, close);
    }

    /// Hands an expression's value through a hook that returns it.
    fn pass_through(&mut self, hook: Hook, site: Option<usize>, expression: &Expression<'a>) {
        let site = site.map(|site| format!("{site},")).unwrap_or_default();
        self.wrap(expression.span(), format!(" {hook}({site}(0,"), "))", |this| this.visit_expression(expression));
    }

    fn in_function(&mut self, is_async: bool, strict: bool, inside: impl FnOnce(&mut Self)) {
        let outer = (mem::replace(&mut self.in_async, is_async), self.strict);
        self.strict |= strict;
        inside(self);
        (self.in_async, self.strict) = outer;
    }

    fn note_setter(&mut self, value: &Function<'a>, is_setter: bool) {
        self.setter_parameters = is_setter.then_some(value.params.span);
    }

    fn add_site(&mut self, span: Span, kind: SiteKind) -> usize {
        let span = self.goal.is_written().then(|| self.offsets.span(span.start, span.end));
        self.sites.push(Site { span, kind, unit: None });
        self.sites.len() - 1
    }

    /// Whether this is a reference to the global of one of these names.
    fn is_global(&self, expression: &Expression, names: &[&str]) -> bool {
        matches!(expression, Expression::Identifier(identifier)
            if names.contains(&identifier.name.as_str())
                && self.scoping.get_reference(identifier.reference_id()).symbol_id().is_none())
    }
}

impl<'a> Visit<'a> for Splicer<'a, '_> {
    /// Brackets at either end of a statement would defeat automatic semicolon insertion.
    fn visit_statement(&mut self, it: &Statement<'a>) {
        self.statements += 1;
        let (span, first) = (it.span(), self.insertions.len());
        self.note_label(it);
        walk::walk_statement(self, it);
        self.offer_loop(it);
        let made = &mut self.insertions[first..];
        if let (Statement::ExpressionStatement(_), Some(opening)) = (it, made.first_mut())
            && opening.at == span.start
        {
            opening.text.insert_str(0, " 0,");
        }
        let takes_semicolon = match it {
            Statement::ExpressionStatement(_) | Statement::ThrowStatement(_) | Statement::VariableDeclaration(_) => {
                true
            }
            Statement::ReturnStatement(statement) => statement.argument.is_some(),
            _ => false,
        };
        if let Some(closing) = made.last_mut().filter(|closing| takes_semicolon && closing.at == span.end) {
            closing.text.push(';');
        }
    }

    fn visit_function(&mut self, it: &Function<'a>, _: ScopeFlags) {
        let outer = self.hoisted_in.len();
        self.hoisted_in.extend(self.scoping.scope_parent_id(it.scope_id()).filter(|_| it.is_declaration()));
        self.in_function(it.r#async, it.has_use_strict_directive(), |this| this.hook_function(it));
        self.hoisted_in.truncate(outer);
    }

    fn visit_arrow_function_expression(&mut self, it: &ArrowFunctionExpression<'a>) {
        self.in_function(it.r#async, it.has_use_strict_directive(), |this| this.hook_arrow(it));
    }

    fn visit_class(&mut self, it: &Class<'a>) {
        self.in_function(self.in_async, true, |this| this.check_class(it));
        self.initialised.extend(it.id.as_ref().map(BindingIdentifier::symbol_id));
    }

    fn visit_expression(&mut self, it: &Expression<'a>) {
        match it {
            Expression::Identifier(variable) => self.place_read(variable),
            _ => walk::walk_expression(self, it),
        }
    }

    fn visit_binary_expression(&mut self, it: &BinaryExpression<'a>) {
        self.correct_binary(it);
    }

    fn visit_unary_expression(&mut self, it: &UnaryExpression<'a>) {
        self.correct_unary(it);
    }

    fn visit_update_expression(&mut self, it: &UpdateExpression<'a>) {
        self.correct_update(it);
    }

    fn visit_simple_assignment_target(&mut self, it: &SimpleAssignmentTarget<'a>) {
        self.guard_target(it, false);
    }

    fn visit_array_expression_element(&mut self, it: &ArrayExpressionElement<'a>) {
        match it {
            ArrayExpressionElement::SpreadElement(spread) => {
                self.check_iterable(&spread.argument, Check::iterable(&not_iterable(&spread.argument)));
            }
            _ => walk::walk_array_expression_element(self, it),
        }
    }

    fn visit_formal_parameters(&mut self, it: &FormalParameters<'a>) {
        let outer = self.parameters.replace(it.span);
        self.check_parameters(it);
        self.parameters = outer;
    }

    fn visit_binding_property(&mut self, it: &BindingProperty<'a>) {
        self.note_inner_pattern(it);
    }

    fn visit_array_pattern(&mut self, it: &ArrayPattern<'a>) {
        self.check_elements(it);
    }

    fn visit_switch_statement(&mut self, it: &SwitchStatement<'a>) {
        self.visit_expression(&it.discriminant);
        self.switches.push(it.scope_id());
        self.visit_switch_cases(&it.cases);
        self.switches.pop();
    }

    fn visit_with_statement(&mut self, it: &WithStatement<'a>) {
        self.visit_expression(&it.object);
        let outer = mem::replace(&mut self.in_with, true);
        self.visit_statement(&it.body);
        self.in_with = outer;
    }

    fn visit_variable_declaration(&mut self, it: &VariableDeclaration<'a>) {
        match it.declarations.first().and_then(|first| first.init.as_ref()) {
            Some(resource) if it.kind.is_using() => self.refuse_using(resource),
            _ => walk::walk_variable_declaration(self, it),
        }
    }

    fn visit_private_field_expression(&mut self, it: &PrivateFieldExpression<'a>) {
        self.visit_object(&it.object);
        let kind = MarkKind::Private { name: format!("#{}", it.field.name), written: false };
        self.marks.push(Mark { at: it.field.span.start, kind });
    }

    fn visit_tagged_template_expression(&mut self, it: &TaggedTemplateExpression<'a>) {
        self.anchor_tag(it);
    }

    fn visit_return_statement(&mut self, it: &ReturnStatement<'a>) {
        self.hook_return(it);
    }

    fn visit_await_expression(&mut self, it: &AwaitExpression<'a>) {
        let site = self.add_site(it.span, SiteKind::Pause);
        self.pass_through(Hook::Await, Some(site), &it.argument);
    }

    fn visit_yield_expression(&mut self, it: &YieldExpression<'a>) {
        self.hook_yield(it);
    }

    fn visit_variable_declarator(&mut self, it: &VariableDeclarator<'a>) {
        if let (Some(name), Some(value)) = (it.id.get_identifier_name(), &it.init) {
            self.infer_name(value.span(), name.as_str());
        }
        self.check_declarator(it);
        self.initialise(&it.id);
    }

    fn visit_assignment_expression(&mut self, it: &AssignmentExpression<'a>) {
        if let Some(name) = it.left.get_identifier_name() {
            self.infer_name(it.right.span(), name);
        }
        match &it.left {
            AssignmentTarget::StaticMemberExpression(member)
                if !matches!(member.object, Expression::ThisExpression(_)) =>
            {
                self.anchor_access(it.span, |this| this.correct_assignment(it));
            }
            _ => self.correct_assignment(it),
        }
    }

    fn visit_object_property(&mut self, it: &ObjectProperty<'a>) {
        if let Some(name) = it.key.name() {
            self.infer_name(it.value.span(), &name);
        }
        if let Expression::FunctionExpression(value) = &it.value {
            self.note_setter(value, it.kind == PropertyKind::Set);
        }
        if it.shorthand { self.place_shorthand(it) } else { walk::walk_object_property(self, it) }
    }

    fn visit_method_definition(&mut self, it: &MethodDefinition<'a>) {
        if let Some(name) = it.key.name() {
            self.infer_name(it.value.span, &name);
        }
        self.note_setter(&it.value, it.kind == MethodDefinitionKind::Set);
        walk::walk_method_definition(self, it);
    }

    fn visit_property_definition(&mut self, it: &PropertyDefinition<'a>) {
        self.visit_property_key(&it.key);
        if let Some(value) = &it.value {
            if let Some(name) = it.key.name() {
                self.infer_name(value.span(), &name);
            }
            self.hook_initializer(value);
        }
    }

    fn visit_formal_parameter(&mut self, it: &FormalParameter<'a>) {
        self.visit_binding_pattern(&it.pattern);
        if let Some(initializer) = &it.initializer {
            self.hook_initializer(initializer);
        }
    }

    fn visit_while_statement(&mut self, it: &WhileStatement<'a>) {
        self.hook_test(&it.test, true);
        self.hook_loop(it.span, &it.body, endless::end_of(Some(&it.test), None, &it.body));
    }

    fn visit_do_while_statement(&mut self, it: &DoWhileStatement<'a>) {
        self.hook_loop(it.span, &it.body, endless::end_of_do_while(it));
        self.hook_test(&it.test, true);
    }

    fn visit_for_statement(&mut self, it: &ForStatement<'a>) {
        it.init.iter().for_each(|init| self.visit_for_statement_init(init));
        it.test.iter().for_each(|test| self.hook_test(test, true));
        self.discarded = it.update.as_ref().map(GetSpan::span);
        it.update.iter().for_each(|update| self.visit_expression(update));
        self.hook_loop(it.span, &it.body, endless::end_of(it.test.as_ref(), it.update.as_ref(), &it.body));
    }

    fn visit_for_in_statement(&mut self, it: &ForInStatement<'a>) {
        self.visit_for_statement_left(&it.left);
        self.visit_expression(&it.right);
        self.hook_loop(it.span, &it.body, LoopEnd::Possible);
    }

    fn visit_for_of_statement(&mut self, it: &ForOfStatement<'a>) {
        self.hook_iterable(it);
        if let Some(declaration) = self.move_loop_pattern(&it.left) {
            return self.wrap(it.body.span(), format!("{{{declaration}"), "}", |this| {
                this.hook_loop(it.span, &it.body, LoopEnd::Possible)
            });
        }
        self.visit_for_statement_left(&it.left);
        self.hook_loop(it.span, &it.body, LoopEnd::Possible);
    }

    fn visit_labeled_statement(&mut self, it: &LabeledStatement<'a>) {
        self.within_label(it);
    }

    fn visit_continue_statement(&mut self, it: &ContinueStatement<'a>) {
        self.continue_by_innermost_label(it);
    }

    fn visit_if_statement(&mut self, it: &IfStatement<'a>) {
        self.hook_test(&it.test, false);
        self.visit_statement(&it.consequent);
        it.alternate.iter().for_each(|alternate| self.visit_statement(alternate));
    }

    fn visit_conditional_expression(&mut self, it: &ConditionalExpression<'a>) {
        self.hook_test(&it.test, false);
        self.visit_expression(&it.consequent);
        self.visit_expression(&it.alternate);
    }

    fn visit_expression_statement(&mut self, it: &ExpressionStatement<'a>) {
        self.discarded = Some(it.expression.span()).filter(|_| self.goal.is_written());
        // `Date.now() < end && again()` is an `if`.
        let Expression::LogicalExpression(logical) = &it.expression else {
            return self.visit_expression(&it.expression);
        };
        self.hook_test(&logical.left, false);
        self.visit_expression(&logical.right);
    }

    fn visit_try_statement(&mut self, it: &TryStatement<'a>) {
        if let Some(function) = self.function.as_mut().filter(|function| function.resumable) {
            function.leaves_unseen |= it.finalizer.is_some();
        }
        walk::walk_try_statement(self, it);
    }

    fn visit_catch_clause(&mut self, it: &CatchClause<'a>) {
        self.hook_catch(it);
    }

    fn visit_call_expression(&mut self, it: &CallExpression<'a>) {
        self.visit_call(it);
    }

    fn visit_new_expression(&mut self, it: &NewExpression<'a>) {
        self.anchor_new(it);
    }

    fn visit_chain_expression(&mut self, it: &ChainExpression<'a>) {
        self.anchor_chain(it);
    }

    fn visit_static_member_expression(&mut self, it: &StaticMemberExpression<'a>) {
        let guard = |this: &mut Self| this.guard_object(&it.object, it.optional, None);
        if self.reads_layout(it) { self.anchor_access(it.span, guard) } else { guard(self) }
    }

    fn visit_computed_member_expression(&mut self, it: &ComputedMemberExpression<'a>) {
        self.guard_object(&it.object, it.optional, Some(&it.expression));
        self.visit_expression(&it.expression);
    }
}
