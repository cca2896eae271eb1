//! Puts the errors that Boa makes into V8's words.

use boa_engine::builtins::error::Error;
use boa_engine::{Context, JsValue, js_string};

use crate::builtin::{hidden, own_property, own_text, text};
use crate::{Site, backtrace, stack};

/// Rewords an error that Boa made and gives it its stack. Any other value is left alone.
pub fn reword(value: &JsValue, context: &mut Context) {
    // An error that the user constructed, or that has been here before, has a stack.
    let Some(error) =
        value.as_object().filter(|object| object.is::<Error>() && own_property(object, "stack").is_none())
    else {
        return;
    };
    let message = own_text(&error, "message").unwrap_or_default();
    let site = backtrace::frames(&error, 1, context).pop().and_then(|frame| frame.location?.site);
    let reworded = match (message.as_str(), site) {
        ("not a callable function", Some(Site::Call { callee })) => format!("{callee} is not a function"),
        ("not a constructor", Some(Site::New { callee })) => format!("{callee} is not a constructor"),
        (_, Some(Site::EarlyRead { name })) => format!("Cannot access '{name}' before initialization"),
        (_, Some(Site::Iterate { subject })) => format!("{subject} is not iterable"),
        _ => message,
    };
    error.insert_property(js_string!("message"), hidden(text(reworded)));
    // This fails only if the user froze the error, which then stays as it is.
    let _ = stack::attach_to_new(&error, None, context);
}
