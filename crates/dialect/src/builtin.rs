//! Changing Boa's built-in functions in place.

use boa_engine::native_function::{NativeFunctionObject, NativeFunctionPointer};
use boa_engine::object::FunctionObjectBuilder;
use boa_engine::property::{PropertyDescriptor, PropertyKey};
use boa_engine::{Context, JsObject, JsResult, JsString, JsValue, NativeFunction, js_string};

/// A call of a wrapped built-in.
pub(crate) struct Call<'a> {
    /// For a constructor, `new.target`.
    pub this: &'a JsValue,
    pub args: &'a [JsValue],
    pub original: &'a JsObject,
}

impl Call<'_> {
    pub fn arg(&self, index: usize) -> JsValue {
        self.args.get(index).cloned().unwrap_or_default()
    }

    /// Does what Boa would have done with these arguments.
    pub fn proceed(&self, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
        match self.this.as_object() {
            Some(target) if self.original.is_constructor() => {
                self.original.construct(args, Some(&target), context).map(Into::into)
            }
            _ => self.original.call(self.this, args, context),
        }
    }
}

/// Gives a built-in new behaviour. It stays the same object, so its name, length, members and aliases hold.
pub(crate) fn wrap(
    function: &JsObject,
    behaviour: impl Fn(&Call, &mut Context) -> JsResult<JsValue> + Copy + 'static,
    context: &Context,
) {
    let build = |body| -> JsObject {
        let builder = FunctionObjectBuilder::new(context.realm(), body);
        // Stacks leave out a frame of this name, as they do the hooks'.
        builder.name(js_string!("$lsDialect")).constructor(function.is_constructor()).build().into()
    };
    let original = build(NativeFunction::from_fn_ptr(|_, _, _| Ok(JsValue::undefined())));
    swap_behaviour(function, &original);
    let wrapper = build(NativeFunction::from_copy_closure_with_captures(
        move |this, args, original, context| behaviour(&Call { this, args, original }, context),
        original,
    ));
    swap_behaviour(function, &wrapper);
}

/// Wraps the built-in that a path such as `Array.prototype.map` names.
pub(crate) fn wrap_at(
    path: &'static str,
    behaviour: impl Fn(&Call, &mut Context) -> JsResult<JsValue> + Copy + 'static,
    context: &Context,
) {
    wrap(&find(path, context).unwrap_or_else(|| panic!("Boa has {path}")), behaviour, context);
}

pub(crate) fn find(path: &str, context: &Context) -> Option<JsObject> {
    path.split('.').try_fold(context.global_object(), |holder, name| own_value(&holder, name)?.as_object())
}

fn swap_behaviour(a: &JsObject, b: &JsObject) {
    let mut a = a.downcast_mut::<NativeFunctionObject>().expect("a built-in is native");
    let mut b = b.downcast_mut::<NativeFunctionObject>().expect("a built-in is native");
    std::mem::swap(&mut *a, &mut *b);
}

pub(crate) fn add_method(holder: &JsObject, name: &str, length: usize, body: NativeFunctionPointer, context: &Context) {
    let builder = FunctionObjectBuilder::new(context.realm(), NativeFunction::from_fn_ptr(body));
    holder.insert_property(JsString::from(name), hidden(builder.name(JsString::from(name)).length(length).build()));
}

/// The attributes of a built-in's members: writable and configurable, but not enumerable.
pub(crate) fn hidden(value: impl Into<JsValue>) -> PropertyDescriptor {
    PropertyDescriptor::builder().value(value).writable(true).enumerable(false).configurable(true).build()
}

pub(crate) fn own_property(object: &JsObject, name: &str) -> Option<PropertyDescriptor> {
    object.borrow().properties().get(&PropertyKey::from(JsString::from(name)))
}

/// An own data property. No getter or proxy trap runs.
pub(crate) fn own_value(object: &JsObject, name: &str) -> Option<JsValue> {
    own_property(object, name)?.value().cloned()
}

pub(crate) fn own_text(object: &JsObject, name: &str) -> Option<String> {
    Some(own_value(object, name)?.as_string()?.to_std_string_lossy())
}

pub(crate) fn text(value: impl AsRef<str>) -> JsValue {
    JsString::from(value.as_ref()).into()
}
