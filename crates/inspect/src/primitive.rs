//! Everything that is not an object.

use boa_engine::{JsString, JsValue, JsVariant};

use crate::style::Style;
use crate::text::{more, new_line, quote};
use crate::{Compact, InspectOptions};

/// A string this short stays on one line however little room there is.
const NEVER_SPLIT_LENGTH: usize = 16;

pub fn primitive(value: &JsValue, options: &InspectOptions, indentation: usize) -> String {
    let numeric = |digits: String, suffix: &str| {
        let digits = if options.numeric_separator { separate_thousands(&digits) } else { digits };
        options.paint(digits + suffix, Style::Number)
    };
    match value.variant() {
        JsVariant::String(text) => string(&text, options, indentation),
        JsVariant::Integer32(integer) => numeric(integer.to_string(), ""),
        JsVariant::Float64(float) if options.numeric_separator && float == 0.0 => numeric("0".into(), ""),
        JsVariant::Float64(float) => numeric(number(float), ""),
        JsVariant::BigInt(integer) => numeric(integer.to_string(), "n"),
        JsVariant::Boolean(flag) => options.paint(flag.to_string(), Style::Number),
        JsVariant::Symbol(symbol) => options.paint(symbol.descriptive_string().to_std_string_lossy(), Style::String),
        JsVariant::Null => options.paint("null", Style::Null),
        JsVariant::Undefined => options.paint("undefined", Style::Undefined),
        JsVariant::Object(_) => unreachable!("objects go to the printer"),
    }
}

pub fn number(number: f64) -> String {
    if number == 0.0 && number.is_sign_negative() { "-0".into() } else { JsString::from(number).to_std_string_lossy() }
}

fn string(text: &JsString, options: &InspectOptions, indentation: usize) -> String {
    let shown: Vec<u16> = text.iter().take(options.max_string_length).collect();
    let quoted = |units: &[u16]| options.paint(quote(units), Style::String);
    let splits = options.compact != Compact::Always
        && shown.len() > NEVER_SPLIT_LENGTH
        && shown.len() + indentation + 4 > options.break_length;
    let body = if splits {
        let lines: Vec<_> = shown.split_inclusive(|&unit| unit == u16::from(b'\n')).map(quoted).collect();
        lines.join(&format!(" +{}", new_line(indentation + 2)))
    } else {
        quoted(&shown)
    };
    body + &more(text.len() - shown.len(), "character").unwrap_or_default()
}

/// Groups digits in threes, counting outwards from the decimal point.
fn separate_thousands(number: &str) -> String {
    // Leaves alone exponents, NaN and Infinity.
    if number.contains(char::is_alphabetic) {
        return number.to_owned();
    }
    let point = number.find('.').unwrap_or(number.len());
    let mut separated = String::new();
    for (position, digit) in number.char_indices() {
        let distance = if position > point { position - point - 1 } else { point - position };
        if distance > 0 && distance % 3 == 0 && separated.ends_with(|last: char| last.is_ascii_digit()) {
            separated.push('_');
        }
        separated.push(digit);
    }
    separated
}
