//! Embeds `tests/cases` and the lessons, since a browser has no disk to read them from, and writes one test for each case.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// The same as the engine's, so that a case overflows here if and only if it does in the product.
const WASM_STACK_BYTES: usize = 32 << 20;

fn main() -> io::Result<()> {
    let root = path_in("CARGO_MANIFEST_DIR").join("../../tests/cases");
    let lessons = path_in("CARGO_MANIFEST_DIR").join("../../web/lessons");
    println!("cargo::rerun-if-changed={}", root.display());
    println!("cargo::rerun-if-changed={}", lessons.display());
    let is_wasm = env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "wasm32");
    if is_wasm {
        println!("cargo::rustc-link-arg-tests=-zstack-size={WASM_STACK_BYTES}");
    }

    let (mut cases, mut tests) = (String::new(), String::new());
    let snippets = case_names(&root, "")?.into_iter().map(|name| (root.join(format!("{name}.js")), name));
    for (source, name) in snippets.chain(lesson_sides(&lessons)?) {
        let recording = root.join(format!("{name}.json"));
        cases += &format!(
            "Embedded {{ name: {name:?}, source: include_str!({source:?}), \
             recording: include_str!({recording:?}) }},\n"
        );
        let test = name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_").to_lowercase();
        tests += &format!("case!({test}, {name:?});\n");
    }
    fs::write(path_in("OUT_DIR").join("cases.rs"), format!("&[\n{cases}]"))?;
    fs::write(path_in("OUT_DIR").join("tests.rs"), tests)
}

fn path_in(variable: &str) -> PathBuf {
    env::var_os(variable).expect("Cargo sets it").into()
}

fn case_names(folder: &Path, prefix: &str) -> io::Result<BTreeSet<String>> {
    let mut names = BTreeSet::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = format!("{prefix}{}", entry.file_name().display());
        if entry.file_type()?.is_dir() {
            names.extend(case_names(&entry.path(), &format!("{name}/"))?);
        } else if let Some(name) = name.strip_suffix(".js") {
            names.insert(name.to_owned());
        }
    }
    Ok(names)
}

/// Each lesson's file with the name of its case. A lesson that compares has a second case, for its right side.
fn lesson_sides(folder: &Path) -> io::Result<BTreeSet<(PathBuf, String)>> {
    let mut sides = BTreeSet::new();
    for entry in fs::read_dir(folder)? {
        let file = entry?.path();
        let name = file.file_stem().unwrap_or_default().display().to_string();
        if name == "_contents" {
            continue;
        }
        if fs::read_to_string(&file)?.lines().any(|line| line.starts_with("compare = ")) {
            sides.insert((file.clone(), format!("lessons/{name}.right")));
        }
        sides.insert((file, format!("lessons/{name}")));
    }
    Ok(sides)
}
