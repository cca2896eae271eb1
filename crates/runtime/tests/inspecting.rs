//! An inspecting run: that it is the same run, and what it sees.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use loopscope_runtime::{STACK_BYTES, inspect, run};
use loopscope_trace::{
    Ending, Entry, Event, Exit, Frame, Host, JobKind, Label, Moment, ObjectKind, Options, Playback, Relation, Request,
    Settlement, Sight, SightRequest, Slot, Spot, Standing, Value,
};

fn on_large_stack(test: impl FnOnce() + Send) {
    std::thread::scope(|scope| {
        std::thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, test).unwrap();
    });
}

fn inspect_at(source: &str, options: &Options, spots: Vec<Spot>) -> (Vec<Entry>, BTreeMap<Spot, Sight>) {
    let (entries, sights) = (Rc::new(RefCell::new(Vec::new())), Rc::new(RefCell::new(BTreeMap::new())));
    let request = SightRequest { run: Request { source: source.to_owned(), options: options.clone() }, spots };
    let (entry_sink, sight_sink) = (Rc::clone(&entries), Rc::clone(&sights));
    let see = move |sight: Sight| assert_eq!(sight_sink.borrow_mut().insert(sight.spot, sight), None);
    inspect(&request, see, move |chunk| entry_sink.borrow_mut().extend(chunk), drop);
    (entries.take(), sights.take())
}

/// The first few hundred steps and the last, each with its sight. Fails unless both runs have the same trace.
fn steps_of(source: &str, options: &Options) -> Vec<Step> {
    let (plain, mut playback) = (run(source, options).entries, Playback::default());
    playback.ingest(plain.clone()).unwrap();
    let count = playback.step_count();
    let spots = playback.spots(0..count).into_iter().enumerate().filter(|(step, _)| *step < 300 || step + 1 == count);
    let spots: Vec<_> = spots.filter_map(|(step, spot)| Some((step, spot?))).collect();
    let (entries, sights) = inspect_at(source, options, spots.iter().map(|(_, spot)| *spot).collect());
    if let Some(index) = (0..plain.len()).find(|&index| entries.get(index) != plain.get(index)) {
        panic!("entry {index} is {:?}\nand not {:?}\nin\n{source}", entries.get(index), plain[index]);
    }
    let mut steps: Vec<Step> = Vec::new();
    for (step, spot) in spots {
        let mut sight = sights.get(&spot).unwrap_or_else(|| panic!("step {step} has no sight in\n{source}")).clone();
        steps.last().inspect(|earlier| sight.mark_changes(&earlier.sight));
        steps.push(Step { moment: playback.moment(step).unwrap(), sight });
    }
    steps
}

struct Step {
    moment: Moment,
    sight: Sight,
}

struct Played(Vec<Step>);

fn play(source: &str) -> Played {
    Played(steps_of(source, &Options::default()))
}

impl Played {
    fn find(&self, is_it: impl Fn(&Event) -> bool) -> &Step {
        self.0.iter().find(|step| is_it(&step.moment.entry.event)).expect("there is such a step")
    }

    fn at_log(&self, line: &str) -> &Step {
        self.find(|event| matches!(event, Event::Logged { text, .. } if text.trim_end() == line))
    }

    fn at_end(&self) -> &Step {
        self.0.last().unwrap()
    }
}

/// Objects are `#1`, `#2` and so on, in the order that the sight lists them, and a change has a `*`.
impl Step {
    fn slots(&self, slots: &[Slot]) -> String {
        let slot = |Slot { name, value, changed }: &Slot| {
            let value = match value {
                Value::Primitive(text) => text.clone(),
                Value::Object(id) => match self.sight.object(*id).unwrap() {
                    object if object.kind == ObjectKind::Function && object.closure.is_empty() => "ƒ".to_owned(),
                    _ => format!("#{}", self.boxes().position(|object| object.id == *id).unwrap() + 1),
                },
                other => format!("{other:?}"),
            };
            format!("{name}={value}{}", if *changed { "*" } else { "" })
        };
        slots.iter().map(slot).collect::<Vec<_>>().join(" ")
    }

    fn boxes(&self) -> impl Iterator<Item = &loopscope_trace::HeapObject> {
        self.sight.heap.iter().filter(|object| object.kind != ObjectKind::Function || !object.closure.is_empty())
    }

    fn frames(&self) -> Vec<String> {
        let frame = |frame: &loopscope_trace::Activation| {
            let mut text = match frame.standing {
                Standing::TopLevel => "top:".to_owned(),
                Standing::OnStack => format!("{}:", name(&frame.label)),
                Standing::Leaving => format!("{} leaving:", name(&frame.label)),
                Standing::Suspended(_) => format!("{} suspended:", name(&frame.label)),
            };
            for scope in frame.scopes.iter().filter(|scope| !scope.variables.is_empty()) {
                let slots = self.slots(&scope.variables);
                text += &match &scope.relation {
                    Relation::Own => format!(" {slots}"),
                    Relation::Block { line } => format!(" L{}{{{slots}}}", line.unwrap()),
                    Relation::Closure(owner) => format!(" {}[{slots}]", name(owner)),
                };
            }
            text
        };
        self.sight.frames.iter().map(frame).collect()
    }

    fn heap(&self) -> Vec<String> {
        let object = |object: &loopscope_trace::HeapObject| {
            let more = if object.more > 0 { format!(" +{}", object.more) } else { String::new() };
            format!("{}: {}{}{more}", object.heading, self.slots(&object.members), self.slots(&object.closure))
        };
        self.boxes().map(object).collect()
    }

    fn promises(&self) -> Vec<String> {
        let promise = |promise: &loopscope_trace::SeenPromise| {
            let waiter = |job| format!(" <{:?}", self.moment.snapshot.board.get(job).unwrap().card.kind);
            let (name, origin) = (promise.name.as_deref().unwrap_or("_"), promise.origin.as_deref().unwrap_or("?"));
            let state = format!("{:?}{}({})", promise.state, if promise.changed { "*" } else { "" }, promise.result);
            let waiters: String = promise.waiters.iter().copied().map(waiter).collect();
            format!("{name} = {origin} L{} {state}{waiters}", promise.line.unwrap())
        };
        self.sight.promises.iter().map(promise).collect()
    }

    fn suspended(&self) -> Vec<(String, u32, Option<u32>)> {
        let line = |job| self.moment.snapshot.board.get(job).unwrap().card.span.unwrap().line;
        self.sight.suspended.iter().map(|paused| (name(&paused.label), line(paused.job), paused.promise)).collect()
    }
}

fn name(label: &Label) -> String {
    match label {
        Label::Function(name) => name.to_string(),
        Label::None => String::new(),
        _ => "λ".to_owned(),
    }
}

/// What holds between any sight and the stage beside it.
fn check_against_stage(Step { moment, sight }: &Step, source: &str) {
    let calls = moment.snapshot.stack.iter().rev().filter_map(|frame| match frame {
        Frame::Call(call) => Some(&call.label),
        Frame::Job { .. } => None,
    });
    let frames: Vec<_> =
        sight.frames.iter().filter(|frame| frame.standing == Standing::OnStack).map(|frame| &frame.label).collect();
    let shown = if sight.more_frames > 0 { frames.len() } else { usize::MAX };
    assert_eq!(frames, calls.take(shown).collect::<Vec<_>>(), "step {} of\n{source}", moment.step);

    let waiters = sight.promises.iter().flat_map(|promise| promise.waiters.iter().copied());
    for job in waiters.chain(sight.suspended.iter().map(|paused| paused.job)) {
        let is_over = matches!(moment.entry.event, Event::WorkerEnded { .. });
        assert!(is_over || moment.snapshot.board.get(job).is_some(), "{job:?} at step {} of\n{source}", moment.step);
    }
    let members = sight.heap.iter().flat_map(|object| object.members.iter().chain(&object.closure));
    for slot in sight.scopes().flat_map(|scope| &scope.variables).chain(members) {
        assert!(!slot.name.starts_with("$ls"), "{slot:?} in\n{source}");
        assert!(!matches!(slot.value, Value::Object(id) if sight.object(id).is_none()), "{slot:?} in\n{source}");
    }
}

#[test]
fn every_recorded_case_has_the_same_trace_and_a_sight_for_each_step() {
    on_large_stack(|| {
        let quick = loopscope_cases::all().filter(|case| !case.name.starts_with("heavy/"));
        let fails = |case: &loopscope_cases::Case| {
            let check =
                || steps_of(case.source, &case.options).iter().for_each(|step| check_against_stage(step, case.source));
            std::panic::catch_unwind(check).is_err()
        };
        assert_eq!(quick.filter(fails).map(|case| case.name).collect::<Vec<_>>(), [""; 0]);
    });
}

#[test]
fn no_getter_trap_or_conversion_runs() {
    let source = "
        const noisy = name => (...all) => { console.log('ran', name); return Reflect[name]?.(...all); };
        const traps = new Proxy({}, { get: (_, name) => noisy(name) });
        const proxy = new Proxy({ inside: 1 }, traps), callable = new Proxy(function f() {}, traps);
        const heir = Object.create(proxy), list = Object.defineProperty([1, 2], 0, { get: noisy('element') });
        const object = { get loud() { console.log('ran getter'); }, toString: noisy('toString'), valueOf: noisy('valueOf') };
        Object.defineProperty(object, Symbol.toStringTag, { get: noisy('tag') });
        class Odd { static get name() { console.log('ran name'); } get promise() { console.log('ran promise'); } }
        const odd = new Odd(), error = Object.defineProperty(new Error(), 'message', { get: noisy('message') });
        const date = Object.assign(new Date(0), { toISOString: noisy('date') }), map = new Map([[proxy, object]]);
        const pattern = Object.defineProperty(/a/, 'source', { get: noisy('source') });
        map[Symbol.iterator] = noisy('iterator');
        const { proxy: revoked, revoke } = Proxy.revocable({}, {}); revoke();
        const same = value => value;
        [proxy, callable, heir, list, object, odd, error, revoked].forEach(value => {
            Promise.reject(same(value)).catch(() => {});
        });
        var name = 'the page has an accessor of this name';
        (() => { with (proxy) { let inner = same(1); } })();
        console.log('done');";
    let played = play(source);
    let logs = played.0.iter().filter_map(|step| match &step.moment.entry.event {
        Event::Logged { text, .. } => Some(text.trim_end()),
        _ => None,
    });
    // Only `with` asks anything of them.
    assert_eq!(logs.filter(|line| *line != "ran has").collect::<Vec<_>>(), ["done"]);
    let heap = played.at_log("done").heap();
    assert!(heap.iter().any(|object| object.starts_with("Object: loud=Accessor")), "{heap:#?}");
    assert!(heap.contains(&"Array(2): 0=Accessor 1=2".to_owned()), "{heap:#?}");
    assert!(heap.contains(&"Object: inside=1".to_owned()), "{heap:#?}");
}

#[test]
fn two_names_share_one_object_and_changes_are_marked() {
    let played = play(
        "const a = { n: 1 }, b = a, copy = { ...a };
        let count = 0;
        console.log('before');
        b.n = 2; a.self = a; count++;
        console.log('after');
        let late = 'x';",
    );
    assert_eq!(played.at_log("before").frames(), ["top: a=#1* b=#1* copy=#2* count=0* late=Uninitialised"]);
    assert_eq!(played.at_log("after").frames(), ["top: a=#1 b=#1 copy=#2 count=1* late=Uninitialised"]);
    assert_eq!(played.at_log("after").heap(), ["Object: n=2* self=#1*", "Object: n=1"]);
    assert_eq!(played.at_end().frames(), ["top: a=#1 b=#1 copy=#2 count=1 late='x'"]);
}

#[test]
fn each_closure_has_its_own_variables() {
    let played = play(
        "function counter(count, unused) { return function next() { console.log(++count); }; }
        const one = counter(0), other = counter(10);
        one(); other();",
    );
    assert_eq!(played.at_log("11").frames(), ["next: counter[count=11*]", "top: counter=ƒ one=#1 other=#2"]);
    assert_eq!(played.at_log("11").heap(), ["ƒ next: count=1", "ƒ next: count=11*"]);
}

#[test]
fn a_function_is_seen_to_close_over_variables_however_it_is_made() {
    let played = play(
        "const made = (() => { let n = 1, assigned; const list = [], object = { method() { return n; } };
            function declared() { return n; }
            const constant = () => n; assigned = () => n; list.push(() => n); object.member = () => n;
            return [declared, constant, assigned, list[0], object.method, object.member]; })();",
    );
    let names = ["ƒ declared", "ƒ constant", "ƒ assigned", "ƒ", "ƒ method", "ƒ"];
    assert_eq!(played.at_end().heap()[1..], names.map(|name| format!("{name}: n=1")));
}

#[test]
fn let_is_new_in_each_iteration_and_var_is_not() {
    let played = play(
        "for (var v = 0; v < 2; v++) setTimeout(() => console.log('var', v));
        for (let i = 0; i < 2; i++) setTimeout(() => console.log('let', i));",
    );
    assert_eq!(played.at_log("var 2").frames(), ["λ:", "top: v=2"]);
    assert_eq!(played.at_log("let 0").frames(), ["λ: [i=0]", "top: v=2"]);
    assert_eq!(played.at_log("let 1").frames(), ["λ: [i=1]", "top: v=2"]);
}

#[test]
fn a_block_is_shown_only_while_the_code_is_in_it() {
    let played = play(
        "function f() {
            out: { let a = 1; { const b = 2; console.log('inner'); break out; } }
            console.log('broke');
            try { let c; throw 3; } catch (e) { console.log('caught'); } finally { console.log('finally'); }
            switch (2) { case 1: let skipped; case 2: const d = 4; console.log('case'); }
            for (let i = 0; console.log('test', i), i < 1; i++) { const body = i; }
        }
        f();",
    );
    let frame = |line| played.at_log(line).frames()[0].replace('*', "");
    assert_eq!(frame("inner"), "f: L2{a=1} L2{b=2}");
    assert_eq!(frame("broke"), "f:");
    assert_eq!(frame("caught"), "f: L4{e=3}");
    assert_eq!(frame("finally"), "f:");
    assert_eq!(frame("case"), "f: L5{skipped=Uninitialised d=4}");
    assert_eq!(frame("test 1"), "f: L6{i=1}");
}

#[test]
fn this_is_shown_where_the_code_uses_it() {
    let played = play(
        "class A {}
        class B extends A {
            constructor() { console.log('early'); super(); this.n = 1; }
            quiet() { console.log('quiet'); }
            later() { setTimeout(() => console.log('arrow', this.n)); }
        }
        new B().quiet(); new B().later();
        (function loose() { console.log(typeof this); })();",
    );
    assert_eq!(played.at_log("early").frames()[0], "constructor: this=Uninitialised");
    assert_eq!(played.at_log("quiet").frames()[0], "quiet:");
    assert_eq!(played.at_log("arrow 1").frames()[0], "λ: later[this=#1]");
    assert_eq!(played.at_log("arrow 1").heap(), ["B: n=1"]);
    assert_eq!(played.at_log("object").heap(), ["globalThis: "]);
}

#[test]
fn a_return_shows_the_moment_of_returning() {
    let played = play("let x = 0; function f(a) { const sum = a + 1; return sum; }\nconst r = f(1); x = 5;");
    let returning = played.find(|event| matches!(event, Event::Left(Exit::Returned(_))));
    assert_eq!(returning.frames(), ["f leaving: a=1 sum=2*", "top: x=0 f=ƒ r=Uninitialised"]);
    assert_eq!(played.at_end().frames(), ["top: x=5 f=ƒ r=2"]);
}

#[test]
fn suspended_calls_of_one_function_keep_their_own_variables() {
    let played = play(
        "async function job(id, ms) {
            let stage = 'waiting';
            try { await new Promise((_, reject) => setTimeout(reject, ms)); } catch { console.log('failed', id); }
            await null; stage = 'done'; console.log('done', id);
        }
        job(1, 20); job(2, 10); console.log('started');",
    );
    let paused = |id, ms| format!("job suspended: id={id} ms={ms} stage='waiting'");
    assert_eq!(played.at_log("started").frames()[1..], [paused(1, 20), paused(2, 10)]);
    assert_eq!(played.at_log("failed 2").frames(), ["job: id=2 ms=10 stage='waiting'", "top: job=ƒ", &paused(1, 20)]);
    // At the step before, it had only just resumed.
    assert_eq!(played.at_log("done 1").frames(), ["job: id=1 ms=20 stage='done'*", "top: job=ƒ"]);
}

#[test]
fn generators_keep_their_own_variables() {
    let played = play(
        "function* count(n) { while (true) { yield; console.log(n++); } }
        const a = count(1), b = count(10); a.next(); b.next(); a.next(); b.next(); b.next();",
    );
    assert_eq!(
        ["1", "10", "11"].map(|line| played.at_log(line).frames().remove(0)),
        ["count: n=2*", "count: n=11*", "count: n=12*"]
    );
}

#[test]
fn every_host_and_module_kind_has_a_top_level() {
    for (host, module) in [(Host::Browser, false), (Host::Browser, true), (Host::Node, false), (Host::Node, true)] {
        let options = Options { host, module: Some(module), ..Options::default() };
        let steps = Played(steps_of("'use strict'\nvar a = 1\nlet b = 2n\nfunction c() {}", &options));
        assert_eq!(steps.at_end().frames()[0].replace('*', ""), "top: a=1 b=2n c=ƒ");
    }
}

#[test]
fn a_worker_has_variables_of_its_own() {
    let mut options = Options::default();
    options.scenario.files.insert("w.js".to_owned(), "const side = 'worker'; console.log('there');".to_owned());
    let played = Played(steps_of(
        "const side = 'main'; new Worker('w.js'); setTimeout(() => console.log('here'), 500);",
        &options,
    ));
    assert_eq!(played.at_log("there").frames(), ["top: side='worker'*"]);
    assert_eq!(played.at_log("here").frames()[1], "top: side='main'");
}

#[test]
fn large_and_deep_data_is_cut_short_and_says_so() {
    on_large_stack(|| {
        let played = play(
            "const wide = Array(5000).fill(0), text = 'x'.repeat(5000);
            let list = null; for (let i = 0; i < 500; i++) list = { next: list };
            (function down(n) { if (n) down(n - 1); else console.log('bottom'); })(49);
            for (let i = 0; i < 5000; i++) Promise.resolve(i);",
        );
        let bottom = played.at_log("bottom");
        assert_eq!((bottom.sight.frames.len(), bottom.sight.more_frames), (13, 38));
        assert!(bottom.frames()[12].contains(&format!("text='{}…'", "x".repeat(80))));
        assert!(bottom.heap()[0].ends_with("19=0 +4980"));
        assert_eq!((bottom.heap().len(), bottom.heap()[39].as_str()), (40, "Object: next=LeftOut(\"{…}\")"));
        let end = &played.at_end().sight;
        assert_eq!((end.promises.len(), end.more_promises, end.promises[39].result.as_str()), (40, 4960, "4999"));
    });
}

#[test]
fn steps_after_a_fold_and_after_the_kernel_line_up() {
    on_large_stack(|| {
        let played = play(
            "let calls = 0, sum = 0; const touch = text => { calls += text.length; };
            for (let i = 0; i < 2000; i++) touch('x');
            console.log('folded');
            function fib(n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }
            for (let i = 0; i < 2e7; i++) sum += i;
            const answer = fib(25);",
        );
        let fold = played.find(|event| matches!(event, Event::Folded(_)));
        assert!(fold.frames()[0].starts_with("top: calls=2000* sum=0"), "{:?}", fold.frames());
        assert_eq!(
            played.at_end().frames()[0].replace('*', ""),
            "top: calls=2000 sum=199999990000000 touch=ƒ fib=ƒ answer=75025"
        );
    });
}

#[test]
fn the_run_stops_once_everything_asked_for_is_seen() {
    let spot = Spot { entry: 2, ..Spot::default() };
    let (entries, sights) =
        inspect_at("let a = []; console.log(1); for (;;) a.pop();", &Options::default(), vec![spot]);
    assert_eq!((sights.len(), &entries.last().unwrap().event), (1, &Event::Ended(Ending::Stopped)));
}

#[test]
fn promises_have_names_states_and_waiters() {
    let played = play(
        "const ready = new Promise(resolve => setTimeout(resolve, 5, { id: 7 }));
        async function load() {
            await ready;
            throw new Error('no luck');
        }
        load()
            .catch(() => console.log('caught'));
        console.log('started');",
    );
    let started = played.at_log("started");
    let waiting =
        ["ready = new Promise(…) L1 Pending() <Await", "_ = load() L6 Pending() <Catch", "_ = .catch(…) L7 Pending*()"];
    assert_eq!(started.promises(), waiting);
    assert_eq!(started.suspended(), [("load".to_owned(), 3, Some(1))]);

    // While Boa queues a promise's reactions, it has yet to store the value.
    let woken =
        played.0.iter().find(|step| step.sight.promises.first().is_some_and(|it| it.state != Settlement::Pending));
    let woken = woken.unwrap();
    assert!(matches!(woken.moment.subject, Some(Frame::Job { ref card, .. }) if card.kind == JobKind::Await));
    assert_eq!(woken.promises()[0], "ready = new Promise(…) L1 Fulfilled*({ id: 7 }) <Await");
    assert_eq!(woken.heap(), ["Promise: value=#2*", "Object: id=7"]);

    assert_eq!(played.at_log("caught").promises()[1], "_ = load() L6 Rejected(Error: no luck)");
    assert_eq!(played.at_log("caught").suspended(), []);
}

#[test]
fn promises_that_no_call_returns_by_itself_are_found() {
    let played = play(
        "const jobs = [1, 2].map(async n => n), { promise } = Promise.withResolvers();
        Promise.all(jobs); console.log('all');",
    );
    let found = [
        "jobs[0] = [1, 2].map(async n => n)[0] L1 Fulfilled(1) <Engine(Combinator)",
        "jobs[1] = [1, 2].map(async n => n)[1] L1 Fulfilled(2) <Engine(Combinator)",
        "_ = Promise.withResolvers().promise L1 Pending()",
        "_ = Promise.all(jobs) L2 Pending*()",
    ];
    assert_eq!(played.at_log("all").promises(), found);
}

#[test]
fn a_module_and_a_for_await_loop_are_suspended_too() {
    let played = play(
        "const never = new Promise(() => {}), endless = { [Symbol.asyncIterator]: () => ({ next: () => never }) };
        (async function read() {
            for await (const item of endless);
        })();
        await never;",
    );
    assert_eq!(played.at_end().suspended(), [("read".to_owned(), 3, None), (String::new(), 5, Some(1))]);
}
