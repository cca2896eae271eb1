//! Embeds `tests/cases`, since a browser has no disk to read it from, and writes one test for each case.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// The same as the engine's, so that a case overflows here if and only if it does in the product.
const WASM_STACK_BYTES: usize = 32 << 20;

fn main() -> io::Result<()> {
    let root = path_in("CARGO_MANIFEST_DIR").join("../../tests/cases");
    println!("cargo::rerun-if-changed={}", root.display());
    let is_wasm = env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "wasm32");
    if is_wasm {
        println!("cargo::rustc-link-arg-tests=-zstack-size={WASM_STACK_BYTES}");
    }

    let list = fs::read_to_string(root.join("waiting.txt"))?;
    let mut waiting: BTreeSet<_> =
        list.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#')).collect();

    let (mut cases, mut tests) = (String::new(), String::new());
    for name in case_names(&root, "")? {
        let waits = waiting.remove(name.as_str());
        let (source, recording) = (root.join(format!("{name}.js")), root.join(format!("{name}.json")));
        cases += &format!(
            "Embedded {{ name: {name:?}, source: include_str!({source:?}), \
             recording: include_str!({recording:?}), waiting: {waits} }},\n"
        );
        let test = name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_").to_lowercase();
        // A waiting case may hang or crash, which in a worker would take the other cases with it.
        if !(waits && is_wasm) {
            tests += &format!("case!({test}, {name:?});\n");
        }
    }
    for name in waiting {
        tests += &format!("compile_error!({:?});\n", format!("waiting.txt lists {name}, which is not a case"));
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
