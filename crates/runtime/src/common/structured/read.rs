//! From a message to a value.

use boa_engine::builtins::array_buffer::AlignedVec;
use boa_engine::context::intrinsics::{StandardConstructor, StandardConstructors};
use boa_engine::object::builtins::{JsArray, JsArrayBuffer, JsMap, JsSet, js_typed_array_from_kind};
use boa_engine::{Context, JsObject, JsResult, JsValue, js_string};

use super::{Message, Shape, Slot};
use crate::common::api::Members;
use crate::common::ports;

impl Message {
    /// Gives the value, and the ports that came with it.
    pub fn read(&self, context: &mut Context) -> JsResult<(JsValue, Vec<JsValue>)> {
        self.charge(context);
        // Every object exists before any is filled, so cycles need no care and depth needs no stack.
        let mut objects: Vec<JsObject> = Vec::with_capacity(self.nodes.len());
        for node in &self.nodes {
            objects.push(empty(&node.shape, &objects, context)?);
        }
        let value = |slot: &Slot| match slot {
            Slot::Primitive(primitive) => primitive.clone(),
            Slot::Object(index) => objects[*index].clone().into(),
        };
        let mut ports = Vec::new();
        for (node, object) in self.nodes.iter().zip(&objects) {
            for (key, slot, enumerable) in &node.properties {
                Members::of(object, context).keyed(key.clone(), value(slot), *enumerable);
            }
            match node.shape {
                Shape::Map => {
                    let map = JsMap::from_object(object.clone())?;
                    node.items
                        .chunks(2)
                        .try_for_each(|pair| map.set(value(&pair[0]), value(&pair[1]), context).map(drop))?;
                }
                Shape::Set => {
                    let Ok(set) = JsSet::from_object(object.clone()) else { continue };
                    node.items.iter().try_for_each(|item| set.add(value(item), context).map(drop))?;
                }
                Shape::Port(_) => ports.push(object.clone().into()),
                _ => {}
            }
        }
        Ok((value(&self.root), ports))
    }
}

fn construct(
    class: impl FnOnce(&StandardConstructors) -> &StandardConstructor,
    arguments: &[JsValue],
    context: &mut Context,
) -> JsResult<JsObject> {
    class(context.intrinsics().constructors()).constructor().construct(arguments, None, context)
}

/// A view's buffer is always among the `earlier` objects.
fn empty(shape: &Shape, earlier: &[JsObject], context: &mut Context) -> JsResult<JsObject> {
    match shape {
        Shape::Plain => Ok(JsObject::with_object_proto(context.intrinsics())),
        Shape::Array(length) => {
            let array = JsArray::new(context)?;
            array.set(js_string!("length"), *length, true, context).map(|_| array.into())
        }
        Shape::Map => Ok(JsMap::new(context).into()),
        Shape::Set => Ok(JsSet::new(context).into()),
        Shape::Date(time) => construct(StandardConstructors::date, std::slice::from_ref(time), context),
        Shape::RegExp(parts) => construct(StandardConstructors::regexp, parts, context),
        Shape::Boxed(primitive) => primitive.to_object(context),
        Shape::Error(name) => {
            let class = match name.to_string(context)?.to_std_string_lossy().as_str() {
                "EvalError" => StandardConstructors::eval_error,
                "RangeError" => StandardConstructors::range_error,
                "ReferenceError" => StandardConstructors::reference_error,
                "SyntaxError" => StandardConstructors::syntax_error,
                "TypeError" => StandardConstructors::type_error,
                "URIError" => StandardConstructors::uri_error,
                _ => StandardConstructors::error,
            };
            construct(class, &[], context)
        }
        Shape::Bytes(bytes) => {
            JsArrayBuffer::from_byte_block(AlignedVec::from_slice(0, bytes), context).map(Into::into)
        }
        Shape::View { kind, buffer, bounds: [offset, length] } => {
            let arguments = [earlier[*buffer].clone().into(), offset.clone(), length.clone()];
            let Some(kind) = kind else { return construct(StandardConstructors::data_view, &arguments, context) };
            let sample =
                js_typed_array_from_kind(*kind, JsArrayBuffer::new(0, context)?, context)?.to_object(context)?;
            sample.get(js_string!("constructor"), context)?.to_object(context)?.construct(&arguments, None, context)
        }
        Shape::Port(port) => ports::adopt(port, context),
    }
}
