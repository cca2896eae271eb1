//! `localeCompare` for Latin text: letters decide first, then accents, then case.

use boa_engine::{Context, JsObject, JsResult, JsValue, js_error};

use super::Options;
use crate::builtin::{Call, find};

/// Everything that sorts before the letters, in order.
const BEFORE_LETTERS: &str = "\t\n\u{b}\u{c}\r _-,;:!?.'\"()[]{}@*/\\&#%`^+<=>|~$0123456789";
/// The combining accents, in order.
const ACCENTS: &str = "\u{301}\u{300}\u{306}\u{302}\u{30c}\u{30a}\u{308}\u{30b}\u{303}\u{307}\u{327}\u{328}\u{304}";

#[derive(Default)]
struct SortKey {
    letters: Vec<usize>,
    accents: Vec<usize>,
    capitals: Vec<bool>,
}

pub(super) fn compare(call: &Call, context: &mut Context) -> JsResult<JsValue> {
    if call.this.is_null_or_undefined() {
        return Err(js_error!(TypeError: "String.prototype.localeCompare called on null or undefined"));
    }
    let texts = [decomposed(call.this, context)?, decomposed(&call.arg(0), context)?];
    let lacking = ["caseFirst", "collation", "ignorePunctuation", "usage"];
    let options = Options::read("localeCompare", &call.arg(1), &call.arg(2), &lacking, context)?;
    let numeric = options.flag("numeric", context)?.unwrap_or_default();
    let sensitivity = options.choice("sensitivity", &["base", "accent", "variant"], context)?;
    if texts[0] == texts[1] {
        return Ok(0.into());
    }
    let mut key =
        |text| sort_key(text, numeric).map_err(|odd| options.refuse(&format!("the character '{odd}'"), context));
    let (a, b) = (key(&texts[0])?, key(&texts[1])?);
    let levels = [a.letters.cmp(&b.letters), a.accents.cmp(&b.accents), a.capitals.cmp(&b.capitals)];
    let depth = match sensitivity {
        Some("base") => 1,
        Some("accent") => 2,
        _ => 3,
    };
    Ok(levels[..depth].iter().find(|order| order.is_ne()).map_or(0, |order| *order as i32).into())
}

/// The text with its accents split off.
fn decomposed(value: &JsValue, context: &mut Context) -> JsResult<String> {
    let text = value.to_string(context)?;
    let normalize: Option<JsObject> =
        find("String.prototype.normalize", context).filter(|_| text.iter().any(|unit| unit > 127));
    let text = match normalize {
        Some(normalize) => normalize.call(&text.into(), &[crate::builtin::text("NFD")], context)?.to_string(context)?,
        None => text,
    };
    Ok(text.to_std_string_lossy())
}

/// Fails with the first character whose place we do not know.
fn sort_key(mut text: &str, numeric: bool) -> Result<SortKey, char> {
    let rank = |letter: char| match letter.to_ascii_lowercase() {
        letter @ 'a'..='z' => Ok(letter as usize),
        other => BEFORE_LETTERS.find(other).ok_or(other),
    };
    let mut key = SortKey::default();
    while let Some(first) = text.chars().next() {
        let mut length = first.len_utf8();
        let accent = ACCENTS.find(first);
        if numeric && first.is_ascii_digit() {
            length = text.find(|next: char| !next.is_ascii_digit()).unwrap_or(text.len());
            let digits = text[..length].trim_start_matches('0');
            key.letters.extend([rank('0')?, digits.len()].into_iter().chain(digits.bytes().map(usize::from)));
        } else if accent.is_none() {
            key.letters.push(rank(first)?);
        }
        key.accents.push(accent.map_or(0, |place| place + 1));
        key.capitals.push(first.is_ascii_uppercase());
        text = &text[length..];
    }
    Ok(key)
}
