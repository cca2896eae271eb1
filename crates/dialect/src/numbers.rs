//! Results whose last digit Boa gets otherwise than V8, or otherwise on one platform than on another.

use boa_engine::{Context, JsResult, JsValue};
use loopscope_kernel::{LIBRARY, Library, power};

use crate::builtin::{Call, wrap_at};

pub(crate) fn install(context: &Context) {
    // Boa would call the platform's library.
    for Library { path, function, .. } in LIBRARY {
        wrap_at(path, move |call, context| Ok(function(call.arg(0).to_number(context)?).into()), context);
    }
    wrap_at("Math.atan2", atan2, context);
    wrap_at("Math.pow", pow, context);
    wrap_at("Math.hypot", hypot, context);
    wrap_at("parseInt", parse_int, context);
    wrap_at("Number.prototype.toExponential", to_exponential, context);
}

fn atan2(call: &Call, context: &mut Context) -> JsResult<JsValue> {
    Ok(libm::atan2(call.arg(0).to_number(context)?, call.arg(1).to_number(context)?).into())
}

fn pow(call: &Call, context: &mut Context) -> JsResult<JsValue> {
    Ok(power(call.arg(0).to_number(context)?, call.arg(1).to_number(context)?).into())
}

/// A compensated sum of squares, scaled by the longest side.
fn hypot(call: &Call, context: &mut Context) -> JsResult<JsValue> {
    let sides = call.args.iter().map(|side| Ok(side.to_number(context)?.abs())).collect::<JsResult<Vec<_>>>()?;
    let longest = sides.iter().copied().fold(0.0, f64::max);
    if longest.is_infinite() || sides.iter().all(|side| *side == 0.0) {
        return Ok(longest.into());
    }
    let (mut sum, mut excess) = (0.0_f64, 0.0);
    for side in sides {
        let term = (side / longest) * (side / longest) - excess;
        (sum, excess) = (sum + term, (sum + term - sum) - term);
    }
    Ok((sum.sqrt() * longest).into())
}

/// Boa rounds after each digit of a long decimal.
fn parse_int(call: &Call, context: &mut Context) -> JsResult<JsValue> {
    let rough = call.proceed(call.args, context)?;
    let decimal = call.arg(1).is_undefined() || call.arg(1).as_number() == Some(10.0);
    let long = rough.as_number().filter(|rough| decimal && rough.abs() > 1e15);
    let exact = long.zip(call.arg(0).as_string()).and_then(|(rough, text)| {
        let text = text.to_std_string_lossy();
        let digits = text.split(|next: char| !next.is_ascii_digit()).find(|digits| !digits.is_empty())?;
        digits.parse::<f64>().ok().filter(|exact| *exact > 0.0).map(|exact| exact.copysign(rough))
    });
    Ok(exact.map_or(rough, Into::into))
}

/// Boa rounds an exact half to even, and JavaScript away from zero.
fn to_exponential(call: &Call, context: &mut Context) -> JsResult<JsValue> {
    /// No float has more significant digits.
    const ALL_DIGITS: usize = 767;
    let tie =
        call.this.as_number().zip(call.arg(0).as_i32().filter(|places| *places < 15)).filter(|(number, places)| {
            let exact = format!("{:.ALL_DIGITS$e}", number.abs());
            let fraction = exact.split(['.', 'e']).nth(1).unwrap_or_default().trim_end_matches('0');
            fraction.ends_with('5') && fraction.len() as i32 == places + 1
        });
    let this = tie.map_or_else(|| call.this.clone(), |(number, _)| number.abs().next_up().copysign(number).into());
    call.original.call(&this, call.args, context)
}
