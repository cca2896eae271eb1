//! `util.format`.

use boa_engine::property::PropertyKey;
use boa_engine::{Context, JsError, JsObject, JsResult, JsSymbol, JsValue};

use crate::naming::is_built_in_prototype;
use crate::primitive::number;
use crate::reflect::{as_text, catch, chain, get, key, own, to_text};
use crate::{InspectOptions, builtins, inspect, proxy};

/// Fills the `%` specifiers of a leading string, then appends the arguments left over.
pub fn format(args: &[JsValue], context: &mut Context) -> JsResult<String> {
    let mut pieces = Vec::new();
    let mut rest = args.iter();
    if let [first, _, ..] = args
        && let Some(template) = as_text(first)
    {
        rest.next();
        pieces.push(fill(&template, &mut rest, context)?);
    }
    for value in rest {
        pieces.push(as_text(value).map_or_else(|| inspect(value, &InspectOptions::default(), context), Ok)?);
    }
    Ok(pieces.join(" "))
}

fn fill<'a>(template: &str, args: &mut impl Iterator<Item = &'a JsValue>, context: &mut Context) -> JsResult<String> {
    let mut filled = String::new();
    let mut characters = template.chars();
    while let Some(character) = characters.next() {
        let specifier = if character == '%' { characters.next() } else { None };
        match specifier {
            None | Some('%') => filled.push(character),
            Some(specifier) => match "sdifjoOc".contains(specifier).then(|| args.next()).flatten() {
                Some(value) => filled += &convert(specifier, value, context)?,
                None => filled.extend(['%', specifier]),
            },
        }
    }
    Ok(filled)
}

fn convert(specifier: char, value: &JsValue, context: &mut Context) -> JsResult<String> {
    let usual = InspectOptions::default();
    match specifier {
        'c' => Ok(String::new()),
        'j' => json(value, context),
        'O' => inspect(value, &usual, context),
        'o' => {
            inspect(value, &InspectOptions { show_hidden: true, show_proxy: true, depth: Some(4.0), ..usual }, context)
        }
        's' | 'd' | 'i' if value.is_bigint() => inspect(value, &usual, context),
        's' => match value.as_object().filter(|object| !object.is_callable()) {
            Some(object) if !has_own_conversion(&object, context)? => {
                inspect(value, &InspectOptions { depth: Some(0.0), ..usual }, context)
            }
            _ => value.as_number().map(number).map_or_else(|| to_text(value, context), Ok),
        },
        _ if value.is_symbol() => Ok("NaN".to_owned()),
        'd' => Ok(number(value.to_number(context)?)),
        _ => {
            let objects = context.intrinsics().objects();
            let parse = if specifier == 'i' { objects.parse_int() } else { objects.parse_float() };
            let parsed = parse.call(&JsValue::undefined(), std::slice::from_ref(value), context)?;
            Ok(number(parsed.to_number(context)?))
        }
    }
}

/// Whether the nearest `toString` or `Symbol.toPrimitive` is one the user wrote.
fn has_own_conversion(object: &JsObject, context: &mut Context) -> JsResult<bool> {
    if proxy::is_revoked(object, context)? {
        return Ok(false);
    }
    let object = proxy::unwrapped(object);
    let mut conversions = Vec::<PropertyKey>::new();
    for key in [key("toString"), JsSymbol::to_primitive().into()] {
        if get(&object, &key, context)?.is_callable() {
            conversions.push(key);
        }
    }
    match chain(&object).find(|link| conversions.iter().any(|key| own(link, key).is_some())) {
        Some(holder) => Ok(holder == object || !is_built_in_prototype(&holder, context)?),
        None => Ok(false),
    }
}

fn json(value: &JsValue, context: &mut Context) -> JsResult<String> {
    let stringify = builtins::of(context).stringify.clone();
    let thrown = match catch(stringify.call(&JsValue::undefined(), std::slice::from_ref(value), context))? {
        Ok(text) => return to_text(&text, context),
        Err(error) => error.into_opaque(context)?,
    };
    let message = thrown.as_object().map(|error| get(&error, &key("message"), context)).transpose()?;
    let message = message.as_ref().and_then(as_text).unwrap_or_default();
    // Boa's wording, and V8's.
    let is_cycle = message == "cyclic object value" || message.starts_with("Converting circular structure");
    if is_cycle { Ok("[Circular]".to_owned()) } else { Err(JsError::from_opaque(thrown)) }
}
