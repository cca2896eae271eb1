//! `node:os`, for a fixed machine with as many cores as the pool has threads.

use boa_engine::{Context, JsObject, JsResult};

use crate::common::api::{Members, text};
use crate::common::values::array;

const CORES: u32 = 4;

pub fn module(context: &mut Context) -> JsResult<JsObject> {
    Members::of_new_object(context)
        .value("EOL", text("\n"))
        .method("arch", 0, |_, _, _| Ok(text("x64")))
        .method("availableParallelism", 0, |_, _, _| Ok(CORES.into()))
        .method("cpus", 0, |_, _, context| {
            let cores: JsResult<Vec<_>> = (0..CORES)
                .map(|_| Members::of_new_object(context).value("model", text("Simulated")).guarded_as("os.cpus()[0]"))
                .collect();
            Ok(array(cores?, context))
        })
        .method("endianness", 0, |_, _, _| Ok(text("LE")))
        .method("hostname", 0, |_, _, _| Ok(text("localhost")))
        .method("platform", 0, |_, _, _| Ok(text("linux")))
        .method("tmpdir", 0, |_, _, _| Ok(text("/tmp")))
        .method("type", 0, |_, _, _| Ok(text("Linux")))
        .guarded_as("node:os")
}
