//! Lets a field's initialiser write to its own class, as `id = ++User.count` does.
//!
//! Boa keeps the class borrowed while it initialises fields, and panics at such a write. So each field from there on
//! is only declared, and gets its value from a private method that the constructor calls first.

use oxc_ast::ast::*;
use oxc_ast_visit::{Visit, walk};
use oxc_span::{GetSpan, Span};
use oxc_syntax::scope::ScopeFlags;

use super::Splicer;

const INITIALISE: &str = "#$ls_fields";

impl<'a> Splicer<'a, '_> {
    pub(super) fn visit_members(&mut self, class: &Class<'a>) {
        let late = self.late_fields(class);
        for (index, (field, _)) in late.iter().enumerate() {
            let key = field.key.span().source_text(self.source);
            let is_quoted = field.key.is_expression();
            let target = if is_quoted { format!("this[{key}]") } else { format!("this.{key}") };
            self.insert(field.key.span().end, format!(";{INITIALISE}{index}(){{{target}"));
        }
        if !late.is_empty() {
            self.initialise_in_constructor(class, late.len());
        }
        self.visit_class_body(&class.body);
        for (_, value) in late {
            self.insert(value.span().end, "};");
        }
    }

    pub(super) fn visit_call(&mut self, it: &CallExpression<'a>) {
        if self.initialising_calls.contains(&it.span) {
            self.wrap(it.span, "(", format!(").{INITIALISE}()"), |this| this.anchor_call(it));
        } else {
            self.anchor_call(it);
        }
    }

    fn late_fields<'b>(&self, class: &'b Class<'a>) -> Vec<(&'b PropertyDefinition<'a>, &'b Expression<'a>)> {
        let fields = class.body.body.iter().filter_map(|member| match member {
            ClassElement::PropertyDefinition(field) => Some(&**field),
            _ => None,
        });
        let has_statics = fields.clone().any(|field| field.r#static);
        let may_write_class = |value: &Expression<'a>| {
            let text = value.span().source_text(self.source);
            let names_class =
                text.contains("constructor") || class.id.as_ref().is_some_and(|id| text.contains(id.name.as_str()));
            (has_statics || names_class) && Effects::of(|effects| effects.visit_expression(value)).has_any
        };
        let late: Vec<_> = fields
            .filter_map(|field| Some((field, field.value.as_ref().filter(|_| !field.r#static)?)))
            // A function stays, since it takes its name from the field and runs nothing yet.
            .filter(|(_, value)| !value.is_anonymous_function_definition())
            .skip_while(|(_, value)| !may_write_class(value))
            .collect();
        if late.iter().any(|(field, _)| field.computed) { Vec::new() } else { late }
    }

    fn initialise_in_constructor(&mut self, class: &Class<'a>, count: usize) {
        let calls: String = (0..count).map(|index| format!("this.{INITIALISE}{index}();")).collect();
        let start = class.body.span.start + 1;
        self.insert(start, format!("{INITIALISE}(){{{calls}return this}}"));
        let constructor = class.body.body.iter().find_map(|member| match member {
            ClassElement::MethodDefinition(method) if method.kind.is_constructor() => method.value.body.as_deref(),
            _ => None,
        });
        match (constructor, class.heritage.is_some()) {
            (None, false) => self.insert(start, format!("constructor(){{this.{INITIALISE}()}}")),
            (None, true) => self.insert(start, format!("constructor(...all){{super(...all);this.{INITIALISE}()}}")),
            (Some(body), false) => self.insert(body.span.start + 1, format!("this.{INITIALISE}();")),
            (Some(body), true) => {
                self.initialising_calls.extend(Effects::of(|effects| effects.visit_function_body(body)).super_calls);
            }
        }
    }
}

/// What some code does by itself, leaving out the functions and classes that it only defines.
#[derive(Default)]
struct Effects {
    has_any: bool,
    super_calls: Vec<Span>,
}

impl Effects {
    fn of(visit: impl FnOnce(&mut Self)) -> Self {
        let mut effects = Self::default();
        visit(&mut effects);
        effects
    }
}

impl<'a> Visit<'a> for Effects {
    fn visit_expression(&mut self, it: &Expression<'a>) {
        use Expression::{AssignmentExpression, CallExpression, UpdateExpression};
        self.has_any |= matches!(it, AssignmentExpression(_) | UpdateExpression(_) | CallExpression(_));
        if let CallExpression(call) = it
            && call.callee.is_super()
        {
            self.super_calls.push(call.span);
        }
        walk::walk_expression(self, it);
    }

    fn visit_function(&mut self, _: &Function<'a>, _: ScopeFlags) {}

    fn visit_class(&mut self, _: &Class<'a>) {}
}
