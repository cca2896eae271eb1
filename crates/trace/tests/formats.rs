//! What users have stored opens whole. The files in `tests/formats` are never rewritten: a new version adds its own.

use std::collections::BTreeMap;

use loopscope_trace::link::{self, Link};
use loopscope_trace::*;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;

const DRAFT: &str = include_str!("../../../tests/formats/draft-1.json");
const LINK: &str = include_str!("../../../tests/formats/link-1.txt");
const TRACE: &str = include_str!("../../../tests/formats/trace-1.json");

/// Whether everything in `stored` is still in `read`.
fn holds(read: &Value, stored: &Value) -> bool {
    match (read, stored) {
        (Value::Object(read), Value::Object(stored)) => {
            stored.iter().all(|(key, value)| read.get(key).is_some_and(|read| holds(read, value)))
        }
        (Value::Array(read), Value::Array(stored)) => {
            read.len() == stored.len() && read.iter().zip(stored).all(|(read, stored)| holds(read, stored))
        }
        _ => read == stored,
    }
}

fn json(text: &str) -> Value {
    serde_json::from_str(text).unwrap()
}

#[test]
fn a_first_version_draft_opens_whole() {
    assert!(holds(&json(&Draft::from_stored(DRAFT).unwrap().to_stored()), &json(DRAFT)));
}

#[test]
fn a_first_version_link_opens_whole() {
    let Link { draft, step } = link::decode(LINK.trim()).unwrap().unwrap();
    assert_eq!((draft, step), (Draft::from_stored(DRAFT).unwrap(), 3));
}

#[test]
fn a_first_version_trace_opens_whole_and_plays() {
    let trace: Trace = read_versioned(TRACE, TRACE_VERSION).unwrap();
    assert!(holds(&serde_json::to_value(&trace).unwrap(), &json(TRACE)));
    let mut playback = Playback::default();
    playback.ingest(trace.entries).unwrap();
    assert_eq!(playback.ending(), Some(&Ending::Idle));
}

#[test]
fn a_newer_version_is_refused_whatever_its_shape() {
    let newer = r#"{"version":99,"source":[]}"#;
    assert_eq!(Draft::from_stored(newer), Err(Unreadable::Newer(99)));
    assert_eq!(read_versioned::<Trace>(newer, TRACE_VERSION), Err(Unreadable::Newer(99)));
    assert_eq!(link::decode("share=99.!"), Some(Err(Unreadable::Newer(99))));
}

#[test]
fn a_link_cut_anywhere_is_damaged() {
    let whole = LINK.trim();
    for end in "share=".len()..whole.len() {
        assert!(matches!(link::decode(&whole[..end]), Some(Err(Unreadable::Damaged(_)))), "cut at {end}");
    }
}

#[test]
fn a_link_is_neither_made_nor_unfolded_past_its_limit() {
    use base64::Engine;
    let spaces = " ".repeat(link::MAX_BYTES + 1);
    assert_eq!(link::encode(&Link { draft: Draft::default().with_source(spaces.clone()), step: 0 }), None);

    let packed = miniz_oxide::deflate::compress_to_vec_zlib(spaces.as_bytes(), 1);
    let fragment = format!("share=1.{}", base64::engine::general_purpose::URL_SAFE_NO_PAD.encode(packed));
    assert_eq!(link::decode(&fragment), Some(Err(Unreadable::Damaged("it holds over 8 MiB".to_owned()))));
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_text_comes_back_from_a_link_that_needs_no_escaping(chars: Vec<char>, tenths: u32, step: u32) {
        let text = String::from_iter(chars);
        let scenario = Scenario { files: BTreeMap::from([(text.clone(), text.clone())]), ..Scenario::default() };
        let draft = Draft::default().with_source(text.clone()).with_scenario(scenario).comparing_hosts();
        let shared = Link { draft: draft.with_click(text, u64::from(tenths) * 100_000), step: step as usize };
        let fragment = link::encode(&shared).unwrap();
        prop_assert!(fragment.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"=.-_".contains(&byte)));
        prop_assert_eq!(link::decode(&fragment), Some(Ok(shared)));
    }
}
