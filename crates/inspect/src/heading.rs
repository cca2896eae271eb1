//! What is printed before an object's entries.

use boa_engine::builtins::function::OrdinaryFunction;
use boa_engine::object::builtins::{JsDate, JsRegExp, JsTypedArray};
use boa_engine::property::PropertyKey;
use boa_engine::{JsObject, JsResult, JsValue};

use crate::cursor::{self, Cursor, Yields};
use crate::kind::{Kind, unboxed};
use crate::naming::Name;
use crate::primitive::primitive;
use crate::printer::Printer;
use crate::reflect::{array_length, as_text, get, inherits, key, own, prototype, to_text};
use crate::style::Style;
use crate::{InspectOptions, builtins};

pub enum Heading {
    /// Names a container, and is always followed by brackets: `Map(1)`. Empty for plain objects and arrays.
    Label(String),
    /// Is the value, and stands alone unless there are properties too: `[Function: f]`, `/a/g`.
    Value(String, Option<Style>),
}

impl Printer<'_> {
    /// May edit `keys`: an error's heading makes some of them redundant, and brings up hidden ones.
    pub fn heading(
        &mut self,
        object: &JsObject,
        kind: Kind,
        name: &Name,
        keys: &mut Vec<PropertyKey>,
    ) -> JsResult<Heading> {
        let sized = |size: usize| Heading::Label(name.label(kind.name(), Some(size)));
        let labelled = |text: String, style: Style| {
            let label = name.label(kind.name(), None);
            Heading::Value(if label == kind.name() { text } else { format!("{label} {text}") }, Some(style))
        };
        Ok(match kind {
            Kind::Array if name.is("Array") && name.tag.is_empty() => Heading::Label(String::new()),
            Kind::Array => sized(array_length(object) as usize),
            Kind::Map | Kind::Set => sized(cursor::size(object)),
            Kind::TypedArray => {
                let array = JsTypedArray::from_object(object.clone())?;
                let element_type = to_text(&array.to_string_tag(self.context)?, self.context)?;
                Heading::Label(name.label(&element_type, Some(array.length(self.context)?)))
            }
            Kind::Iterator => Heading::Label(iterator_label(object, name)),
            Kind::Function if self.is_class(object)? => Heading::Value(self.class(object, name)?, Some(Style::Special)),
            Kind::Function => Heading::Value(self.function(object, name)?, Some(Style::Special)),
            Kind::RegExp => labelled(self.regexp(object)?, Style::RegExp),
            Kind::Date => labelled(self.date(object)?, Style::Date),
            Kind::Error => Heading::Value(self.error(object, name, keys)?, None),
            Kind::Boxed => self.boxed(object, name),
            Kind::Object if name.is("Object") && self.is_arguments(object)? => Heading::Label("[Arguments]".into()),
            Kind::Object if name.is("Object") && name.tag.is_empty() => Heading::Label(String::new()),
            Kind::Object => Heading::Label(name.bare_label(kind)),
            _ => Heading::Label(name.label(kind.name(), None)),
        })
    }

    /// Boa's types for `arguments` are private, but `Object.prototype.toString` knows them.
    fn is_arguments(&mut self, object: &JsObject) -> JsResult<bool> {
        let plain_prototype = self.context.intrinsics().constructors().object().prototype();
        if object.is_ordinary() || object.prototype() != Some(plain_prototype) {
            return Ok(false);
        }
        let to_string = builtins::of(self.context).object_to_string.clone();
        let text = as_text(&to_string.call(&object.clone().into(), &[], self.context)?);
        Ok(text.as_deref() == Some("[object Arguments]"))
    }

    fn is_class(&mut self, function: &JsObject) -> JsResult<bool> {
        let has_fixed_prototype = own(function, &key("prototype")).is_some_and(|it| it.writable() == Some(false));
        if !(has_fixed_prototype && function.is_constructor() && function.is::<OrdinaryFunction>()) {
            return Ok(false);
        }
        // A frozen function passes those tests too.
        let to_string = builtins::of(self.context).function_to_string.clone();
        let source = as_text(&to_string.call(&function.clone().into(), &[], self.context)?).unwrap_or_default();
        Ok(!source.starts_with("function") || source.ends_with("[native code] }"))
    }

    fn class(&mut self, class: &JsObject, name: &Name) -> JsResult<String> {
        let own_name = if own(class, &key("name")).is_some() { self.function_name(class)? } else { None };
        let mut text = format!("[class {}", own_name.as_deref().unwrap_or("(anonymous)"));
        if let Some(constructor) = name.constructor.as_ref().filter(|_| !name.is("Function")) {
            text += &format!(" [{constructor}]");
        }
        text += &name.tag_suffix();
        let parent = match prototype(class) {
            Some(parent) => self.function_name(&parent)?,
            None => Some("[null prototype]".to_owned()),
        };
        text.extend(parent.map(|parent| format!(" extends {parent}")));
        Ok(text + "]")
    }

    fn function_name(&mut self, function: &JsObject) -> JsResult<Option<String>> {
        let name = get(function, &key("name"), self.context)?;
        name.to_boolean().then(|| to_text(&name, self.context)).transpose()
    }

    fn function(&mut self, function: &JsObject, name: &Name) -> JsResult<String> {
        let constructors = self.context.intrinsics().constructors();
        let flavours = [
            ("AsyncFunction", constructors.async_function()),
            ("GeneratorFunction", constructors.generator_function()),
            ("AsyncGeneratorFunction", constructors.async_generator_function()),
        ];
        let flavour = flavours
            .iter()
            .find(|(_, flavour)| function.is::<OrdinaryFunction>() && inherits(function, &flavour.prototype()))
            .map_or("Function", |(flavour, _)| flavour);

        let own_name = get(function, &key("name"), self.context)?;
        let own_name = match as_text(&own_name) {
            Some(text) if text.is_empty() => " (anonymous)".to_owned(),
            Some(text) => format!(": {text}"),
            None => format!(": {}", self.value(&own_name, 0)?),
        };
        let text = match &name.constructor {
            None => format!("[{flavour} (null prototype){own_name}]"),
            Some(constructor) if constructor == flavour => format!("[{flavour}{own_name}]"),
            Some(constructor) => format!("[{flavour}{own_name}] {constructor}"),
        };
        Ok(text + &name.tag_suffix())
    }

    fn regexp(&mut self, regexp: &JsObject) -> JsResult<String> {
        // `source` and `flags` are inherited, so one without a prototype is read through a copy.
        let readable = match regexp.prototype() {
            Some(_) => regexp.clone(),
            None => {
                let constructor = self.context.intrinsics().constructors().regexp().constructor();
                constructor.construct(&[regexp.clone().into()], None, self.context)?
            }
        };
        JsRegExp::from_object(readable)?.to_string(self.context)
    }

    fn date(&mut self, date: &JsObject) -> JsResult<String> {
        let date = JsDate::from_object(date.clone())?;
        if date.get_time(self.context)?.as_number().is_some_and(f64::is_nan) {
            return Ok("Invalid Date".to_owned());
        }
        to_text(&date.to_iso_string(self.context)?, self.context)
    }

    fn boxed(&self, object: &JsObject, name: &Name) -> Heading {
        let (type_name, value): (_, JsValue) = unboxed(object).expect("only boxed primitives are of this kind");
        let subclass = match &name.constructor {
            Some(constructor) if constructor == type_name => String::new(),
            constructor => format!(" ({})", constructor.as_deref().unwrap_or("null prototype")),
        };
        let value = primitive(&value, &InspectOptions { colors: false, ..self.options.clone() }, self.indentation);
        let text = format!("[{type_name}{subclass}: {value}]{}", name.tag_suffix());
        Heading::Value(text, Style::named(&type_name.to_ascii_lowercase()))
    }
}

fn iterator_label(iterator: &JsObject, name: &Name) -> String {
    let cursor = iterator.downcast_ref::<Cursor>().expect("only cursors are of this kind");
    let collection = if cursor.is_over_map() { "Map" } else { "Set" };
    let label = format!("[{collection} {}]", if cursor.yields == Yields::Entries { "Entries" } else { "Iterator" });
    let has_usual_tag = name.tag.is_empty() || name.tag == format!("{collection} Iterator");
    if has_usual_tag { label } else { format!("[{}] {label}", name.tag) }
}
