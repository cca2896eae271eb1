//! `node:crypto`: work that takes a known time, on a pool thread or on this one.

mod digest;

use boa_engine::object::builtins::JsArrayBuffer;
use boa_engine::{Context, JsArgs, JsError, JsNativeError, JsObject, JsResult, JsValue};
use loopscope_model::costs;
use loopscope_trace::{JobKind, Label, MILLISECOND, Nanos};

use super::buffer;
use super::errors::{callback_argument, integer_argument, invalid_argument, out_of_range, throw, with_code};
use super::fs::leading_to;
use crate::agent::{Agent, unwind};
use crate::callback::Callback;
use crate::common::api::{Members, option, text};
use crate::common::with_random;
use crate::script::label_of;
use digest::Algorithm;

const MOST: i64 = i32::MAX as i64;
/// Bytes that take less than this are computed at once.
const WORTH_DEFERRING: Nanos = MILLISECOND;
const SCRYPT_MAX_MEMORY: i64 = 32 << 20;

pub fn module(context: &mut Context) -> JsResult<JsObject> {
    Members::of_new_object(context)
        .method("createHash", 2, digest::create_hash)
        .method("createHmac", 3, digest::create_hmac)
        .method("pbkdf2", 6, |_, all, context| pbkdf2(all, context)?.submit(all.get_or_undefined(5), context))
        .method("pbkdf2Sync", 5, |_, all, context| pbkdf2(all, context)?.block(context))
        .method("scrypt", 4, |_, all, context| {
            scrypt(all, context)?.submit(all.get(4).unwrap_or(all.get_or_undefined(3)), context)
        })
        .method("scryptSync", 3, |_, all, context| scrypt(all, context)?.block(context))
        .method("randomBytes", 2, |_, all, context| match all.get_or_undefined(1) {
            callback if callback.is_undefined() => random_bytes(all, context)?.block(context),
            callback => random_bytes(all, context)?.submit(callback, context),
        })
        .method("randomInt", 3, random_int)
        .method("randomUUID", 1, random_uuid)
        .method("timingSafeEqual", 2, timing_safe_equal)
        .guarded_as("node:crypto")
}

type Fill = Box<dyn FnOnce(&mut [u8])>;

/// Something that fills a Buffer.
struct Work {
    name: &'static str,
    time: Nanos,
    length: usize,
    fill: Fill,
}

impl Work {
    fn block(self, context: &mut Context) -> JsResult<JsValue> {
        let world = &Agent::of(context).world;
        world.spend(costs::HASH_UPDATE).map_err(unwind)?;
        world.block_for(self.time);
        self.result(context)
    }

    fn submit(self, callback: &JsValue, context: &mut Context) -> JsResult<JsValue> {
        let (agent, callback) = (Agent::of(context), callback_argument("callback", callback, context)?);
        let card = agent.card(JobKind::Io, Label::Code(leading_to(self.name, &label_of(&callback, context)).into()));
        let time = self.time;
        let done = Callback::once(move |context| {
            callback.call(&JsValue::undefined(), &[JsValue::null(), self.result(context)?], context)
        });
        agent.node().submit_to_pool(card, time, done);
        Ok(JsValue::undefined())
    }

    fn result(self, context: &mut Context) -> JsResult<JsValue> {
        let Self { time, length, fill, .. } = self;
        buffer::check_size(length, context)?;
        // The virtual time has passed already. The budget is for the real effort.
        let compute = move |context: &mut Context| {
            Agent::of(context).world.spend(costs::computing(time)).map_err(unwind)?;
            let mut bytes = vec![0; length];
            fill(&mut bytes);
            Ok(bytes)
        };
        match time < WORTH_DEFERRING {
            true => buffer::from_bytes(&compute(context)?, context),
            false => buffer::deferred(length, context, compute),
        }
    }
}

fn secret(name: &str, value: &JsValue, context: &mut Context) -> JsResult<Vec<u8>> {
    let whole = value.as_object().and_then(|object| JsArrayBuffer::from_object(object).ok()?.to_vec());
    let string = value.as_string().map(|string| string.to_std_string_lossy().into_bytes());
    let expected = "of type string or an instance of ArrayBuffer, Buffer, TypedArray, or DataView";
    buffer::bytes_of(value, context)?
        .or(whole)
        .or(string)
        .ok_or_else(|| invalid_argument(name, expected, value, context))
}

fn password_and_salt(arguments: &[JsValue], context: &mut Context) -> JsResult<(Vec<u8>, Vec<u8>)> {
    Ok((
        secret("password", arguments.get_or_undefined(0), context)?,
        secret("salt", arguments.get_or_undefined(1), context)?,
    ))
}

fn pbkdf2(arguments: &[JsValue], context: &mut Context) -> JsResult<Work> {
    let named = arguments.get(4).filter(|name| !name.is_callable()).cloned().unwrap_or_default();
    let (algorithm, (password, salt)) =
        (Algorithm::argument("digest", &named, context)?, password_and_salt(arguments, context)?);
    let iterations = integer_argument("iterations", arguments.get_or_undefined(2), 1..=MOST, context)? as u32;
    let length = integer_argument("keylen", arguments.get_or_undefined(3), 0..=MOST, context)? as usize;
    let fill = Box::new(move |key: &mut [u8]| algorithm.pbkdf2(&password, &salt, iterations, key));
    Ok(Work { name: "pbkdf2", time: algorithm.pbkdf2_time(iterations, length).min(costs::LONGEST_WORK), length, fill })
}

fn scrypt(arguments: &[JsValue], context: &mut Context) -> JsResult<Work> {
    let (password, salt) = password_and_salt(arguments, context)?;
    let length = integer_argument("keylen", arguments.get_or_undefined(2), 0..=MOST, context)? as usize;
    let mut setting = |names: &[&str], usual: i64| -> JsResult<u128> {
        for name in names {
            let given = option(arguments.get_or_undefined(3), name, context)?;
            if given.to_boolean() {
                return Ok(integer_argument(name, &given, 0..=u32::MAX.into(), context)? as u128);
            }
        }
        Ok(usual as u128)
    };
    let (cost, block_size) = (setting(&["N", "cost"], 1 << 14)?, setting(&["r", "blockSize"], 8)?);
    let (lanes, allowed) = (setting(&["p", "parallelization"], 1)?, setting(&["maxmem"], SCRYPT_MAX_MEMORY)?);
    let memory = 128 * block_size * (cost + lanes + 2);
    let parameters = scrypt::Params::new(cost.ilog2() as u8, block_size as u32, lanes as u32).ok();
    let Some(parameters) = parameters.filter(|_| cost > 1 && cost.is_power_of_two()) else {
        return Err(bad_scrypt("", context));
    };
    if memory > allowed {
        return Err(bad_scrypt(": error:030000AC:digital envelope routines::memory limit exceeded", context));
    }
    buffer::check_size(usize::try_from(memory).unwrap_or(usize::MAX), context)?;
    let time = (cost * block_size * lanes * u128::from(costs::SCRYPT_BLOCK)).min(costs::LONGEST_WORK.into()) as Nanos;
    // It refuses only an empty key, which needs no filling.
    let fill = Box::new(move |key: &mut [u8]| scrypt::scrypt(&password, &salt, &parameters, key).unwrap_or_default());
    Ok(Work { name: "scrypt", time, length, fill })
}

fn bad_scrypt(detail: &str, context: &mut Context) -> JsError {
    let message = format!("Invalid scrypt params{detail}");
    throw(with_code(JsNativeError::range(), "ERR_CRYPTO_INVALID_SCRYPT_PARAMS", message, context))
}

fn random_bytes(arguments: &[JsValue], context: &mut Context) -> JsResult<Work> {
    let length = integer_argument("size", arguments.get_or_undefined(0), 0..=MOST, context)? as usize;
    let mut random = with_random(context, fastrand::Rng::fork);
    Ok(Work {
        name: "randomBytes",
        time: costs::moving(length),
        length,
        fill: Box::new(move |bytes| random.fill(bytes)),
    })
}

fn random_int(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    if arguments.iter().any(JsValue::is_callable) {
        return Err(crate::common::unmodelled::not_modelled("crypto.randomInt with a callback", context));
    }
    let (zero, safe) = (JsValue::from(0), -super::errors::MAX_SAFE_INTEGER..=super::errors::MAX_SAFE_INTEGER);
    let (least, limit) =
        if arguments.len() > 1 { (&arguments[0], &arguments[1]) } else { (&zero, arguments.get_or_undefined(0)) };
    let range = integer_argument("min", least, safe.clone(), context)?..integer_argument("max", limit, safe, context)?;
    if range.is_empty() {
        return Err(out_of_range(
            "max",
            &format!("greater than the value of \"min\" ({})", range.start),
            limit,
            context,
        ));
    }
    Ok((with_random(context, |random| random.i64(range)) as f64).into())
}

fn random_uuid(_: &JsValue, _: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let digit = |place| match place {
        'x' => with_random(context, |random| random.digit(16)),
        'y' => with_random(context, |random| ['8', '9', 'a', 'b'][random.u8(..4) as usize]),
        fixed => fixed,
    };
    Ok(text(&"xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx".chars().map(digit).collect::<String>()))
}

fn timing_safe_equal(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let [ours, theirs] = [(0, "buf1"), (1, "buf2")].map(|(index, name)| {
        let (value, expected) =
            (arguments.get_or_undefined(index), "an instance of ArrayBuffer, Buffer, TypedArray, or DataView");
        buffer::bytes_of(value, context)?.ok_or_else(|| invalid_argument(name, expected, value, context))
    });
    let (ours, theirs) = (ours?, theirs?);
    if ours.len() != theirs.len() {
        let message = "Input buffers must have the same byte length".to_owned();
        return Err(throw(with_code(JsNativeError::range(), "ERR_CRYPTO_TIMING_SAFE_EQUAL_LENGTH", message, context)));
    }
    Ok((ours == theirs).into())
}
