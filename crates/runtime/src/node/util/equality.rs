//! Deep equality, as `assert` and `util.isDeepStrictEqual` judge it.

use boa_engine::builtins::error::Error;
use boa_engine::object::builtins::{JsArrayBuffer, JsDate, JsMap, JsPromise, JsRegExp, JsSet, JsWeakMap, JsWeakSet};
use boa_engine::property::PropertyKey;
use boa_engine::{Context, JsObject, JsResult, JsString, JsValue};
use loopscope_dialect::descend;
use loopscope_model::costs;

use super::types::is_boxed;
use crate::agent::{Agent, unwind};
use crate::common::values::{call_method, elements};
use crate::node::buffer;

/// About where Node's stack ends.
const DEEPEST: usize = 1_250;

#[derive(Clone, Copy, PartialEq)]
pub enum Strictness {
    /// `==` for primitives, and no regard for prototypes or symbols.
    Loose,
    Strict,
}

pub fn deeply_equal(left: &JsValue, right: &JsValue, strictness: Strictness, context: &mut Context) -> JsResult<bool> {
    Comparison { strict: strictness == Strictness::Strict, open: Vec::new(), context }.values(left, right)
}

pub fn enumerable_keys(object: &JsObject, context: &mut Context) -> JsResult<Vec<PropertyKey>> {
    let copy = JsObject::with_null_proto();
    copy.copy_data_properties(&object.clone().into(), Vec::<PropertyKey>::new(), context)?;
    copy.own_property_keys(context)
}

struct Comparison<'c> {
    strict: bool,
    /// The pairs being compared, so that a cycle ends.
    open: Vec<(JsObject, JsObject)>,
    context: &'c mut Context,
}

impl Comparison<'_> {
    fn values(&mut self, left: &JsValue, right: &JsValue) -> JsResult<bool> {
        Agent::of(self.context).world.spend(costs::call(0)).map_err(unwind)?;
        if JsValue::same_value(left, right) {
            return Ok(true);
        }
        let pair = match (left.as_object(), right.as_object()) {
            (Some(left), Some(right)) => (buffer::filled(left, self.context)?, buffer::filled(right, self.context)?),
            (None, None) if !self.strict => return left.equals(right, self.context),
            _ => return Ok(false),
        };
        if self.open.contains(&pair) {
            return Ok(true);
        }
        descend(&pair.0, self.open.len(), DEEPEST, self.context)?;
        self.open.push(pair.clone());
        let equal = self.same_kind(&pair.0, &pair.1)?
            && self.contents(&pair.0, &pair.1)?
            && self.properties(&pair.0, &pair.1)?;
        self.open.pop();
        Ok(equal)
    }

    fn same_kind(&mut self, left: &JsObject, right: &JsObject) -> JsResult<bool> {
        let constructors = self.context.intrinsics().constructors();
        let (object, object_prototype) = (constructors.object().constructor(), constructors.object().prototype());
        let describe = object_prototype.get(JsString::from("toString"), self.context)?.to_object(self.context)?;
        let mut kind = |it: &JsObject| -> JsResult<_> {
            let prototype = call_method(&object, "getPrototypeOf", &[it.clone().into()], self.context)?;
            Ok((describe.call(&it.clone().into(), &[], self.context)?, self.strict.then_some(prototype)))
        };
        Ok(kind(left)? == kind(right)?)
    }

    /// What an object holds besides its enumerable properties.
    fn contents(&mut self, left: &JsObject, right: &JsObject) -> JsResult<bool> {
        let is = |test: fn(JsObject) -> bool| test(left.clone());
        if is(|it| it.is_callable() || JsPromise::from_object(it).is_ok())
            || is(|it| JsWeakMap::from_object(it.clone()).is_ok() || JsWeakSet::from_object(it).is_ok())
        {
            return Ok(false);
        }
        if is(|it| JsMap::from_object(it.clone()).is_ok() || JsSet::from_object(it).is_ok()) {
            return self.members(left, right);
        }
        if is(|it| is_boxed(&it) || JsDate::from_object(it).is_ok()) {
            let [left, right] = [left, right].map(|it| call_method(it, "valueOf", &[], self.context));
            return Ok(JsValue::same_value(&left?, &right?));
        }
        if let [Ok(left), Ok(right)] = [left, right].map(|it| JsArrayBuffer::from_object(it.clone())) {
            return Ok(left.to_vec() == right.to_vec());
        }
        let hidden: &[&str] = match () {
            () if left.is::<Error>() => &["name", "message", "cause", "errors"],
            () if is(|it| JsRegExp::from_object(it).is_ok()) => &["source", "flags", "lastIndex"],
            () if left.is_array() => &["length"],
            () => &[],
        };
        self.agree_on(hidden.iter().map(|key| JsString::from(*key).into()), left, right)
    }

    fn agree_on(
        &mut self,
        keys: impl IntoIterator<Item = PropertyKey>,
        left: &JsObject,
        right: &JsObject,
    ) -> JsResult<bool> {
        for key in keys {
            let (ours, theirs) = (left.get(key.clone(), self.context)?, right.get(key, self.context)?);
            if !self.values(&ours, &theirs)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn properties(&mut self, left: &JsObject, right: &JsObject) -> JsResult<bool> {
        let [ours, theirs] = [left, right].map(|it| enumerable_keys(it, self.context));
        let [ours, theirs] = [ours?, theirs?].map(|keys| {
            keys.into_iter().filter(|key| self.strict || !matches!(key, PropertyKey::Symbol(_))).collect::<Vec<_>>()
        });
        let theirs: rustc_hash::FxHashSet<_> = theirs.iter().collect();
        Ok(ours.len() == theirs.len()
            && ours.iter().all(|key| theirs.contains(key))
            && self.agree_on(ours, left, right)?)
    }

    /// The entries of two maps or sets pair up, in any order.
    fn members(&mut self, left: &JsObject, right: &JsObject) -> JsResult<bool> {
        let array = self.context.intrinsics().constructors().array().constructor();
        let [ours, theirs] = [left, right].map(|it| {
            let listed = call_method(&array, "from", &[it.clone().into()], self.context)?;
            elements(&listed, self.context).map(Option::unwrap_or_default)
        });
        let mut unpaired = theirs?;
        'ours: for member in ours? {
            for (index, candidate) in unpaired.iter().enumerate() {
                if self.values(&member, candidate)? {
                    unpaired.remove(index);
                    continue 'ours;
                }
            }
            return Ok(false);
        }
        Ok(unpaired.is_empty())
    }
}
