//! The headers of a message that has yet to be sent.

use boa_engine::{Context, JsArgs, JsError, JsNativeError, JsObject, JsResult, JsValue};

use super::outgoing::Outgoing;
use crate::common::api::{Members, text};
use crate::common::values::{array, elements, string};
use crate::node::errors::{fail, string_argument};
use crate::node::evented::error;

impl Outgoing {
    pub fn header(&self, name: &str) -> Option<JsValue> {
        self.headers.borrow().iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, value)| value.clone())
    }

    /// `verb` says what can no longer be done to them.
    pub fn check_headers_unsent(&self, verb: &str, context: &mut Context) -> JsResult<()> {
        if !self.has_head.get() {
            return Ok(());
        }
        let message = format!("Cannot {verb} headers after they are sent to the client");
        Err(JsError::from_opaque(error("ERR_HTTP_HEADERS_SENT", message, context)))
    }

    pub fn set_header(&self, name: &str, value: JsValue, context: &mut Context) -> JsResult<()> {
        self.check_headers_unsent("set", context)?;
        let is_token = |letter: char| letter.is_ascii_graphic() && !"\"(),/:;<=>?@[\\]{}".contains(letter);
        let is_allowed = |letter: char| matches!(letter, '\t' | ' '..='~' | '\u{80}'..='\u{ff}');
        let refusal = if name.is_empty() || !name.chars().all(is_token) {
            Some(("ERR_INVALID_HTTP_TOKEN", format!("Header name must be a valid HTTP token [\"{name}\"]")))
        } else if value.is_undefined() {
            Some(("ERR_HTTP_INVALID_HEADER_VALUE", format!("Invalid value \"undefined\" for header \"{name}\"")))
        } else {
            let is_valid = string(&value, context)?.chars().all(is_allowed);
            (!is_valid).then(|| ("ERR_INVALID_CHAR", format!("Invalid character in header content [\"{name}\"]")))
        };
        if let Some((code, message)) = refusal {
            return Err(fail(JsNativeError::typ(), code, message, context));
        }
        let mut headers = self.headers.borrow_mut();
        match headers.iter_mut().find(|(known, _)| known.eq_ignore_ascii_case(name)) {
            Some(header) => *header = (name.to_owned(), value),
            None => headers.push((name.to_owned(), value)),
        }
        Ok(())
    }

    /// Takes an object, or a list of names and values in turn.
    pub fn set_headers(&self, given: &JsValue, context: &mut Context) -> JsResult<()> {
        if let Some(list) = elements(given, context)? {
            return list.chunks(2).try_for_each(|pair| {
                self.set_header(&string(&pair[0], context)?, pair.get_or_undefined(1).clone(), context)
            });
        }
        let Some(object) = given.as_object() else { return Ok(()) };
        for key in crate::node::util::enumerable_keys(&object, context)? {
            self.set_header(&key.to_string(), object.get(key.clone(), context)?, context)?;
        }
        Ok(())
    }

    pub fn header_lines(&self, context: &mut Context) -> JsResult<String> {
        let (headers, mut lines) = (self.headers.borrow().clone(), String::new());
        for (name, value) in headers {
            for value in listed(value, context)? {
                lines += &format!("{name}: {}\r\n", string(&value, context)?);
            }
        }
        Ok(lines)
    }

    /// Whether a header that was set mentions `word`.
    pub fn header_says(&self, name: &str, word: &str, context: &mut Context) -> JsResult<Option<bool>> {
        self.header(name).map(|value| Ok(string(&value, context)?.to_ascii_lowercase().contains(word))).transpose()
    }
}

fn listed(value: JsValue, context: &mut Context) -> JsResult<Vec<JsValue>> {
    Ok(elements(&value, context)?.unwrap_or_else(|| vec![value]))
}

fn named(this: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<(Outgoing, String)> {
    Ok((Outgoing::this(this)?, string_argument("name", arguments.get_or_undefined(0), context)?))
}

pub fn define(prototype: Members) -> Members {
    prototype
        .method("setHeader", 2, |this, arguments, context| {
            let (message, name) = named(this, arguments, context)?;
            message.set_header(&name, arguments.get_or_undefined(1).clone(), context).map(|()| this.clone())
        })
        .method("appendHeader", 2, |this, arguments, context| {
            let ((message, name), mut value) =
                (named(this, arguments, context)?, arguments.get_or_undefined(1).clone());
            if let Some(earlier) = message.header(&name) {
                value = array([listed(earlier, context)?, listed(value, context)?].concat(), context);
            }
            message.set_header(&name, value, context).map(|()| this.clone())
        })
        .method("getHeader", 1, |this, arguments, context| {
            named(this, arguments, context).map(|(message, name)| message.header(&name).unwrap_or_default())
        })
        .method("hasHeader", 1, |this, arguments, context| {
            named(this, arguments, context).map(|(message, name)| message.header(&name).is_some().into())
        })
        .method("removeHeader", 1, |this, arguments, context| {
            let (message, name) = named(this, arguments, context)?;
            message.check_headers_unsent("remove", context)?;
            message.headers.borrow_mut().retain(|(known, _)| !known.eq_ignore_ascii_case(&name));
            Ok(JsValue::undefined())
        })
        .method("getHeaderNames", 0, |this, _, context| {
            Ok(array(
                Outgoing::this(this)?.headers.borrow().iter().map(|(name, _)| text(&name.to_ascii_lowercase())),
                context,
            ))
        })
        .method("getHeaders", 0, |this, _, context| {
            let copy = JsObject::with_null_proto();
            for (name, value) in Outgoing::this(this)?.headers.borrow().iter() {
                Members::of(&copy, context).value(&name.to_ascii_lowercase(), value.clone());
            }
            Ok(copy.into())
        })
        .accessor("headersSent", |this, _, _| Ok(Outgoing::this(this)?.has_head.get().into()), None)
}
