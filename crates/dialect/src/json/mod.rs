//! `JSON.parse` and `JSON.stringify` with V8's messages and limits.

mod parse;
mod stringify;

use boa_engine::Context;

use crate::builtin::wrap_at;

pub(crate) fn install(context: &Context) {
    wrap_at("JSON.parse", parse::parse, context);
    wrap_at("JSON.stringify", stringify::stringify, context);
}
