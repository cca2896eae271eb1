//! Putting native functions and classes where a script can reach them.

use boa_engine::object::FunctionObjectBuilder;
use boa_engine::property::{PropertyDescriptor, PropertyKey};
use boa_engine::{
    Context, JsError, JsNativeError, JsObject, JsResult, JsString, JsSymbol, JsValue, NativeFunction, js_string,
};
use boa_gc::{GcRefCell, Trace};

use super::unmodelled;
use crate::script::catch_up;

pub type Native = fn(&JsValue, &[JsValue], &mut Context) -> JsResult<JsValue>;

fn build(name: &str, length: usize, native: NativeFunction, context: &Context) -> JsObject {
    FunctionObjectBuilder::new(context.realm(), native).name(name).length(length).build().into()
}

/// A function that records nothing, so it need not bring the trace up to date.
pub fn bare_function(name: &str, length: usize, native: Native, context: &Context) -> JsObject {
    build(name, length, NativeFunction::from_fn_ptr(native), context)
}

pub fn function(name: &str, length: usize, native: Native, context: &Context) -> JsObject {
    closure(name, length, (), context, move |this, arguments, (), context| native(this, arguments, context))
}

/// A function that holds JavaScript values. They go in `captures`, where the collector can see them.
pub fn closure<T: Trace + 'static>(
    name: &str,
    length: usize,
    captures: T,
    context: &Context,
    native: impl Fn(&JsValue, &[JsValue], &T, &mut Context) -> JsResult<JsValue> + Copy + 'static,
) -> JsObject {
    let steps = move |this: &JsValue, arguments: &[JsValue], captures: &T, context: &mut Context| {
        catch_up(context)?;
        native(this, arguments, captures, context)
    };
    build(name, length, NativeFunction::from_copy_closure_with_captures(steps, captures), context)
}

/// Swaps a built-in method for one with the same name and length, which is handed the original.
pub fn replace_method(
    object: &JsObject,
    name: &str,
    context: &mut Context,
    native: impl Fn(&JsObject, &JsValue, &[JsValue], &mut Context) -> JsResult<JsValue> + Copy + 'static,
) -> JsResult<()> {
    let original = object.get(JsString::from(name), context)?.to_object(context)?;
    let length = original.get(js_string!("length"), context)?.to_length(context)? as usize;
    let steps = move |this: &JsValue, arguments: &[JsValue], original: &JsObject, context: &mut Context| {
        native(original, this, arguments, context)
    };
    let wrapper = build(name, length, NativeFunction::from_copy_closure_with_captures(steps, original), context);
    object.set(JsString::from(name), wrapper, true, context).map(drop)
}

pub fn text(text: &str) -> JsValue {
    JsString::from(text).into()
}

pub fn type_error(message: impl Into<String>) -> JsError {
    JsNativeError::typ().with_message(message.into()).into()
}

/// A property of an options argument, which may itself be missing.
pub fn option(options: &JsValue, name: &str, context: &mut Context) -> JsResult<JsValue> {
    options.as_object().map_or(Ok(JsValue::undefined()), |options| options.get(JsString::from(name), context))
}

/// The key of a method that tells `console.log` how to print an object.
pub fn custom_inspect(context: &mut Context) -> JsResult<PropertyKey> {
    registered_symbol("nodejs.util.inspect.custom", context).map(Into::into)
}

pub fn registered_symbol(name: &str, context: &mut Context) -> JsResult<JsSymbol> {
    let symbol_for = context.intrinsics().constructors().symbol().constructor().get(js_string!("for"), context)?;
    let symbol = symbol_for.to_object(context)?.call(&JsValue::undefined(), &[text(name)], context)?;
    symbol.as_symbol().ok_or_else(|| type_error("Symbol.for did not return a symbol"))
}

/// Defines the members of one object.
pub struct Members<'c> {
    pub object: JsObject,
    pub context: &'c mut Context,
}

impl<'c> Members<'c> {
    pub fn of(object: &JsObject, context: &'c mut Context) -> Self {
        Self { object: object.clone(), context }
    }

    pub fn of_new_object(context: &'c mut Context) -> Self {
        Self { object: JsObject::with_object_proto(context.intrinsics()), context }
    }

    pub fn keyed(self, key: impl Into<PropertyKey>, value: impl Into<JsValue>, enumerable: bool) -> Self {
        let property =
            PropertyDescriptor::builder().value(value).writable(true).configurable(true).enumerable(enumerable);
        self.object.insert_property(key, property);
        self
    }

    pub fn value(self, name: &str, value: impl Into<JsValue>) -> Self {
        self.keyed(JsString::from(name), value, true)
    }

    /// A property that is not enumerable.
    pub fn hidden(self, name: &str, value: impl Into<JsValue>) -> Self {
        self.keyed(JsString::from(name), value, false)
    }

    pub fn method(self, name: &str, length: usize, native: Native) -> Self {
        let function = function(name, length, native, self.context);
        self.value(name, function)
    }

    pub fn accessor(self, name: &str, get: Native, set: Option<Native>) -> Self {
        let get = function(name, 0, get, self.context);
        let set = set.map(|set| function(name, 1, set, self.context));
        self.accessor_of(name, get, set)
    }

    /// An accessor that a script can neither redefine nor, as a global, declare again.
    pub fn unforgeable(self, name: &str, get: Native, set: Option<Native>) -> Self {
        let set = set.map_or(JsValue::undefined(), |set| function(name, 1, set, self.context).into());
        let property = PropertyDescriptor::builder().get(function(name, 0, get, self.context)).set(set);
        self.object.insert_property(JsString::from(name), property.configurable(false).enumerable(true));
        self
    }

    pub fn accessor_of(self, name: &str, get: JsObject, set: Option<JsObject>) -> Self {
        let set = set.map_or(JsValue::undefined(), Into::into);
        let property = PropertyDescriptor::builder().get(get).set(set).configurable(true).enumerable(true);
        self.object.insert_property(JsString::from(name), property);
        self
    }

    /// A property whose value is built when a script first reads it, since most runs never do.
    /// It stays an accessor: Boa caches the wrong slot for a property that redefines itself while it is read.
    pub fn lazy(self, name: &'static str, make: impl Fn(&mut Context) -> JsResult<JsObject> + Copy + 'static) -> Self {
        let slot = GcRefCell::new(None::<JsValue>);
        let get_or_set = closure(name, 0, slot, self.context, move |_, assigned, slot, context| {
            let known = assigned.first().cloned().or_else(|| slot.borrow().clone());
            let value = known.map_or_else(|| make(context).map(JsValue::from), Ok)?;
            *slot.borrow_mut() = Some(value.clone());
            Ok(value)
        });
        self.accessor_of(name, get_or_set.clone(), Some(get_or_set))
    }

    pub fn tagged(self, tag: &str) -> Self {
        self.keyed(JsSymbol::to_string_tag(), text(tag), false)
    }

    /// Has `console.log` print an instance as its class's name and these properties, which may be accessors.
    pub fn printed_with(self, names: &'static [&'static str]) -> JsResult<Self> {
        let print = closure("", 2, (), self.context, move |this, _, (), context| {
            let constructor = option(this, "constructor", context)?;
            let class = option(&constructor, "name", context)?.to_string(context)?.to_std_string_lossy();
            let shown = JsObject::with_null_proto();
            shown.set_prototype(Some(self::class(&class, 0, illegal_constructor, None, context)?.prototype));
            for name in names {
                let value = option(this, name, context)?;
                Members::of(&shown, context).value(name, value);
            }
            Ok(shown.into())
        });
        let key = custom_inspect(self.context)?;
        Ok(self.keyed(key, print, false))
    }

    /// Finishes the object. Any other member that the real `owner` has stops the run by name.
    pub fn guarded_as(self, owner: &'static str) -> JsResult<JsObject> {
        unmodelled::guard(&self.object, owner, self.context)?;
        Ok(self.object)
    }
}

/// Makes a constructor and its prototype. `construct` is handed the new object's prototype in place of `this`.
pub fn class(
    name: &str,
    length: usize,
    construct: Native,
    parent: Option<&JsObject>,
    context: &mut Context,
) -> JsResult<Class> {
    let steps = move |new_target: &JsValue, arguments: &[JsValue], name: &JsString, context: &mut Context| {
        catch_up(context)?;
        let refusal =
            || type_error(format!("Class constructor {} cannot be invoked without 'new'", name.display_lossy()));
        let prototype = new_target.as_constructor().ok_or_else(refusal)?.get(js_string!("prototype"), context)?;
        construct(&prototype, arguments, context)
    };
    Class::around(name, length, NativeFunction::from_copy_closure_with_captures(steps, name.into()), parent, context)
}

/// For a class that scripts get instances of but cannot construct.
pub fn illegal_constructor(_: &JsValue, _: &[JsValue], _: &mut Context) -> JsResult<JsValue> {
    Err(type_error("Illegal constructor"))
}

pub struct Class {
    pub constructor: JsObject,
    pub prototype: JsObject,
}

impl Class {
    /// For a constructor that needs to see `new.target`, which Boa passes in place of `this`.
    pub fn around(
        name: &str,
        length: usize,
        native: NativeFunction,
        parent: Option<&JsObject>,
        context: &mut Context,
    ) -> JsResult<Self> {
        let builder = FunctionObjectBuilder::new(context.realm(), native).name(name).length(length);
        let constructor = JsObject::from(builder.constructor(true).build());
        let prototype = Members::of_new_object(context).hidden("constructor", constructor.clone()).object;
        if let Some(parent) = parent {
            constructor.set_prototype(Some(parent.clone()));
            prototype.set_prototype(Some(prototype_of(parent, context)?));
        }
        Members::of(&constructor, context).hidden("prototype", prototype.clone());
        Ok(Self { constructor, prototype })
    }
}

pub fn prototype_of(constructor: &JsObject, context: &mut Context) -> JsResult<JsObject> {
    constructor.get(js_string!("prototype"), context)?.to_object(context)
}
