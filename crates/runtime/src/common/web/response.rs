//! <https://fetch.spec.whatwg.org/#response-class>

use std::rc::Rc;

use boa_engine::{Context, JsArgs, JsData, JsNativeError, JsObject, JsResult, JsValue, js_string};
use boa_gc::{Finalize, Gc, Trace};
use loopscope_model::costs;

use super::body::{self, Body, HasBody};
use super::headers::{HeaderList, Headers};
use super::idl::{Doing, Interface, number_option, string_option};
use super::request::Request;
use crate::common::api::{Members, option, text};
use crate::common::unmodelled::not_modelled;

const NULL_BODY_STATUSES: [u16; 3] = [204, 205, 304];

/// What a server sent.
#[derive(Clone)]
pub struct Answer {
    pub status: u16,
    pub status_text: String,
    pub headers: HeaderList,
    pub bytes: Rc<[u8]>,
}

#[derive(Clone, Trace, Finalize, JsData)]
pub struct Response {
    kind: &'static str,
    url: String,
    redirected: bool,
    status: u16,
    status_text: String,
    headers: JsObject,
    body: Body,
}

impl Response {
    /// What `fetch` fulfils with. `kind` is its `type`, such as `basic`.
    pub fn fetched(request: &Request, answer: Answer, kind: &'static str, context: &mut Context) -> JsResult<JsObject> {
        let body = match request.method == "HEAD" || NULL_BODY_STATUSES.contains(&answer.status) {
            true => Body::NONE,
            false => Body::new(answer.bytes, costs::BODY_DELAY, request.signal.clone(), context),
        };
        let url = request.url[..url::Position::AfterQuery].to_owned();
        let headers = Headers { list: answer.headers, immutable: true }.wrap(context)?;
        Self { kind, redirected: false, url, status: answer.status, status_text: answer.status_text, headers, body }
            .wrap(context)
    }

    /// Makes a fetched response wait for its body, which the caller hands to the result.
    pub fn await_body(response: &JsObject, redirected: bool) -> Gc<super::Arrival> {
        let arrival = Gc::new(super::Arrival::default());
        Self::peek(&response.clone().into(), |response| {
            (response.redirected, response.body.arrival) = (redirected, Some(arrival.clone()));
        });
        arrival
    }

    /// <https://fetch.spec.whatwg.org/#initialize-a-response>
    fn initialize(
        body: Body,
        media_type: Option<String>,
        init: &JsValue,
        doing: Doing,
        context: &mut Context,
    ) -> JsResult<Self> {
        let status = number_option(init, "status", context)?.map_or(200, |status| status as u16);
        if !(200..600).contains(&status) {
            let in_chromium = format!("The status provided ({status}) is outside the range [200, 599].");
            let in_node = "init[\"status\"] must be in the range of 200 to 599, inclusive.";
            return Err(JsNativeError::range().with_message(doing.message(&in_chromium, in_node, context)).into());
        }
        if body.bytes.is_some() && NULL_BODY_STATUSES.contains(&status) {
            let in_node = format!("Response constructor: Invalid response status code {status}");
            return Err(doing.type_error("Response with null body status cannot have body", &in_node, context));
        }
        let status_text = string_option(init, "statusText", context)?.unwrap_or_default();
        let mut list = HeaderList::convert(&option(init, "headers", context)?, doing, context)?;
        list.set_default("content-type", media_type);
        let headers = Headers { list, immutable: false }.wrap(context)?;
        Ok(Self { kind: "default", redirected: false, url: String::new(), status, status_text, headers, body })
    }
}

impl HasBody for Response {
    fn body(&mut self) -> &mut Body {
        &mut self.body
    }

    fn headers(&self) -> JsObject {
        self.headers.clone()
    }
}

impl Interface for Response {
    const NAME: &'static str = "Response";
    const SHOWN: &'static [&'static str] =
        &["status", "statusText", "headers", "bodyUsed", "ok", "redirected", "type", "url"];

    fn construct(arguments: &[JsValue], context: &mut Context) -> JsResult<Self> {
        let (body, media_type) = Body::extract(arguments.get_or_undefined(0), context)?;
        Self::initialize(body, media_type, arguments.get_or_undefined(1), Doing::Construct(Self::NAME), context)
    }

    fn members(prototype: Members) -> Members {
        body::define::<Self>(prototype)
            .accessor("type", |this, _, _| Self::with(this, |response| text(response.kind)), None)
            .accessor("url", |this, _, _| Self::with(this, |response| text(&response.url)), None)
            .accessor("redirected", |this, _, _| Self::with(this, |response| response.redirected.into()), None)
            .accessor("status", |this, _, _| Self::with(this, |response| response.status.into()), None)
            .accessor(
                "ok",
                |this, _, _| Self::with(this, |response| (200..300).contains(&response.status).into()),
                None,
            )
            .accessor("statusText", |this, _, _| Self::with(this, |response| text(&response.status_text)), None)
            .method("clone", 0, |this, _, context| {
                let copy = Self::with(this, |response| response.body.tee().map(|_| response.clone()))?;
                let mut copy = copy.ok_or_else(|| body::already_used::<Self>(context))?;
                copy.headers = Headers::copy_of(&copy.headers, context)?;
                copy.wrap(context).map(Into::into)
            })
    }

    fn statics(constructor: Members) -> Members {
        constructor
            .method("json", 1, json)
            .method("redirect", 1, |_, _, context| Err(not_modelled("Response.redirect", context)))
            .method("error", 0, |_, _, context| {
                let headers = Headers { list: HeaderList::default(), immutable: true }.wrap(context)?;
                let (url, status_text) = Default::default();
                Self { kind: "error", redirected: false, url, status: 0, status_text, headers, body: Body::NONE }
                    .wrap(context)
                    .map(Into::into)
            })
    }
}

fn json(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let doing = Doing::Execute("json", Response::NAME);
    let stringify = context.intrinsics().objects().json().get(js_string!("stringify"), context)?.to_object(context)?;
    let json = stringify.call(&JsValue::undefined(), arguments.get(..1).unwrap_or_default(), context)?;
    if json.is_undefined() {
        return Err(doing.type_error("The data is not JSON serializable", "Value is not JSON serializable", context));
    }
    let (body, _) = Body::extract(&json, context)?;
    let media_type = Some("application/json".to_owned());
    Response::initialize(body, media_type, arguments.get_or_undefined(1), doing, context)?.wrap(context).map(Into::into)
}
