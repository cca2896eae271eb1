//! What the crate promises its host. What it prints is checked against Node by `tests/cases/node/console`.

use boa_engine::object::builtins::JsProxy;
use boa_engine::{Context, JsNativeError, JsObject, JsResult, JsValue, Source, js_string};
use loopscope_inspect::{ConsoleHost, InspectOptions, Severity, console, inspect, install, preview, register_proxy};

fn context() -> Context {
    let mut context = Context::default();
    install(&mut context).unwrap();
    context
}

fn eval(source: &str, context: &mut Context) -> JsValue {
    context.eval(Source::from_bytes(source)).unwrap()
}

fn print(source: &str, options: &InspectOptions, context: &mut Context) -> JsResult<String> {
    inspect(&eval(source, context), options, context)
}

#[test]
fn installing_changes_nothing_a_script_can_see() {
    let survey = "
        const attempt = (action) => { try { return action(); } catch (error) { return String(error); } };
        const describe = (it) => typeof it === 'function' ? [it.name, it.length, Reflect.ownKeys(it)] : it;
        const [map, set] = [new Map([[1, 2]]), new Set([1, 2, 3])];
        const owners = [Proxy, Map.prototype, Set.prototype, map.keys().__proto__, set.keys().__proto__];
        // Boa lists `revocable` first; the replacement has V8's order.
        const keys = (owner) => owner === Proxy ? Reflect.ownKeys(owner).sort() : Reflect.ownKeys(owner);
        const visited = [];
        for (const value of set) { visited.push(value); set.delete(2); set.add(4); }
        JSON.stringify([
            owners.map((owner) => keys(owner).map((key) =>
                [String(key), Object.values(Object.getOwnPropertyDescriptor(owner, key)).map(describe)])),
            map.entries === map[Symbol.iterator], set.keys === set.values, set.values === set[Symbol.iterator],
            Reflect.ownKeys(new Proxy({}, {})), new Proxy({}, {})['[[ProxyTarget]]'], Reflect.ownKeys(map.keys()),
            attempt(() => Proxy({}, {})), attempt(() => map.keys().next.call(set.keys())),
            attempt(() => map.keys.call(set)), visited,
        ])";
    let [with, without] = [context(), Context::default()].map(|mut context| eval(survey, &mut context).as_string());
    assert_eq!(with.unwrap(), without.unwrap());
}

#[test]
fn a_registered_proxy_among_the_prototypes_is_neither_shown_nor_run() {
    let context = &mut context();
    let target = JsObject::with_object_proto(context.intrinsics());
    let trap = |_: &JsValue, _: &[JsValue], _: &mut Context| Err(JsNativeError::typ().into());
    let proxy = JsProxy::builder(target.clone()).get(trap).has(trap).get_prototype_of(trap).build(context).unwrap();
    register_proxy(&proxy, &target, context);
    context.global_object().set(js_string!("guard"), proxy, true, context).unwrap();
    let printed = print("({ __proto__: guard, id: 1 })", &InspectOptions::default(), context);
    assert_eq!(printed.unwrap(), "{ id: 1 }");
}

#[test]
fn an_uncatchable_error_passes_through_the_places_that_catch() {
    let options = InspectOptions { getters: loopscope_inspect::Getters::All, ..InspectOptions::default() };
    for source in [
        "({ get [Symbol.toStringTag]() { for (;;); } })",
        "({ get value() { for (;;); } })",
        "Object.defineProperty(new Error(), 'stack', { get() { for (;;); } })",
    ] {
        let context = &mut context();
        context.runtime_limits_mut().set_loop_iteration_limit(10);
        assert!(print(source, &options, context).unwrap_err().as_engine().is_some(), "{source}");
    }
}

#[test]
fn endless_nesting_is_interrupted() {
    let check = || {
        let context = &mut context();
        let options = InspectOptions { depth: None, ..InspectOptions::default() };
        for source in [
            "let list = null; for (let i = 0; i < 2000; i++) list = { next: list }; list",
            "({ [Symbol.for('nodejs.util.inspect.custom')]() { return { ...this }; } })",
        ] {
            assert!(print(source, &options, context).unwrap().contains("Inspection interrupted prematurely"));
        }
        assert_eq!(print("[[1]]", &options, context).unwrap(), "[ [ 1 ] ]");
    };
    std::thread::Builder::new().stack_size(16 << 20).spawn(check).unwrap().join().unwrap();
}

#[test]
fn previews_are_short() {
    let context = &mut context();
    for (source, expected) in [
        ("-0", "-0"),
        (r"'it\'s\n'", r"'it\'s\n'"),
        ("'a' + '😀'.repeat(50)", "'a😀😀😀😀😀😀😀😀😀…'"),
        ("10n ** 100n", "BigInt"),
        ("[1, 2, 3, 4]", "[1, 2, 3, …]"),
        ("[[1], {}]", "[Array(1), {…}]"),
        ("new Array(4e9)", "Array(4000000000)"),
        ("new (class Point {})()", "Point {…}"),
        ("(function load() {})", "ƒ load"),
        ("Promise.resolve()", "Promise"),
        ("new Set([1])", "Set(1)"),
        ("new TypeError('no')", "TypeError: no"),
        ("new Proxy([], {})", "Proxy"),
        ("Object.defineProperty(() => {}, 'name', { get: () => 'ran' })", "ƒ"),
    ] {
        assert_eq!(preview(&eval(source, context)), expected);
    }
}

#[test]
fn the_console_uses_the_hosts_streams_clock_and_stack() {
    type Written = Vec<(Severity, String)>;
    let host = ConsoleHost {
        write: |severity, text, context| {
            context.host_defined_mut().get_mut::<Written>().unwrap().push((severity, text.to_owned()));
            Ok(())
        },
        now_ms: |context| eval("now", context).as_number().unwrap(),
        stack: |_| "    at main".to_owned(),
    };
    let context = &mut context();
    context.insert_data(Written::new());
    let console = console(host, context).unwrap();
    context.global_object().set(js_string!("console"), console, true, context).unwrap();
    let script = "
        var now = 0;
        const { time, timeLog, timeEnd, group, trace, assert } = console;
        time('t');
        for (now of [1.5, 1500, 61500, 3661500]) timeLog('t');
        group(); trace('here'); assert(false); timeEnd('other');";
    eval(script, context);
    let expected = [
        (Severity::Log, "t: 1.5ms\n"),
        (Severity::Log, "t: 1.500s\n"),
        (Severity::Log, "t: 1:01.500 (m:ss.mmm)\n"),
        (Severity::Log, "t: 1:01:01.500 (h:mm:ss.mmm)\n"),
        (Severity::Error, "  Trace: here\n      at main\n"),
        (Severity::Warn, "  Assertion failed\n"),
        (Severity::Warn, "Warning: No such label 'other' for console.timeEnd()\n"),
    ];
    assert_eq!(context.get_data::<Written>().unwrap(), &expected.map(|(severity, text)| (severity, text.to_owned())));
}
