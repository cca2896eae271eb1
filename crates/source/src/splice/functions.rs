//! Hooks for the ways into and out of a function.

use std::fmt::Write;
use std::mem;

use loopscope_trace::Label;
use oxc_ast::ast::*;
use oxc_ast_visit::Visit;
use oxc_span::{GetSpan, Span};

use super::recursion::{Survey, requeues_itself};
use super::{Splicer, labels};
use crate::hook::FUNCTION_TAG;
use crate::{Hook, SiteKind, TEMPORARY};

/// As many as fit on a card.
pub(super) const SHOWN_PARAMETERS: usize = 3;

#[derive(Clone, Copy)]
pub(super) enum Body<'b, 'a> {
    Block(&'b FunctionBody<'a>),
    Expression(&'b Expression<'a>),
}

impl<'a> Body<'_, 'a> {
    pub fn visit(self, visitor: &mut impl Visit<'a>) {
        match self {
            Self::Block(block) => visitor.visit_function_body(block),
            Self::Expression(result) => visitor.visit_expression(result),
        }
    }
}

impl<'a> Splicer<'a, '_> {
    pub(super) fn infer_name(&mut self, value: Span, name: &str) {
        self.inferred_name = Some((value.start, name.to_owned()));
    }

    pub(super) fn hook_function(&mut self, it: &Function<'a>) {
        if let Some(id) = &it.id {
            self.infer_name(it.span, id.name.as_str());
        }
        if let Some(body) = &it.body {
            self.hook_body(it.span, it.r#async || it.generator, &it.params, Body::Block(body));
        }
    }

    pub(super) fn hook_arrow(&mut self, it: &ArrowFunctionExpression<'a>) {
        let body = match &it.body {
            ArrowFunctionBody::FunctionBody(block) => Body::Block(block),
            expression => Body::Expression(expression.to_expression()),
        };
        self.hook_body(it.span, it.r#async, &it.params, body);
    }

    fn hook_body(&mut self, span: Span, resumable: bool, parameters: &FormalParameters<'a>, body: Body<'_, 'a>) {
        let name = self.inferred_name.take().filter(|(start, _)| *start == span.start);
        let requeues_itself = name.as_ref().is_some_and(|(_, name)| requeues_itself(name, body));
        let steering = Survey::steering(self.scoping, span, parameters, body);
        let label = name.map_or(Label::None, |(_, name)| Label::Function(name.into()));
        let site = self.add_site(span, SiteKind::Function(Default::default()));
        self.visit_formal_parameters(parameters);
        let outer = self.function.replace(crate::Function {
            label,
            resumable,
            steering,
            requeues_itself,
            ..Default::default()
        });
        let outer_statements = mem::take(&mut self.statements);

        let mut enter = format!("{}({site}", Hook::Enter);
        for name in parameters.items.iter().take(SHOWN_PARAMETERS).map_while(|item| item.pattern.get_identifier_name())
        {
            let _ = write!(enter, ",{name}");
        }
        let (start, before) = match body {
            Body::Block(block) => (block.directives.last().map_or(block.span.start + 1, |last| last.span.end), ';'),
            Body::Expression(result) => (result.span().start, '{'),
        };
        // With `var`, Boa would take the temporary in the parameters for this one.
        self.insert(start, format!("{before}let {TEMPORARY};"));
        let opening = self.open_with(start, site, enter + ")");
        match body {
            Body::Block(block) => {
                self.insert(start, ";");
                self.visit_statements(&block.statements);
                self.insert(block.span.end - 1, format!(";{}(){FUNCTION_TAG}{site}*/", Hook::Return));
            }
            Body::Expression(result) => {
                let close = format!("{FUNCTION_TAG}{site}*/}}");
                self.wrap(result.span(), ";return", close, |this| this.pass_through(Hook::Return, None, result));
            }
        }

        let mut function = mem::replace(&mut self.function, outer).unwrap_or_default();
        function.statements = mem::replace(&mut self.statements, outer_statements);
        if function.label == Label::None {
            function.label = labels::excerpt(span.source_text(self.source));
        }
        self.sites[site].kind = SiteKind::Function(function);
        self.offer_function(opening, parameters, body);
    }

    pub(super) fn hook_return(&mut self, it: &ReturnStatement<'a>) {
        match &it.argument {
            _ if self.function.is_none() => it.argument.iter().for_each(|value| self.visit_expression(value)),
            Some(value) => self.pass_through(Hook::Return, None, value),
            // It stays bare: an argument would cost an async generator a tick.
            None => self.wrap(it.span, format!("{{{}();", Hook::Return), "}", |_| {}),
        }
    }

    pub(super) fn hook_yield(&mut self, it: &YieldExpression<'a>) {
        if let (true, Some(function), Some(delegate)) = (it.delegate, &mut self.function, &it.argument) {
            function.leaves_unseen = true;
            return self.check_delegate(delegate);
        }
        let site = self.add_site(it.span, SiteKind::Pause);
        match &it.argument {
            Some(value) => self.pass_through(Hook::Yield, Some(site), value),
            None => self.insert(it.span.end, format!(" {}({site})", Hook::Yield)),
        }
    }

    /// A field or a default parameter can recurse without ever reaching a function's body.
    pub(super) fn hook_initializer(&mut self, value: &Expression<'a>) {
        if matches!(value.without_parentheses(), Expression::CallExpression(_) | Expression::NewExpression(_)) {
            self.wrap(value.span(), format!("({}(),", Hook::Descend), ")", |this| this.visit_expression(value));
        } else {
            self.visit_expression(value);
        }
    }
}
