//! A JSON reader that fails where V8's does, in its words.
//! Boa's also rejects some valid texts: `1e999`, a lone surrogate, nesting beyond 128.

use boa_engine::object::builtins::JsArray;
use boa_engine::{Context, JsError, JsNativeError, JsObject, JsResult, JsString, JsValue};

use crate::builtin::Call;

/// How many characters V8 quotes on each side of an unexpected one.
const QUOTED: usize = 10;

pub(super) fn parse(call: &Call, context: &mut Context) -> JsResult<JsValue> {
    let source = call.arg(0).to_string(context)?;
    let value = Reader { text: &source.to_vec(), at: 0 }.document(context)?;
    // A reviver is told each value's source text, which only Boa's reader keeps.
    if call.arg(1).is_callable() { call.proceed(&[source.into(), call.arg(1)], context) } else { Ok(value) }
}

/// A container whose end has not been read yet.
enum Open {
    Array(Vec<JsValue>),
    Object(JsObject, JsString),
}

struct Reader<'a> {
    text: &'a [u16],
    at: usize,
}

impl Reader<'_> {
    fn document(&mut self, context: &mut Context) -> JsResult<JsValue> {
        let mut open = Vec::new();
        loop {
            let Some(mut value) = self.value_or_opening(&mut open, context)? else { continue };
            loop {
                self.skip_space();
                match open.pop() {
                    None if self.peek().is_none() => return Ok(value),
                    None => return Err(self.error_at("Unexpected non-whitespace character after JSON")),
                    Some(Open::Array(mut items)) => {
                        items.push(value);
                        if self.eat(',') {
                            break open.push(Open::Array(items));
                        }
                        self.expect(']', "Expected ',' or ']' after array element")?;
                        value = JsArray::from_iter(items, context).into();
                    }
                    Some(Open::Object(object, key)) => {
                        object.create_data_property_or_throw(key, value, context)?;
                        if self.eat(',') {
                            break open.push(Open::Object(object, self.key(false)?));
                        }
                        self.expect('}', "Expected ',' or '}' after property value")?;
                        value = object.into();
                    }
                }
            }
        }
    }

    fn value_or_opening(&mut self, open: &mut Vec<Open>, context: &mut Context) -> JsResult<Option<JsValue>> {
        self.skip_space();
        if self.eat('[') {
            self.skip_space();
            if self.eat(']') {
                return Ok(Some(JsArray::from_iter([], context).into()));
            }
            open.push(Open::Array(Vec::new()));
            return Ok(None);
        }
        if self.eat('{') {
            let object = JsObject::with_object_proto(context.intrinsics());
            self.skip_space();
            if self.eat('}') {
                return Ok(Some(object.into()));
            }
            open.push(Open::Object(object, self.key(true)?));
            return Ok(None);
        }
        Ok(Some(match self.peek() {
            Some('"') => self.string()?.into(),
            Some('-' | '0'..='9') => self.number()?.into(),
            Some('t') => self.word("true", true.into())?,
            Some('f') => self.word("false", false.into())?,
            Some('n') => self.word("null", JsValue::null())?,
            _ => return Err(self.unexpected()),
        }))
    }

    fn key(&mut self, first: bool) -> JsResult<JsString> {
        self.skip_space();
        if self.peek() != Some('"') {
            return Err(self.error(if first {
                "Expected property name or '}'"
            } else {
                "Expected double-quoted property name"
            }));
        }
        let key = self.string()?;
        self.skip_space();
        self.expect(':', "Expected ':' after property name")?;
        Ok(key)
    }

    fn word(&mut self, word: &str, value: JsValue) -> JsResult<JsValue> {
        if word.chars().all(|letter| self.eat(letter)) { Ok(value) } else { Err(self.unexpected()) }
    }

    fn number(&mut self) -> JsResult<f64> {
        let start = self.at;
        self.eat('-');
        if !self.eat('0') {
            self.digits("No number after minus sign")?;
        } else if self.peek().is_some_and(|next| next.is_ascii_digit()) {
            return Err(self.unexpected());
        }
        if self.eat('.') {
            self.digits("Unterminated fractional number")?;
        }
        if self.eat('e') || self.eat('E') {
            let _signed = self.eat('+') || self.eat('-');
            self.digits("Exponent part is missing a number")?;
        }
        Ok(self.slice(start, self.at).parse().expect("a JSON number is a Rust float"))
    }

    fn digits(&mut self, if_none: &str) -> JsResult<()> {
        let start = self.at;
        while self.peek().is_some_and(|next| next.is_ascii_digit()) {
            self.at += 1;
        }
        if self.at == start { Err(self.error(if_none)) } else { Ok(()) }
    }

    fn string(&mut self) -> JsResult<JsString> {
        self.at += 1;
        let mut units = Vec::new();
        while !self.eat('"') {
            match self.peek() {
                None => return Err(self.error("Unterminated string")),
                Some('\0'..' ') => return Err(self.error("Bad control character in string literal")),
                Some('\\') => units.push(self.escape()?),
                Some(_) => units.push(self.text[self.at]),
            }
            self.at += 1;
        }
        Ok(JsString::from(&units[..]))
    }

    /// Stops on the escape's last character.
    fn escape(&mut self) -> JsResult<u16> {
        self.at += 1;
        Ok(match self.peek() {
            Some(same @ ('"' | '\\' | '/')) => same as u16,
            Some('b') => 8,
            Some('t') => 9,
            Some('n') => 10,
            Some('f') => 12,
            Some('r') => 13,
            Some('u') => (0..4).try_fold(0, |unit, _| {
                self.at += 1;
                let digit = self.peek().and_then(|digit| digit.to_digit(16));
                digit.map(|digit| unit * 16 + digit as u16).ok_or_else(|| self.error("Bad Unicode escape"))
            })?,
            Some('\0'..='\u{ff}') => return Err(self.error("Bad escaped character")),
            _ => return Err(self.unexpected()),
        })
    }

    fn peek(&self) -> Option<char> {
        self.text.get(self.at).map(|&unit| char::from_u32(unit.into()).unwrap_or(char::REPLACEMENT_CHARACTER))
    }

    fn eat(&mut self, expected: char) -> bool {
        let found = self.peek() == Some(expected);
        self.at += usize::from(found);
        found
    }

    fn expect(&mut self, expected: char, otherwise: &str) -> JsResult<()> {
        if self.eat(expected) { Ok(()) } else { Err(self.error(otherwise)) }
    }

    fn skip_space(&mut self) {
        while matches!(self.peek(), Some(' ' | '\t' | '\n' | '\r')) {
            self.at += 1;
        }
    }

    fn slice(&self, start: usize, end: usize) -> String {
        String::from_utf16_lossy(&self.text[start..end])
    }

    fn error(&self, what: &str) -> JsError {
        self.error_at(&format!("{what} in JSON"))
    }

    fn error_at(&self, what: &str) -> JsError {
        let before = self.slice(0, self.at).replace("\r\n", "\n");
        let lines: Vec<_> = before.split(['\n', '\r']).collect();
        let column = lines.last().map_or(0, |line| line.encode_utf16().count()) + 1;
        syntax_error(format!("{what} at position {} (line {} column {column})", self.at, lines.len()))
    }

    fn unexpected(&self) -> JsError {
        let (at, length) = (self.at, self.text.len());
        let whole = self.slice(0, length);
        let token = match self.peek() {
            None => return syntax_error("Unexpected end of JSON input".to_owned()),
            Some('"') => return self.error("Unexpected string"),
            Some('-' | '0'..='9') => return self.error("Unexpected number"),
            Some(token) => token,
        };
        if matches!(whole.as_str(), "undefined" | "NaN" | "Infinity" | "[object Object]") {
            return syntax_error(format!("\"{whole}\" is not valid JSON"));
        }
        let quote = if length <= 2 * QUOTED {
            format!("\"{whole}\"")
        } else if at < QUOTED {
            format!("\"{}\"...", self.slice(0, at + QUOTED))
        } else if at < length - QUOTED {
            format!("...\"{}\"...", self.slice(at - QUOTED, at + QUOTED))
        } else {
            format!("...\"{}\"", self.slice(at - QUOTED, length))
        };
        syntax_error(format!("Unexpected token '{token}', {quote} is not valid JSON"))
    }
}

fn syntax_error(message: String) -> JsError {
    JsNativeError::syntax().with_message(message).into()
}
