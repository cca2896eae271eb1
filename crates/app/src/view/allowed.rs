//! What of a user's page may reach the real one: nothing that runs code, loads anything or leaves its box.

#[rustfmt::skip]
const TAGS: &[&str] = &[
    "b", "blockquote", "br", "button", "code", "div", "em", "h1", "h2", "h3", "h4", "h5", "h6", "hr", "i", "input", "li",
    "ol", "p", "pre", "progress", "small", "span", "strong", "table", "tbody", "td", "textarea", "tfoot", "th", "thead",
    "tr", "u", "ul",
];
const INLINE_TAGS: &[&str] = &["a", "img", "label", "mark", "output", "s", "select", "sub", "sup", "time"];
const ATTRIBUTES: &[&str] = &["disabled", "hidden", "max", "placeholder", "value"];
const INPUT_TYPES: &[&str] = &["button", "checkbox", "radio", "submit"];

/// Each stands for itself and its longhands. Transitions and animations would run on the real clock.
#[rustfmt::skip]
const PROPERTIES: &[&str] = &[
    "align", "background", "border", "bottom", "box", "color", "display", "flex", "float", "font", "gap", "grid",
    "height", "inset", "justify", "left", "letter-spacing", "line-height", "list-style-type", "margin", "max", "min",
    "opacity", "overflow", "padding", "place", "position", "right", "rotate", "scale", "text", "top", "transform",
    "translate", "vertical-align", "visibility", "white-space", "width", "z-index",
];
#[rustfmt::skip]
const FUNCTIONS: &[&str] = &[
    "", "calc", "clamp", "hsl", "hsla", "linear-gradient", "matrix", "max", "min", "minmax", "oklch", "radial-gradient",
    "repeat", "rgb", "rgba", "rotate", "scale", "scalex", "scaley", "translate", "translate3d", "translatex",
    "translatey", "var",
];

fn among(list: &[&'static str], name: &str) -> Option<&'static str> {
    list.iter().find(|allowed| **allowed == name).copied()
}

/// Any other element is drawn as a plain box.
pub fn tag(name: &str) -> &'static str {
    among(TAGS, name).unwrap_or(if INLINE_TAGS.contains(&name) { "span" } else { "div" })
}

pub fn attribute(name: &str, value: &str) -> Option<&'static str> {
    if name == "type" { among(INPUT_TYPES, value).map(|_| "type") } else { among(ATTRIBUTES, name) }
}

pub fn is_declaration(name: &str, value: &str) -> bool {
    let is_under = |short: &&str| name.strip_prefix(short).is_some_and(|rest| rest.is_empty() || rest.starts_with('-'));
    let mut functions = value.rsplit('(').skip(1).filter_map(|before| before.rsplit([' ', ',', '/']).next());
    // An escape could spell any function.
    (name.starts_with("--") || PROPERTIES.iter().any(is_under))
        && !value.contains('\\')
        && functions.all(|function| FUNCTIONS.contains(&&*function.to_ascii_lowercase()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_declaration_can_name_a_resource() {
        for value in ["url(/a)", "red URL(/a)", "image-set('/a' 1x)", "\\75rl(/a)", "var(--a, url(/a))", "src('/a')"] {
            assert!(!is_declaration("background", value) && !is_declaration("--a", value), "{value}");
        }
        assert!(is_declaration("transform", "translateX(calc((1px + 2px) * 3)) rotate(4deg)"));
        assert!(is_declaration("background-color", "rgb(1, 2, 3)") && !is_declaration("transition", "left 1s"));
    }

    #[test]
    fn active_markup_is_drawn_as_plain_boxes() {
        assert_eq!(["iframe", "img", "a", "form", "button"].map(tag), ["div", "span", "span", "div", "button"]);
        assert_eq!(
            [("src", "/a"), ("onclick", "a()"), ("type", "image")].map(|(name, value)| attribute(name, value)),
            [None; 3]
        );
    }
}
