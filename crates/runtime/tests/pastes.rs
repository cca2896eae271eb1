//! Stand-ins, the host that a paste needs, and positions in a repaired text.

use loopscope_runtime::{run, take_paste};
use loopscope_trace::{Click, Ending, Event, Host, Options, Paste, Pasted, Response, Scenario};

fn paste_into(text: &str, options: Options) -> Pasted {
    take_paste(Paste { text: text.to_owned(), options, ..Paste::default() })
}

fn paste(text: &str) -> Pasted {
    paste_into(text, Options::default())
}

/// Also checks that nothing was thrown, and that a run that asks for stand-ins gets the same ones.
#[track_caller]
fn output(text: &str) -> Vec<String> {
    let Pasted { text: repaired, options, .. } = paste(text);
    let trace = run(&repaired, &options);
    let is_complaint = |event: &Event| matches!(event, Event::Logged { level, .. } if !level.is_standard_output());
    let complaint = trace.entries.iter().map(|entry| &entry.event).find(|event| is_complaint(event));
    assert_eq!((complaint, trace.ending().map(Ending::status)), (None, Some(0)), "{:?}", options.scenario);
    assert_eq!(
        run(text, &Options { host: options.host, stand_ins: true, ..Options::default() }).output(),
        trace.output()
    );
    trace.output()
}

#[test]
fn a_response_has_the_fields_that_are_read() {
    let source = "fetch('https://api.example.com/user?full').then(r => r.json())
        .then(({ name, address }) => console.log(name.toUpperCase(), address.city, performance.now() >= 200))";
    assert_eq!(output(source), ["NAME 1 city 1 true"]);
    let body = r#"{ "name": "name 1", "address": { "city": "city 1" } }"#.to_owned();
    let response = Response { url: "https://api.example.com/user".to_owned(), after: 200.0, status: None, body };
    assert_eq!(paste(source).options.scenario.responses, [response]);
}

#[test]
fn computed_urls_each_get_their_own_shape() {
    let source = "const get = async (path) => (await fetch(`/api/${path}`)).json();
        const user = await get('me');
        if (user.error || user.status !== 'ready') throw user;
        const posts = await get(`users/${user.id}/posts`);
        if (!Array.isArray(posts)) throw posts;
        const all = await Promise.all(posts.map(post => get('posts/' + post.id)));
        for (const { tags, cost } of all) console.log(tags.length, tags[1], cost.toFixed(1));
        for (let page = { hasMore: true }; page.hasMore; page = await get('more')) console.log('page');";
    assert_eq!(output(source), ["3 tag 2 1.0", "3 tag 2 1.0", "3 tag 2 1.0", "page"]);
}

#[test]
fn requests_are_found_in_handlers_workers_and_code_that_never_runs() {
    let source = "load.onclick = () => {
            const request = new XMLHttpRequest();
            request.open('GET', '/items');
            request.onload = () => console.log(JSON.parse(request.responseText).items[0].title);
            request.send();
        };
        function unused() { fetch('/later'); fetch('/does-not-exist'); }";
    assert_eq!(output(source), ["title 1"]);
    let urls: Vec<_> = paste(source).options.scenario.responses.into_iter().map(|response| response.url).collect();
    assert_eq!(urls, ["/items", "/later"]);

    let files = "// main.js\nnew Worker('worker.js').onmessage = e => console.log(e.data);
        // worker.js\nfetch('/n').then(r => r.json()).then(data => postMessage(data.total));";
    assert_eq!(output(files), ["1"]);
}

#[test]
fn files_that_are_read_are_there_unless_the_snippet_writes_them() {
    let source = "const fs = require('fs'), path = require('path');
        fs.writeFileSync('own.txt', 'own');
        console.log(fs.readFileSync('own.txt', 'utf8'), JSON.parse(fs.readFileSync('./config.json')).db.host);
        fs.readFile(path.join(__dirname, 'data', 'a.txt'), 'utf8', (error, text) => {
            console.log(text.trim());
            fs.promises.readFile('missing.txt').catch(error => console.log(error.code));
        });";
    assert_eq!(output(source), ["own host 1", "Stand-in for data/a.txt", "ENOENT"]);
    assert_eq!(Vec::from_iter(paste(source).options.scenario.files.into_keys()), ["config.json", "data/a.txt"]);
}

#[test]
fn a_worker_with_no_file_echoes() {
    assert_eq!(output("const w = new Worker('w.js'); w.onmessage = e => console.log(e.data); w.postMessage(1)"), ["1"]);
    let node = "const { Worker } = require('worker_threads');
        new Worker('./w.js', { workerData: 2 }).on('message', console.log)";
    assert_eq!(output(node), ["2"]);
}

#[test]
fn elements_suit_their_use() {
    let source = "const $ = (id) => document.getElementById(id);
        $('go').addEventListener('click', () => {
            result.textContent = $('amount').value;
            console.log(result.outerHTML, document.querySelectorAll('#menu li.item').length);
        });";
    assert_eq!(output(source), ["<div id=\"result\">1</div> 3"]);
    let Scenario { html, clicks, .. } = paste(source).options.scenario;
    assert!(html.contains("<button id=\"go\">go</button>\n<input id=\"amount\""), "{html}");
    assert_eq!(clicks, [Click { selector: "#go".to_owned(), at: 200.0 }]);
}

#[test]
fn whatever_is_listened_to_is_clicked_once() {
    for (source, expected) in [
        (
            "var outer = document.querySelector('.outer'), inner = document.querySelector('.inner');
          for (const it of [inner, outer]) it.addEventListener('click', () => console.log(it.className));",
            &["inner", "outer"][..],
        ),
        ("document.querySelectorAll('.tab').forEach((tab, n) => tab.onclick = () => console.log(n));", &["0"]),
        (
            "document.querySelector('#sign').addEventListener('submit', e => { e.preventDefault(); console.log('sent') });",
            &["sent"],
        ),
        ("document.addEventListener('click', () => console.log('page'));", &["page"]),
        (
            "const b = document.createElement('button'); b.onclick = () => console.log('made'); document.body.append(b);",
            &["made"],
        ),
        (
            "const card = document.querySelector('.card'); card.querySelector('a').onclick = () => console.log('in');",
            &["in"],
        ),
        (
            "class A { constructor() { this.b = document.querySelector('[data-go]'); this.b.onclick = () => console.log('field') } } new A",
            &["field"],
        ),
        ("<button onclick=\"go()\">Go</button><script>function go() { console.log('inline') }</script>", &["inline"]),
    ] {
        assert_eq!(output(source), expected, "{source}");
    }
}

#[test]
fn nothing_stands_in_for_what_is_there_or_is_no_element() {
    let source = "document.body.innerHTML = '<p id=\"own\"></p>'; document.getElementById('own');
        document.querySelector('#go').onclick = () => fetch('/a'); location.value; total = {}; total.value; _.map([])";
    let scenario = Scenario {
        html: "<a id=go>Go</a>".to_owned(),
        clicks: vec![Click { selector: "a".to_owned(), at: 5.0 }],
        responses: vec![Response { url: "/a".to_owned(), after: 1.0, status: Some(404), body: String::new() }],
        ..Scenario::default()
    };
    let options = Options { scenario, ..Options::default() };
    assert_eq!(paste_into(source, options.clone()).options, options);
}

#[test]
fn a_run_without_stand_ins_stays_strict() {
    assert_eq!(run("console.log(document.getElementById('go'))", &Options::default()).output(), ["null"]);
}

#[test]
fn a_paste_changes_the_host_only_when_it_plainly_needs_the_other() {
    use Host::{Browser, Node};
    for (source, from, to) in [
        ("process.nextTick(f)", Browser, Node),
        ("import { EventEmitter } from 'events'", Browser, Node),
        ("requestAnimationFrame(f)", Node, Browser),
        ("<p>Hi</p><script>f()</script>", Node, Browser),
        ("setTimeout(f); const process = 1", Browser, Browser),
        ("console.log(name)", Node, Node),
        ("if (typeof process == 'object') process.nextTick(f)", Browser, Browser),
        ("setImmediate(f); requestAnimationFrame(f)", Browser, Browser),
    ] {
        assert_eq!(paste_into(source, Options { host: from, ..Options::default() }).options.host, to, "{source}");
    }
}

#[test]
fn only_the_pasted_part_is_repaired_and_only_where_it_is_damage() {
    let between = |before: &str, text: &str, after: &str| {
        take_paste(Paste { before: before.into(), text: text.into(), after: after.into(), ..Paste::default() }).text
    };
    assert_eq!(between("mine();\n", "```js\nlog(‘a’);\n```", "\nmine();"), "log('a');\n");
    assert_eq!(between("log('", "“a”", "')"), "“a”");
}

#[test]
fn positions_point_into_the_text_as_given() {
    let text = "Try 😀:\n```ts\n1  let é: ‘😀’;\n2  setTimeout(() =&gt; console.log(new Error().stack));\n```";
    let trace = run(text, &Options::default());
    let span = trace.entries.iter().find_map(|entry| match &entry.event {
        Event::Added { card, .. } => card.span,
        _ => None,
    });
    let (span, units) = (span.unwrap(), Vec::from_iter(text.encode_utf16()));
    let marked = String::from_utf16(&units[span.start as usize..span.end as usize]).unwrap();
    assert_eq!((&*marked, span.line), ("setTimeout(() =&gt; console.log(new Error().stack))", 4));
    assert!(trace.output()[1].contains("main.js:4:3"), "{:?}", trace.output());
}

#[test]
fn a_whole_page_keeps_its_head_and_its_earlier_scripts() {
    let page = "\u{FEFF}<!DOCTYPE html>\r\n<html><head><title>Привет</title>
        <script>Promise.resolve().then(() => console.log('job'))</script></head>
        <body><p></p><script>console.log(document.title, document.body.firstElementChild.tagName)</script></body></html>";
    assert_eq!(run(page, &Options::default()).output(), ["job", "Привет P"]);
}
