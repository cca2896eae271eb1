//! `node:perf_hooks`: the loop-delay histogram and the loop's utilization.

use boa_engine::object::builtins::JsMap;
use boa_engine::{Context, JsArgs, JsBigInt, JsData, JsObject, JsResult, JsSymbol, JsValue};
use boa_gc::{Finalize, Trace};
use loopscope_inspect::{InspectOptions, inspect};
use loopscope_model::node::{Histogram, MonitorId};
use loopscope_trace::Host;

use super::errors::{MAX_SAFE_INTEGER, check_options, integer_argument, number_argument, out_of_range};
use crate::agent::{Agent, once};
use crate::common::api::{Members, class, custom_inspect, function, illegal_constructor, option, text, type_error};
use crate::common::clock;

const DEFAULT_RESOLUTION_MS: i64 = 10;

type Figure = fn(&Histogram<u64>) -> f64;

/// In the order that Node prints them. An empty histogram gives what the C library does.
const FIGURES: [(&str, Figure); 6] = [
    ("min", |samples| if samples.is_empty() { i64::MAX as f64 } else { samples.min() as f64 }),
    ("max", |samples| samples.max() as f64),
    ("mean", |samples| if samples.is_empty() { f64::NAN } else { samples.mean() }),
    ("exceeds", |_| 0.0),
    ("stddev", |samples| if samples.is_empty() { f64::NAN } else { samples.stdev() }),
    ("count", |samples| samples.len() as f64),
];

#[derive(Trace, Finalize, JsData)]
struct Monitor(usize);

pub fn module(context: &mut Context) -> JsResult<JsObject> {
    Members::of_new_object(context)
        .method("monitorEventLoopDelay", 0, monitor_event_loop_delay)
        .method("eventLoopUtilization", 2, event_loop_utilization)
        .lazy("performance", clock::performance)
        .lazy("PerformanceObserver", |context| super::url::global("PerformanceObserver", context))
        .guarded_as("node:perf_hooks")
}

/// With one earlier reading, gives the figures since then. With two, those between them.
pub fn event_loop_utilization(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let mut figures = [0.0; 3];
    if let Some(so_far) = Agent::of(context).node().idle_and_active() {
        let mut readings = vec![<[_; 2]>::from(so_far).map(|time| clock::timestamp(time, Host::Node))];
        for reading in arguments.iter().take(2).filter(|reading| reading.to_boolean()) {
            let [idle, active] = ["idle", "active"].map(|key| option(reading, key, context)?.to_number(context));
            readings.push([idle?, active?]);
        }
        let (later, earlier) = match readings[..] {
            [.., later, earlier] => (later, earlier),
            _ => (readings[0], [0.0; 2]),
        };
        let (idle, active) = (later[0] - earlier[0], later[1] - earlier[1]);
        figures = [idle, active, active / (idle + active)];
    }
    let named = ["idle", "active", "utilization"].into_iter().zip(figures);
    Ok(named.fold(Members::of_new_object(context), |all, (name, figure)| all.value(name, figure)).object.into())
}

fn monitor_event_loop_delay(_: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    check_options(arguments.get_or_undefined(0), context)?;
    let resolution = match option(arguments.get_or_undefined(0), "resolution", context)? {
        given if given.is_undefined() => DEFAULT_RESOLUTION_MS,
        given => integer_argument("options.resolution", &given, 1..=MAX_SAFE_INTEGER, context)?,
    };
    let MonitorId(id) = Agent::of(context).node().create_monitor(resolution.min(i32::MAX.into()) as u64);
    Ok(JsObject::from_proto_and_data(once("ELDHistogram", context, prototype)?, Monitor(id)).into())
}

fn id(this: &JsValue) -> JsResult<MonitorId> {
    let id = this.as_object().and_then(|object| Some(object.downcast_ref::<Monitor>()?.0));
    id.map(MonitorId).ok_or_else(|| type_error("Value of \"this\" must be of type Histogram"))
}

fn read<T>(this: &JsValue, context: &Context, figure: impl FnOnce(&Histogram<u64>) -> T) -> JsResult<T> {
    Ok(Agent::of(context).node().read_monitor(id(this)?, figure))
}

fn set_enabled(this: &JsValue, enabled: bool, context: &Context) -> JsResult<JsValue> {
    Ok(Agent::of(context).node().set_monitoring(id(this)?, enabled).into())
}

fn prototype(context: &mut Context) -> JsResult<JsObject> {
    let prototype = class("ELDHistogram", 0, illegal_constructor, None, context)?.prototype;
    let (key, show) = (custom_inspect(context)?, function("inspect", 2, show, context));
    let disable = function("disable", 0, |this, _, context| set_enabled(this, false, context), context);
    Members::of(&prototype, context)
        .method("enable", 0, |this, _, context| set_enabled(this, true, context))
        .value("disable", disable.clone())
        .method("reset", 0, |this, _, context| {
            Agent::of(context).node().reset_monitor(id(this)?);
            Ok(JsValue::undefined())
        })
        .accessor("min", figure::<0>, None)
        .accessor("max", figure::<1>, None)
        .accessor("mean", figure::<2>, None)
        .accessor("exceeds", figure::<3>, None)
        .accessor("stddev", figure::<4>, None)
        .accessor("count", figure::<5>, None)
        .accessor("percentiles", |this, _, context| percentiles(this, context).map(Into::into), None)
        .method("percentile", 1, |this, all, context| Ok((percentile(this, all, context)? as f64).into()))
        .method("percentileBigInt", 1, |this, all, context| Ok(JsBigInt::from(percentile(this, all, context)?).into()))
        .method("toJSON", 0, to_json)
        .keyed(JsSymbol::dispose(), disable, false)
        .keyed(key, show, false)
        .guarded_as("Histogram")
}

fn figure<const INDEX: usize>(this: &JsValue, _: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    read(this, context, FIGURES[INDEX].1).map(Into::into)
}

fn percentile(this: &JsValue, arguments: &[JsValue], context: &mut Context) -> JsResult<u64> {
    let percent = number_argument("percentile", arguments.get_or_undefined(0), context)?;
    if !(percent > 0.0 && percent <= 100.0) {
        return Err(out_of_range("percentile", "> 0 && <= 100", &arguments[0], context));
    }
    read(this, context, |samples| {
        // The C library rounds to the nearest rank, where this one would round up.
        let rank = (percent / 100.0 * samples.len() as f64).round().max(1.0) as u64;
        let mut seen = 0;
        let reaching = samples.iter_recorded().find(|bucket| {
            seen += bucket.count_at_value();
            seen >= rank
        });
        samples.highest_equivalent(reaching.map_or(0, |bucket| bucket.value_iterated_to()))
    })
}

/// At 0, 50, 75, 87.5 and so on, until the greatest sample is reached, and at 100.
fn percentile_steps(samples: &Histogram<u64>) -> Vec<(f64, f64)> {
    let steps = samples.iter_quantiles(1).filter(|step| step.quantile_iterated_to() < 1.0 && !samples.is_empty());
    let lowest =
        steps.map(|step| (step.quantile_iterated_to() * 100.0, samples.lowest_equivalent(step.value_iterated_to())));
    lowest.chain([(100.0, samples.lowest_equivalent(samples.max()))]).map(|(at, value)| (at, value as f64)).collect()
}

fn percentiles(this: &JsValue, context: &mut Context) -> JsResult<JsMap> {
    let map = JsMap::new(context);
    for (percent, value) in read(this, context, percentile_steps)? {
        map.set(percent, value, context)?;
    }
    Ok(map)
}

fn summary(this: &JsValue, order: [usize; 6], percentiles: JsValue, context: &mut Context) -> JsResult<JsValue> {
    let figures = read(this, context, |samples| order.map(|index| (FIGURES[index].0, FIGURES[index].1(samples))))?;
    let summary =
        figures.into_iter().fold(Members::of_new_object(context), |all, (name, figure)| all.value(name, figure));
    Ok(summary.value("percentiles", percentiles).object.into())
}

fn to_json(this: &JsValue, _: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let object = context.intrinsics().constructors().object().constructor();
    let percentiles =
        crate::common::values::call_method(&object, "fromEntries", &[percentiles(this, context)?.into()], context)?;
    summary(this, [5, 0, 1, 2, 3, 4], percentiles, context)
}

fn show(this: &JsValue, _: &[JsValue], context: &mut Context) -> JsResult<JsValue> {
    let summary = summary(this, [0, 1, 2, 3, 4, 5], percentiles(this, context)?.into(), context)?;
    let shown = inspect(&summary, &InspectOptions::default(), context)?;
    Ok(text(&format!("Histogram {}", shown.replace("Map(", "SafeMap("))))
}
