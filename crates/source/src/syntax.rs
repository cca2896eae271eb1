//! V8's words for a syntax error, which a snippet can read when it catches one from `eval` or `Function`.

use oxc_syntax::identifier::is_identifier_part;
use oxc_syntax::keyword::is_reserved_keyword;

const INVALID_TOKEN: &str = "Invalid or unexpected token";
const MISPLACED_AWAIT: &str = "await is only valid in async functions and the top level bodies of modules";

/// How oxc's message starts, and V8's whole message.
#[rustfmt::skip]
const REWORDED: &[(&str, &str)] = &[
    ("Invalid Character", INVALID_TOKEN),
    ("Invalid characters after number", INVALID_TOKEN),
    ("Unterminated multiline comment", INVALID_TOKEN),
    ("Unterminated regular expression", "Invalid regular expression: missing /"),
    ("`await` is only allowed", MISPLACED_AWAIT),
    ("A 'return' statement can only", "Illegal return statement"),
    ("Cannot assign to this expression", "Invalid left-hand side in assignment"),
    ("Cannot use export statement", "Unexpected token 'export'"),
    ("Missing catch or finally", "Missing catch or finally after try"),
    ("Multiple constructor", "A class may only have one constructor"),
    ("Expected function name", "Function statements require a function name"),
    ("Invalid assignment in object literal", "Invalid shorthand property initializer"),
    ("A rest parameter must be last", "Rest parameter must be last formal parameter"),
    ("'with' statements", "Strict mode code may not include a with statement"),
    ("'super' can only", "'super' keyword unexpected here"),
];

/// `rest` is the source from where oxc's `message` points.
pub(crate) fn in_v8_words(message: &str, rest: &str, in_arguments: bool) -> String {
    if let Some((_, reworded)) = REWORDED.iter().find(|(start, _)| message.starts_with(start)) {
        return (*reworded).to_owned();
    }
    match message {
        "Unterminated string" if rest.starts_with(['"', '\'']) => INVALID_TOKEN.to_owned(),
        "Unterminated string" => unexpected(""),
        _ if in_arguments => "missing ) after argument list".to_owned(),
        _ if ["Unexpected token", "Expected ", "Identifier expected"]
            .iter()
            .any(|start| message.starts_with(start)) =>
        {
            unexpected(rest.trim_start())
        }
        _ => message.replace('`', "'"),
    }
}

fn unexpected(rest: &str) -> String {
    let word = &rest[..rest.find(|next| !is_identifier_part(next)).unwrap_or(rest.len())];
    match rest.chars().next() {
        None => "Unexpected end of input".to_owned(),
        Some('0'..='9') => "Unexpected number".to_owned(),
        Some('"' | '\'') => "Unexpected string".to_owned(),
        Some('`') => "Unexpected template string".to_owned(),
        Some(_) if is_reserved_keyword(word) => format!("Unexpected token '{word}'"),
        Some(_) if !word.is_empty() => format!("Unexpected identifier '{word}'"),
        Some(first) => {
            let long = ["===", "!==", "...", "=>", "==", "!=", "<=", ">=", "&&", "||", "??", "?.", "++", "--", "**"];
            let token = long.into_iter().find(|token| rest.starts_with(token)).unwrap_or(&rest[..first.len_utf8()]);
            format!("Unexpected token '{token}'")
        }
    }
}

/// Whether oxc missed the `)` of a call. `before` is the source up to the bracket that is still open.
pub(crate) fn is_in_arguments(message: &str, before: Option<&str>) -> bool {
    let before = before.unwrap_or_default().trim_end();
    let rest = before.trim_end_matches(is_identifier_part);
    let is_heading =
        is_reserved_keyword(&before[rest.len()..]) && !rest.ends_with('.') || rest.trim_end().ends_with("function");
    message.starts_with("Expected `,` or `)`")
        && !is_heading
        && (rest.len() < before.len() || before.ends_with([')', ']']))
}
