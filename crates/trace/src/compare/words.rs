//! Reading `this` or testing for a global leaves no event, so those are looked for in the code that a span covers.

/// The names and the punctuation of some code, without its comments and the text of its strings.
pub(super) fn words(mut code: &str) -> Vec<&str> {
    let is_name = |letter: char| letter.is_alphanumeric() || matches!(letter, '_' | '$');
    // For each open brace, whether it is a template's `${`.
    let (mut words, mut braces) = (Vec::new(), Vec::new());
    while let Some(first) = code.chars().next() {
        let rest = &code[first.len_utf8()..];
        code = match first {
            '/' if rest.starts_with('/') => rest.split_once('\n').map_or("", |(_, rest)| rest),
            '/' if rest.starts_with('*') => rest[1..].split_once("*/").map_or("", |(_, rest)| rest),
            '\'' => after_text(rest, ["'", "\n"]).1,
            '"' => after_text(rest, ["\"", "\n"]).1,
            '`' | '}' if first == '`' || braces.pop() == Some(true) => {
                let (end, rest) = after_text(rest, ["`", "${"]);
                braces.extend((end == "${").then_some(true));
                rest
            }
            _ if first.is_whitespace() => rest,
            _ => {
                braces.extend((first == '{').then_some(false));
                let rest = if is_name(first) { rest.trim_start_matches(is_name) } else { rest };
                words.push(&code[..code.len() - rest.len()]);
                rest
            }
        };
    }
    words
}

/// The first of `ends` that is not escaped, and what follows it.
fn after_text<'a>(text: &'a str, ends: [&'static str; 2]) -> (&'static str, &'a str) {
    let mut letters = text.chars();
    loop {
        if let Some(found) = ends.into_iter().find_map(|end| Some((end, letters.as_str().strip_prefix(end)?))) {
            return found;
        }
        match letters.next() {
            None => return ("", ""),
            Some('\\') => _ = letters.next(),
            Some(_) => {}
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_code_has_words() {
        let code = "log('this \\' x', `this ${ {a} } \\${b} ${é}`, /* c */ \"d\") // e\n.f";
        assert_eq!(super::words(code), ["log", "(", ",", "{", "a", "}", "é", ",", ")", ".", "f"]);
    }
}
