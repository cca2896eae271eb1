//! Finds what a snippet fetches and reads by running it unseen, since a URL or a path may be computed.

use std::cell::RefCell;
use std::rc::Rc;

use loopscope_model::Agents;
use loopscope_source::{Needs, Runnable};
use loopscope_trace::{Response, Scenario};
use url::{Position, Url};

use super::samples::{self, ShapeId, Shapes};
use crate::agent;
use crate::common::web::answers::is_listed;
use crate::common::web::url::page_url;

const MAX_WANTED: usize = 200;
/// A missing file is only there in the next run.
const MAX_RUNS: usize = 12;
/// A snippet about failure says so in the name that it asks for.
const MEANT_TO_FAIL: [&str; 6] = ["nonexist", "notexist", "doesntexist", "nosuch", "missing", "invalid"];

struct Wanted {
    is_file: bool,
    name: String,
    /// What the rehearsal gives for it. No two are alike, so parsing one tells which it is.
    placeholder: String,
    /// Once it has been parsed as JSON.
    shape: Option<ShapeId>,
}

pub struct Rehearsal {
    wanted: RefCell<Vec<Wanted>>,
    pub(super) shapes: RefCell<Shapes>,
    serves: bool,
}

pub(super) fn stand_ins(needs: &Needs, mut runnable: Runnable) -> Scenario {
    let shapes = RefCell::new(Shapes::new(needs.compared.clone()));
    let rehearsal = Rc::new(Rehearsal { wanted: RefCell::default(), shapes, serves: needs.serves });
    for _ in 0..MAX_RUNS {
        agent::start(
            &Rc::new(Agents::new(Vec::new(), drop)),
            runnable.clone(),
            Scenario::default(),
            Some(Rc::clone(&rehearsal)),
        );
        let (wanted, files) = (rehearsal.wanted.borrow(), &mut runnable.options.scenario.files);
        let known = files.len();
        files.extend(wanted.iter().filter(|it| it.is_file).map(|it| (it.name.clone(), it.placeholder.clone())));
        if files.len() == known {
            break;
        }
    }
    // The run may not have got as far as these.
    for url in needs.urls.iter().filter_map(|url| page_url().join(url).ok()) {
        if !is_listed(&url, &runnable.options.scenario) {
            rehearsal.respond(&url);
        }
    }
    rehearsal.scenario()
}

impl Rehearsal {
    /// In milliseconds.
    pub const RESPONSE_TIME: f64 = 200.0;

    /// The body for a URL that the scenario does not list.
    pub fn respond(&self, url: &Url) -> Option<String> {
        let is_own = self.serves && ["localhost", "127.0.0.1", "[::1]"].contains(&url.host_str()?);
        let is_code = [".js", ".mjs"].iter().any(|ending| url.path().ends_with(ending));
        if is_own || is_code || !url.scheme().starts_with("http") {
            return None;
        }
        // Listed with no query, it answers every query.
        self.want(false, if url.origin() == page_url().origin() { url.path() } else { &url[..Position::AfterPath] })
    }

    /// `name` is as the scenario would list it.
    pub fn miss_file(&self, name: &str) {
        self.want(true, name);
    }

    fn want(&self, is_file: bool, name: &str) -> Option<String> {
        let mut wanted = self.wanted.borrow_mut();
        if let Some(known) = wanted.iter().find(|known| known.is_file == is_file && known.name == name) {
            return Some(known.placeholder.clone());
        }
        let letters = name.to_lowercase().replace(['-', '_'], "");
        if wanted.len() >= MAX_WANTED || MEANT_TO_FAIL.iter().any(|word| letters.contains(word)) {
            return None;
        }
        let placeholder = samples::placeholder(name, !is_file || name.ends_with(".json"));
        wanted.push(Wanted { is_file, name: name.to_owned(), placeholder: placeholder.clone(), shape: None });
        Some(placeholder)
    }

    /// The shape of the stand-in that has this text.
    pub(super) fn parsed(&self, text: &str) -> Option<ShapeId> {
        let mut wanted = self.wanted.borrow_mut();
        let parsed = wanted.iter_mut().find(|wanted| wanted.placeholder.trim() == text.trim())?;
        Some(*parsed.shape.get_or_insert_with(|| self.shapes.borrow_mut().root()))
    }

    fn scenario(&self) -> Scenario {
        let mut scenario = Scenario::default();
        for Wanted { is_file, name, placeholder, shape } in self.wanted.take() {
            let unread = || if shape.is_some() { samples::placeholder(&name, true) } else { placeholder };
            let body = shape.and_then(|shape| self.shapes.borrow().json(shape)).unwrap_or_else(unread);
            if is_file {
                scenario.files.insert(name, body);
            } else {
                scenario.responses.push(Response { url: name, after: Self::RESPONSE_TIME, status: None, body });
            }
        }
        scenario
    }
}
