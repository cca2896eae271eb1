//! <https://url.spec.whatwg.org/#interface-urlsearchparams>

use std::cell::RefCell;
use std::rc::Rc;

use boa_engine::{Context, JsArgs, JsData, JsObject, JsResult, JsValue};
use boa_gc::{Finalize, Trace};
use loopscope_inspect::InspectOptions;
use url::{Url, form_urlencoded};

use super::idl::{Doing, Interface, optional_string};
use super::pairs::{self, PairIterable, Pairs};
use crate::common::api::{Members, custom_inspect, function, text};
use crate::common::values::{array, string_at, text_or_null};

/// Node prints a longer list one pair a line.
const MAX_LINE_LENGTH: usize = 80;

#[derive(Trace, Finalize, JsData)]
pub enum SearchParams {
    Alone(Pairs),
    /// A live view of a URL's query.
    Of(#[unsafe_ignore_trace] Rc<RefCell<Url>>),
}

fn parse(query: &str) -> Pairs {
    form_urlencoded::parse(query.as_bytes()).into_owned().collect()
}

fn serialize(pairs: &Pairs) -> String {
    form_urlencoded::Serializer::new(String::new()).extend_pairs(pairs).finish()
}

impl SearchParams {
    pub fn serialized(&mut self) -> String {
        serialize(&self.pairs())
    }

    fn edit(this: &JsValue, change: impl FnOnce(&mut Pairs)) -> JsResult<JsValue> {
        Self::with(this, |params| match params {
            Self::Alone(pairs) => change(pairs),
            Self::Of(url) => {
                let mut pairs = parse(url.borrow().query().unwrap_or_default());
                change(&mut pairs);
                url.borrow_mut().set_query(Some(serialize(&pairs)).filter(|query| !query.is_empty()).as_deref());
            }
        })?;
        Ok(JsValue::undefined())
    }
}

impl PairIterable for SearchParams {
    const ITERATOR: &'static str = "URLSearchParams Iterator";

    fn pairs(&mut self) -> Pairs {
        match self {
            Self::Alone(pairs) => pairs.clone(),
            Self::Of(url) => parse(url.borrow().query().unwrap_or_default()),
        }
    }
}

/// The test that `has` and `delete` make of a name and an optional value.
fn matcher(arguments: &[JsValue], context: &mut Context) -> JsResult<impl Fn(&(String, String)) -> bool + use<>> {
    let (name, value) = (string_at(arguments, 0, context)?, optional_string(arguments.get_or_undefined(1), context)?);
    Ok(move |pair: &(String, String)| pair.0 == name && value.as_ref().is_none_or(|value| pair.1 == *value))
}

fn values(this: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<Vec<String>> {
    let name = string_at(arguments, 0, context)?;
    let pairs = SearchParams::with(this, SearchParams::pairs)?;
    Ok(pairs.into_iter().filter(|pair| pair.0 == name).map(|pair| pair.1).collect())
}

impl Interface for SearchParams {
    const NAME: &'static str = "URLSearchParams";

    fn construct(arguments: &[JsValue], context: &mut Context) -> JsResult<Self> {
        let Some(init) = arguments.get_or_undefined(0).as_object() else {
            let query = optional_string(arguments.get_or_undefined(0), context)?.unwrap_or_default();
            return Ok(Self::Alone(parse(query.strip_prefix('?').unwrap_or(&query))));
        };
        let not_a_pair = |_, context: &mut Context| {
            let doing = Doing::Construct(Self::NAME);
            let in_chromium = doing.failed("Sequence initializer must only contain pair elements");
            let in_node = "Each query pair must be an iterable [name, value] tuple";
            doing.coded_error(&in_chromium, "ERR_INVALID_TUPLE", in_node, context)
        };
        pairs::convert(&init, context, not_a_pair).map(Self::Alone)
    }

    fn members(prototype: Members) -> Members {
        prototype
            .accessor("size", |this, _, _| Self::with(this, |params| params.pairs().len().into()), None)
            .method("toString", 0, |this, _, _| Self::with(this, |params| text(&params.serialized())))
            .method("get", 1, |this, arguments, context| {
                Ok(text_or_null(values(this, arguments, context)?.first().map(String::as_str)))
            })
            .method("getAll", 1, |this, arguments, context| {
                Ok(array(values(this, arguments, context)?.iter().map(|value| text(value)), context))
            })
            .method("has", 1, |this, arguments, context| {
                let matches = matcher(arguments, context)?;
                Self::with(this, |params| params.pairs().iter().any(matches).into())
            })
            .method("delete", 1, |this, arguments, context| {
                let matches = matcher(arguments, context)?;
                Self::edit(this, |pairs| pairs.retain(|pair| !matches(pair)))
            })
            .method("append", 2, |this, arguments, context| {
                let pair = (string_at(arguments, 0, context)?, string_at(arguments, 1, context)?);
                Self::edit(this, |pairs| pairs.push(pair))
            })
            .method("set", 2, |this, arguments, context| {
                let (name, value) = (string_at(arguments, 0, context)?, string_at(arguments, 1, context)?);
                Self::edit(this, |pairs| pairs::set(pairs, name, value, |a, b| a == b))
            })
            .method("sort", 0, |this, _, _| {
                Self::edit(this, |pairs| pairs.sort_by(|a, b| a.0.encode_utf16().cmp(b.0.encode_utf16())))
            })
    }

    fn mix_in(prototype: &JsObject, context: &mut Context) -> JsResult<()> {
        pairs::make_iterable::<Self>(prototype, context);
        let (key, inspect) = (custom_inspect(context)?, function("inspect", 2, inspect, context));
        Members::of(prototype, context).keyed(key, inspect, false);
        Ok(())
    }
}

fn inspect(this: &JsValue, _: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let mut quoted = |part: &str| loopscope_inspect::inspect(&text(part), &InspectOptions::default(), context);
    let mut shown = Vec::new();
    for (name, value) in SearchParams::with(this, SearchParams::pairs)? {
        shown.push(format!("{} => {}", quoted(&name)?, quoted(&value)?));
    }
    Ok(text(&match shown.join(", ") {
        line if line.is_empty() => "URLSearchParams {}".to_owned(),
        line if line.len() > MAX_LINE_LENGTH => format!("URLSearchParams {{\n  {} }}", shown.join(",\n  ")),
        line => format!("URLSearchParams {{ {line} }}"),
    }))
}
