//! What stand-ins hold: JSON in the shape that the snippet reads, with values that suit each field's name.

use std::collections::BTreeMap;

use loopscope_trace::Host;

pub(super) const LIST_LENGTH: usize = 3;
/// Deeper fields are null, so that a walk up `parent` ends.
const MAX_DEPTH: usize = 6;
const MAX_SHAPES: usize = 2000;
#[rustfmt::skip]
const NUMBERS: [&str; 22] = [
    "age", "amount", "count", "duration", "height", "id", "index", "lat", "lng", "number", "page", "price", "quantity",
    "rate", "rating", "score", "size", "temp", "temperature", "total", "value", "year",
];
const FLAGS: [&str; 8] = ["active", "admin", "completed", "done", "enabled", "ok", "success", "valid"];

pub(super) type ShapeId = usize;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Text,
    Number,
    List,
}

#[derive(Default)]
struct Shape {
    /// The name of its field, or of its list's.
    key: String,
    depth: usize,
    kind: Option<Kind>,
    fields: Vec<(String, ShapeId)>,
    item: Option<ShapeId>,
}

pub(super) enum Sample {
    Null,
    Flag(bool),
    Number(usize),
    Text(String),
}

pub(super) struct Shapes {
    all: Vec<Shape>,
    compared: BTreeMap<String, String>,
}

fn quoted(text: &str) -> String {
    serde_json::to_string(text).expect("any text has a JSON form")
}

pub(super) fn placeholder(name: &str, as_json: bool) -> String {
    let text = format!("Stand-in for {name}");
    if as_json { format!("{{ \"message\": {} }}", quoted(&text)) } else { text + "\n" }
}

pub(super) fn worker(host: Host, name: &str) -> String {
    let code = match host {
        Host::Browser => "onmessage = (event) => postMessage(event.data);".to_owned(),
        Host::Node => {
            let names = "{ parentPort, workerData }";
            let import = match name.ends_with(".mjs") {
                true => format!("import {names} from 'node:worker_threads';"),
                false => format!("const {names} = require('node:worker_threads');"),
            };
            import
                + "\nif (workerData) parentPort.postMessage(workerData);\
                   \nelse parentPort.once('message', (data) => parentPort.postMessage(data));"
        }
    };
    format!("// A stand-in, which sends back what it is sent.\n{code}\n")
}

/// The words of `userId` or `user_id`, in lower case.
fn words(key: &str) -> Vec<String> {
    let spaced: String =
        key.chars().flat_map(|it| it.is_uppercase().then_some('_').into_iter().chain(it.to_lowercase())).collect();
    spaced.split(['_', '-']).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

impl Shapes {
    pub fn new(compared: BTreeMap<String, String>) -> Self {
        Self { all: Vec::new(), compared }
    }

    pub fn root(&mut self) -> ShapeId {
        self.add("item", 0)
    }

    fn add(&mut self, key: &str, depth: usize) -> ShapeId {
        self.all.push(Shape { key: key.to_owned(), depth, ..Shape::default() });
        self.all.len() - 1
    }

    pub fn field(&mut self, of: ShapeId, key: &str) -> Option<ShapeId> {
        let known = self.all[of].fields.iter().find(|(name, _)| name == key).map(|(_, field)| *field);
        known.or_else(|| {
            let field = (self.all.len() < MAX_SHAPES).then(|| self.add(key, self.all[of].depth + 1))?;
            self.all[of].fields.push((key.to_owned(), field));
            Some(field)
        })
    }

    pub fn item(&mut self, list: ShapeId) -> ShapeId {
        let Shape { key, depth, item, .. } = &self.all[list];
        let (key, depth) = (key.trim_end_matches('s').to_owned(), depth + 1);
        let item = item.unwrap_or_else(|| self.add(&key, depth));
        *self.all[list].item.insert(item)
    }

    /// The first use decides.
    pub fn settle(&mut self, shape: ShapeId, kind: Kind) -> Kind {
        *self.all[shape].kind.get_or_insert(kind)
    }

    /// Whether something with a length is more likely a list than a text.
    pub fn sounds_plural(&self, shape: ShapeId) -> bool {
        let Shape { key, depth, .. } = &self.all[shape];
        *depth == 0 || key.ends_with('s') || ["data", "list", "children", "result"].contains(&&**key)
    }

    /// The value of a field that a snippet branches on, chosen to take it down its ordinary path, once.
    pub fn fixed(&self, shape: ShapeId, index: usize) -> Option<Sample> {
        let Shape { key, depth, .. } = &self.all[shape];
        let words = words(key);
        let (first, last) = (words.first().map_or("", |it| it), words.last().map_or("", |it| it));
        let is_failure = |word: &str| ["err", "error", "errors", "failed", "fail"].contains(&word);
        Some(match self.compared.get(key) {
            _ if *depth > MAX_DEPTH => Sample::Null,
            _ if ["is", "has"].contains(&first) => {
                Sample::Flag(!words.iter().any(|word| is_failure(word) || word == "more" || word == "next"))
            }
            _ if is_failure(first) || first == "next" || last == "cursor" => Sample::Null,
            Some(text) if !is_failure(text) && *depth > 0 => Sample::Text(text.clone()),
            _ if FLAGS.contains(&&**key) => Sample::Flag(true),
            _ if last == "id" => Sample::Number(index + 1),
            _ => return None,
        })
    }

    /// The value of a shape with no parts, in the item of this index.
    pub fn sample(&self, shape: ShapeId, index: usize) -> Sample {
        let (Shape { key, kind, .. }, number) = (&self.all[shape], index + 1);
        self.fixed(shape, index).unwrap_or_else(|| match words(key).last().map_or("", |it| it) {
            last if kind.map_or(NUMBERS.contains(&last), |kind| kind == Kind::Number) => Sample::Number(number),
            "email" => Sample::Text(format!("user{number}@example.com")),
            "url" | "href" | "link" => Sample::Text(format!("https://example.com/{key}/{number}")),
            "date" | "at" | "time" => Sample::Text(format!("2025-01-0{number}T12:00:00Z")),
            _ => Sample::Text(format!("{key} {number}")),
        })
    }

    /// `None` if nothing of it was read.
    pub fn json(&self, root: ShapeId) -> Option<String> {
        let shape = &self.all[root];
        (shape.kind.is_some() || !shape.fields.is_empty()).then(|| self.write(root, 0))
    }

    fn write(&self, id: ShapeId, index: usize) -> String {
        let shape = &self.all[id];
        if let Some(item) = shape.item {
            let items: Vec<_> = (0..LIST_LENGTH).map(|index| self.write(item, index)).collect();
            return format!("[{}]", items.join(if shape.depth == 0 { ",\n " } else { ", " }));
        }
        if shape.kind.is_none() && !shape.fields.is_empty() {
            let field = |(key, field): &(String, ShapeId)| format!("{}: {}", quoted(key), self.write(*field, index));
            return format!("{{ {} }}", shape.fields.iter().map(field).collect::<Vec<_>>().join(", "));
        }
        match self.sample(id, index) {
            Sample::Null => "null".to_owned(),
            Sample::Flag(flag) => flag.to_string(),
            Sample::Number(number) => number.to_string(),
            Sample::Text(text) => quoted(&text),
        }
    }
}
