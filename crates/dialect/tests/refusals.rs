//! What the dialect stops by name. What it corrects is in the recorded cases, under `node/language`.

use boa_engine::{Context, Source, js_error};
use loopscope_dialect::{DialectHost, install};

fn evaluate(source: &str, browser: bool) -> String {
    let context = &mut Context::default();
    let host = DialectHost {
        not_modelled: |what, _| js_error!("{}", what),
        refuse: |excess, _| js_error!("{:?}", excess),
        work: |_, _| Ok(()),
        locate: |_, _, _, _| None,
        browser,
    };
    install(host, context).unwrap();
    let result = context.eval(Source::from_bytes(source)).or_else(|error| error.into_opaque(context)).unwrap();
    result.to_string(context).unwrap().to_std_string_lossy()
}

#[test]
fn what_is_not_modelled_is_named() {
    for (source, name) in [
        ("(1.5).toLocaleString('de-DE')", "toLocaleString with the locale 'de-DE'"),
        ("(1e6).toLocaleString('en', { notation: 'compact' })", "toLocaleString with notation: 'compact'"),
        (
            "new Date(0).toLocaleTimeString([], { timeZone: 'Asia/Tokyo' })",
            "toLocaleTimeString with timeZone: 'Asia/Tokyo'",
        ),
        (
            "new Date(0).toLocaleDateString('en', { year: 'numeric', day: 'numeric' })",
            "toLocaleDateString with this mix of fields",
        ),
        ("'я'.localeCompare('a')", "localeCompare with the character 'я'"),
        ("new Array(1e9).fill(0)", "ArrayLength(33554432)"),
        ("Error.prepareStackTrace = () => 1; new Error().stack", "Error.prepareStackTrace"),
        ("RegExp.$1", "RegExp.$1 and its kind"),
    ] {
        assert_eq!(evaluate(source, false), name);
    }
}

#[test]
fn only_the_browser_has_the_newest_built_ins() {
    assert_eq!(evaluate("typeof Iterator.zip", false), "undefined");
    assert_eq!(evaluate("typeof Iterator.zip", true), "function");
    assert_eq!(evaluate("Iterator.zip([])", true), "Iterator.zip");
}

#[test]
fn a_wrapped_built_in_keeps_its_name_length_and_aliases() {
    assert_eq!(evaluate("[parseInt.name, parseInt.length, parseInt === Number.parseInt]", false), "parseInt,2,true");
}
