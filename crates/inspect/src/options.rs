//! The options of `util.inspect`, and their JavaScript form.

use boa_engine::property::PropertyKey;
use boa_engine::{Context, JsArgs, JsObject, JsResult, JsString, JsValue, NativeFunction};

use crate::builtins::function_named;
use crate::reflect::{as_text, get, is_enumerable, key, named_keys, to_text};
use crate::style::Style;

/// Named after Node's options. In the lengths, `usize::MAX` means no limit.
#[derive(Clone, Debug)]
pub struct InspectOptions {
    pub show_hidden: bool,
    /// `None` opens every level; a negative depth does not open even the value itself.
    pub depth: Option<f64>,
    pub colors: bool,
    pub custom_inspect: bool,
    pub show_proxy: bool,
    pub max_array_length: usize,
    pub max_string_length: usize,
    pub break_length: usize,
    pub compact: Compact,
    pub sorted: Sorted,
    pub getters: Getters,
    pub numeric_separator: bool,
    /// Options that mean nothing here and are passed on to custom inspectors.
    pub unknown: Vec<(JsString, JsValue)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Compact {
    /// `compact: true`: braces share a line with the entries.
    Always,
    /// This many innermost levels may share a line. `compact: false` is zero.
    Levels(usize),
}

#[derive(Clone, Debug)]
pub enum Sorted {
    No,
    ByCodeUnit,
    By(JsObject),
}

/// Which getters are run to show their value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Getters {
    None,
    All,
    WithoutSetter,
    WithSetter,
}

impl Default for InspectOptions {
    fn default() -> Self {
        Self {
            show_hidden: false,
            depth: Some(2.0),
            colors: false,
            custom_inspect: true,
            show_proxy: false,
            max_array_length: 100,
            max_string_length: 10_000,
            break_length: 80,
            compact: Compact::Levels(3),
            sorted: Sorted::No,
            getters: Getters::None,
            numeric_separator: false,
            unknown: Vec::new(),
        }
    }
}

impl InspectOptions {
    /// Reads the second argument of `util.inspect`.
    pub fn from_js(value: &JsValue, context: &mut Context) -> JsResult<Self> {
        Self::default().overridden_by(value, context)
    }

    pub(crate) fn overridden_by(mut self, value: &JsValue, context: &mut Context) -> JsResult<Self> {
        if let Some(show_hidden) = value.as_boolean() {
            self.show_hidden = show_hidden;
        } else if let Some(object) = value.as_object() {
            let object = crate::proxy::unwrapped(&object);
            for key in named_keys(&object).iter().filter(|key| is_enumerable(&object, key)) {
                if let PropertyKey::String(name) = key {
                    self.set(&name.to_std_string_lossy(), &get(&object, key, context)?, context)?;
                }
            }
        }
        Ok(self)
    }

    pub(crate) fn set(&mut self, name: &str, value: &JsValue, context: &mut Context) -> JsResult<()> {
        let flag = value.to_boolean();
        match name {
            "showHidden" => self.show_hidden = flag,
            "depth" => self.depth = if value.is_null() { None } else { Some(value.to_number(context)?) },
            "colors" => self.colors = flag,
            "customInspect" => self.custom_inspect = flag,
            "showProxy" => self.show_proxy = flag,
            "maxArrayLength" => self.max_array_length = read_limit(value, context)?,
            "maxStringLength" => self.max_string_length = read_limit(value, context)?,
            "breakLength" if value.is_null() => self.break_length = 0,
            "breakLength" => self.break_length = read_limit(value, context)?,
            "compact" if value.as_boolean() == Some(true) => self.compact = Compact::Always,
            "compact" => self.compact = Compact::Levels(value.as_number().unwrap_or_default() as usize),
            "sorted" if flag => self.sorted = value.as_callable().map_or(Sorted::ByCodeUnit, Sorted::By),
            "sorted" => self.sorted = Sorted::No,
            "getters" => {
                self.getters = match as_text(value).as_deref() {
                    Some("get") => Getters::WithoutSetter,
                    Some("set") => Getters::WithSetter,
                    _ if value.as_boolean() == Some(true) => Getters::All,
                    _ => Getters::None,
                }
            }
            "numericSeparator" => self.numeric_separator = flag,
            // Custom inspectors hand back the one they were given, which `colors` already implies.
            "stylize" => {}
            _ => self.unknown.push((name.into(), value.clone())),
        }
        Ok(())
    }

    /// The `options` argument of a custom inspector.
    pub(crate) fn to_js(&self, context: &mut Context) -> JsResult<JsValue> {
        let compact = match self.compact {
            Compact::Always => true.into(),
            Compact::Levels(0) => false.into(),
            Compact::Levels(levels) => write_limit(levels),
        };
        let sorted = match &self.sorted {
            Sorted::No => false.into(),
            Sorted::ByCodeUnit => true.into(),
            Sorted::By(comparator) => comparator.clone().into(),
        };
        let getters = match self.getters {
            Getters::None => false.into(),
            Getters::All => true.into(),
            Getters::WithoutSetter => JsString::from("get").into(),
            Getters::WithSetter => JsString::from("set").into(),
        };
        let known: [(&str, JsValue); 13] = [
            ("stylize", stylize_function(self.colors, context).into()),
            ("showHidden", self.show_hidden.into()),
            ("depth", self.depth.map_or(JsValue::null(), JsValue::from)),
            ("colors", self.colors.into()),
            ("customInspect", self.custom_inspect.into()),
            ("showProxy", self.show_proxy.into()),
            ("maxArrayLength", write_limit(self.max_array_length)),
            ("maxStringLength", write_limit(self.max_string_length)),
            ("breakLength", write_limit(self.break_length)),
            ("compact", compact),
            ("sorted", sorted),
            ("getters", getters),
            ("numericSeparator", self.numeric_separator.into()),
        ];
        let object = JsObject::with_object_proto(context.intrinsics());
        for (name, value) in known {
            object.create_data_property_or_throw(key(name), value, context)?;
        }
        for (name, value) in self.unknown.iter().cloned() {
            object.create_data_property_or_throw(name, value, context)?;
        }
        Ok(object.into())
    }

    pub(crate) fn is_too_deep(&self, level: usize) -> bool {
        self.depth.is_some_and(|depth| level as f64 > depth)
    }

    pub(crate) fn paint(&self, text: impl Into<String>, style: Style) -> String {
        if self.colors { style.apply(&text.into()) } else { text.into() }
    }
}

fn read_limit(value: &JsValue, context: &mut Context) -> JsResult<usize> {
    Ok(if value.is_null_or_undefined() { usize::MAX } else { value.to_number(context)? as usize })
}

fn write_limit(limit: usize) -> JsValue {
    if limit == usize::MAX { f64::INFINITY } else { limit as f64 }.into()
}

fn stylize_function(colors: bool, context: &Context) -> JsObject {
    let body = NativeFunction::from_copy_closure(move |_, args, context| {
        let text = args.get_or_undefined(0);
        match as_text(args.get_or_undefined(1)).and_then(|name| Style::named(&name)) {
            Some(style) if colors => Ok(JsString::from(style.apply(&to_text(text, context)?)).into()),
            _ => Ok(text.clone()),
        }
    });
    let (name, length) = if colors { ("stylizeWithColor", 2) } else { ("stylizeNoColor", 1) };
    function_named(name, length, body, context)
}
