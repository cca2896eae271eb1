//! The digest algorithms, and `createHash` and `createHmac`.

use boa_engine::{Context, JsArgs, JsData, JsNativeError, JsObject, JsResult, JsValue};
use boa_gc::{Finalize, Trace};
use hmac::{Hmac, KeyInit, Mac};
use loopscope_model::costs::{self, Cost};
use loopscope_trace::Nanos;
use sha2::Digest;

use crate::agent::{Agent, once, unwind};
use crate::common::api::{Members, class, illegal_constructor, type_error};
use crate::common::unmodelled::not_modelled;
use crate::node::buffer::{self, Encoding};
use crate::node::errors::{fail, string_argument, throw, with_code};

/// The families that Node has besides ours.
const UNMODELLED: [&str; 10] = ["sha224", "sha3", "sha512", "shake", "blake2", "ripemd", "rmd", "sm3", "md5", "rsa"];

#[derive(Clone, Copy)]
pub enum Algorithm {
    Md5,
    Sha1,
    Sha256,
    Sha384,
    Sha512,
}

/// Evaluates `$steps` with `$D` as the algorithm's type.
macro_rules! with_digest {
    ($algorithm:expr, $D:ident => $steps:expr) => {
        match $algorithm {
            Algorithm::Md5 => {
                type $D = md5::Md5;
                $steps
            }
            Algorithm::Sha1 => {
                type $D = sha1::Sha1;
                $steps
            }
            Algorithm::Sha256 => {
                type $D = sha2::Sha256;
                $steps
            }
            Algorithm::Sha384 => {
                type $D = sha2::Sha384;
                $steps
            }
            Algorithm::Sha512 => {
                type $D = sha2::Sha512;
                $steps
            }
        }
    };
}

impl Algorithm {
    /// `None` if Node has no such digest either.
    fn named(name: &str, context: &mut Context) -> JsResult<Option<Self>> {
        Ok(Some(match name.to_ascii_lowercase().replace("sha-", "sha").as_str() {
            "md5" => Self::Md5,
            "sha1" => Self::Sha1,
            "sha256" => Self::Sha256,
            "sha384" => Self::Sha384,
            "sha512" => Self::Sha512,
            other if UNMODELLED.iter().any(|family| other.starts_with(family)) => {
                return Err(not_modelled(&format!("the digest {name}"), context));
            }
            _ => return Ok(None),
        }))
    }

    pub fn argument(parameter: &str, value: &JsValue, context: &mut Context) -> JsResult<Self> {
        let name = string_argument(parameter, value, context)?;
        let message = format!("Invalid digest: {name}");
        Self::named(&name, context)?
            .ok_or_else(|| throw(with_code(JsNativeError::typ(), "ERR_CRYPTO_INVALID_DIGEST", message, context)))
    }

    /// Each digest's worth of key takes all the iterations again.
    pub fn pbkdf2_time(self, iterations: u32, length: usize) -> Nanos {
        let round = match self {
            Self::Sha1 | Self::Sha256 => costs::PBKDF2_ROUND,
            Self::Md5 => costs::PBKDF2_ROUND * 2,
            Self::Sha384 | Self::Sha512 => costs::PBKDF2_ROUND * 3,
        };
        let blocks = length.div_ceil(with_digest!(self, D => D::output_size()));
        (Nanos::from(iterations) * round).saturating_mul(blocks as Nanos)
    }

    pub fn pbkdf2(self, password: &[u8], salt: &[u8], iterations: u32, key: &mut [u8]) {
        with_digest!(self, D => pbkdf2::pbkdf2_hmac::<D>(password, salt, iterations, key));
    }

    fn digest(self, key: Option<&[u8]>, data: &[u8]) -> Vec<u8> {
        with_digest!(self, D => match key {
            None => D::digest(data).to_vec(),
            Some(key) => {
                let hmac = Hmac::<D>::new_from_slice(key).expect("any key will do");
                hmac.chain_update(data).finalize().into_bytes().to_vec()
            }
        })
    }
}

#[derive(Trace, Finalize, JsData)]
struct Hash {
    #[unsafe_ignore_trace]
    algorithm: Algorithm,
    key: Option<Vec<u8>>,
    /// `None` once the digest is taken.
    data: Option<Vec<u8>>,
}

fn hash_algorithm(name: &JsValue, context: &mut Context) -> JsResult<Algorithm> {
    let algorithm = Algorithm::named(&string_argument("algorithm", name, context)?, context)?;
    algorithm.ok_or_else(|| JsNativeError::error().with_message("Digest method not supported").into())
}

pub fn create_hash(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    create(hash_algorithm(arguments.get_or_undefined(0), context)?, None, context)
}

pub fn create_hmac(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let algorithm = Algorithm::argument("hmac", arguments.get_or_undefined(0), context)?;
    create(algorithm, Some(super::secret("key", arguments.get_or_undefined(1), context)?), context)
}

fn create(algorithm: Algorithm, key: Option<Vec<u8>>, context: &mut Context) -> JsResult<JsValue> {
    let prototype = once("Hash", context, |context| {
        let prototype = class("Hash", 2, illegal_constructor, None, context)?.prototype;
        Members::of(&prototype, context).method("update", 2, update).method("digest", 1, digest).guarded_as("Hash")
    })?;
    Ok(JsObject::from_proto_and_data(prototype, Hash { algorithm, key, data: Some(Vec::new()) }).into())
}

fn with_hash<T>(this: &JsValue, context: &mut Context, steps: impl FnOnce(&mut Hash) -> Option<T>) -> JsResult<T> {
    let object = this.to_object(context)?;
    let result = steps(&mut *object.downcast_mut::<Hash>().ok_or_else(|| type_error("Illegal invocation"))?);
    result.ok_or_else(|| fail(JsNativeError::error(), "ERR_CRYPTO_HASH_FINALIZED", "Digest already called", context))
}

fn update(this: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let bytes = buffer::data_argument("data", arguments.get_or_undefined(0), arguments.get_or_undefined(1), context)?;
    let time = costs::HASH_UPDATE.time + costs::moving(bytes.len());
    Agent::of(context).world.spend(Cost { time, ..costs::HASH_UPDATE }).map_err(unwind)?;
    let held = with_hash(this, context, |hash| {
        let data = hash.data.as_mut()?;
        data.extend(bytes);
        Some(data.len())
    })?;
    buffer::check_size(held, context).map(|()| this.clone())
}

fn digest(this: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let bytes = with_hash(this, context, |hash| Some(hash.algorithm.digest(hash.key.as_deref(), &hash.data.take()?)))?;
    match arguments.get_or_undefined(0).as_string().and_then(|name| Encoding::named(&name.to_std_string_lossy())) {
        Some(encoding) => Ok(encoding.decode(&bytes).into()),
        None => buffer::from_bytes(&bytes, context),
    }
}
