//! Repair, type blanking and the search for needs never panic, and every position points into the given text.

#![no_main]

use libfuzzer_sys::fuzz_target;
use loopscope_source::{Goal, Needs, Runnable, SourceError, instrument_from};
use loopscope_trace::{Ending, Options};

fuzz_target!(|given: &str| {
    let Runnable { source, origin, .. } = Runnable::of(given, &Options::default());
    let spans = match source {
        Ok(source) => {
            Needs::of(&source);
            let mut sites = Vec::new();
            match instrument_from(origin, &source, Goal::Module, &mut sites) {
                Err(SourceError::Syntax { span, .. }) => vec![span],
                _ => sites.iter().filter_map(|site| site.span).collect(),
            }
        }
        Err(Ending::SyntaxError { span, .. } | Ending::NotModelled { span: Some(span), .. }) => vec![span],
        Err(ending) => panic!("refused with no position: {ending:?}"),
    };
    let length = given.encode_utf16().count() as u32;
    assert!(spans.iter().all(|span| span.start <= span.end && span.end <= length), "{spans:?}");
});
