//! <https://fetch.spec.whatwg.org/#headers-class>

use std::collections::BTreeMap;

use boa_engine::{Context, JsArgs, JsData, JsObject, JsResult, JsValue};
use boa_gc::{Finalize, Trace};

use super::idl::{Doing, Interface, inspect_as};
use super::pairs::{self, PairIterable, Pairs};
use crate::common::api::{Members, custom_inspect, function, text};
use crate::common::values::{array, string_at, text_or_null};

const SET_COOKIE: &str = "set-cookie";

/// In the order and the case in which they were given.
#[derive(Clone, Default, Trace, Finalize)]
pub struct HeaderList(pub Pairs);

impl HeaderList {
    fn all(&self, name: &str) -> impl Iterator<Item = &str> {
        self.0.iter().filter(move |(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
    }

    pub fn get(&self, name: &str) -> Option<String> {
        Some(self.all(name).collect::<Vec<_>>()).filter(|values| !values.is_empty()).map(|values| values.join(", "))
    }

    pub fn set_default(&mut self, name: &str, value: Option<String>) {
        self.0.extend(value.filter(|_| self.get(name).is_none()).map(|value| (name.to_owned(), value)));
    }

    /// <https://fetch.spec.whatwg.org/#concept-header-list-sort-and-combine>
    pub fn sorted(&self) -> Pairs {
        let mut by_name = BTreeMap::<String, Vec<String>>::new();
        for (name, value) in &self.0 {
            by_name.entry(name.to_ascii_lowercase()).or_default().push(value.clone());
        }
        let combine = |(name, values): (String, Vec<String>)| {
            let values = if name == SET_COOKIE { values } else { vec![values.join(", ")] };
            values.into_iter().map(move |value| (name.clone(), value))
        };
        by_name.into_iter().flat_map(combine).collect()
    }

    /// Reads a `HeadersInit`.
    pub fn convert(init: &JsValue, doing: Doing, context: &mut Context) -> JsResult<Self> {
        if init.is_undefined() {
            return Ok(Self::default());
        }
        let init = init.as_object().ok_or_else(|| {
            doing.type_error(
                "The provided value is not of type '(record<ByteString, ByteString> or sequence<sequence<ByteString>>)'.",
                "Headers constructor: Argument 1 could not be converted to one of: sequence<sequence<ByteString>>, record<ByteString, ByteString>.",
                context,
            )
        })?;
        let pairs = pairs::convert(&init, context, |length, context| {
            let in_node = format!("Headers constructor: expected name/value pair to be length 2, found {length}.");
            Doing::Construct(Headers::NAME).type_error("Invalid value", &in_node, context)
        })?;
        pairs.into_iter().map(|(name, value)| checked(name, &value, doing, context)).collect::<JsResult<_>>().map(Self)
    }
}

pub(super) fn is_token(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"!#$%&'*+-.^_`|~".contains(&byte))
}

fn checked(name: String, value: &str, doing: Doing, context: &Context) -> JsResult<(String, String)> {
    let value = value.trim_matches([' ', '\t', '\r', '\n']);
    let (part, given) = match () {
        () if !is_token(&name) => ("name", name.as_str()),
        () if value.chars().any(|letter| matches!(letter, '\0' | '\r' | '\n' | '\u{100}'..)) => ("value", value),
        () => return Ok((name, value.to_owned())),
    };
    let method = if let Doing::Execute(method, Headers::NAME) = doing { method } else { "append" };
    let in_node = format!("Headers.{method}: \"{given}\" is an invalid header {part}.");
    Err(doing.type_error(&format!("Invalid {part}"), &in_node, context))
}

#[derive(Clone, Trace, Finalize, JsData)]
pub struct Headers {
    pub list: HeaderList,
    pub immutable: bool,
}

impl Headers {
    pub fn list_of(headers: &JsObject) -> HeaderList {
        headers.downcast_ref::<Self>().map(|headers| headers.list.clone()).unwrap_or_default()
    }

    pub fn copy_of(headers: &JsObject, context: &mut Context) -> JsResult<JsObject> {
        Self::with(&headers.clone().into(), |headers| headers.clone())?.wrap(context)
    }
}

impl PairIterable for Headers {
    const ITERATOR: &'static str = "Headers Iterator";

    fn pairs(&mut self) -> Pairs {
        self.list.sorted()
    }
}

impl Interface for Headers {
    const NAME: &'static str = "Headers";

    fn construct(arguments: &[JsValue], context: &mut Context) -> JsResult<Self> {
        let list = HeaderList::convert(arguments.get_or_undefined(0), Doing::Construct(Self::NAME), context)?;
        Ok(Self { list, immutable: false })
    }

    fn members(prototype: Members) -> Members {
        prototype
            .method("get", 1, |this, arguments, context| Ok(text_or_null(get(this, arguments, context)?.as_deref())))
            .method("has", 1, |this, arguments, context| Ok(get(this, arguments, context)?.is_some().into()))
            .method("getSetCookie", 0, |this, _, context| {
                Ok(array(
                    Self::with(this, |headers| headers.list.all(SET_COOKIE).map(text).collect::<Vec<_>>())?,
                    context,
                ))
            })
            .method("append", 2, |this, arguments, context| {
                change("append", this, arguments, context, |list, name, value| list.push((name, value)))
            })
            .method("set", 2, |this, arguments, context| {
                change("set", this, arguments, context, |list, name, value| {
                    pairs::set(list, name, value, str::eq_ignore_ascii_case);
                })
            })
            .method("delete", 1, |this, arguments, context| {
                change("delete", this, arguments, context, |list, name, _| {
                    list.retain(|(known, _)| !known.eq_ignore_ascii_case(&name));
                })
            })
    }

    fn mix_in(prototype: &JsObject, context: &mut Context) -> JsResult<()> {
        pairs::make_iterable::<Self>(prototype, context);
        let (key, inspect) = (custom_inspect(context)?, function("inspect", 2, inspect, context));
        Members::of(prototype, context).keyed(key, inspect, false);
        Ok(())
    }
}

fn get(this: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<Option<String>> {
    let (name, _) = checked(string_at(arguments, 0, context)?, "", Doing::Execute("get", Headers::NAME), context)?;
    Headers::with(this, |headers| headers.list.get(&name))
}

fn change(
    method: &'static str,
    this: &JsValue,
    arguments: &[JsValue],
    context: &mut Context,
    edit: fn(&mut Pairs, String, String),
) -> JsResult<JsValue> {
    let doing = Doing::Execute(method, Headers::NAME);
    let (name, value) = checked(string_at(arguments, 0, context)?, &string_at(arguments, 1, context)?, doing, context)?;
    Headers::with(this, |headers| (!headers.immutable).then(|| edit(&mut headers.list.0, name, value)))?
        .map(|()| JsValue::undefined())
        .ok_or_else(|| doing.type_error("Headers are immutable", "immutable", context))
}

fn inspect(this: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let list = Headers::with(this, |headers| headers.list.clone())?;
    let mut shown = Members::of_new_object(context);
    for (index, (name, _)) in list.0.iter().enumerate() {
        if !list.0[..index].iter().any(|(earlier, _)| earlier.eq_ignore_ascii_case(name)) {
            shown = shown.value(name, text_or_null(list.get(name).as_deref()));
        }
    }
    inspect_as(Headers::NAME, shown.object, arguments, context)
}
