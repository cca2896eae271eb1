//! What an object is, going by its internal slots.

use boa_engine::builtins::array_buffer::{ArrayBuffer, SharedArrayBuffer};
use boa_engine::builtins::dataview::DataView;
use boa_engine::builtins::date::Date;
use boa_engine::builtins::error::Error;
use boa_engine::builtins::map::ordered_map::OrderedMap;
use boa_engine::builtins::promise::Promise;
use boa_engine::builtins::regexp::RegExp;
use boa_engine::builtins::set::ordered_set::OrderedSet;
use boa_engine::builtins::typed_array::TypedArray;
use boa_engine::module::ModuleNamespace;
use boa_engine::object::builtins::{JsWeakMap, JsWeakSet};
use boa_engine::{Context, JsBigInt, JsObject, JsString, JsSymbol, JsValue};

use crate::cursor::Cursor;
use crate::reflect::inherits;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Array,
    TypedArray,
    Map,
    Set,
    Iterator,
    Function,
    RegExp,
    Date,
    Error,
    ArrayBuffer,
    SharedArrayBuffer,
    DataView,
    Promise,
    WeakMap,
    WeakSet,
    Module,
    Boxed,
    Object,
}

impl Kind {
    pub fn of(object: &JsObject) -> Self {
        match object {
            _ if object.is_ordinary() => Self::Object,
            _ if object.is_array() => Self::Array,
            _ if object.is_callable() => Self::Function,
            _ if object.is::<TypedArray>() => Self::TypedArray,
            _ if object.is::<OrderedMap<JsValue>>() => Self::Map,
            _ if object.is::<OrderedSet>() => Self::Set,
            _ if object.is::<Cursor>() => Self::Iterator,
            _ if object.is::<RegExp>() => Self::RegExp,
            _ if object.is::<Date>() => Self::Date,
            _ if object.is::<Error>() => Self::Error,
            _ if object.is::<ArrayBuffer>() => Self::ArrayBuffer,
            _ if object.is::<SharedArrayBuffer>() => Self::SharedArrayBuffer,
            _ if object.is::<DataView>() => Self::DataView,
            _ if object.is::<Promise>() => Self::Promise,
            _ if object.is::<ModuleNamespace>() => Self::Module,
            _ if JsWeakMap::from_object(object.clone()).is_ok() => Self::WeakMap,
            _ if JsWeakSet::from_object(object.clone()).is_ok() => Self::WeakSet,
            _ if unboxed(object).is_some() => Self::Boxed,
            _ => Self::Object,
        }
    }

    /// What to call an object that has no constructor to be named after.
    pub fn name(self) -> &'static str {
        match self {
            Self::Array => "Array",
            Self::TypedArray => "TypedArray",
            Self::Map => "Map",
            Self::Set => "Set",
            Self::Function => "Function",
            Self::RegExp => "RegExp",
            Self::Date => "Date",
            Self::Error => "Error",
            Self::ArrayBuffer => "ArrayBuffer",
            Self::SharedArrayBuffer => "SharedArrayBuffer",
            Self::DataView => "DataView",
            Self::Promise => "Promise",
            Self::WeakMap => "WeakMap",
            Self::WeakSet => "WeakSet",
            Self::Module => "Module",
            Self::Iterator | Self::Boxed | Self::Object => "Object",
        }
    }

    pub fn is_list(self) -> bool {
        matches!(self, Self::Array | Self::TypedArray)
    }
}

/// The type and value inside `new Number(1)` and its like.
pub fn unboxed(object: &JsObject) -> Option<(&'static str, JsValue)> {
    let number = object.downcast_ref::<f64>().map(|number| ("Number", (*number).into()));
    number
        .or_else(|| object.downcast_ref::<JsString>().map(|text| ("String", text.clone().into())))
        .or_else(|| object.downcast_ref::<bool>().map(|flag| ("Boolean", (*flag).into())))
        .or_else(|| object.downcast_ref::<JsBigInt>().map(|integer| ("BigInt", integer.clone().into())))
        .or_else(|| object.downcast_ref::<JsSymbol>().map(|symbol| ("Symbol", symbol.clone().into())))
}

/// True also of errors built the old way, by inheriting from `Error.prototype`.
pub fn is_error(object: &JsObject, context: &Context) -> bool {
    object.is::<Error>() || inherits(object, &context.intrinsics().constructors().error().prototype())
}
