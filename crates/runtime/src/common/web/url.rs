//! <https://url.spec.whatwg.org/#url-class>

use std::cell::RefCell;
use std::rc::Rc;

use boa_engine::{Context, JsArgs, JsData, JsError, JsObject, JsResult, JsValue};
use boa_gc::{Finalize, Trace};
use url::{ParseError, Url, quirks};

use super::blob;
use super::idl::{Doing, Interface, is_node, optional_string};
use super::search_params::SearchParams;
use crate::common::api::{Members, text};
use crate::common::unmodelled::not_modelled;
use crate::common::values::string_at;

/// Where the page and the scenario's files are.
pub fn page_url() -> Url {
    Url::parse("http://localhost/").expect("a valid URL")
}

/// `None` if it is no URL.
pub fn parse(input: &str, base: Option<&Url>, context: &mut Context) -> JsResult<Option<Url>> {
    match Url::options().base_url(base).parse(input) {
        Err(ParseError::IdnaError) if !input.is_ascii() || input.contains("xn--") => {
            Err(not_modelled("an international domain name", context))
        }
        parsed => Ok(parsed.ok()),
    }
}

/// Parses an API's argument: against the page's URL in a browser, and alone in Node.
pub fn resolve(input: &str, context: &mut Context) -> JsResult<Option<Url>> {
    parse(input, (!is_node(context)).then(page_url).as_ref(), context)
}

#[derive(Trace, Finalize, JsData)]
pub struct Address {
    #[unsafe_ignore_trace]
    url: Rc<RefCell<Url>>,
    search_params: JsObject,
}

type Part = fn(&Url) -> &str;

/// The attributes that read one part of a URL. `location` has them too.
pub const PARTS: [(&str, Part); 8] = [
    ("href", quirks::href),
    ("protocol", quirks::protocol),
    ("host", quirks::host),
    ("hostname", quirks::hostname),
    ("port", quirks::port),
    ("pathname", quirks::pathname),
    ("search", quirks::search),
    ("hash", quirks::hash),
];

/// An accessor for one part. A value that does not fit is ignored.
macro_rules! part {
    ($members:expr, $($name:ident $set:ident),*) => {
        $members$(.accessor(
            stringify!($name),
            |this, _, _| Address::with(this, |address| text(quirks::$name(&address.url.borrow()))),
            Some(|this, arguments, context| {
                let value = string_at(arguments, 0, context)?;
                Address::with(this, |address| quirks::$set(&mut address.url.borrow_mut(), &value)).map(|_| JsValue::undefined())
            }),
        ))*
    };
}

impl Address {
    fn new(url: Url, context: &mut Context) -> JsResult<Self> {
        let url = Rc::new(RefCell::new(url));
        Ok(Self { search_params: SearchParams::Of(Rc::clone(&url)).wrap(context)?, url })
    }
}

/// Parses a URL and its base, or says which of the two is invalid.
fn parse_arguments(arguments: &[JsValue], context: &mut Context) -> JsResult<Result<Url, &'static str>> {
    let (input, base) = (string_at(arguments, 0, context)?, optional_string(arguments.get_or_undefined(1), context)?);
    let base = match base.map(|base| parse(&base, None, context)).transpose()? {
        Some(None) => return Ok(Err("Invalid base URL")),
        base => base.flatten(),
    };
    Ok(parse(&input, base.as_ref(), context)?.ok_or("Invalid URL"))
}

fn parse_or_throw(doing: Doing, arguments: &[JsValue], context: &mut Context) -> JsResult<Url> {
    let problem = match parse_arguments(arguments, context)? {
        Ok(url) => return Ok(url),
        Err(problem) => problem,
    };
    let error = doing.coded_error(problem, "ERR_INVALID_URL", "Invalid URL", context).into_opaque(context)?;
    for (name, given) in ["input", "base"].into_iter().zip(arguments) {
        if is_node(context) && !given.is_undefined() {
            let given = given.to_string(context)?;
            Members::of(&error.to_object(context)?, context).value(name, given);
        }
    }
    Err(JsError::from_opaque(error))
}

fn href(this: &JsValue, _: &[JsValue], _: &mut Context) -> JsResult<JsValue> {
    Address::with(this, |address| text(address.url.borrow().as_str()))
}

fn set_href(this: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let url = parse_or_throw(Doing::Set("href", Address::NAME), arguments, context)?;
    Address::with(this, |address| address.url.replace(url)).map(|_| JsValue::undefined())
}

impl Interface for Address {
    const NAME: &'static str = "URL";
    const SHOWN: &'static [&'static str] = &[
        "href",
        "origin",
        "protocol",
        "username",
        "password",
        "host",
        "hostname",
        "port",
        "pathname",
        "search",
        "searchParams",
        "hash",
    ];

    fn construct(arguments: &[JsValue], context: &mut Context) -> JsResult<Self> {
        Self::new(parse_or_throw(Doing::Construct(Self::NAME), arguments, context)?, context)
    }

    fn members(prototype: Members) -> Members {
        let prototype = part!(prototype, protocol set_protocol, username set_username, password set_password);
        let prototype = part!(prototype, host set_host, hostname set_hostname, port set_port);
        part!(prototype, pathname set_pathname, search set_search, hash set_hash)
            .accessor("href", href, Some(set_href))
            .accessor("origin", |this, _, _| Self::with(this, |it| text(&quirks::origin(&it.url.borrow()))), None)
            .accessor("searchParams", |this, _, _| Self::with(this, |it| it.search_params.clone().into()), None)
            .method("toString", 0, href)
            .method("toJSON", 0, href)
    }

    fn statics(constructor: Members) -> Members {
        constructor
            .method("canParse", 1, |_, arguments, context| Ok(parse_arguments(arguments, context)?.is_ok().into()))
            .method("parse", 1, |_, arguments, context| match parse_arguments(arguments, context)? {
                Ok(url) => Self::new(url, context)?.wrap(context).map(Into::into),
                Err(_) => Ok(JsValue::null()),
            })
            .method("createObjectURL", 1, blob::create_object_url)
            .method("revokeObjectURL", 1, blob::revoke_object_url)
    }
}
