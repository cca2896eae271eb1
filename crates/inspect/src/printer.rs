//! The walk over a value: custom inspectors, cycles and depth.

use boa_engine::object::builtins::JsArray;
use boa_engine::{Context, JsObject, JsResult, JsString, JsSymbol, JsValue, object::builtins::JsFunction};
use loopscope_dialect::{Excess, has_room, refuse};

use crate::heading::Heading;
use crate::kind::{Kind, is_error};
use crate::layout::Block;
use crate::naming::Name;
use crate::primitive::primitive;
use crate::reflect::{as_text, find, get, key, own_value, to_text};
use crate::style::Style;
use crate::text::hang;
use crate::{Compact, InspectOptions, Sorted, builtins, proxy};

/// About where Node's stack ends.
const MOST_NESTING: usize = 800;
/// Once this much has been printed at one indentation, nothing more is opened.
const MOST_OUTPUT: usize = 1 << 27;

pub struct Printer<'a> {
    pub options: InspectOptions,
    pub context: &'a mut Context,
    pub indentation: usize,
    /// The objects whose entries are being printed, outermost first.
    pub open: Vec<JsObject>,
    /// The level of the entries of the object opened last, which tells its ancestors how much is nested in them.
    pub latest_level: usize,
    /// Objects found inside themselves. Their positions number the `<ref *1>` marks.
    circular: Vec<JsObject>,
    output_by_indentation: Vec<usize>,
}

impl<'a> Printer<'a> {
    pub fn new(options: InspectOptions, context: &'a mut Context) -> Self {
        Self {
            options,
            context,
            indentation: 0,
            open: Vec::new(),
            latest_level: 0,
            circular: Vec::new(),
            output_by_indentation: Vec::new(),
        }
    }

    pub fn value(&mut self, value: &JsValue, level: usize) -> JsResult<String> {
        let Some(object) = value.as_object() else { return Ok(primitive(value, &self.options, self.indentation)) };
        let nesting = builtins::of(self.context).nesting.get();
        if nesting >= MOST_NESTING {
            let object = proxy::unwrapped(&object);
            let label = self.name(&object, level)?.bare_label(Kind::of(&object));
            let text = format!("[{label}: Inspection interrupted prematurely. Maximum call stack size exceeded.]");
            return Ok(self.special(text));
        }
        if !has_room(nesting) {
            return Err(refuse(Excess::Depth, self.context));
        }
        // Restored here so that they are right for whoever catches an error from further in.
        let (indentation, open) = (self.indentation, self.open.len());
        builtins::of(self.context).nesting.set(nesting + 1);
        let text = self.object(&object, level);
        builtins::of(self.context).nesting.set(nesting);
        self.indentation = indentation;
        self.open.truncate(open);
        text
    }

    pub fn indented(&mut self, value: &JsValue, level: usize, extra: usize) -> JsResult<String> {
        self.indentation += extra;
        let text = self.value(value, level);
        self.indentation -= extra;
        text
    }

    pub fn special(&self, text: impl Into<String>) -> String {
        self.options.paint(text, Style::Special)
    }

    fn object(&mut self, given: &JsObject, level: usize) -> JsResult<String> {
        if proxy::is_revoked(given, self.context)? {
            return Ok(self.special("<Revoked Proxy>"));
        }
        if let Some(target) = proxy::target(given).filter(|_| self.options.show_proxy) {
            return self.proxy(&target.into(), &proxy::handler(given), level);
        }
        let object = proxy::unwrapped(given);
        if let Some(text) = self.custom(&object, given, level)? {
            return Ok(text);
        }
        if self.open.contains(&object) {
            let number = self.reference_number(&object).unwrap_or_else(|| {
                self.circular.push(object);
                self.circular.len()
            });
            return Ok(self.special(format!("[Circular *{number}]")));
        }
        self.structure(&object, level)
    }

    fn reference_number(&self, object: &JsObject) -> Option<usize> {
        self.circular.iter().position(|known| known == object).map(|position| position + 1)
    }

    fn proxy(&mut self, target: &JsValue, handler: &JsValue, level: usize) -> JsResult<String> {
        if self.options.is_too_deep(level) {
            return Ok(self.special("Proxy [Array]"));
        }
        let entries = vec![self.indented(target, level + 1, 2)?, self.indented(handler, level + 1, 2)?];
        Ok(self.lay_out(Block::new("Proxy", true, entries), level + 1))
    }

    /// What the object's `nodejs.util.inspect.custom` method makes of it, unless it has none or returns `this`.
    fn custom(&mut self, object: &JsObject, receiver: &JsObject, level: usize) -> JsResult<Option<String>> {
        if !self.options.custom_inspect {
            return Ok(None);
        }
        let symbol = builtins::of(self.context).custom_symbol.clone();
        let inspect = crate::inspect_function(self.context);
        let method = get(object, &symbol.into(), self.context)?.as_callable();
        // A class's method is for its instances, not for the prototype that holds it.
        let Some(method) = method.filter(|method| *method != inspect && !is_class_prototype(object)) else {
            return Ok(None);
        };
        let depth = self.options.depth.map_or(JsValue::null(), |depth| (depth - level as f64).into());
        let args = [depth, self.options.to_js(self.context)?, inspect.into()];
        let result = method.call(&receiver.clone().into(), &args, self.context)?;
        match as_text(&result) {
            Some(text) => Ok(Some(hang(&text, self.indentation))),
            None if result.as_object().as_ref() == Some(receiver) => Ok(None),
            None => self.value(&result, level).map(Some),
        }
    }

    fn structure(&mut self, object: &JsObject, level: usize) -> JsResult<String> {
        let name = self.name(object, level)?;
        let kind = self.shown_kind(object, &name);
        let is_too_deep = self.options.is_too_deep(level);
        let inherited = if self.options.show_hidden && !is_too_deep { self.inherited(object, level)? } else { vec![] };
        let mut keys = self.keys(object, kind)?;
        let heading = self.heading(object, kind, &name, &mut keys)?;

        let has_properties = !keys.is_empty() || !inherited.is_empty();
        let mut block = match heading {
            Heading::Value(text, style) if !has_properties || (kind == Kind::RegExp && is_too_deep) => {
                return Ok(style.map(|style| self.options.paint(&text, style)).unwrap_or(text));
            }
            Heading::Value(text, _) => Block { lead: text, ..Block::new("", false, vec![]) },
            Heading::Label(label) => Block::new(&label, kind.is_list(), vec![]),
        };
        if !has_properties && self.is_empty(object, kind)? {
            return Ok(format!("{}{}", block.opening, block.closing()));
        }
        if is_too_deep {
            let label = name.bare_label(kind);
            return Ok(self.special(if name.constructor.is_some() { format!("[{label}]") } else { label }));
        }

        let level = level + 1;
        self.latest_level = level;
        self.open.push(object.clone());
        block.entries = self.contents(object, kind, level)?;
        let sortable_from = if kind.is_list() { block.entries.len() } else { 0 };
        for key in &keys {
            block.entries.push(self.own_property(object, kind, key, level)?);
        }
        block.entries.extend(inherited);
        self.open.pop();

        self.sort(&mut block.entries[sortable_from..])?;
        block.is_numeric = self.is_numeric(object, kind, block.entries.len())?;
        self.mark_if_circular(object, &mut block);
        let text = self.lay_out(block, level);
        self.count_output(text.len());
        Ok(text)
    }

    /// An object cut off from its kind's prototype mostly prints as a plain one.
    fn shown_kind(&self, object: &JsObject, name: &Name) -> Kind {
        match Kind::of(object) {
            kind @ (Kind::Array | Kind::TypedArray | Kind::Map | Kind::Set | Kind::Iterator) => {
                let is_iterable = find(object, &JsSymbol::iterator().into()).is_some();
                if is_iterable || name.constructor.is_none() { kind } else { Kind::Object }
            }
            Kind::Function => Kind::Function,
            _ if name.is("Object") => Kind::Object,
            Kind::Object if is_error(object, self.context) => Kind::Error,
            kind => kind,
        }
    }

    fn mark_if_circular(&self, object: &JsObject, block: &mut Block) {
        let Some(number) = self.reference_number(object) else { return };
        let mark = self.special(format!("<ref *{number}>"));
        let marked = if self.options.compact == Compact::Always { &mut block.opening } else { &mut block.lead };
        *marked = if marked.is_empty() { mark } else { format!("{mark} {marked}") };
    }

    /// Uses the engine's sort, which compares code units and puts up with an inconsistent comparator.
    fn sort(&mut self, entries: &mut [String]) -> JsResult<()> {
        let comparator = match &self.options.sorted {
            Sorted::No => return Ok(()),
            Sorted::ByCodeUnit => None,
            Sorted::By(comparator) => JsFunction::from_object(comparator.clone()),
        };
        let array = JsArray::from_iter(entries.iter().map(|entry| JsString::from(entry.as_str()).into()), self.context);
        array.sort(comparator, self.context)?;
        for (index, entry) in entries.iter_mut().enumerate() {
            *entry = to_text(&array.get(index, self.context)?, self.context)?;
        }
        Ok(())
    }

    fn count_output(&mut self, length: usize) {
        let totals = &mut self.output_by_indentation;
        totals.resize(totals.len().max(self.indentation + 1), 0);
        totals[self.indentation] += length;
        if totals[self.indentation] > MOST_OUTPUT {
            self.options.depth = Some(-1.0);
        }
    }
}

fn is_class_prototype(object: &JsObject) -> bool {
    let constructor = own_value(object, &key("constructor")).and_then(|constructor| constructor.as_object());
    constructor.and_then(|constructor| own_value(&constructor, &key("prototype"))?.as_object()).as_ref() == Some(object)
}
