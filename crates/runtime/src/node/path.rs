//! `node:path`, for POSIX.

use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue};

use super::errors::{invalid_argument, string_argument};
use super::modules::DIRECTORY;
use crate::common::api::{Members, option, text};
use crate::common::values::string;

pub fn module(context: &mut Context) -> JsResult<JsObject> {
    let members = Members::of_new_object(context);
    let itself = members.object.clone();
    members
        .method("resolve", 0, |_, all, context| {
            let paths =
                all.iter().enumerate().map(|(at, path)| string_argument(&format!("paths[{at}]"), path, context));
            let paths = paths.collect::<JsResult<Vec<_>>>()?;
            Ok(text(&paths.iter().fold(DIRECTORY.to_owned(), |base, path| resolve(&base, path))))
        })
        .method("normalize", 1, |_, all, context| Ok(text(&normalize(&first(all, context)?))))
        .method("isAbsolute", 1, |_, all, context| Ok(first(all, context)?.starts_with('/').into()))
        .method("join", 0, |_, all, context| {
            let mut parts =
                all.iter().map(|part| string_argument("path", part, context)).collect::<JsResult<Vec<_>>>()?;
            parts.retain(|part| !part.is_empty());
            Ok(text(&normalize(&parts.join("/"))))
        })
        .method("relative", 2, |_, all, context| {
            let from = string_argument("from", all.get_or_undefined(0), context)?;
            Ok(text(&relative(&from, &string_argument("to", all.get_or_undefined(1), context)?)))
        })
        .method("dirname", 1, |_, all, context| Ok(text(dirname(&first(all, context)?))))
        .method("basename", 2, |_, all, context| {
            let (path, suffix) = (first(all, context)?, all.get(1).filter(|suffix| !suffix.is_undefined()));
            let suffix = suffix.map_or(Ok(String::new()), |suffix| string_argument("suffix", suffix, context))?;
            let stem = basename(&path).strip_suffix(&suffix).filter(|stem| !stem.is_empty() || path == suffix);
            Ok(text(stem.unwrap_or(basename(&path))))
        })
        .method("extname", 1, |_, all, context| Ok(text(extname(&first(all, context)?))))
        .method("format", 1, format)
        .method("parse", 1, parse)
        .value("sep", text("/"))
        .value("delimiter", text(":"))
        .value("posix", itself)
        .guarded_as("node:path")
}

fn first(arguments: &[JsValue], context: &mut Context) -> JsResult<String> {
    string_argument("path", arguments.get_or_undefined(0), context)
}

/// With `.` and `..` worked out, as far as they can be.
fn segments(path: &str) -> Vec<&str> {
    let mut kept = Vec::new();
    for segment in path.split('/') {
        match segment {
            "" | "." => {}
            ".." if kept.pop_if(|last| *last != "..").is_some() || path.starts_with('/') => {}
            _ => kept.push(segment),
        }
    }
    kept
}

fn root(path: &str) -> &'static str {
    if path.starts_with('/') { "/" } else { "" }
}

fn normalize(path: &str) -> String {
    let trailing = if path.ends_with('/') { "/" } else { "" };
    match (root(path), segments(path).join("/").as_str()) {
        ("/", "") => "/".to_owned(),
        (_, "") => format!(".{trailing}"),
        (root, rest) => format!("{root}{rest}{trailing}"),
    }
}

pub fn resolve(directory: &str, path: &str) -> String {
    let whole = if path.starts_with('/') { path.to_owned() } else { format!("{directory}/{path}") };
    format!("/{}", segments(&whole).join("/"))
}

pub fn absolute(path: &str) -> String {
    resolve(DIRECTORY, path)
}

fn relative(from: &str, to: &str) -> String {
    let (from, to) = (absolute(from), absolute(to));
    let (from, to) = (segments(&from), segments(&to));
    let shared = from.iter().zip(&to).take_while(|(ours, theirs)| ours == theirs).count();
    [vec![".."; from.len() - shared], to[shared..].to_vec()].concat().join("/")
}

/// Empty when the path names no directory.
fn parent(path: &str) -> &str {
    let above = path.trim_end_matches('/').rsplit_once('/').map(|(above, _)| above);
    above.filter(|above| !above.is_empty()).unwrap_or(root(path))
}

pub fn dirname(path: &str) -> &str {
    if parent(path).is_empty() { "." } else { parent(path) }
}

pub fn basename(path: &str) -> &str {
    path.trim_end_matches('/').rsplit('/').next().unwrap_or_default()
}

pub fn extname(path: &str) -> &str {
    let name = basename(path);
    name.rfind('.').filter(|&dot| dot > 0 && name != "..").map_or("", |dot| &name[dot..])
}

fn parse(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let path = first(arguments, context)?;
    let (base, extension) = (basename(&path), extname(&path));
    let name = &base[..base.len() - extension.len()];
    let parts = [("root", root(&path)), ("dir", parent(&path)), ("base", base), ("ext", extension), ("name", name)];
    Ok(parts
        .into_iter()
        .fold(Members::of_new_object(context), |all, (key, part)| all.value(key, text(part)))
        .object
        .into())
}

fn format(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let parts = arguments.get_or_undefined(0);
    if !parts.is_object() {
        return Err(invalid_argument("pathObject", "of type object", parts, context));
    }
    let mut part = |key| match option(parts, key, context)? {
        part if part.to_boolean() => string(&part, context),
        _ => Ok(String::new()),
    };
    let (root, directory, base, name, extension) =
        (part("root")?, part("dir")?, part("base")?, part("name")?, part("ext")?);
    let dot = if extension.is_empty() || extension.starts_with('.') { "" } else { "." };
    let base = if base.is_empty() { format!("{name}{dot}{extension}") } else { base };
    Ok(text(&if directory.is_empty() || directory == root { root + &base } else { format!("{directory}/{base}") }))
}
