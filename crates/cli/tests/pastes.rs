//! Pasted and oddly saved text, through the command.

use std::fs;
use std::path::Path;
use std::process::Command;

/// Standard output, standard error and the status. Each file is a name and its bytes.
fn loopscope(arguments: &str, files: &[(&str, &[u8])]) -> (String, String, Option<i32>) {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    files.iter().for_each(|(name, bytes)| fs::write(folder.join(name), bytes).unwrap());
    let mut command = Command::new(env!("CARGO_BIN_EXE_loopscope"));
    let output = command.args(arguments.split(' ')).current_dir(folder).output().unwrap();
    (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap(), output.status.code())
}

#[test]
fn repairs_are_told_and_a_mistake_is_placed_in_the_file() {
    let (_, errors, status) =
        loopscope("run fenced.js", &[("fenced.js", "```js\n1 f(‘é’);\n2 f(‘é’) g;\n```".as_bytes())]);
    assert!(errors.contains("Markdown fences. Removed line numbers. Straightened curly quotes.\n"), "{errors}");
    assert!(errors.contains("fenced.js:3:9: SyntaxError"), "{errors}");
    assert_eq!(status, Some(1));
}

#[test]
fn stand_ins_are_told_as_a_scenario_that_gives_the_same_run() {
    let snippet = b"go.onclick = async () => console.log((await (await fetch('/a')).json()).title)";
    let (output, errors, _) = loopscope("run needy.js --stand-ins", &[("needy.js", snippet)]);
    assert_eq!(output, "title 1\n");
    let scenario = errors.strip_prefix("loopscope: added stand-ins: ").unwrap();
    let again = loopscope("run needy.js --scenario needy.json", &[("needy.json", scenario.as_bytes())]);
    assert_eq!(again, (output, String::new(), Some(0)));
    assert_eq!(loopscope("run needy.js", &[]).0, "");
}

#[test]
fn a_byte_order_mark_and_crlf_change_nothing() {
    let snippet =
        "#!/usr/bin/env node\nconst имя = `данные.txt`;\nconsole.log(require('fs').readFileSync(имя, 'utf8'));\n";
    let scenario = "{\n\"files\": { \"данные.txt\": \"世界 😀\" }\n}\n";
    let savers: [fn(String) -> Vec<u8>; 2] =
        [String::into_bytes, |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect()];
    for save in savers {
        let [snippet, scenario] =
            [snippet, scenario].map(|text| save(format!("\u{FEFF}{}", text.replace('\n', "\r\n"))));
        let result = loopscope(
            "run saved.js --host node --scenario saved.json",
            &[("saved.js", &snippet), ("saved.json", &scenario)],
        );
        assert_eq!(result, ("世界 😀\n".to_owned(), String::new(), Some(0)));
    }
}
