//! The locale-aware methods, for en-US. Another locale, or an option we lack, stops the run by name.

mod collate;
mod date;
mod number;

use boa_engine::{Context, JsError, JsObject, JsResult, JsString, JsValue, js_error, js_string};

use crate::builtin::{Call, text, wrap_at};

pub(crate) fn install(context: &Context) {
    wrap_at("Number.prototype.toLocaleString", number::format, context);
    wrap_at("BigInt.prototype.toLocaleString", number::format, context);
    wrap_at("Date.prototype.toLocaleString", |call, context| date::format(call, date::Parts::Both, context), context);
    wrap_at(
        "Date.prototype.toLocaleDateString",
        |call, context| date::format(call, date::Parts::Date, context),
        context,
    );
    wrap_at(
        "Date.prototype.toLocaleTimeString",
        |call, context| date::format(call, date::Parts::Time, context),
        context,
    );
    wrap_at("String.prototype.localeCompare", collate::compare, context);
    wrap_at("Array.prototype.toLocaleString", format_list, context);
    wrap_at("TypedArray.prototype.toLocaleString", format_list, context);
    for path in ["String.prototype.toLocaleUpperCase", "String.prototype.toLocaleLowerCase"] {
        wrap_at(path, change_case, context);
    }
}

fn change_case(call: &Call, context: &mut Context) -> JsResult<JsValue> {
    Options::read("changing case", &call.arg(0), &JsValue::undefined(), &[], context)?;
    call.proceed(&[], context)
}

fn format_list(call: &Call, context: &mut Context) -> JsResult<JsValue> {
    let list = call.this.to_object(context)?;
    let mut items = Vec::new();
    for index in 0..list.get(js_string!("length"), context)?.to_length(context)? {
        let item = list.get(index, context)?;
        if item.is_null_or_undefined() {
            items.push(String::new());
            continue;
        }
        let method = item.to_object(context)?.get(js_string!("toLocaleString"), context)?;
        let method = method.as_callable().ok_or_else(|| js_error!(TypeError: "toLocaleString is not a function"))?;
        items.push(method.call(&item, &[call.arg(0), call.arg(1)], context)?.to_string(context)?.to_std_string_lossy());
    }
    Ok(text(items.join(",")))
}

/// The `options` argument of a method whose `locales` argument asked for en-US.
struct Options {
    method: &'static str,
    object: Option<JsObject>,
}

impl Options {
    fn read(
        method: &'static str,
        locales: &JsValue,
        options: &JsValue,
        lacking: &[&str],
        context: &mut Context,
    ) -> JsResult<Self> {
        let options = Self { method, object: options.as_object() };
        let locale = match locales.as_object() {
            Some(list) => list.get(0, context)?,
            None => locales.clone(),
        };
        if !locale.is_undefined() {
            let locale = locale.to_string(context)?.to_std_string_lossy();
            if !matches!(locale.to_ascii_lowercase().as_str(), "en" | "en-us" | "default") {
                return Err(options.refuse(&format!("the locale '{locale}'"), context));
            }
        }
        for name in lacking {
            options.choice(name, &[], context)?;
        }
        Ok(options)
    }

    fn get(&self, name: &str, context: &mut Context) -> JsResult<Option<JsValue>> {
        let value = self.object.as_ref().map(|object| object.get(JsString::from(name), context)).transpose()?;
        Ok(value.filter(|value| !value.is_undefined()))
    }

    fn choice(&self, name: &str, known: &[&'static str], context: &mut Context) -> JsResult<Option<&'static str>> {
        let Some(value) = self.get(name, context)? else { return Ok(None) };
        let value = value.to_string(context)?.to_std_string_lossy();
        let choice = known.iter().find(|choice| **choice == value);
        choice.map(|choice| Some(*choice)).ok_or_else(|| self.refuse(&format!("{name}: '{value}'"), context))
    }

    fn flag(&self, name: &str, context: &mut Context) -> JsResult<Option<bool>> {
        Ok(self.choice(name, &["true", "false"], context)?.map(|flag| flag == "true"))
    }

    fn count(&self, name: &str, least: u8, most: u8, context: &mut Context) -> JsResult<Option<usize>> {
        match self.get(name, context)?.map(|value| value.to_number(context)).transpose()? {
            Some(count) if !(f64::from(least)..=f64::from(most)).contains(&count) => Err(out_of_range(name)),
            count => Ok(count.map(|count| count as usize)),
        }
    }

    fn refuse(&self, what: &str, context: &mut Context) -> JsError {
        crate::not_modelled(&format!("{} with {what}", self.method), context)
    }
}

fn out_of_range(option: &str) -> JsError {
    js_error!(RangeError: "{} value is out of range.", option)
}
