//! Joins the English messages into one catalogue.

use std::path::Path;
use std::{env, fs, io};

const FOLDER: &str = "../../web/messages/en";

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed={FOLDER}");
    let mut files = fs::read_dir(FOLDER)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    files.retain(|file| file.extension().is_some_and(|extension| extension == "ftl"));
    files.sort();
    let texts = files.iter().map(fs::read_to_string).collect::<io::Result<Vec<_>>>()?;
    fs::write(Path::new(&env::var_os("OUT_DIR").expect("set by Cargo")).join("en.ftl"), texts.join("\n"))
}
