//! Stands in for `null` or `undefined` just as a property of it is used, to throw V8's error with the key in it.

use boa_engine::object::builtins::{JsArray, JsProxy};
use boa_engine::{Context, JsArgs, JsNativeError, JsResult, JsValue};

pub fn stand_in(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    if arguments.get_or_undefined(1).is_object() {
        let message = format!("Cannot read properties of {}", arguments.get_or_undefined(0).display());
        return Err(JsNativeError::typ().with_message(message).into());
    }
    let holder = JsArray::from_iter([arguments.get_or_undefined(0).clone()], context);
    let proxy = JsProxy::builder(holder.into())
        .get(|_, arguments, context| refuse("read", "reading", arguments, context))
        .set(|_, arguments, context| refuse("set", "setting", arguments, context))
        .delete_property(|_, _, _| {
            Err(JsNativeError::typ().with_message("Cannot convert undefined or null to object").into())
        });
    Ok(proxy.build(context)?.into())
}

fn refuse(verb: &str, gerund: &str, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let nullish = arguments.get_or_undefined(0).to_object(context)?.get(0, context)?;
    let key = arguments.get_or_undefined(1);
    let key = key.as_symbol().map_or_else(|| key.to_string(context), |symbol| Ok(symbol.descriptive_string()))?;
    let message = format!("Cannot {verb} properties of {} ({gerund} '{}')", nullish.display(), key.display_lossy());
    Err(JsNativeError::typ().with_message(message).into())
}
