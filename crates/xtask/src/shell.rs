//! Starts programs, from the repository's root, with the installed tools first on PATH.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::{env, io};

use anyhow::{Context, Result, ensure};

/// Where installers put programs, under `.tools/`. Each tool has a folder of its own, so it can be replaced alone.
const PROGRAM_FOLDERS: [&str; 9] = [
    "rust/bin",
    "wasm-bindgen/bin",
    "trunk/bin",
    "mdbook/bin",
    "geckodriver/bin",
    "binaryen/bin",
    "binaryen/node_modules/.bin",
    "nodejs/bin",
    "nodejs/node_modules/.bin",
];

pub fn in_tools(path: &str) -> PathBuf {
    env::current_dir().expect("main entered the repository").join(".tools").join(path)
}

pub fn search_path() -> OsString {
    let inherited = env::var_os("PATH").unwrap_or_default();
    let folders = PROGRAM_FOLDERS.into_iter().map(in_tools).chain(env::split_paths(&inherited));
    env::join_paths(folders).expect("the repository's path holds no PATH separator")
}

pub fn find_program(name: &str) -> Option<PathBuf> {
    env::split_paths(&search_path()).map(|folder| folder.join(name)).find(|path| path.is_file())
}

/// `words` is split at spaces. Add paths and the user's text with `arg`.
pub fn command(words: &str) -> Command {
    let mut words = words.split(' ');
    let mut command = Command::new(words.next().unwrap_or_default());
    command.args(words).env("PATH", search_path());
    // The outer Cargo describes itself and this package, which would send tools to the wrong toolchain.
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        if text == "CARGO" || text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            command.env_remove(&name);
        }
    }
    command
}

pub trait Run {
    fn run(&mut self) -> Result<()>;
    /// Keeps standard output free for the task's own result.
    fn run_aside(&mut self) -> Result<()>;
    /// What the program prints, unless it is missing or fails.
    fn answer(&mut self) -> Option<String>;
}

impl Run for Command {
    fn run(&mut self) -> Result<()> {
        let words = [self.get_program()].into_iter().chain(self.get_args());
        let line = words.map(|word| word.to_string_lossy()).collect::<Vec<_>>().join(" ");
        eprintln!("$ {line}");
        let status = self.status().with_context(|| format!("cannot start {}", self.get_program().display()))?;
        ensure!(status.success(), "`{line}` failed ({status})");
        Ok(())
    }

    fn run_aside(&mut self) -> Result<()> {
        self.stdout(io::stderr()).run()
    }

    fn answer(&mut self) -> Option<String> {
        let output = self.stderr(Stdio::null()).output().ok().filter(|output| output.status.success())?;
        Some(String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }
}
