//! `error.stack` as V8 has it: an own accessor whose text is made when it is first read.

use std::fmt::Write;

use boa_engine::native_function::NativeFunctionObject;
use boa_engine::object::FunctionObjectBuilder;
use boa_engine::property::PropertyDescriptor;
use boa_engine::{Context, JsArgs, JsObject, JsResult, JsValue, NativeFunction, js_error, js_string};
use boa_gc::{Finalize, GcRefCell, Trace};

use crate::Site;
use crate::backtrace::{self, BacktraceGetter, Frame};
use crate::builtin::{Call, add_method, own_property, own_text, own_value, text, wrap};

const DEFAULT_LIMIT: i32 = 10;

#[derive(Trace, Finalize)]
struct Stack {
    owner: JsObject,
    /// The error that holds the backtrace.
    traced: JsObject,
    /// The frames down to this function's are left out.
    below: Option<String>,
    limit: usize,
    /// Chromium heads the stack with the first message, Node with the present one.
    first_message: Option<JsValue>,
    value: GcRefCell<Option<JsValue>>,
}

pub(crate) fn install(context: &mut Context) -> JsResult<()> {
    let all = context.intrinsics().constructors();
    let (error, prototype) = (all.error().constructor(), all.error().prototype());
    for kind in [
        all.error(),
        all.type_error(),
        all.range_error(),
        all.reference_error(),
        all.syntax_error(),
        all.eval_error(),
        all.uri_error(),
        all.aggregate_error(),
    ] {
        wrap(&kind.constructor(), construct_error, context);
    }
    let getter = own_property(&prototype, "stack").and_then(|stack| stack.get()?.as_object());
    context.insert_data(BacktraceGetter(getter.expect("Boa has a stack getter")));
    prototype.delete_property_or_throw(js_string!("stack"), context)?;
    add_method(&error, "captureStackTrace", 2, capture_stack_trace, context);
    error.create_data_property_or_throw(js_string!("stackTraceLimit"), DEFAULT_LIMIT, context)?;
    Ok(())
}

/// An object's own `stack`, unless a getter of the user's stands there.
pub fn stack_of(object: &JsObject, context: &mut Context) -> JsResult<Option<JsValue>> {
    crate::reword(&object.clone().into(), context);
    let Some(stack) = own_property(object, "stack") else { return Ok(None) };
    match stack.get().and_then(JsValue::as_object) {
        Some(getter) if getter.is::<NativeFunctionObject>() => {
            getter.call(&object.clone().into(), &[], context).map(Some)
        }
        _ => Ok(stack.value().cloned()),
    }
}

fn construct_error(call: &Call, context: &mut Context) -> JsResult<JsValue> {
    let made = call.proceed(call.args, context)?;
    if let Some(error) = made.as_object() {
        let subclass = call.this.as_object().filter(|target| !target.is::<NativeFunctionObject>());
        attach_to_new(&error, subclass.and_then(|class| own_text(&class, "name")), context)?;
    }
    Ok(made)
}

/// Gives a new error its stack, as the first of its keys.
pub(crate) fn attach_to_new(error: &JsObject, below: Option<String>, context: &mut Context) -> JsResult<()> {
    let message = own_value(error, "message");
    let mut members = Vec::new();
    for key in error.own_property_keys(context)?.into_iter().rev() {
        members.extend(error.borrow().properties().get(&key).map(|member| (key.clone(), member)));
        error.delete_property_or_throw(key, context)?;
    }
    attach(error, error.clone(), below, message, context)?;
    for (key, member) in members.into_iter().rev() {
        error.insert_property(key, member);
    }
    Ok(())
}

fn capture_stack_trace(_: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let target = args.get_or_undefined(0);
    let owner = target.as_object().ok_or_else(|| js_error!(TypeError: "Invalid argument {}", target.display()))?;
    let traced = context.intrinsics().constructors().error().constructor().construct(&[], None, context)?;
    let below = args.get_or_undefined(1).as_callable().and_then(|function| own_text(&function, "name"));
    attach(&owner, traced, below.or_else(|| Some("captureStackTrace".to_owned())), None, context)?;
    Ok(JsValue::undefined())
}

fn attach(
    owner: &JsObject,
    traced: JsObject,
    below: Option<String>,
    message: Option<JsValue>,
    context: &mut Context,
) -> JsResult<()> {
    let error = context.intrinsics().constructors().error().constructor();
    let limit = own_value(&error, "stackTraceLimit").and_then(|limit| limit.as_number());
    let stack = Stack {
        owner: owner.clone(),
        traced,
        below,
        limit: limit.unwrap_or_default() as usize,
        first_message: message.filter(|_| crate::host(context).browser),
        value: GcRefCell::new(limit.is_none().then(JsValue::undefined)),
    };
    let access =
        NativeFunction::from_copy_closure_with_captures(|_, args, stack, context| stack.access(args, context), stack);
    let access = FunctionObjectBuilder::new(context.realm(), access).build();
    let accessor = PropertyDescriptor::builder().get(access.clone()).set(access).enumerable(false).configurable(true);
    owner.define_property_or_throw(js_string!("stack"), accessor, context).map(drop)
}

impl Stack {
    /// Both the getter and, given a value, the setter.
    fn access(&self, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
        let known = args.first().cloned().or_else(|| self.value.borrow().clone());
        let value = match known {
            Some(value) => value,
            None => self.format(context)?,
        };
        *self.value.borrow_mut() = Some(value.clone());
        Ok(value)
    }

    fn format(&self, context: &mut Context) -> JsResult<JsValue> {
        let error = context.intrinsics().constructors().error().constructor();
        if own_value(&error, "prepareStackTrace").is_some_and(|prepare| prepare.is_callable()) {
            return Err(crate::not_modelled("Error.prepareStackTrace", context));
        }
        let mut lines = self.header(context)?;
        let frames = backtrace::frames(&self.traced, context);
        let hidden = frames.iter().position(|frame| Some(&frame.function) == self.below.as_ref());
        // The innermost frame is that of the error's constructor, if one ran.
        let constructor =
            frames.first().is_some_and(|frame| frame.location.is_none() && frame.function.ends_with("Error"));
        let first = hidden.map_or(usize::from(constructor), |index| index + 1);
        for (index, frame) in frames.iter().enumerate().skip(first).take(self.limit) {
            write_frame(&mut lines, frame, frames.get(index + 1));
        }
        Ok(text(lines))
    }

    fn header(&self, context: &mut Context) -> JsResult<String> {
        let name = self.owner.get(js_string!("name"), context)?;
        let message = self.first_message.clone().map_or_else(|| self.owner.get(js_string!("message"), context), Ok)?;
        let mut part = |value: JsValue, default: &str| -> JsResult<String> {
            Ok(if value.is_undefined() { default.to_owned() } else { value.to_string(context)?.to_std_string_lossy() })
        };
        let (name, message) = (part(name, "Error")?, part(message, "")?);
        let separator = if name.is_empty() || message.is_empty() { "" } else { ": " };
        Ok(format!("{name}{separator}{message}"))
    }
}

fn write_frame(lines: &mut String, frame: &Frame, caller: Option<&Frame>) {
    let place = match &frame.location {
        Some(at) => format!("{}:{}:{}", at.file, at.line, at.column),
        None => "<anonymous>".to_owned(),
    };
    let called_at = caller.and_then(|caller| caller.location.as_ref());
    let constructed = called_at.is_some_and(|at| at.sites.iter().any(|site| matches!(site, Site::New { .. })));
    let new = if constructed { "new " } else { "" };
    let _ = match frame.function.as_str() {
        "" => write!(lines, "\n    at {place}"),
        function => write!(lines, "\n    at {new}{function} ({place})"),
    };
}
