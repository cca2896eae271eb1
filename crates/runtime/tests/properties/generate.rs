//! Seeded programs that mix promises, async functions, generators, throws and a host's queues.

use fastrand::Rng;
use loopscope_trace::Host;

// `#` is a fresh number, `BODY` a few statements, `ASYNC` a few that may await, and `PROMISE` a promise.
const LANGUAGE: &[&str] = &[
    "PROMISE.then(() => { log('then #'); BODY }).catch(() => { log('catch #'); BODY })",
    "PROMISE.finally(() => { log('finally #'); BODY }).then(() => log('then #'), () => log('catch #'))",
    "PROMISE.then().then(() => { log('then #'); return PROMISE }).catch(() => log('catch #'))",
    "void (async () => { ASYNC })().catch(() => log('catch #'))",
    "void (function named(a = 1) { BODY\nreturn a })()",
    "try { BODY\nthrow new Error('#') } catch ({ message }) { log(message) } finally { log('#') }",
    "try { null.missing } catch (error) { log(error.name) }",
    "for (const x of (function* () { try { yield 1; log('#'); yield* [2, 3] } finally { log('#') } })()) { if (x > 1) break }",
    "for (let i = 0; i < 2; i++) if (i) { BODY } else continue",
    "for (let i = 0; i < 150; i++) Promise.resolve(i).then((x) => x + 1)",
    "void [1, 2].forEach((x) => { if (x > 1) return\nBODY })",
    "log(new (class { field = String(#); get value() { return this.field } })().value)",
    "log({ a: { b: () => # } }.a?.b(), String((x) => x.y))",
    "log(eval('[1, 2].map((x) => x * #).join()'))",
];
const AWAITING: &[&str] = &[
    "await PROMISE; log('#')",
    "try { await PROMISE } catch { log('#') } finally { await null; log('#') }",
    "for await (const x of [1, PROMISE]) { log('#'); BODY }",
    "for await (const x of (async function* () { try { yield 1; yield PROMISE; BODY } finally { log('#') } })()) log('#')",
    "if (Math.max(#, 0) % 3 == 0) return PROMISE",
];
const PROMISES: &[&str] = &[
    "Promise.resolve(#)",
    "Promise.reject(#).catch((x) => x)",
    "Promise.resolve().then(() => { log('then #'); throw # })",
    "Promise.resolve({ then(resolve) { log('#'); resolve() } })",
    "new Promise((resolve) => { BODY\nresolve(PROMISE) })",
    "Promise.allSettled([PROMISE, PROMISE])",
    "Promise.race([PROMISE, PROMISE])",
];
const BROWSER: &[&str] = &[
    "queueMicrotask(() => { log('#'); BODY })",
    "setTimeout(() => { log('#'); BODY }, # % 3 * 5)",
    "clearTimeout(setTimeout(() => log('#'), # % 2))",
    "requestAnimationFrame(() => { log('#'); BODY })",
    "{ let beats = 0; const id = setInterval(() => { if (++beats > 120) clearInterval(id) }, # % 7) }",
    "{ const end = Date.now() + 20; while (Date.now() < end); }",
    "setTimeout(() => { throw new Error('#') })",
];
const NODE: &[&str] = &[
    "queueMicrotask(() => { log('#'); BODY })",
    "process.nextTick(() => { log('#'); BODY })",
    "setImmediate(() => { log('#'); BODY })",
    "setTimeout(() => { log('#'); BODY }, # % 3 * 5)",
    "setTimeout(() => log('#'), 3).refresh().unref()",
    "require('fs').readFile(__filename, () => { log('#'); BODY })",
    "{ let beats = 0; const id = setInterval(() => { if (++beats > 120) clearInterval(id) }, # % 7) }",
    "{ const end = Date.now() + 20; while (Date.now() < end); }",
];

/// With no host, the program uses only the language and `console.log`.
pub fn program(seed: u64, host: Option<Host>) -> String {
    let statements = match host {
        None => LANGUAGE.to_vec(),
        Some(Host::Browser) => [LANGUAGE, BROWSER, BROWSER].concat(),
        Some(Host::Node) => [LANGUAGE, NODE, NODE].concat(),
    };
    let mut writer = Writer { random: Rng::with_seed(seed), statements, numbers: 0 };
    format!("const {{ log }} = console\n{}", writer.expand("BODY\nBODY", 4))
}

struct Writer {
    random: Rng,
    statements: Vec<&'static str>,
    numbers: u32,
}

impl Writer {
    fn expand(&mut self, template: &str, depth: u32) -> String {
        let holes = ["#", "BODY", "ASYNC", "PROMISE"];
        let Some((at, hole)) = holes.iter().filter_map(|hole| Some((template.find(hole)?, *hole))).min() else {
            return template.to_owned();
        };
        let filling = match hole {
            "#" => {
                self.numbers += 1;
                self.numbers.to_string()
            }
            "PROMISE" if depth == 0 => "Promise.resolve()".to_owned(),
            "PROMISE" => self.one_of(PROMISES, depth),
            _ if depth == 0 => self.expand("log('#');", 0),
            "ASYNC" => self.some_of(AWAITING, depth),
            _ => self.some_of(&self.statements.clone(), depth),
        };
        format!("{}{filling}{}", &template[..at], self.expand(&template[at + hole.len()..], depth))
    }

    fn one_of(&mut self, templates: &[&str], depth: u32) -> String {
        let template = templates[self.random.usize(..templates.len())];
        self.expand(template, depth - 1)
    }

    /// Some statements rely on automatic semicolons, which hooks can easily upset.
    fn some_of(&mut self, templates: &[&str], depth: u32) -> String {
        let statement = |_| self.one_of(templates, depth) + if self.random.bool() { ";\n" } else { "\n" };
        (0..2).map(statement).collect()
    }
}
