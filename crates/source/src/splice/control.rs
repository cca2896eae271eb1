//! Hooks for loops, tests and `catch` blocks.

use std::mem;

use oxc_ast::ast::*;
use oxc_ast_visit::Visit;
use oxc_span::{GetSpan, Span};

use super::Splicer;
use crate::{Hook, LoopEnd, SiteKind, TEMPORARY};

impl<'a> Splicer<'a, '_> {
    pub(super) fn hook_loop(&mut self, span: Span, body: &Statement<'a>, end: LoopEnd) {
        let site = self.add_site(span, SiteKind::Loop { statements: 0, end });
        let outer = mem::take(&mut self.statements);
        self.insert(body.span().start, "{");
        let opening = self.open_with(body.span().start, site, format!("{}({site})", Hook::Iterate));
        self.note_loop(span, opening);
        self.wrap(body.span(), ";", "}", |this| match body {
            Statement::BlockStatement(block) => this.visit_block_statement(block),
            statement => this.visit_statement(statement),
        });
        self.sites[site].kind = SiteKind::Loop { statements: mem::replace(&mut self.statements, outer), end };
    }

    /// `for await` pauses before its first iteration, and the trace should say where.
    pub(super) fn hook_iterable(&mut self, it: &ForOfStatement<'a>) {
        if !it.r#await {
            return self.check_loop_subject(it);
        }
        let site = self.add_site(it.span, SiteKind::Loop { statements: 0, end: LoopEnd::Possible });
        let (open, close) = (format!(" ({TEMPORARY}=(0,"), format!("),{}({site}),{TEMPORARY})", Hook::Iterate));
        self.wrap(it.right.span(), open, close, |this| this.check_loop_subject(it));
    }

    pub(super) fn within_label(&mut self, it: &LabeledStatement<'a>) {
        let mut innermost = it;
        while let Statement::LabeledStatement(inner) = &innermost.body {
            innermost = inner;
        }
        self.labels.push((it.label.name.as_str(), innermost.label.name.as_str()));
        self.visit_statement(&it.body);
        self.labels.pop();
    }

    /// Of a loop's labels, Boa continues rightly only by the innermost.
    pub(super) fn continue_by_innermost_label(&mut self, it: &ContinueStatement<'a>) {
        if let Some(label) = &it.label
            && let Some(&(written, innermost)) = self.labels.iter().rfind(|(name, _)| *name == label.name.as_str())
            && written != innermost
        {
            self.wrap(label.span, format!("{innermost}/*"), "*/", |_| {});
        }
    }

    pub(super) fn hook_test(&mut self, test: &Expression<'a>, guards_loop: bool) {
        if !self.clock.decides(test) {
            return self.visit_expression(test);
        }
        let alone = guards_loop && !matches!(test.without_parentheses(), Expression::LogicalExpression(_));
        let site = self.add_site(test.span(), SiteKind::ClockTest { alone });
        self.pass_through(Hook::Decide, Some(site), test);
    }

    pub(super) fn hook_catch(&mut self, it: &CatchClause<'a>) {
        let Some(parameter) = &it.param else { return self.visit_block_statement(&it.body) };
        if let Some(name) = parameter.pattern.get_identifier_name() {
            self.insert(it.body.span.start + 1, format!("{}({name});", Hook::Caught));
            return self.visit_block_statement(&it.body);
        }
        // A pattern would read the message before the hook could reword it, so catch twice.
        let open = format!("$ls_e){{{}($ls_e);try{{throw $ls_e}}catch(", Hook::Caught);
        self.wrap(Span::new(parameter.pattern.span().start, it.span.end), open, "}", |this| {
            this.visit_binding_pattern(&parameter.pattern);
            this.visit_block_statement(&it.body);
        });
    }
}
