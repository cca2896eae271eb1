//! Each function finds a tool that is good enough, or else installs one into `.tools/`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use crate::shell::{Run, command, find_program, in_tools};

pub const WASM_TARGET: &str = "wasm32-unknown-unknown";
/// conda-forge's first release with the wasm target that is new enough for this workspace.
const CONDA_RUST: &str = "1.96.0";
const TRUNK: [u32; 3] = [0, 21, 14];
const MDBOOK: [u32; 3] = [0, 5, 2];
const GECKODRIVER: [u32; 3] = [0, 37, 1];
/// Older releases reject instructions that rustc now emits.
const BINARYEN: u32 = 121;
/// The release that the cases were recorded on.
const NODE: u32 = 24;

pub fn ensure_app_builds() -> Result<()> {
    ensure_npm_packages()?;
    ensure_wasm_target()?;
    ensure_wasm_opt()?;
    ensure_crate_tool("trunk", TRUNK)?;
    ensure_wasm_bindgen()?;
    // Trunk's `--offline`, which keeps it from downloading tools of its own, also keeps Cargo offline.
    command("cargo fetch").run_aside()
}

pub fn ensure_wasm_target() -> Result<()> {
    let is_present = || {
        let folder = command("rustc --print target-libdir --target").arg(WASM_TARGET).answer();
        folder.is_some_and(|folder| Path::new(&folder).is_dir())
    };
    ensure_tool("Rust's wasm target", is_present, || {
        // A Rust that does not come from rustup gains nothing from rustup's success.
        if command("rustup target add").arg(WASM_TARGET).run_aside().is_ok() && is_present() {
            return Ok(());
        }
        ensure!(
            has_micromamba(),
            "rustup did not add {WASM_TARGET}. Add it to your toolchain, or install micromamba \
             (https://mamba.readthedocs.io) so that a toolchain can come from conda-forge"
        );
        install_rust_from_conda()
    })
}

/// The light player compiles its own standard library.
pub fn ensure_rust_source() -> Result<()> {
    let is_present = || {
        let sysroot = command("rustc --print sysroot").answer();
        sysroot.is_some_and(|sysroot| Path::new(&sysroot).join("lib/rustlib/src/rust/library").is_dir())
    };
    ensure_tool("Rust's source", is_present, || {
        if command("rustup component add rust-src").run_aside().is_ok() && is_present() {
            return Ok(());
        }
        ensure!(has_micromamba(), "rustup did not add rust-src, and there is no micromamba");
        install_rust_from_conda()
    })
}

fn install_rust_from_conda() -> Result<()> {
    let packages = ["rust".to_owned(), "rust-src".to_owned(), format!("rust-std-{WASM_TARGET}")];
    install_from_conda("rust", &packages.map(|package| format!("{package}={CONDA_RUST}")))
}

pub fn ensure_mdbook() -> Result<()> {
    ensure_crate_tool("mdbook", MDBOOK)
}

pub fn ensure_geckodriver() -> Result<PathBuf> {
    ensure_crate_tool("geckodriver", GECKODRIVER)?;
    find_program("geckodriver").context("geckodriver is missing")
}

pub fn ensure_rust_component(component: &str, subcommand: &str) -> Result<()> {
    let is_present = || command("cargo").args([subcommand, "--version"]).answer().is_some();
    ensure_tool(component, is_present, || command("rustup component add").arg(component).run_aside())
}

/// The program and the library must be the very same release.
pub fn ensure_wasm_bindgen() -> Result<()> {
    let lock_file = fs::read_to_string("Cargo.lock")?;
    let version = locked_version(&lock_file, "wasm-bindgen").context("Cargo.lock has no wasm-bindgen")?;
    let is_present = || {
        ["wasm-bindgen", "wasm-bindgen-test-runner"].iter().all(|program| version_of(program) == numbers_in(version))
    };
    ensure_tool("wasm-bindgen", is_present, || install_from_crates("wasm-bindgen", "wasm-bindgen-cli", version))
}

/// A program that both conda-forge and crates.io have, under its own name.
fn ensure_crate_tool(name: &str, least: [u32; 3]) -> Result<()> {
    let version = least.map(|number| number.to_string()).join(".");
    let is_present = || version_of(name).as_slice() >= least.as_slice();
    ensure_tool(name, is_present, || install_prebuilt_or(name, &version, || install_from_crates(name, name, &version)))
}

fn ensure_wasm_opt() -> Result<()> {
    let is_present = || version_of("wasm-opt").first() >= Some(&BINARYEN);
    ensure_tool("wasm-opt", is_present, || {
        install_prebuilt_or("binaryen", &BINARYEN.to_string(), || install_from_npm("binaryen", "binaryen", BINARYEN))
    })
}

pub fn ensure_node() -> Result<()> {
    let is_present = || version_of("node").first() == Some(&NODE);
    ensure_tool(&format!("Node {NODE}"), is_present, || {
        install_prebuilt_or("nodejs", &NODE.to_string(), || install_from_npm("nodejs", "node", NODE))
    })
}

pub fn ensure_npm_packages() -> Result<()> {
    let (wanted, installed) = ("package-lock.json", "node_modules/.installed-lock.json");
    let is_present = || fs::read(installed).is_ok_and(|lock| fs::read(wanted).is_ok_and(|wanted| wanted == lock));
    ensure_tool("the npm packages", is_present, || {
        command("npm ci").run_aside()?;
        fs::copy(wanted, installed)?;
        Ok(())
    })
}

fn ensure_tool(name: &str, is_present: impl Fn() -> bool, install: impl FnOnce() -> Result<()>) -> Result<()> {
    if !is_present() {
        eprintln!("xtask: installing {name}");
        install().with_context(|| format!("cannot install {name}"))?;
        ensure!(is_present(), "{name} was installed but does not work; delete .tools/ and try again");
    }
    Ok(())
}

fn has_micromamba() -> bool {
    find_program("micromamba").is_some()
}

/// conda-forge's native builds are the quickest to get and to run, but few machines have its client.
fn install_prebuilt_or(package: &str, version: &str, otherwise: impl FnOnce() -> Result<()>) -> Result<()> {
    if has_micromamba() {
        match install_from_conda(package, &[format!("{package}={version}")]) {
            Ok(()) => return Ok(()),
            Err(error) => eprintln!("xtask: {error:#}"),
        }
    }
    otherwise()
}

fn install_from_conda(folder: &str, packages: &[String]) -> Result<()> {
    let prefix = in_tools(folder);
    // micromamba refuses a folder that another installer, or an interrupted run, left behind.
    if prefix.exists() {
        fs::remove_dir_all(&prefix)?;
    }
    command("micromamba create --yes --quiet --override-channels --channel conda-forge --root-prefix")
        .args([&in_tools("mamba"), Path::new("--prefix"), &prefix])
        .args(packages)
        .run_aside()
}

fn install_from_crates(folder: &str, package: &str, version: &str) -> Result<()> {
    command("cargo install --locked --force")
        .args([package, "--version", version, "--root"])
        .arg(in_tools(folder))
        .run_aside()
}

fn install_from_npm(folder: &str, package: &str, major: u32) -> Result<()> {
    command("npm install --prefix").arg(in_tools(folder)).arg(format!("{package}@{major}")).run_aside()
}

/// Empty when the program is missing.
fn version_of(program: &str) -> Vec<u32> {
    numbers_in(&command(program).arg("--version").answer().unwrap_or_default())
}

/// The parts of the first dotted number in `text`.
fn numbers_in(text: &str) -> Vec<u32> {
    let mut words = text.split(|letter: char| !letter.is_ascii_digit() && letter != '.');
    let number = words.find(|word| !word.is_empty()).unwrap_or_default();
    number.split('.').map_while(|part| part.parse().ok()).collect()
}

fn locked_version<'a>(lock_file: &'a str, package: &str) -> Option<&'a str> {
    let heading = format!("name = \"{package}\"");
    lock_file.lines().skip_while(|line| *line != heading).nth(1)?.split('"').nth(1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_are_read_from_each_tools_own_wording() {
        assert_eq!(numbers_in("v24.16.0"), [24, 16, 0]);
        assert_eq!(numbers_in("wasm-opt version 121 (version_121)"), [121]);
        assert_eq!(numbers_in("wasm-bindgen 0.2.132 (3a1f9c)"), [0, 2, 132]);
        assert!(numbers_in("").is_empty());
    }

    #[test]
    fn the_locked_version_is_that_of_the_exact_package() {
        let lock_file = "name = \"a-b\"\nversion = \"1.0.0\"\n\nname = \"a\"\r\nversion = \"2.0.0\"\r\n";
        assert_eq!(locked_version(lock_file, "a"), Some("2.0.0"));
        assert_eq!(locked_version(lock_file, "b"), None);
    }
}
