//! What a failed assertion says.

use boa_engine::{Context, JsResult, JsValue};
use loopscope_inspect::{Compact, InspectOptions, Sorted, inspect};

use crate::agent::Agent;
use crate::node::errors::shown;

/// Two values that together are no longer than this share a line.
const SHORT_PAIR: usize = 12;
const TERMINAL_WIDTH: usize = 80;

/// One entry a line, so that the lines can be compared.
fn spread_out(value: &JsValue, context: &mut Context) -> JsResult<String> {
    let options = InspectOptions {
        depth: Some(1000.0),
        custom_inspect: false,
        max_array_length: usize::MAX,
        compact: Compact::Levels(0),
        sorted: Sorted::ByCodeUnit,
        ..InspectOptions::default()
    };
    inspect(value, &options, context)
}

pub fn comparison(
    operator: &str,
    actual: &JsValue,
    expected: &JsValue,
    heading: Option<&str>,
    context: &mut Context,
) -> JsResult<String> {
    let (ours, theirs) = (spread_out(actual, context)?, spread_out(expected, context)?);
    let objects = actual.is_object() && expected.is_object();
    let with_value = |heading: &str| match (ours.contains('\n'), ours.len() > 5) {
        (true, _) => format!("{heading}\n\n{ours}\n"),
        (false, true) => format!("{heading}\n\n{ours}"),
        (false, false) => format!("{heading} {ours}"),
    };
    let usual = match operator {
        "strictEqual" | "deepStrictEqual" if ours == theirs => {
            "Values have same structure but are not reference-equal:"
        }
        "strictEqual" if objects => "Expected \"actual\" to be reference-equal to \"expected\":",
        "strictEqual" => "Expected values to be strictly equal:",
        "deepStrictEqual" => "Expected values to be strictly deep-equal:",
        "notStrictEqual" if objects => {
            return Ok(with_value("Expected \"actual\" not to be reference-equal to \"expected\":"));
        }
        "notStrictEqual" => return Ok(with_value("Expected \"actual\" to be strictly unequal to:")),
        "notDeepStrictEqual" => return Ok(with_value("Expected \"actual\" not to be strictly deep-equal to:")),
        "notDeepEqual" if ours == theirs => {
            return Ok(format!("Expected \"actual\" not to be loosely deep-equal to:\n\n{ours}"));
        }
        "deepEqual" | "notDeepEqual" => {
            let not = if operator == "deepEqual" { "" } else { "not " };
            return Ok(format!(
                "Expected values {not}to be loosely deep-equal:\n\n{ours}\n\nshould {not}loosely deep-equal\n\n{theirs}"
            ));
        }
        _ => return Ok(format!("{ours} {operator} {theirs}")),
    };
    let heading = heading.unwrap_or(usual);
    let quotes = 2 * [actual, expected].iter().filter(|value| value.is_string()).count();
    let simple = !objects && !ours.contains('\n') && !theirs.contains('\n');
    Ok(if ours == theirs {
        format!("{heading}\n\n{ours}\n")
    } else if simple && ours.len() + theirs.len() - quotes <= SHORT_PAIR && !actual.strict_equals(expected) {
        format!("{heading}\n\n{ours} !== {theirs}\n")
    } else if simple {
        let first_change = ours.chars().zip(theirs.chars()).take_while(|(one, other)| one == other).count();
        let points = quotes == 4 && first_change >= 3 && ours.len() + theirs.len() <= TERMINAL_WIDTH;
        let pointer = if points { format!("\n{}^", " ".repeat(first_change + 2)) } else { String::new() };
        format!("{heading}\n+ actual - expected\n\n+ {ours}\n- {theirs}{pointer}\n")
    } else {
        format!("{heading}\n+ actual - expected\n\n{}", line_difference(&ours, &theirs))
    })
}

/// A line that differs only by its comma counts as the same.
fn line_difference(actual: &str, expected: &str) -> String {
    struct Line<'a>(&'a str);
    impl PartialEq for Line<'_> {
        fn eq(&self, other: &Self) -> bool {
            self.0.trim_end_matches(',') == other.0.trim_end_matches(',')
        }
    }
    let [ours, theirs] = [actual, expected].map(|text| text.lines().map(Line).collect::<Vec<_>>());
    let lines = diff::slice(&ours, &theirs).into_iter().map(|line| match line {
        diff::Result::Left(line) => format!("+ {}\n", line.0),
        diff::Result::Right(line) => format!("- {}\n", line.0),
        diff::Result::Both(one, other) => format!("  {}\n", one.0.max(other.0)),
    });
    lines.collect()
}

pub fn mismatch(should_match: bool, pattern: &JsValue, input: &JsValue, context: &mut Context) -> JsResult<String> {
    let verb = if should_match { "did not match" } else { "was expected to not match" };
    Ok(format!(
        "The input {verb} the regular expression {}. Input:\n\n{}\n",
        shown(pattern, context)?,
        shown(input, context)?
    ))
}

/// The text of the call that the snippet is making.
pub fn running_call(context: &Context) -> Option<String> {
    let agent = Agent::of(context);
    let (span, program) = (agent.world.here()?, agent.scripts.entry().1);
    let units: Vec<u16> = program.source().encode_utf16().take(span.end as usize).skip(span.start as usize).collect();
    Some(String::from_utf16_lossy(&units))
}
