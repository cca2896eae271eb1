//! <https://fetch.spec.whatwg.org/#request-class>

use boa_engine::{Context, JsArgs, JsData, JsObject, JsResult, JsValue};
use boa_gc::{Finalize, Trace};
use url::Url;

use super::body::{self, Body, HasBody};
use super::headers::{HeaderList, Headers, is_token};
use super::idl::{Doing, Interface, string_option};
use crate::common::api::{Members, option, prototype_of, text};
use crate::common::events::{new_signal, signal_class, signal_option};
use crate::common::unmodelled::not_modelled;
use crate::common::values::{array, string};

const STANDARD_METHODS: [&str; 6] = ["DELETE", "GET", "HEAD", "OPTIONS", "POST", "PUT"];

/// Options that are kept for the script to read, with their defaults. None changes a scenario's answer.
const SETTINGS: [(&str, &str); 4] =
    [("mode", "cors"), ("credentials", "same-origin"), ("cache", "default"), ("redirect", "follow")];

#[derive(Clone, Trace, Finalize, JsData)]
pub struct Request {
    pub method: String,
    #[unsafe_ignore_trace]
    pub url: Url,
    pub body: Body,
    pub signal: Option<JsObject>,
    headers: JsObject,
    settings: Vec<String>,
}

/// `None` if it is no method.
pub fn normalize_method(method: &str) -> Option<String> {
    let standard = STANDARD_METHODS.into_iter().find(|standard| standard.eq_ignore_ascii_case(method));
    is_token(method).then(|| standard.unwrap_or(method).to_owned())
}

impl Request {
    /// Reads the arguments of the constructor, which are also those of `fetch`.
    pub fn from_arguments(arguments: &[JsValue], doing: Doing, context: &mut Context) -> JsResult<Self> {
        let (input, init) = (arguments.get_or_undefined(0), arguments.get_or_undefined(1));
        let refuse = |problem: &str, context: &Context| doing.type_error(problem, problem, context);
        let mut request = match Self::peek(input, |request| request.clone()) {
            Some(request) => request,
            None => {
                let input = string(input, context)?;
                let url = super::url::resolve(&input, context)?;
                Self::get(url.ok_or_else(|| refuse(&format!("Failed to parse URL from {input}"), context))?, context)?
            }
        };
        for (setting, (name, _)) in request.settings.iter_mut().zip(SETTINGS) {
            *setting = string_option(init, name, context)?.unwrap_or(std::mem::take(setting));
        }
        if string_option(init, "integrity", context)?.is_some_and(|integrity| !integrity.is_empty()) {
            return Err(not_modelled("a request's integrity", context));
        }
        if let Some(method) = string_option(init, "method", context)? {
            request.method = normalize_method(&method)
                .ok_or_else(|| refuse(&format!("'{method}' is not a valid HTTP method."), context))?;
        }
        if !option(init, "signal", context)?.is_undefined() {
            request.signal = signal_option(init, context)?.map(|signal| follower(signal, context)).transpose()?;
        }
        let mut list = match option(init, "headers", context)? {
            headers if headers.is_undefined() => request.header_list(),
            headers => HeaderList::convert(&headers, doing, context)?,
        };
        let (body, media_type) = Body::extract(&option(init, "body", context)?, context)?;
        if body.bytes.is_some() {
            request.body = body;
        } else if let Some(None) = Self::peek(input, |original| original.body.take()) {
            return Err(refuse(
                "Cannot construct a Request with a Request object that has already been used.",
                context,
            ));
        }
        if request.body.bytes.is_some() && matches!(request.method.as_str(), "GET" | "HEAD") {
            return Err(refuse("Request with GET/HEAD method cannot have body.", context));
        }
        list.set_default("content-type", media_type);
        request.headers = Headers { list, immutable: false }.wrap(context)?;
        Ok(request)
    }

    fn get(url: Url, context: &mut Context) -> JsResult<Self> {
        Ok(Self {
            method: "GET".to_owned(),
            url,
            body: Body::NONE,
            signal: None,
            headers: Headers { list: HeaderList::default(), immutable: false }.wrap(context)?,
            settings: SETTINGS.map(|(_, default)| default.to_owned()).into(),
        })
    }

    pub fn header_list(&self) -> HeaderList {
        Headers::list_of(&self.headers)
    }

    pub fn redirect(&self) -> &str {
        &self.settings[3]
    }

    pub fn mode(&self) -> &str {
        &self.settings[0]
    }
}

impl HasBody for Request {
    fn body(&mut self) -> &mut Body {
        &mut self.body
    }

    fn headers(&self) -> JsObject {
        self.headers.clone()
    }
}

impl Interface for Request {
    const NAME: &'static str = "Request";
    const SHOWN: &'static [&'static str] =
        &["method", "url", "headers", "mode", "credentials", "cache", "redirect", "signal"];

    fn construct(arguments: &[JsValue], context: &mut Context) -> JsResult<Self> {
        Self::from_arguments(arguments, Doing::Construct(Self::NAME), context)
    }

    fn members(prototype: Members) -> Members {
        body::define::<Self>(prototype)
            .accessor("method", |this, _, _| Self::with(this, |request| text(&request.method)), None)
            .accessor("url", |this, _, _| Self::with(this, |request| text(request.url.as_str())), None)
            .accessor(SETTINGS[0].0, setting::<0>, None)
            .accessor(SETTINGS[1].0, setting::<1>, None)
            .accessor(SETTINGS[2].0, setting::<2>, None)
            .accessor(SETTINGS[3].0, setting::<3>, None)
            .accessor("signal", signal, None)
            .method("clone", 0, |this, _, context| {
                let copy = Self::with(this, |request| request.body.tee().map(|_| request.clone()))?;
                let mut copy = copy.ok_or_else(|| body::already_used::<Self>(context))?;
                copy.headers = Headers::copy_of(&copy.headers, context)?;
                copy.wrap(context).map(Into::into)
            })
    }
}

/// A request has a signal of its own, which is aborted after the listeners of the given one have run.
fn follower(signal: JsObject, context: &mut Context) -> JsResult<JsObject> {
    let (class, signals) = (JsValue::from(signal_class(context)?), array([signal], context));
    option(&class, "any", context)?.to_object(context)?.call(&class, &[signals], context)?.to_object(context)
}

fn setting<const INDEX: usize>(this: &JsValue, _: &[JsValue], _: &mut Context) -> JsResult<JsValue> {
    Request::with(this, |request| text(&request.settings[INDEX]))
}

fn signal(this: &JsValue, _: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let never_aborted = new_signal(prototype_of(&signal_class(context)?, context)?);
    Request::with(this, |request| request.signal.get_or_insert(never_aborted).clone().into())
}
