//! Follows Boa's `JSON.stringify` through a replacer, to describe a circle and to stop before the stack overflows.

use boa_engine::{Context, JsArgs, JsError, JsNativeError, JsObject, JsResult, JsValue, NativeFunction};
use boa_gc::{Finalize, GcRefCell, Trace};

use crate::builtin::Call;
use crate::depth::{nests_deeper, stack_overflow};
use crate::{Excess, describe, has_room, host, refuse};

/// About where V8's stack ends.
const DEEPEST: usize = 4_200;

#[derive(Trace, Finalize)]
struct Walk {
    replacer: Option<JsObject>,
    /// The objects being written, outermost first.
    path: GcRefCell<Vec<Step>>,
}

#[derive(Trace, Finalize)]
struct Step {
    object: JsObject,
    key: JsValue,
    in_array: bool,
}

pub(super) fn stringify(call: &Call, context: &mut Context) -> JsResult<JsValue> {
    let replacer = call.arg(1).as_object();
    // A list of keys takes the replacer's place.
    if !call.arg(0).is_object() || replacer.as_ref().is_some_and(|keys| !keys.is_callable()) {
        return call.proceed(call.args, context);
    }
    let walk = Walk { replacer, path: GcRefCell::default() };
    let follow = NativeFunction::from_copy_closure_with_captures(
        |this, args, walk, context| walk.visit(this, args, context),
        walk,
    );
    call.proceed(&[call.arg(0), follow.to_js_function(context.realm()).into(), call.arg(2)], context)
}

impl Walk {
    fn visit(&self, holder: &JsValue, args: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
        let value = match &self.replacer {
            Some(replacer) => replacer.call(holder, args, context)?,
            None => args.get_or_undefined(1).clone(),
        };
        let (Some(object), Some(holder)) = (value.as_object(), holder.as_object()) else { return Ok(value) };
        let mut path = self.path.borrow_mut();
        let depth = path.iter().rposition(|step| step.object == holder).map_or(0, |index| index + 1);
        path.truncate(depth);
        let step = Step { object, key: args.get_or_undefined(0).clone(), in_array: holder.is_array() };
        if let Some(start) = path.iter().position(|earlier| earlier.object == step.object) {
            return Err(circle(&path[start..], &step, context));
        }
        if depth >= DEEPEST || !has_room(depth) {
            return Err(self.overflow(&path[0].object, depth, context));
        }
        path.push(step);
        Ok(value)
    }

    fn overflow(&self, root: &JsObject, depth: usize, context: &mut Context) -> JsError {
        // Otherwise a `toJSON`, a getter or the replacer is making up levels as the walk goes.
        let is_plain_data = nests_deeper(root, depth / 2, context);
        // Chromium writes plain data with no recursion.
        let is_unbounded = host(context).browser && self.replacer.is_none();
        if is_plain_data && (is_unbounded || !nests_deeper(root, DEEPEST - 1, context)) {
            refuse(Excess::Depth, context)
        } else {
            stack_overflow()
        }
    }
}

fn circle(steps: &[Step], closing: &Step, context: &mut Context) -> JsError {
    let mut message = format!("Converting circular structure to JSON\n    --> starting at {}", steps[0].target());
    for (index, step) in steps.iter().enumerate().skip(1) {
        if index <= 2 || index == steps.len() - 1 {
            message += &format!("\n    |     {} -> {}", step.edge(context), step.target());
        } else if index == 3 {
            message += "\n    |     ...";
        }
    }
    message += &format!("\n    --- {} closes the circle", closing.edge(context));
    JsNativeError::typ().with_message(message).into()
}

impl Step {
    fn edge(&self, context: &mut Context) -> String {
        match describe::plain(&self.key, context) {
            index if self.in_array => format!("index {index}"),
            key if key.is_empty() => "<anonymous>".to_owned(),
            key => format!("property '{key}'"),
        }
    }

    fn target(&self) -> String {
        format!("object with constructor '{}'", describe::constructor_name(&self.object).as_deref().unwrap_or("Object"))
    }
}
