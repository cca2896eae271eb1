//! What a card says about a function that has no name.

use loopscope_trace::Label;
use oxc_ast::ast::*;
use oxc_span::Span;

const MAX_CHARACTERS: usize = 48;

/// Text on one line, cut to what a card can show.
pub(crate) fn shorten(text: &str) -> String {
    let mut characters = text.split_whitespace().flat_map(|word| " ".chars().chain(word.chars())).skip(1);
    let mut short: String = characters.by_ref().take(MAX_CHARACTERS).collect();
    short.extend(characters.next().map(|_| '…'));
    short
}

pub fn excerpt(code: &str) -> Label {
    Label::Code(shorten(code.trim_end().trim_end_matches(';')).into())
}

/// The label for a function that makes this call, if the call logs a text.
pub(super) fn logged_by(call: &CallExpression, source: &str) -> Option<Label> {
    let logs = match &call.callee {
        Expression::Identifier(callee) => callee.name == "log",
        Expression::StaticMemberExpression(member) => member.object.is_specific_id("console"),
        _ => false,
    };
    let text = match call.arguments.first().filter(|_| logs)? {
        Argument::StringLiteral(text) => text.value.as_str(),
        Argument::TemplateLiteral(text) => Span::new(text.span.start + 1, text.span.end - 1).source_text(source),
        Argument::NumericLiteral(number) => number.span.source_text(source),
        _ => return None,
    };
    Some(Label::Logs(shorten(text).into()))
}
