//! Each file operation as the system calls that Node makes for it. The three styles of the API share them.

use boa_engine::{Context, JsArgs, JsNativeError, JsResult, JsValue, js_string};

use super::store::{Errno, Failure, Flags, Outcome};
use super::trips::Step;
use super::{handle, stats};
use crate::common::api::{Members, option, text};
use crate::common::unmodelled::not_modelled;
use crate::common::values::{array, string};
use crate::node::buffer::{self, Encoding, View};
use crate::node::errors::{
    MAX_SAFE_INTEGER, coded, integer_argument, invalid_argument, invalid_value, string_argument, throw,
};
use crate::node::{path, url};

/// `readFile` reads this much a trip.
const READ_CHUNK: usize = 512 << 10;
const EXECUTE: u32 = 1;

pub type Operation = fn(&[JsValue], &mut Context) -> JsResult<Step>;

pub fn path_argument(name: &str, value: &JsValue, context: &mut Context) -> JsResult<String> {
    if option(value, "href", context)?.is_string() {
        return url::file_path(value, context);
    }
    let expected = "of type string or an instance of Buffer or URL";
    buffer::text_of(value, context)?.ok_or_else(|| invalid_argument(name, expected, value, context))
}

fn first_path(arguments: &[JsValue], context: &mut Context) -> JsResult<String> {
    path_argument("path", arguments.get_or_undefined(0), context)
}

fn descriptor(arguments: &[JsValue], context: &mut Context) -> JsResult<u32> {
    match integer_argument("fd", arguments.get_or_undefined(0), 0..=i32::MAX.into(), context)? {
        0..=2 => Err(not_modelled("this file operation on a standard stream", context)),
        descriptor => Ok(descriptor as u32),
    }
}

fn flags(given: &JsValue, otherwise: &str, context: &mut Context) -> JsResult<Flags> {
    if given.is_number() {
        return Err(not_modelled("numeric flags for a file", context));
    }
    let letters = if given.is_null_or_undefined() { otherwise.to_owned() } else { string(given, context)? };
    Flags::parse(&letters).ok_or_else(|| invalid_value("flags", "is invalid", given, context))
}

/// From options that may be just the encoding's name.
fn encoding(options: &JsValue, context: &mut Context) -> JsResult<Option<Encoding>> {
    let name = if options.is_string() { options.clone() } else { option(options, "encoding", context)? };
    if !name.to_boolean() || name == text("buffer") {
        return Ok(None);
    }
    let named = Encoding::named(&string(&name, context)?);
    named.map(Some).ok_or_else(|| invalid_value("encoding", "is invalid encoding", &name, context))
}

fn refuse_option(options: &JsValue, name: &str, of: &str, context: &mut Context) -> JsResult<()> {
    match option(options, name, context)?.to_boolean() {
        true => Err(not_modelled(&format!("the {name} option of fs.{of}"), context)),
        false => Ok(()),
    }
}

/// Opens and closes the file around `work`, unless the first argument is a descriptor or a handle already.
fn with_file(
    arguments: &[JsValue],
    flags: Flags,
    context: &mut Context,
    work: impl FnOnce(u32) -> Step + 'static,
) -> JsResult<Step> {
    let file = arguments.get_or_undefined(0);
    if let Some(number) = handle::descriptor_of(file).or(file.is_number().then(|| file.clone())) {
        return Ok(work(descriptor(&[number], context)?));
    }
    let path = first_path(arguments, context)?;
    let closing = |file| move |outcome| Step::call("close", move |store| Step::Done(store.close(file).and(outcome)));
    Ok(Step::call("open", move |store| Step::after(store.open(&path, flags), |file| work(file).then(closing(file)))))
}

pub fn read_file(arguments: &[JsValue], context: &mut Context) -> JsResult<Step> {
    fn read_on(file: u32, size: usize, mut bytes: Vec<u8>, encoding: Option<Encoding>) -> Step {
        let length = (size - bytes.len()).min(READ_CHUNK);
        let read = move |chunk: Vec<u8>| {
            bytes.extend_from_slice(&chunk);
            if !chunk.is_empty() && bytes.len() < size {
                return read_on(file, size, bytes, encoding);
            }
            Step::giving(Ok(bytes), move |bytes, context| match encoding {
                Some(encoding) => Ok(encoding.decode(&bytes).into()),
                None => buffer::from_bytes(&bytes, context),
            })
        };
        Step::Call("read", length, Box::new(move |store| Step::after(store.read(file, length, None), read)))
    }
    let options = arguments.get_or_undefined(1);
    let (encoding, flags) = (encoding(options, context)?, flags(&option(options, "flag", context)?, "r", context)?);
    with_file(arguments, flags, context, move |file| {
        Step::call("fstat", move |store| {
            Step::after(store.fstat(file), |it| read_on(file, it.size, Vec::new(), encoding))
        })
    })
}

fn write_whole(arguments: &[JsValue], usual_flags: &str, context: &mut Context) -> JsResult<Step> {
    let (data, options) = (arguments.get_or_undefined(1), arguments.get_or_undefined(2));
    refuse_option(options, "flush", "writeFile", context)?;
    let bytes = match data.as_string() {
        Some(string) => encoding(options, context)?.unwrap_or(Encoding::Utf8).encode(&string),
        None => buffer::data_argument("data", data, &JsValue::undefined(), context)?,
    };
    let flags = flags(&option(options, "flag", context)?, usual_flags, context)?;
    with_file(arguments, flags, context, |file| {
        Step::Call("write", bytes.len(), Box::new(move |store| Step::done(store.write(file, &bytes, None))))
    })
}

pub fn write_file(arguments: &[JsValue], context: &mut Context) -> JsResult<Step> {
    write_whole(arguments, "w", context)
}

pub fn append_file(arguments: &[JsValue], context: &mut Context) -> JsResult<Step> {
    write_whole(arguments, "a", context)
}

/// With no links, `stat` and `lstat` differ only in name.
pub fn stat_as(name: &'static str, arguments: &[JsValue], context: &mut Context) -> JsResult<Step> {
    let (path, options) = (first_path(arguments, context)?, arguments.get_or_undefined(1));
    refuse_option(options, "bigint", name, context)?;
    let may_be_missing = option(options, "throwIfNoEntry", context)? == false.into();
    Ok(Step::call(name, move |store| match store.stat(name, &path) {
        Err(_) if may_be_missing => Step::done(Ok(())),
        outcome => Step::giving(outcome, stats::create),
    }))
}

pub fn fstat(arguments: &[JsValue], context: &mut Context) -> JsResult<Step> {
    refuse_option(arguments.get_or_undefined(1), "bigint", "fstat", context)?;
    let file = descriptor(arguments, context)?;
    Ok(Step::call("fstat", move |store| Step::giving(store.fstat(file), stats::create)))
}

pub fn fsync(arguments: &[JsValue], context: &mut Context) -> JsResult<Step> {
    let file = descriptor(arguments, context)?;
    Ok(Step::call("fsync", move |store| Step::done(store.fstat(file))))
}

pub fn access(arguments: &[JsValue], context: &mut Context) -> JsResult<Step> {
    let (path, mode) = (first_path(arguments, context)?, arguments.get_or_undefined(1).to_u32(context)?);
    Ok(Step::call("access", move |store| {
        Step::after(store.stat("access", &path), |status| match mode & EXECUTE == 0 || status.is_directory {
            true => Step::done(Ok(())),
            false => Step::Done(Err(Errno::Denied.at("access", &[&path]))),
        })
    }))
}

pub fn exists(arguments: &[JsValue], context: &mut Context) -> JsResult<Step> {
    let path = first_path(arguments, context).unwrap_or_default();
    Ok(Step::call("access", move |store| Step::giving(Ok(store.stat("access", &path).is_ok()), |it, _| Ok(it.into()))))
}

pub fn readdir(arguments: &[JsValue], context: &mut Context) -> JsResult<Step> {
    let (path, options) = (first_path(arguments, context)?, arguments.get_or_undefined(1));
    refuse_option(options, "recursive", "readdir", context)?;
    let with_types = option(options, "withFileTypes", context)?.to_boolean();
    Ok(Step::call("readdir", move |store| {
        Step::giving(store.scandir(&path), move |entries, context| {
            let entries = entries.iter().map(|(name, is_directory)| match with_types {
                true => stats::directory_entry(name, &path, *is_directory, context),
                false => Ok(text(name)),
            });
            Ok(array(entries.collect::<JsResult<Vec<_>>>()?, context))
        })
    }))
}

fn unlink_step(path: String) -> Step {
    Step::call("unlink", move |store| Step::done(store.unlink(&path)))
}

pub fn unlink(arguments: &[JsValue], context: &mut Context) -> JsResult<Step> {
    first_path(arguments, context).map(unlink_step)
}

pub fn rmdir(arguments: &[JsValue], context: &mut Context) -> JsResult<Step> {
    refuse_option(arguments.get_or_undefined(1), "recursive", "rmdir", context)?;
    let path = first_path(arguments, context)?;
    Ok(Step::call("rmdir", move |store| Step::done(store.rmdir(&path))))
}

pub fn mkdir(arguments: &[JsValue], context: &mut Context) -> JsResult<Step> {
    /// Makes a missing parent first. Gives the first directory that it made.
    fn with_parents(path: String) -> Step {
        Step::call("mkdir", move |store| match store.mkdir(&path) {
            Ok(()) => Step::giving(Ok(path), |path, _| Ok(text(&path))),
            Err(Failure { errno: Errno::Missing, .. }) => with_parents(path::dirname(&path).to_owned()).then(|first| {
                Step::after(first, |first| with_parents(path).then(|last| Step::Done(last.and(Ok(first)))))
            }),
            Err(failure) => Step::call("stat", move |store| match store.stat("stat", &path) {
                Ok(status) if status.is_directory => Step::done(Ok(())),
                _ => Step::Done(Err(failure)),
            }),
        })
    }
    let path = first_path(arguments, context)?;
    Ok(match option(arguments.get_or_undefined(1), "recursive", context)?.to_boolean() {
        true => with_parents(path),
        false => Step::call("mkdir", move |store| Step::done(store.mkdir(&path))),
    })
}

pub fn mkdtemp(arguments: &[JsValue], context: &mut Context) -> JsResult<Step> {
    let prefix = string_argument("prefix", arguments.get_or_undefined(0), context)?;
    let path = prefix
        + &crate::common::with_random(context, |random| (0..6).map(|_| random.alphanumeric()).collect::<String>());
    Ok(Step::call("mkdtemp", move |store| Step::giving(store.mkdir(&path), move |(), _| Ok(text(&path)))))
}

pub fn rm(arguments: &[JsValue], context: &mut Context) -> JsResult<Step> {
    /// Node removes a directory's entries side by side, which takes about as many turns as one of them.
    fn remove(path: String) -> Step {
        Step::call("lstat", move |store| match store.scandir(&path) {
            Err(_) => unlink_step(path),
            Ok(entries) if entries.is_empty() => Step::call("rmdir", move |store| Step::done(store.rmdir(&path))),
            Ok(_) => ["rmdir", "readdir", "lstat", "unlink"]
                .into_iter()
                .rfold(Step::call("rmdir", move |store| Step::done(remove_tree(store, &path))), |rest, name| {
                    Step::call(name, |_| rest)
                }),
        })
    }
    fn remove_tree(store: &mut super::store::Store, path: &str) -> Outcome<()> {
        for (name, is_directory) in store.scandir(path)? {
            let inner = format!("{path}/{name}");
            if is_directory { remove_tree(store, &inner)? } else { store.unlink(&inner)? }
        }
        store.rmdir(path)
    }
    let (path, options) = (first_path(arguments, context)?, arguments.get_or_undefined(1));
    let (force, recursive) =
        (option(options, "force", context)?.to_boolean(), option(options, "recursive", context)?.to_boolean());
    Ok(Step::call("lstat", move |store| match store.stat("lstat", &path) {
        Err(_) if force => Step::call("lstat", |_| Step::done(Ok(()))),
        Err(failure) => Step::Done(Err(failure)),
        Ok(status) if status.is_directory && !recursive => Step::giving(Ok(path), |path, context| {
            let message = format!("Path is a directory: rm returned EISDIR (is a directory) {path}");
            let error = coded(JsNativeError::error(), "ERR_FS_EISDIR", message, context);
            Err(throw(Members::of(&error, context).hidden("name", text("SystemError")).object))
        }),
        Ok(_) => remove(path),
    }))
}

pub fn rename(arguments: &[JsValue], context: &mut Context) -> JsResult<Step> {
    let from = path_argument("oldPath", arguments.get_or_undefined(0), context)?;
    let to = path_argument("newPath", arguments.get_or_undefined(1), context)?;
    Ok(Step::call("rename", move |store| Step::done(store.rename(&from, &to))))
}

pub fn copy_file(arguments: &[JsValue], context: &mut Context) -> JsResult<Step> {
    let from = path_argument("src", arguments.get_or_undefined(0), context)?;
    let to = path_argument("dest", arguments.get_or_undefined(1), context)?;
    let exclusive = arguments.get_or_undefined(2).to_u32(context)? & super::COPYFILE_EXCL != 0;
    Ok(Step::call("copyfile", move |store| Step::done(store.copy_file(&from, &to, exclusive))))
}

pub fn open(arguments: &[JsValue], context: &mut Context) -> JsResult<Step> {
    let (path, flags) = (first_path(arguments, context)?, flags(arguments.get_or_undefined(1), "r", context)?);
    Ok(Step::call("open", move |store| Step::giving(store.open(&path, flags), |file, _| Ok(file.into()))))
}

pub fn close(arguments: &[JsValue], context: &mut Context) -> JsResult<Step> {
    let file = descriptor(arguments, context)?;
    Ok(Step::call("close", move |store| Step::done(store.close(file))))
}

fn position(value: &JsValue) -> Option<usize> {
    value.as_number().filter(|position| *position >= 0.0).map(|position| position as usize)
}

/// Takes a buffer's offset and length and the file's position, one by one or as options.
fn window(view: &View, arguments: &[JsValue], context: &mut Context) -> JsResult<(View, Option<usize>)> {
    let mut part = |index, name| match arguments.get_or_undefined(0) {
        options if options.is_object() => option(options, name, context),
        _ => Ok(arguments.get_or_undefined(index).clone()),
    };
    let (offset, length, at) = (part(0, "offset")?, part(1, "length")?, part(2, "position")?);
    let mut count = |name, value: &JsValue, most: usize, otherwise| match value.is_null_or_undefined() {
        true => Ok(otherwise),
        false => integer_argument(name, value, 0..=MAX_SAFE_INTEGER.min(most as i64), context).map(|it| it as usize),
    };
    let offset = count("offset", &offset, view.len(), 0)?;
    let length = count("length", &length, view.len() - offset, view.len() - offset)?;
    Ok((view.part(offset, offset + length), position(&at)))
}

/// `read` may be given its buffer among the options, or none at all. Returns the arguments with it in its place.
pub fn with_read_buffer(arguments: &[JsValue], context: &mut Context) -> JsResult<Vec<JsValue>> {
    const USUAL_SIZE: usize = 16 << 10;
    let second = arguments.get_or_undefined(1);
    if View::of(second, context)?.is_some() {
        return Ok(arguments.to_vec());
    }
    let given = second.as_object().map_or(Ok(JsValue::undefined()), |it| it.get(js_string!("buffer"), context))?;
    let buffer = if given.is_undefined() { buffer::from_bytes(&[0; USUAL_SIZE], context)? } else { given };
    Ok(vec![arguments.get_or_undefined(0).clone(), buffer, second.clone()])
}

pub fn read(arguments: &[JsValue], context: &mut Context) -> JsResult<Step> {
    let (file, buffer) = (descriptor(arguments, context)?, arguments.get_or_undefined(1));
    let expected = "an instance of Buffer, TypedArray, or DataView";
    let view = View::of(buffer, context)?.ok_or_else(|| invalid_argument("buffer", expected, buffer, context))?;
    let (room, position) = window(&view, &arguments[2..], context)?;
    let length = room.len();
    let read = move |bytes: Vec<u8>, _: &mut Context| Ok(room.write(bytes).into());
    Ok(Step::Call("read", length, Box::new(move |store| Step::giving(store.read(file, length, position), read))))
}

pub fn write(arguments: &[JsValue], context: &mut Context) -> JsResult<Step> {
    let (file, data) = (descriptor(arguments, context)?, arguments.get_or_undefined(1));
    let (bytes, position) = match View::of(data, context)? {
        Some(view) => window(&view, &arguments[2..], context).map(|(part, position)| (part.bytes(), position))?,
        None => (
            buffer::data_argument("buffer", data, arguments.get_or_undefined(3), context)?,
            position(arguments.get_or_undefined(2)),
        ),
    };
    let count = |count: usize, _: &mut Context| Ok(count.into());
    Ok(Step::Call(
        "write",
        bytes.len(),
        Box::new(move |store| Step::giving(store.write(file, &bytes, position), count)),
    ))
}
