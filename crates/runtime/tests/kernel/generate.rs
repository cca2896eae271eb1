//! Makes programs whose loops and functions get hot. Each body starts with `§`, a statement that does nothing.

use fastrand::Rng;

#[rustfmt::skip]
const NUMBERS: &[&str] = &[
    "0", "(-0)", "1", "(-1)", "2", "3", "7", "31", "32", "0.5", "(-0.5)", "0.1", "(-2.5)", "NaN", "Infinity",
    "(-Infinity)", "2147483647", "(-2147483648)", "4294967296", "1103515245", "4503599627370496", "9007199254740991",
    "1e21", "1e308", "5e-324",
];
const OPERATORS: &[&str] = &["+", "+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>", ">>>"];
const COMPARISONS: &[&str] = &["<", "<=", ">", ">=", "===", "!==", "==", "!="];
const MATH: &[&str] =
    &["abs", "sqrt", "floor", "ceil", "round", "trunc", "sign", "fround", "clz32", "sin", "exp", "log", "tanh"];
/// Local, captured, global, and a property.
const VARIABLES: &[&str] = &["a", "b", "c", "g", "job.total"];

/// `N` is a number, `E` an expression, `T` a test, `V` a variable, `S` a statement, and `O`, `C` and `M` an operator,
/// a comparison and a function of `Math`. Each follows a `$`.
#[rustfmt::skip]
const EXPRESSIONS: &[&str] = &[
    "($E $O $E)", "($E $O $E)", "($E $O $E)", "(i $O $N)", "(i $O $N)", "(i * 3 + 1)", "(- $E)", "(~$E)", "(+$T)",
    "($T ? $E : $E)", "($T ? $E : $T)", "($E || $E)", "($E && $E)", "Math.$M($E)", "Math.$M($E)", "Math.min($E, $E)",
    "Math.max($E, $E, $E)", "Math.imul($E, $E)", "Math.pow($E, $E)", "($E ** 2)", "(i ** $N)", "Math.random()",
    "($V = $E)", "($V++)", "(--$V)", "($E, $E)", "short($E)", "short($E, $E)", "fib(i % 6)", "bump($E)", "looped(i % 4)",
    "job.scaled($E)", "counter()",
];
#[rustfmt::skip]
const TESTS: &[&str] = &[
    "($E $C $E)", "(i % 3 $C 1)", "(i % 2 === 0)", "(i > 400)", "(!$E)", "($T && $T)", "($T || $T)", "flag",
    "(flag $C $E)", "isOdd(i % 5)",
];
#[rustfmt::skip]
const STATEMENTS: &[&str] = &[
    "$V += $E;", "$V += $E;", "$V += i;", "$V -= $E;", "$V $O= $E;", "$V = $E;", "$V++;", "flag = $T;",
    "if ($T) { $S } else { $S }", "if ($T) { $S }", "if ($T) { $V += $E; }", "if ($T) continue;",
    "if (i > 450 && $T) break;", "$T && ($V += $E);", "{ const t = $E; $V += t * t; }",
    "{ let t; if ($T) t = $E; $V = t; }", "{ let t = $E; if ($T) t = $E; $V += t; }", "{ var v = $E; $V += v; }",
    "for (let j = 0; j < 3; j++) { § if (j === i % 4) continue outer; $S }",
    "if (i % 100 === 99) for (let j = 150; j > 0; j -= 1) { § $V += $E * j; }",
    "if (i % 100 === 98) { let j = 0; while (true) { § if (j * j > i * 30) break; $V += j++; } }",
    "switch (i % 4) { case 0: $V += $E; case $E: $V++; break; default: continue; case true: case 2: $S }",
    "switch ($T) { case 1: $V++; break; case true: $V += $E; }",
    "if (i % 150 === 149) console.log(i, $V);",
];
/// What the kernel must leave to the engine, or notice when it comes back.
#[rustfmt::skip]
const SURPRISES: &[&str] = &[
    "if (i === 400) $V += late;", "if (i === 400) late = 1;", "if (i === 400) fixed = 1;", "if (i === 400) missing;",
    "if (i === 400) { $V = t; let t = 1; }", "if (i === 400) $V = 'text';", "if (i === 400) $V = true;",
    "if (i === 400) $V = undefined;", "if (i > 400) $V += job.watched;", "if (i > 400) job.watched;",
    "if (i > 400) frozen.total += 1;", "if (i > 400) $V += proxy.total;", "if (i > 400) globalThis.g += 1;",
    "if (i === 400) Math.sqrt = short;", "if (i === 400) Math = { ...Math, sqrt: Math.abs };",
    "if (i === 400) short = fib; else if (i === 401) short = bump;", "if (i === 400) job.count = 500;",
    "if (i === 400) $V += early(1);", "if (i > 400) $V += twin();", "if (i > 400) alias.total++;",
    "if (i === 400) closures.push(() => i);", "if (i === 400) return i;", "if (i === 400) $V += short();",
    "if (i === 400) Object.defineProperty(job, 'count', { get: () => (reads++, 500) });",
];
const LOOPS: &[&str] = &[
    "outer: for (let i = 0; i < 600; i++) { § $B }",
    "outer: for (let i = 0; i <= job.count; i += 1) { § $B }",
    "outer: for (var i = -100; i !== 500; i = i + 1) { § $B }",
    "outer: for (let i = 0.5; 600 > i; i++) { § $B }",
    "{ let i = 600; outer: while (i--) { § $B } }",
    "{ let i = 0; outer: do { § i++; $B } while (i < 600 || i < 0); }",
    "{ let i = 0; outer: for (;;) { § if (++i > 600) break; $B } }",
    "[...Array(600).keys()].forEach(function (i) { § outer: for (let k = 0; k < 2; k++) { § $B } });",
];
const PROGRAM: &str = "
    let b = $N, flag = true, reads = 0;
    globalThis.g = $N;
    const fixed = 0, closures = [], frozen = Object.freeze({ total: 0 });
    const job = { count: 600, total: $N, get watched() { return ++reads; }, scaled(x) { § return x * this.count; } };
    const alias = job, proxy = new Proxy(job, { get: () => ++reads });
    const make = (count) => () => { § return ++count; }, counter = make(0), twin = make(10);
    let short = (i, y = 2) => { § if ($P $C $P) return y; return $P $O $P; };
    function fib(n) { § return n > 1 && n < 8 ? fib(n - 1) + fib(n - 2) : n; }
    function isOdd(n) { § return n === 0 ? false : !isOdd(n - 1); }
    function bump(x) { § b = b $O x; return b; }
    function looped(i) { § var sum, y = 1; for (var k = 0; k < i; k++) { § sum = $P $O k; } return sum; }
    function early(x) { § return x + late; }
    function work(a) {
        let c = $N;
        try { $L } catch (error) { console.log(error.name); }
        console.log(a, b, c, g, job.total, flag, reads, counter(), closures.map((read) => read()), performance.now());
    }
    work($N);
    work($N);
    let late = 0;
    console.log(Math.random?.());";

struct Writer(Rng);

impl Writer {
    fn one_of(&mut self, templates: &[&str], depth: u32) -> String {
        let template = templates[self.0.usize(..templates.len())];
        self.fill(template, depth.saturating_sub(1))
    }

    fn fill(&mut self, template: &str, depth: u32) -> String {
        let mut parts = template.split('$');
        let mut text = parts.next().unwrap_or_default().to_owned();
        for part in parts {
            let (hole, rest) = part.split_at(1);
            let is_leaf = depth == 0 || self.0.u8(..4) == 0;
            text += &match hole {
                "N" => self.one_of(NUMBERS, 0),
                "O" => self.one_of(OPERATORS, 0),
                "C" => self.one_of(COMPARISONS, 0),
                "M" => self.one_of(MATH, 0),
                "V" => self.one_of(VARIABLES, 0),
                "P" => self.one_of(&["i", "y", "$N"], 0),
                "E" if is_leaf => self.one_of(&["i", "i", "i", "$N", "$N", "$V"], 0),
                "E" => self.one_of(EXPRESSIONS, depth),
                "T" => self.one_of(if is_leaf { &TESTS[1..4] } else { TESTS }, depth),
                "S" => self.one_of(if depth == 0 { &STATEMENTS[..7] } else { STATEMENTS }, depth),
                "B" => self.one_of(&["$S", "$S", "$S $S", "$S $S $S", "$S $X", "$X $S $S"], 4),
                "X" => self.one_of(SURPRISES, depth),
                _ => self.one_of(LOOPS, depth),
            };
            text += rest;
        }
        text
    }
}

pub fn program(seed: u64) -> String {
    Writer(Rng::with_seed(seed)).fill(PROGRAM, 0)
}
