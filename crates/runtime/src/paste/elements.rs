//! Stand-in elements, and clicks on those that are listened to.

use dom_query::{Document, Matcher};
use loopscope_source::{ElementNeed, Needs};
use loopscope_trace::{Click, Host, Scenario};

use crate::common::unmodelled::{GLOBAL, real_names};

/// Between clicks, and before the first, in milliseconds.
const CLICK_GAP: f64 = 200.0;
const MAX_CLICKS: usize = 8;
const MAX_DEPTH: usize = 8;
const SIBLINGS: usize = 3;
/// Demonstrations of bubbling name their elements by depth.
const DEPTHS: [&[&str]; 4] = [&["grandparent"], &["outer", "parent"], &["middle"], &["inner", "child"]];
#[rustfmt::skip]
const TAGS_BY_NAME: [(&str, &str); 6] = [
    ("button", "button"), ("btn", "button"), ("form", "form"), ("input", "input"), ("list", "ul"), ("link", "a"),
];

#[derive(Clone, Default)]
struct Element {
    /// The part of a selector that it was made for, such as `li.done`.
    compound: String,
    tag: Option<&'static str>,
    children: Vec<Element>,
}

pub(super) fn stand_ins(needs: &Needs, given: &Scenario) -> Scenario {
    let mut wanted: Vec<_> = needs.elements.iter().filter(|need| !is_hosts_own(need)).collect();
    wanted.sort_by_key(|need| depth_of(&need.selector));
    let (mut body, mut enclosing) = (Element::default(), None::<(usize, Vec<String>)>);
    let page = |body: &Element| Document::from(format!("<!doctype html><body>{}\n{}", given.html, body.inner_html(0)));
    let given_page = page(&body);
    let mut made = given_page.clone();
    for need in wanted.iter().filter(|need| !need.is_made && !has(&given_page, &need.selector)) {
        let (mut path, depth) = (compounds(&need.selector), depth_of(&need.selector));
        if let Some((_, outer)) = enclosing.as_ref().filter(|(outer, _)| path.len() == 1 && Some(*outer) < depth) {
            path = [&outer[..], &path].concat();
        }
        let is_there = has(&made, &need.selector);
        if path.is_empty() || path.len() > MAX_DEPTH || (is_there && body.find(&path[path.len() - 1]).is_none()) {
            continue;
        }
        body.insert(&path, need);
        made = page(&body);
        enclosing = depth.map(|depth| (depth, path)).or(enclosing);
    }

    let mut targets: Vec<String> = Vec::new();
    for need in wanted.iter().filter(|need| need.is_made || has(&made, &need.selector)) {
        if need.hears_submit {
            targets.push(format!("{} :is(button, [type=submit])", need.selector));
        } else if need.hears_clicks {
            targets.push(innermost(&need.selector, &wanted, &made));
        }
    }
    let handled = made.select("[onclick]");
    targets.extend(
        handled.nodes().iter().map(|node| node.id_attr().map_or("[onclick]".to_owned(), |id| format!("[id=\"{id}\"]"))),
    );
    if needs.hears_clicks && targets.is_empty() {
        targets.push("body".to_owned());
    }
    let mut clicks: Vec<Click> = Vec::new();
    for selector in targets {
        let is_clicked = |click: &Click| {
            click.selector == selector
                || first(&made, &click.selector).is_some_and(|it| Some(it) == first(&made, &selector))
        };
        if clicks.len() < MAX_CLICKS && !given.clicks.iter().chain(&clicks).any(is_clicked) {
            clicks.push(Click { selector, at: CLICK_GAP * (clicks.len() + 1) as f64 });
        }
    }
    Scenario { html: body.inner_html(0).trim_end().to_owned(), clicks, ..Scenario::default() }
}

/// A global such as `location`, which no id could stand for.
fn is_hosts_own(need: &ElementNeed) -> bool {
    need.is_global && real_names(GLOBAL, Host::Browser).any(|name| name == &need.selector[1..])
}

fn first(page: &Document, selector: &str) -> Option<dom_query::NodeId> {
    page.select_single_matcher(&Matcher::new(selector).ok()?).nodes().first().map(|node| node.id)
}

fn has(page: &Document, selector: &str) -> bool {
    first(page, selector).is_some()
}

fn depth_of(selector: &str) -> Option<usize> {
    let name = selector.to_lowercase();
    DEPTHS.iter().position(|words| words.iter().any(|word| name.contains(word)))
}

/// One click on the innermost listener bubbles through those around it.
fn innermost(selector: &str, needs: &[&ElementNeed], page: &Document) -> String {
    let inside =
        needs.iter().rev().find(|inner| inner.hears_clicks && has(page, &format!("{selector} {}", inner.selector)));
    inside.map_or(selector, |inner| &inner.selector).to_owned()
}

/// The steps down to the element that the first selector of a list matches. Pseudo-classes are left out.
fn compounds(selector: &str) -> Vec<String> {
    let (mut steps, mut brackets, mut in_pseudo) = (vec![String::new()], 0, false);
    for character in selector.chars() {
        match character {
            '[' | '(' => brackets += 1,
            ']' | ')' => brackets -= 1,
            _ if brackets > 0 => {}
            ',' => break,
            ':' => in_pseudo = true,
            ' ' | '>' | '+' | '~' => {
                steps.push(String::new());
                in_pseudo = false;
                continue;
            }
            _ => {}
        }
        steps.last_mut().filter(|_| !in_pseudo).into_iter().for_each(|step| step.push(character));
    }
    steps.retain(|step| !["", "html", "body", "head", "*"].contains(&&**step));
    if Matcher::new(selector).is_ok() { steps } else { Vec::new() }
}

fn escaped(text: &str) -> String {
    text.replace('&', "&amp;").replace('"', "&quot;").replace('<', "&lt;")
}

impl Element {
    fn find(&mut self, compound: &str) -> Option<&mut Self> {
        if self.compound == compound { Some(self) } else { self.children.iter_mut().find_map(|it| it.find(compound)) }
    }

    fn insert(&mut self, path: &[String], need: &ElementNeed) {
        let Some((compound, rest)) = path.split_first() else {
            self.tag = if need.hears_submit { need.tag } else { self.tag.or(need.tag) };
            return;
        };
        if let Some(known) = self.children.iter_mut().find_map(|child| child.find(compound)) {
            return known.insert(rest, need);
        }
        let mut child = Self { compound: compound.clone(), ..Self::default() };
        child.insert(rest, need);
        let count = if rest.is_empty() && need.is_plural && !compound.contains('#') { SIBLINGS } else { 1 };
        self.children.extend(std::iter::repeat_n(child, count));
    }

    fn inner_html(&self, depth: usize) -> String {
        self.children.iter().map(|child| child.outer_html(depth)).collect()
    }

    fn outer_html(&self, depth: usize) -> String {
        let (names, tests) = self.compound.split_once('[').unwrap_or((&self.compound, ""));
        let written = names.split(['#', '.']).next().unwrap_or_default();
        let marked = |mark| {
            let values = names.split(mark).skip(1).filter_map(|rest: &str| rest.split(['#', '.']).next());
            values.collect::<Vec<_>>().join(" ")
        };
        let mut attributes = vec![("id", marked('#')), ("class", marked('.'))];
        attributes.retain(|(_, value)| !value.is_empty());
        for test in tests.split('[').filter_map(|test| Some(test.split_once(']')?.0)) {
            let (name, value) = test.split_once('=').unwrap_or((test, ""));
            attributes
                .push((name.trim_end_matches(['^', '$', '*', '~', '|']), value.trim_matches(['"', '\'']).to_owned()));
        }
        let label = escaped(attributes.iter().map(|(_, value)| &**value).find(|it| !it.is_empty()).unwrap_or(written));
        let tag = if written.is_empty() || written == "*" { self.guess_tag(&label) } else { written };
        let attributes: String =
            attributes.iter().map(|(name, value)| format!(" {name}=\"{}\"", escaped(value))).collect();

        let indent = "  ".repeat(depth);
        let mut inside = self.inner_html(depth + 1);
        if tag == "form" && !inside.contains("<button") {
            inside += &format!("{indent}  <button>Submit</button>\n");
        }
        match tag {
            "input" => format!("{indent}<input{attributes} value=\"1\">\n"),
            "img" | "br" | "hr" | "meta" | "link" => format!("{indent}<{tag}{attributes}>\n"),
            "ul" | "ol" | "canvas" | "script" | "style" if inside.is_empty() => {
                format!("{indent}<{tag}{attributes}></{tag}>\n")
            }
            _ if inside.is_empty() => format!("{indent}<{tag}{attributes}>{label}</{tag}>\n"),
            _ => format!("{indent}<{tag}{attributes}>\n{inside}{indent}</{tag}>\n"),
        }
    }

    fn guess_tag(&self, name: &str) -> &'static str {
        let name = name.to_lowercase();
        let by_name =
            TAGS_BY_NAME.iter().find(|(word, _)| name.ends_with(word) || name.starts_with("btn")).map(|(_, tag)| *tag);
        let tag = if self.tag == Some("div") { by_name.or(self.tag) } else { self.tag.or(by_name) };
        tag.filter(|tag| self.children.is_empty() || ["form", "ul"].contains(tag)).unwrap_or("div")
    }
}
