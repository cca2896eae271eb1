//! Built-ins taken before user code can replace them.

use std::cell::Cell;

use boa_engine::object::FunctionObjectBuilder;
use boa_engine::{Context, JsArgs, JsNativeError, JsObject, JsResult, JsString, JsSymbol, JsValue, NativeFunction};

use crate::InspectOptions;
use crate::reflect::key;

pub struct Builtins {
    pub custom_symbol: JsSymbol,
    pub inspect: JsObject,
    pub function_to_string: JsObject,
    pub object_to_string: JsObject,
    pub is_array: JsObject,
    pub stringify: JsObject,
    /// Objects being printed right now. It lives here because custom inspectors start printers of their own.
    pub nesting: Cell<usize>,
}

pub fn of(context: &Context) -> &Builtins {
    context.get_data().expect("`install` runs before anything is printed")
}

pub fn capture(context: &mut Context) -> JsResult<()> {
    let constructors = context.intrinsics().constructors();
    let (symbol, array) = (constructors.symbol().constructor(), constructors.array().constructor());
    let (function, object) = (constructors.function().prototype(), constructors.object().prototype());
    let json = context.intrinsics().objects().json();

    let description = JsString::from("nodejs.util.inspect.custom").into();
    let custom_symbol = method(&symbol, "for", context)?.call(&JsValue::undefined(), &[description], context)?;
    let custom_symbol = custom_symbol.as_symbol().expect("`Symbol.for` returns a symbol");
    let inspect = function_named("inspect", 2, NativeFunction::from_fn_ptr(inspect), context);
    inspect.create_data_property_or_throw(key("custom"), custom_symbol.clone(), context)?;

    let builtins = Builtins {
        custom_symbol,
        inspect,
        function_to_string: method(&function, "toString", context)?,
        object_to_string: method(&object, "toString", context)?,
        is_array: method(&array, "isArray", context)?,
        stringify: method(&json, "stringify", context)?,
        nesting: Cell::new(0),
    };
    context.insert_data(builtins);
    Ok(())
}

pub fn method(owner: &JsObject, name: &str, context: &mut Context) -> JsResult<JsObject> {
    let missing = || JsNativeError::typ().with_message(format!("{name} is not a function")).into();
    owner.get(key(name), context)?.as_callable().ok_or_else(missing)
}

pub fn function_named(name: &str, length: usize, body: NativeFunction, context: &Context) -> JsObject {
    FunctionObjectBuilder::new(context.realm(), body).name(name).length(length).build().into()
}

/// Takes `(value, options)` or the older `(value, showHidden, depth, colors)`.
fn inspect(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let mut options = InspectOptions::default();
    for (name, position) in [("depth", 2), ("colors", 3)] {
        if let Some(value) = args.get(position).filter(|value| !value.is_undefined()) {
            options.set(name, value, context)?;
        }
    }
    let options = options.overridden_by(args.get_or_undefined(1), context)?;
    Ok(JsString::from(crate::inspect(args.get_or_undefined(0), &options, context)?).into())
}
