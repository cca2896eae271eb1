//! From a value to a message.

use boa_engine::builtins::error::Error;
use boa_engine::object::builtins::{
    JsArrayBuffer, JsDataView, JsDate, JsMap, JsRegExp, JsSet, JsSharedArrayBuffer, JsTypedArray,
};
use boa_engine::property::PropertyKey;
use boa_engine::{Context, JsBigInt, JsError, JsObject, JsResult, JsString, JsValue, js_string};
use loopscope_dialect::descend;
use loopscope_model::costs;
use loopscope_trace::Label;
use rustc_hash::FxHashMap;

use super::{Message, Node, Shape, Slot, in_words_of_host};
use crate::agent::Agent;
use crate::common::api::text;
use crate::common::events::dom_error;
use crate::common::ports::{self, Port};
use crate::common::unmodelled::not_modelled;

/// About where V8's stack ends.
const DEEPEST: usize = 3_200;

struct Writer<'w> {
    call: &'w str,
    seen: FxHashMap<JsObject, usize>,
    nodes: Vec<Node>,
    context: &'w mut Context,
}

impl Message {
    pub fn write(call: &str, value: &JsValue, transfer: &[JsObject], context: &mut Context) -> JsResult<Self> {
        let mut writer = Writer { call, seen: FxHashMap::default(), nodes: Vec::new(), context };
        for object in transfer {
            let shape = match (Port::of(object), JsArrayBuffer::from_object(object.clone())) {
                _ if writer.seen.contains_key(object) => {
                    return Err(writer.refuse("The transfer list has a duplicate."));
                }
                (Some(port), _) => Shape::Port(port),
                (_, Ok(buffer)) => writer.bytes(&buffer)?,
                _ => return Err(writer.refuse("The transfer list has a value that cannot be transferred.")),
            };
            writer.add(object, shape);
        }
        let root = writer.slot(value, 0)?;
        let Writer { nodes, .. } = writer;
        for object in transfer {
            match Port::of(object) {
                Some(port) => ports::release(&port, context)?,
                None => drop(JsArrayBuffer::from_object(object.clone())?.detach(&JsValue::undefined())?),
            }
        }
        let message = Self { root, nodes, label: Label::Code(loopscope_inspect::preview(value).into()) };
        message.charge(context);
        Ok(message)
    }

    pub(super) fn charge(&self, context: &Context) {
        let values: usize = self.nodes.iter().map(|node| node.properties.len() + node.items.len()).sum();
        Agent::of(context).world.advance(costs::CLONED_VALUE * (values as u64 + 1));
    }
}

impl Writer<'_> {
    fn refuse(&mut self, problem: &str) -> JsError {
        dom_error("DataCloneError", &in_words_of_host(self.call, problem, self.context), self.context)
    }

    fn cannot_clone(&mut self, value: &JsValue) -> JsResult<JsError> {
        let shown = match (value.as_symbol(), value.as_object().filter(|object| !object.is_callable())) {
            (Some(symbol), _) => symbol.descriptive_string(),
            (_, Some(object)) => {
                let constructor = object.get(js_string!("constructor"), self.context)?.to_object(self.context)?;
                let name = constructor.get(js_string!("name"), self.context)?.to_string(self.context)?;
                format!("#<{}>", name.display_lossy()).into()
            }
            _ => value.to_string(self.context)?,
        };
        Ok(self.refuse(&format!("{} could not be cloned.", shown.display_lossy())))
    }

    fn add(&mut self, object: &JsObject, shape: Shape) -> usize {
        self.nodes.push(Node { shape, properties: Vec::new(), items: Vec::new() });
        self.seen.insert(object.clone(), self.nodes.len() - 1);
        self.nodes.len() - 1
    }

    fn slot(&mut self, value: &JsValue, depth: usize) -> JsResult<Slot> {
        match value.as_object() {
            _ if value.is_symbol() => Err(self.cannot_clone(value)?),
            None => Ok(Slot::Primitive(value.clone())),
            Some(object) => self.object(&object, depth).map(Slot::Object),
        }
    }

    fn object(&mut self, object: &JsObject, depth: usize) -> JsResult<usize> {
        if let Some(&index) = self.seen.get(object) {
            return Ok(index);
        }
        descend(object, depth, DEEPEST, self.context)?;
        let mut items = Vec::new();
        let shape = self.shape(object, &mut items)?;
        let keys = match shape {
            Shape::Plain | Shape::Array(_) => object.own_property_keys(self.context)?,
            Shape::Error(_) => ["stack", "message", "cause"].map(|key| JsString::from(key).into()).into(),
            _ => Vec::new(),
        };
        let (is_error, index) = (matches!(shape, Shape::Error(_)), self.add(object, shape));
        for key in keys.into_iter().filter(|key| !matches!(key, PropertyKey::Symbol(_))) {
            let own = object.borrow().properties().get(&key);
            let is_stack = is_error && key == PropertyKey::from(js_string!("stack"));
            if is_stack || own.is_some_and(|own| is_error || own.enumerable() == Some(true)) {
                let value = object.get(key.clone(), self.context)?;
                let slot = self.slot(&value, depth + 1)?;
                self.nodes[index].properties.push((key, slot, !is_error));
            }
        }
        self.nodes[index].items = items.iter().map(|item| self.slot(item, depth + 1)).collect::<JsResult<_>>()?;
        Ok(index)
    }

    fn bytes(&mut self, buffer: &JsArrayBuffer) -> JsResult<Shape> {
        buffer
            .to_vec()
            .map(Shape::Bytes)
            .ok_or_else(|| self.refuse("An ArrayBuffer is detached and could not be cloned."))
    }

    fn view(&mut self, kind: Option<super::TypedArrayKind>, buffer: &JsValue, bounds: [JsValue; 2]) -> JsResult<Shape> {
        let buffer = buffer.to_object(self.context)?;
        Ok(Shape::View { kind, buffer: self.object(&buffer, 0)?, bounds })
    }

    fn shape(&mut self, object: &JsObject, items: &mut Vec<JsValue>) -> JsResult<Shape> {
        let context = &mut *self.context;
        let mut collect = |values: &[JsValue]| {
            items.extend_from_slice(values);
            Ok(())
        };
        if object.is_ordinary() {
            Ok(Shape::Plain)
        } else if object.is_array() {
            Ok(Shape::Array(object.get(js_string!("length"), context)?.to_length(context)?))
        } else if let Ok(map) = JsMap::from_object(object.clone()) {
            map.for_each_native(|key, value| collect(&[key, value])).map(|()| Shape::Map)
        } else if let Ok(set) = JsSet::from_object(object.clone()) {
            set.for_each_native(|member| collect(&[member])).map(|()| Shape::Set)
        } else if let Ok(date) = JsDate::from_object(object.clone()) {
            date.get_time(context).map(Shape::Date)
        } else if let Ok(pattern) = JsRegExp::from_object(object.clone()) {
            Ok(Shape::RegExp([text(&pattern.source(context)?), text(&pattern.flags(context)?)]))
        } else if object.is::<Error>() {
            Ok(Shape::Error(object.get(js_string!("name"), context)?.to_string(context)?.into()))
        } else if let Ok(buffer) = JsArrayBuffer::from_object(object.clone()) {
            self.bytes(&buffer)
        } else if let Ok(array) = JsTypedArray::from_object(object.clone()) {
            let (buffer, bounds) =
                (array.buffer(context)?, [array.byte_offset(context)?.into(), array.length(context)?.into()]);
            self.view(array.kind(), &buffer, bounds)
        } else if let Ok(view) = JsDataView::from_object(object.clone()) {
            let (buffer, bounds) =
                (view.buffer(context)?, [view.byte_offset(context)?.into(), view.byte_length(context)?.into()]);
            self.view(None, &buffer, bounds)
        } else if JsSharedArrayBuffer::from_object(object.clone()).is_ok() {
            Err(not_modelled("sharing a SharedArrayBuffer", context))
        } else {
            unboxed(object).map(Shape::Boxed).map_or_else(|| Err(self.cannot_clone(&object.clone().into())?), Ok)
        }
    }
}

fn unboxed(object: &JsObject) -> Option<JsValue> {
    let number = object.downcast_ref::<f64>().map(|number| JsValue::from(*number));
    number
        .or_else(|| object.downcast_ref::<bool>().map(|flag| (*flag).into()))
        .or_else(|| object.downcast_ref::<JsString>().map(|text| text.clone().into()))
        .or_else(|| object.downcast_ref::<JsBigInt>().map(|integer| integer.clone().into()))
}
