//! Answers a request from the scenario. Nothing reaches the real network.

use std::path::Path;
use std::rc::Rc;

use boa_engine::Context;
use data_url::DataUrl;
use http::StatusCode;
use loopscope_trace::{Ending, Nanos, Scenario};
use url::{Position, Url};

use super::HeaderList;
use super::blob::at_object_url;
use super::response::Answer;
use super::url::page_url;
use crate::agent::Agent;
use crate::common::clock::nanos;
use crate::paste::Rehearsal;

pub struct Exchange {
    /// The server's own time. `None` for a `data:` URL, which involves no server.
    pub after: Option<Nanos>,
    /// `None` where the request fails, as it does offline.
    pub answer: Option<Answer>,
}

pub fn look_up(url: &Url, context: &Context) -> Exchange {
    match url.scheme() {
        "data" => Exchange { after: None, answer: decode_data(url) },
        "blob" => {
            let blob = at_object_url(url.as_str(), context);
            Exchange { after: Some(0), answer: blob.map(|blob| answer(200, &blob.media_type, Rc::clone(&blob.bytes))) }
        }
        _ => {
            let agent = Agent::of(context);
            let listed = in_scenario(url, &agent.scenario);
            if let Some(Answer { status: status @ (..200 | 1000..), .. }) = listed.answer {
                let name = format!("the scenario's response with status {status}");
                // The world remembers the halt.
                agent.world.end(Ending::NotModelled { name, span: agent.world.here() });
            }
            match agent.rehearsal.get().filter(|_| listed.answer.is_none()).and_then(|it| it.respond(url)) {
                Some(body) => Exchange {
                    after: Some(nanos(Rehearsal::RESPONSE_TIME)),
                    answer: Some(answer(200, &media_type(url), body.as_bytes().into())),
                },
                None => listed,
            }
        }
    }
}

pub fn is_listed(url: &Url, scenario: &Scenario) -> bool {
    in_scenario(url, scenario).answer.is_some()
}

fn decode_data(url: &Url) -> Option<Answer> {
    let data = DataUrl::process(url.as_str()).ok()?;
    Some(answer(200, &data.mime_type().to_string(), data.decode_to_vec().ok()?.0.into()))
}

/// A listed URL with no query answers any query, unless another is listed with that very one.
fn in_scenario(url: &Url, scenario: &Scenario) -> Exchange {
    let page = page_url();
    let names =
        |listed: &str, upto| page.join(listed).is_ok_and(|listed| listed[..Position::AfterQuery] == url[..upto]);
    let listed = |upto| scenario.responses.iter().find(|response| names(&response.url, upto));
    let served = |status, body: &str| Some(answer(status, &media_type(url), body.as_bytes().into()));
    if let Some((_, text)) = scenario.files.iter().find(|(name, _)| names(name, Position::AfterPath)) {
        return Exchange { after: Some(0), answer: served(200, text) };
    }
    let response = listed(Position::AfterQuery).or_else(|| listed(Position::AfterPath));
    Exchange {
        after: Some(response.map_or(0, |response| nanos(response.after))),
        answer: response.and_then(|response| served(response.status.unwrap_or(200), &response.body)),
    }
}

fn media_type(url: &Url) -> String {
    let essence = match Path::new(url.path()).extension().and_then(|extension| extension.to_str()) {
        Some("js" | "mjs") => "text/javascript",
        Some("json") => "application/json",
        _ => "text/plain",
    };
    format!("{essence}; charset=utf-8")
}

fn answer(status: u16, media_type: &str, bytes: Rc<[u8]>) -> Answer {
    let reason = StatusCode::from_u16(status).ok().and_then(|status| status.canonical_reason());
    let headers = HeaderList(vec![("content-type".to_owned(), media_type.to_owned())]);
    Answer { status, status_text: reason.unwrap_or_default().to_owned(), headers, bytes }
}
