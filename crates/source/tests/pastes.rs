//! Each kind of damage, and the text that it is repaired to.

use loopscope_source::{Runnable, is_clean, repair_paste};
use loopscope_trace::Repair::{self, *};
use loopscope_trace::{Ending, Options, Span};

const CLEAN: &str = "setTimeout(() => {\n  log('a');\n}, 0);\nlog(\"b\");";

#[track_caller]
fn repaired(given: &str) -> (String, Vec<Repair>, Options) {
    let mut options = Options::default();
    let (text, repairs) = repair_paste(given, &mut options).unwrap_or_else(|| panic!("not repaired: {given:?}"));
    (text.trim().to_owned(), repairs, options)
}

#[track_caller]
fn assert_repairs(cases: &[(&str, &str)], kinds: &[Repair]) {
    for (given, clean) in cases {
        for line_end in ["\n", "\r\n"] {
            let (text, repairs, _) = repaired(&given.replace("CLEAN", CLEAN).replace('\n', line_end));
            assert_eq!((&*text.replace('\r', ""), &*repairs), (&*clean.replace("CLEAN", CLEAN), kinds), "{given:?}");
        }
    }
}

fn with_margin(margin: impl Fn(usize) -> String) -> String {
    CLEAN.lines().enumerate().map(|(index, line)| format!("{}{line}\n", margin(index + 1))).collect()
}

#[test]
fn fences() {
    assert_repairs(
        &[
            ("```\nCLEAN\n```", "CLEAN"),
            ("\u{FEFF}```JavaScript {1,2}\nCLEAN\n```\n", "CLEAN"),
            ("```js\nawait 1; f(1)\n```\n```\nnew F(2)\n```", "await 1; f(1)\n\nnew F(2)"),
            ("~~~js\nCLEAN\n~~~", "CLEAN"),
            ("````js\nCLEAN\n````", "CLEAN"),
            ("```js\nCLEAN", "CLEAN"),
            ("CLEAN\n```\nThat's it.", "CLEAN"),
            ("```CLEAN```", "CLEAN"),
            ("```js log(`a`);```", "log(`a`);"),
            ("Here's `setTimeout`:\n\n```js\nCLEAN\n```\n\nIt prints:\n\n```\nb\na (late)\n```\nSee?", "CLEAN"),
            (
                "```bash\nnode a.js\n```\n```js\nlog(1)\n```\nThen:\n```js\n(() => log(2))();\n```",
                "log(1)\n\n;(() => log(2))();",
            ),
            ("```js\nlog(`\n1 a\n2 b`);\n```", "log(`\n1 a\n2 b`);"),
        ],
        &[Fences],
    );
    assert_repairs(&[("> ```js\n> log(1);\n> ```", "log(1);")], &[Prompts, Fences]);
}

#[test]
fn labels() {
    assert_repairs(
        &[
            ("javascript\nCopy code\nCLEAN", "CLEAN"),
            ("js\nCopy\nEdit\nCLEAN", "CLEAN"),
            ("JavaScript\n\nCLEAN\nCopy", "CLEAN"),
            ("app.js\nCLEAN", "CLEAN"),
            ("jsCopyEditCLEAN", "CLEAN"),
            ("javascriptCLEAN", "CLEAN"),
            ("Copy codeCLEAN", "CLEAN"),
            ("javascript Copy code\nCLEAN\nUse code with caution.\nJavaScript", "CLEAN"),
            ("CLEAN\nEnter fullscreen mode\nExit fullscreen mode", "CLEAN"),
            ("CLEANEnter fullscreen mode Exit fullscreen mode", "CLEAN"),
            ("CLEAN\nCode language: JavaScript (javascript)", "CLEAN"),
            ("CLEAN\nview rawloop.js hosted with ❤ by GitHub", "CLEAN"),
            ("CLEAN\n Run code snippetExpand snippet", "CLEAN"),
        ],
        &[Labels],
    );
}

#[test]
fn line_numbers() {
    let margins: [fn(usize) -> String; 11] = [
        |number| format!("{number} "),
        |number| format!("{number}"),
        |number| format!("{number}\t"),
        |number| format!("{number}. "),
        |number| format!("{number}: "),
        |number| format!("{number}) "),
        |number| format!("{number:02}  "),
        |number| format!("{:3} | ", number + 7),
        |number| format!("Line {number}: "),
        |number| format!("{number}\u{A0}\u{A0}"),
        |number| format!("{number}\n"),
    ];
    for margin in margins {
        assert_repairs(&[(&with_margin(margin), "CLEAN")], &[LineNumbers]);
    }
    assert_repairs(
        &[
            ("1\n2\n3\n4\nCLEAN", "CLEAN"),
            ("1234CLEAN", "CLEAN"),
            ("1 2 3 4\nCLEAN", "CLEAN"),
            ("1 log(1);\n2\n3 log(2);\n\n4 log(3);", "log(1);\n\nlog(2);\n\nlog(3);"),
            ("1 log(`a\n2 b`,\n3 100);", "log(`a\nb`,\n100);"),
            ("1log(\n2100);", "log(\n100);"),
        ],
        &[LineNumbers],
    );
}

#[test]
fn transcripts_and_diffs() {
    assert_repairs(
        &[
            (
                "$ node\nWelcome to Node.js v24.\n> f(() => {\n... log(1);\n... })\nundefined\n> log(2)\n2",
                "f(() => {\nlog(1);\n})\nlog(2)",
            ),
            ("> f(() => {\n  log(1);\n})\n< Promise {<pending>}\nVM12:2 1", "f(() => {\n  log(1);\n})"),
            (&with_margin(|_| "> ".to_owned()), "CLEAN"),
        ],
        &[Prompts],
    );
    assert_repairs(&[("@@ -1 +1 @@\n-let a = 1;\n+let a = 2;\n log(a);", "let a = 2;\nlog(a);")], &[Diff]);
}

#[test]
fn markup() {
    assert_repairs(
        &[
            ("f(() =&gt; a &amp;&amp; log(&quot;1 &lt; 2&quot;, &#39;b&#x27;));", "f(() => a && log(\"1 < 2\", 'b'));"),
            ("f(() =&amp;gt; 1);", "f(() => 1);"),
        ],
        &[Entities],
    );
    assert_repairs(
        &[
            ("<pre><code class=\"js\"><span class=\"k\">log</span>('&lt;b&gt;');</code></pre>", "log('<b>');"),
            ("log(1);<br>log(2);", "log(1);\nlog(2);"),
        ],
        &[Highlighting],
    );
}

#[test]
fn quotes() {
    assert_repairs(
        &[
            ("log(“it’s here”, ‘say “hi”’);", "log(\"it's here\", 'say \"hi\"');"),
            ("log(‘it’s the dogs’ bowl’); // don’t", "log('it’s the dogs’ bowl'); // don’t"),
            ("log(‘it\\’s’, ‘don't’);", "log('it\\'s', 'don\\'t');"),
            ("log(“a “b”, c”);", "log(\"a “b”, c\");"),
            ("log(”a”, „b“, « c », ‘’, “1″, 'd’);", "log(\"a\", \"b\", \" c \", '', \"1\", 'd');"),
            ("log(‘a ‘ + b + ‘ c’, ‘, ’);", "log('a ' + b + ' c', ', ');"),
            ("log('“kept”', `‘${f(‘a’)}’`, /“/);", "log('“kept”', `‘${f('a')}’`, /“/);"),
            (
                "fetch(‘https://a.b/’)\nlet a = ‘1’\nlog(‘привет, 世界’)",
                "fetch('https://a.b/')\nlet a = '1'\nlog('привет, 世界')",
            ),
        ],
        &[Quotes],
    );
}

#[test]
fn symbols() {
    assert_repairs(
        &[
            (
                "for (let i = n – 1; i ≥ 0; i–) f(…a, −1, 'a – b');",
                "for (let i = n - 1; i >= 0; i--) f(...a, -1, 'a – b');",
            ),
            ("p.ﬁnally(() ⇒ log（1）)；", "p.finally(() => log(1));"),
            ("f(() = > { ... });\n…\nmy\\_log(1);", "f(() => { /* ... */ });\n/* ... */\nmy_log(1);"),
        ],
        &[Symbols],
    );
    assert_repairs(
        &[
            ("\u{200B}con\u{AD}sole.log('\u{200B}');\u{200E}", "console.log('\u{200B}');"),
            ("\u{FEFF}#!node\n1", "#!node\n1"),
        ],
        &[Invisible],
    );
}

#[test]
fn prose() {
    assert_repairs(
        &[
            ("What’s the output of this?\nCLEAN", "// What’s the output of this?\nCLEAN"),
            ("CLEAN\nOutput:\nb\na", "CLEAN\n// Output:\n// b\n// a"),
            ("f(`\nA b`);\nOutput:\nb", "f(`\nA b`);\n// Output:\n// b"),
            ("CLEAN\n$ node a.js\nb", "CLEAN\n// $ node a.js\n// b"),
            (
                "Что выведет этот код?\nCLEAN\nIt logs b, then a.",
                "// Что выведет этот код?\nCLEAN\n// It logs b, then a.",
            ),
        ],
        &[Prose],
    );
}

#[test]
fn several_kinds_at_once() {
    let (text, repairs, _) = repaired("js\nCopy code\n1  let a: string = ‘x’;\u{200B}\n2  f(() =&gt; a);");
    assert_eq!(text, "let a: string = 'x';\nf(() => a);");
    assert_eq!(repairs, [Labels, LineNumbers, Entities, Invisible, Quotes]);
}

#[test]
fn a_page_gives_up_the_script_that_runs_last() {
    let page = "<p>&lt;</p>\n<script>one()</script>\n<!-- <script>no()</script> -->\n<SCRIPT>\n    if (a) {\n      two(‘a’);\n    }\n</SCRIPT>\n<script type=\"text/plain\">x</script>";
    let (text, repairs, options) = repaired(page);
    assert_eq!((&*text, &*repairs), ("if (a) {\n  two('a');\n}", &[Page, Quotes][..]));
    let rest =
        "<p>&lt;</p>\n<script>one()</script>\n<!-- <script>no()</script> -->\n<script type=\"text/plain\">x</script>";
    assert_eq!((&*options.scenario.html, options.module), (rest, None));

    let (text, _, options) = repaired("<script type=module>late()</script><script>early()</script>");
    assert_eq!((&*text, &*options.scenario.html, options.module), ("late()", "<script>early()</script>", Some(true)));

    let (text, _, options) = repaired("<button>Go</button>\n<script src=\"a.js\" defer></script>\n\nlog(1);");
    assert_eq!((&*text, &*options.scenario.html), ("log(1);", "<button>Go</button>"));
}

#[test]
fn headings_make_files() {
    let (main, worker) = ("new Worker('./worker.js');", "postMessage(1);");
    for given in [
        format!("// main.js\n{main}\n\n// worker.js\n{worker}"),
        format!("/* worker.js */\n{worker}\n/* main.js */\n{main}"),
        format!("{main}\n// --- File: worker.js (the other thread) ---\n{worker}"),
        format!("// src/a.js\n{main}\n// src/worker.js\n{worker}"),
        format!("main.js:\n{main}\nworker.js:\n{worker}"),
        format!("**main.js**\n```js\n{main}\n```\nAnd in `worker.js`:\n```js\n{worker}\n```"),
        format!("<!-- index.html -->\n<script>{main}</script>\n// worker.js\n{worker}"),
    ] {
        let (text, _, options) = repaired(&given);
        let files = Vec::from_iter(options.scenario.files);
        assert_eq!((&*text, files), (main, vec![("worker.js".to_owned(), format!("{worker}\n"))]), "{given}");
    }
    let (text, _, options) = repaired(
        "```html\n<p></p>\n<script type=\"module\" src=\"app.js\"></script>\n```\n```css\np {}\n```\n```js\nlog(1);\n```",
    );
    assert_eq!(
        (&*text, &*options.scenario.html, options.module),
        ("log(1);", "<p></p>\n<style>\np {}\n</style>", Some(true))
    );
}

#[test]
fn valid_code_is_left_alone() {
    for code in [
        "\u{FEFF}log(a,\u{A0}1);\r\n",
        "/*\n```js\nlog(1)\n```\n*/\nlog(`\n~~~\nCopy code\n// main.js\nx\n// worker.js\ny`);",
        "const js = 1, Copy = 2;\njs\nCopy\njsonCopy(1);\nRunner(2)",
        "javascriptVersion = 1;",
        "// one.js\nlog(1);\n// two.js\nlog(2);\n// Node.js\nlog(3)",
        "new Worker('worker.js');\n// worker.js\n// postMessage(1);",
        "1\n2\n3",
        "1 | log(1);",
        "Output:\nfor (;;) break Output;",
        "x = a &lt; b; log('&amp;', /\u{200B}/, '<script>')",
        "~~~a",
        "let a: number = 1;",
    ] {
        assert!(is_clean(code), "{code:?}");
    }
}

#[test]
fn a_real_mistake_is_not_hidden() {
    for code in
        ["log('a'", "log('it’s);", "this is not code", "Not code at all", "let a = 1 2;", "1 +;", "f(a b);\nlog('“')"]
    {
        assert_eq!(repair_paste(code, &mut Options::default()), None, "{code:?}");
    }
    assert_eq!(repaired("```js\nlog(‘a’);\nlog(1 2);\n```").0, "log('a');\nlog(1 2);");
}

#[test]
fn types_are_blanked_even_where_they_would_parse_as_javascript() {
    for (given, blanked) in [
        ("class A { private b }", "class A { ;       b }"),
        ("class A {} new Promise<A>(f)", "class A {} new Promise   (f)"),
        ("f<string>(1)", "f        (1)"),
        ("let a, b; a<b>(1)", "let a, b; a<b>(1)"),
    ] {
        assert_eq!(Runnable::of(given, &Options::default()).source.as_deref(), Ok(blanked));
    }
}

fn refusal(source: &str) -> Ending {
    Runnable::of(source, &Options::default()).source.expect_err(source)
}

#[test]
fn syntax_that_needs_compiling_is_refused_by_name() {
    for (source, expected) in [
        ("enum A { B }", "enum"),
        ("const enum A { B }", "enum"),
        ("namespace A { export const b = 1 }", "namespace"),
        ("class A { constructor(private a: number) {} }", "parameter property"),
        ("import fs = require('fs')", "import ="),
        ("export = 1", "export ="),
        ("let a = <number>b", "angle-bracket"),
        ("@a class B { c: number }", "decorator"),
        ("f(<b>a</b>)", "JSX"),
    ] {
        let ending = refusal(&format!("log(1);\n{source}"));
        assert!(
            matches!(&ending, Ending::NotModelled { name, span: Some(Span { line: 2, .. }) } if name.contains(expected)),
            "{ending:?}"
        );
    }
}

#[test]
fn a_mistake_in_typescript_is_found_past_its_types() {
    let span = Span { start: 37, end: 38, line: 3 };
    let expected = Ending::SyntaxError { message: "Unexpected token ';'".to_owned(), span };
    assert_eq!(refusal("```ts\nlet é: '😀' = '😀';\nlet b = 1 +;\n```"), expected);
}

#[test]
fn no_cut_of_a_damaged_text_panics() {
    let text = "> 1 ```js\n<p>é\n// a.js\n‘a’ `${“\\é”}` /[é/ &#233; <script>jsCopy…\r\n2 /* ``` A b\n// worker.js\nlet a: é = 1";
    let cuts: Vec<_> = text.char_indices().map(|(at, _)| at).collect();
    for (index, &start) in cuts.iter().enumerate() {
        for &end in &cuts[index..] {
            let runnable = Runnable::of(&text[start..end], &Options::default());
            assert!(runnable.origin.is_some() || runnable.source.as_deref() == Ok(&text[start..end]));
        }
    }
}
