//! Where a request goes: the URL and the options of `http.request`, merged.

use boa_engine::{Context, JsArgs, JsNativeError, JsResult, JsValue};
use url::{Position, Url};

use crate::common::api::option;
use crate::common::unmodelled::not_modelled;
use crate::common::values::string;
use crate::node::errors::fail;

pub struct Target {
    pub host: String,
    pub port: u16,
    pub method: String,
    pub path: String,
    pub options: JsValue,
}

impl Target {
    pub fn from_arguments(arguments: &[JsValue], context: &mut Context) -> JsResult<Self> {
        let first = arguments.get_or_undefined(0);
        let is_url = first.is_string() || option(first, "searchParams", context)?.is_object();
        let options =
            arguments.get(usize::from(is_url)).filter(|options| !options.is_callable()).cloned().unwrap_or_default();
        let url = Url::parse(&if is_url { string(first, context)? } else { "http://localhost".to_owned() });
        let url = url.map_err(|_| fail(JsNativeError::typ(), "ERR_INVALID_URL", "Invalid URL", context))?;
        for name in ["auth", "socketPath", "createConnection", "lookup"] {
            if option(&options, name, context)?.to_boolean() {
                return Err(not_modelled(&format!("options.{name} of a request"), context));
            }
        }
        let mut given = |name: &str, otherwise: &str| match option(&options, name, context)? {
            value if value.to_boolean() => string(&value, context),
            _ => Ok(otherwise.to_owned()),
        };
        let protocol = given("protocol", &format!("{}:", url.scheme()))?;
        let host = if is_url { url.host_str().unwrap_or_default().to_owned() } else { given("host", "localhost")? };
        let (host, port) = (given("hostname", &host)?, given("port", &url.port().unwrap_or(80).to_string())?);
        let (method, path) =
            (given("method", "GET")?.to_uppercase(), given("path", &url[Position::BeforePath..Position::AfterQuery])?);
        if protocol != "http:" {
            let message = format!("Protocol \"{protocol}\" not supported. Expected \"http:\"");
            return Err(fail(JsNativeError::typ(), "ERR_INVALID_PROTOCOL", message, context));
        }
        if path.chars().any(|letter| !('!'..='\u{ff}').contains(&letter)) {
            return Err(fail(
                JsNativeError::typ(),
                "ERR_UNESCAPED_CHARACTERS",
                "Request path contains unescaped characters",
                context,
            ));
        }
        let bad_port = format!("Port should be >= 0 and < 65536. Received {port}.");
        let port = port.parse().map_err(|_| fail(JsNativeError::range(), "ERR_SOCKET_BAD_PORT", bad_port, context))?;
        Ok(Self { host, port, method, path, options })
    }
}
