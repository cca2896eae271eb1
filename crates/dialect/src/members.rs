//! Which built-ins exist: Boa has proposals that V8 has not shipped, and lacks a few that it has.

use boa_engine::object::FunctionObjectBuilder;
use boa_engine::property::PropertyDescriptor;
use boa_engine::{Context, JsObject, JsResult, JsString, JsSymbol, NativeFunction, js_string};

use crate::builtin::{find, hidden, own_property};

const IN_NEITHER: &[&str] =
    &["Promise.allKeyed", "Promise.allSettledKeyed", "RegExp.prototype.lastIndex", "globalThis.TypedArray"];

/// The members of `RegExp` that tell of the last match.
const LAST_MATCH: &str = "input $_ lastMatch $& lastParen $+ leftContext $` rightContext $' $1 $2 $3 $4 $5 $6 $7 $8 $9";

/// What Chromium has and Node lacks, with each function's length.
const ONLY_IN_BROWSER: &[(&str, usize)] = &[
    ("Date.prototype.toTemporalInstant", 0),
    ("Iterator.concat", 0),
    ("Iterator.prototype.includes", 1),
    ("Iterator.prototype.join", 1),
    ("Iterator.zip", 1),
    ("Iterator.zipKeyed", 1),
    ("Map.prototype.getOrInsert", 2),
    ("Map.prototype.getOrInsertComputed", 2),
    ("Math.sumPrecise", 1),
    ("Uint8Array.fromBase64", 1),
    ("Uint8Array.fromHex", 1),
    ("Uint8Array.prototype.setFromBase64", 1),
    ("Uint8Array.prototype.setFromHex", 1),
    ("Uint8Array.prototype.toBase64", 0),
    ("Uint8Array.prototype.toHex", 0),
    ("WeakMap.prototype.getOrInsert", 2),
    ("WeakMap.prototype.getOrInsertComputed", 2),
];

pub(crate) fn install(context: &mut Context) -> JsResult<()> {
    for path in IN_NEITHER {
        remove(path, context)?;
    }
    for &(path, length) in ONLY_IN_BROWSER {
        if crate::host(context).browser {
            let (holder, name) = split(path, context);
            if own_property(&holder, name).is_none() {
                holder.insert_property(js_string!(name), hidden(refusal(path, name, length, context)));
            }
        } else {
            remove(path, context)?;
        }
    }
    let (regexp, getter) =
        (context.intrinsics().constructors().regexp().constructor(), refusal("RegExp.$1 and its kind", "", 0, context));
    for name in LAST_MATCH.split(' ') {
        regexp.insert_property(
            js_string!(name),
            PropertyDescriptor::builder().get(getter.clone()).enumerable(false).configurable(true),
        );
    }
    let iterators = context.intrinsics().objects().iterator_prototypes();
    for (prototype, symbol, name) in [
        (context.intrinsics().constructors().iterator().prototype(), JsSymbol::dispose(), "[Symbol.dispose]"),
        (iterators.async_iterator(), JsSymbol::async_dispose(), "[Symbol.asyncDispose]"),
    ] {
        prototype.insert_property(symbol, hidden(refusal("disposing of an iterator", name, 0, context)));
    }
    Ok(())
}

fn split(path: &'static str, context: &Context) -> (JsObject, &'static str) {
    let (holder, name) = path.rsplit_once('.').expect("a member has a holder");
    (find(holder, context).expect("Boa has the holder"), name)
}

fn remove(path: &'static str, context: &mut Context) -> JsResult<()> {
    let (holder, name) = split(path, context);
    holder.delete_property_or_throw(JsString::from(name), context).map(drop)
}

fn refusal(what: &'static str, name: &str, length: usize, context: &Context) -> JsObject {
    let refuse = NativeFunction::from_copy_closure(move |_, _, context| Err(crate::not_modelled(what, context)));
    FunctionObjectBuilder::new(context.realm(), refuse).name(js_string!(name)).length(length).build().into()
}
