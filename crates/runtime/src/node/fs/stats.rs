//! `fs.Stats` and `fs.Dirent`.

use boa_engine::{Context, JsObject, JsResult, JsValue};
use loopscope_trace::{MILLISECOND, Nanos};

use super::store::Status;
use crate::agent::once;
use crate::common::api::{Class, Members, class, closure, illegal_constructor, option, prototype_of, text};
use crate::common::clock::EPOCH_MS;
use crate::common::values::{instance_of, own_symbol};

const FILE_MODE: u32 = 0o100_644;
const DIRECTORY_MODE: u32 = 0o40_755;
const FILE_TYPE: u32 = 1;
const DIRECTORY_TYPE: u32 = 2;
const BLOCK: usize = 4096;

type IsDirectory = fn(&JsValue, &mut Context) -> JsResult<bool>;

fn kind_class(name: &str, is_directory: IsDirectory, context: &mut Context) -> JsResult<Class> {
    let made = class(name, 0, illegal_constructor, None, context)?;
    // The store has nothing but files and directories.
    for test in ["isFile", "isDirectory", "isSymbolicLink", "isBlockDevice", "isCharacterDevice", "isFIFO", "isSocket"]
    {
        let method = closure(test, 0, (), context, move |this, _, (), context| {
            Ok((test == if is_directory(this, context)? { "isDirectory" } else { "isFile" }).into())
        });
        Members::of(&made.prototype, context).hidden(test, method);
    }
    Ok(made)
}

pub fn stats_class(context: &mut Context) -> JsResult<JsObject> {
    fn date(stats: &JsValue, key: &str, context: &mut Context) -> JsResult<JsValue> {
        let time = option(stats, key, context)?.to_number(context)?.round();
        context
            .intrinsics()
            .constructors()
            .date()
            .constructor()
            .construct(&[time.into()], None, context)
            .map(Into::into)
    }
    once("Stats", context, |context| {
        let is_directory: IsDirectory = |this, context| Ok(option(this, "mode", context)? == DIRECTORY_MODE.into());
        let Class { constructor, prototype } = kind_class("Stats", is_directory, context)?;
        Members::of(&prototype, context)
            .accessor("atime", |this, _, context| date(this, "atimeMs", context), None)
            .accessor("mtime", |this, _, context| date(this, "mtimeMs", context), None)
            .accessor("ctime", |this, _, context| date(this, "ctimeMs", context), None)
            .accessor("birthtime", |this, _, context| date(this, "birthtimeMs", context), None);
        Ok(constructor)
    })
}

pub fn create(status: Status, context: &mut Context) -> JsResult<JsValue> {
    let time = |time: Nanos| EPOCH_MS as f64 + (time / MILLISECOND) as f64;
    let stats = instance_of(Some(prototype_of(&stats_class(context)?, context)?));
    Members::of(&stats, context)
        .value("dev", 1)
        .value("mode", if status.is_directory { DIRECTORY_MODE } else { FILE_MODE })
        .value("nlink", 1 + u32::from(status.is_directory))
        .value("uid", 1000)
        .value("gid", 1000)
        .value("rdev", 0)
        .value("blksize", BLOCK)
        .value("ino", status.number)
        .value("size", status.size)
        .value("blocks", status.size.div_ceil(BLOCK) * (BLOCK / 512))
        .value("atimeMs", time(status.born))
        .value("mtimeMs", time(status.modified))
        .value("ctimeMs", time(status.modified))
        .value("birthtimeMs", time(status.born));
    Ok(stats.into())
}

pub fn entry_class(context: &mut Context) -> JsResult<JsObject> {
    let is_directory: IsDirectory = |this, context| {
        Ok(this.to_object(context)?.get(own_symbol("type", context)?, context)? == DIRECTORY_TYPE.into())
    };
    once("Dirent", context, |context| Ok(kind_class("Dirent", is_directory, context)?.constructor))
}

pub fn directory_entry(name: &str, parent: &str, is_directory: bool, context: &mut Context) -> JsResult<JsValue> {
    let (entry, key) =
        (instance_of(Some(prototype_of(&entry_class(context)?, context)?)), own_symbol("type", context)?);
    let kind = if is_directory { DIRECTORY_TYPE } else { FILE_TYPE };
    Members::of(&entry, context).value("name", text(name)).value("parentPath", text(parent)).keyed(key, kind, true);
    Ok(entry.into())
}
