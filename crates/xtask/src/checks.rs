//! Everything that `cargo xtask test` runs. Each check installs only what it needs.

use std::env;
use std::sync::OnceLock;
use std::time::Instant;

use anyhow::{Context, Result, ensure};

use crate::browser;
use crate::shell::{Run, command};
use crate::tools::{self, WASM_TARGET};

type Check = (&'static str, fn() -> Result<()>);

/// The quickest to report a mistake come first.
const CHECKS: [Check; 11] = [
    ("format", format),
    ("lint", lint),
    ("types", types),
    ("clippy", clippy),
    ("native", native),
    ("wasm", || wasm(browser::chromium_driver()?)),
    ("firefox", || wasm(browser::firefox_driver()?)),
    ("sizes", sizes),
    ("e2e", end_to_end),
    ("embed", embed),
    ("live", live),
];

pub fn names() -> String {
    CHECKS.map(|(name, _)| name).join(", ")
}

/// Runs the checks named, or all of them. One that fails does not keep the later ones from running.
pub fn run(chosen: &[String]) -> Result<()> {
    let checks = if chosen.is_empty() {
        CHECKS.to_vec()
    } else {
        chosen.iter().map(|name| find(name)).collect::<Result<_>>()?
    };
    let (mut summary, mut failed) = (String::new(), Vec::new());
    for (name, check) in checks {
        eprintln!("\n== {name}");
        let started = Instant::now();
        let verdict = check().map_or_else(
            |error| {
                failed.push(name);
                format!("FAILED: {error:#}")
            },
            |()| "ok".to_owned(),
        );
        summary += &format!("\n{name:<8}{:>5} s  {verdict}", started.elapsed().as_secs());
    }
    eprintln!("{summary}");
    ensure!(failed.is_empty(), "failed: {}", failed.join(", "));
    Ok(())
}

fn find(name: &str) -> Result<Check> {
    let check = CHECKS.into_iter().find(|(known, _)| *known == name);
    check.with_context(|| format!("there is no check called {name}; choose from {}", names()))
}

fn format() -> Result<()> {
    tools::ensure_rust_component("rustfmt", "fmt")?;
    command("cargo fmt --all --check").run()
}

fn lint() -> Result<()> {
    ensure_javascript_tools()?;
    command("npm run lint").run()
}

fn types() -> Result<()> {
    ensure_javascript_tools()?;
    command("npm run typecheck").run()
}

fn clippy() -> Result<()> {
    tools::ensure_wasm_target()?;
    tools::ensure_rust_component("clippy", "clippy")?;
    command("cargo clippy --workspace --all-targets -- -D warnings").run()?;
    let packages = "-p loopscope-app -p loopscope-player -p loopscope-engine -p loopscope-cases";
    command(&format!("cargo clippy --target {WASM_TARGET} {packages} --all-targets -- -D warnings")).run()
}

/// On the user's own toolchain: that is what plain `cargo test` promises, and the two share their build.
fn native() -> Result<()> {
    command("cargo test --workspace --no-fail-fast").env("PATH", env::var_os("PATH").unwrap_or_default()).run()
}

fn wasm(driver: browser::DriverEnvironment) -> Result<()> {
    tools::ensure_wasm_target()?;
    tools::ensure_wasm_bindgen()?;
    // In one command, so that what the two packages share is compiled once.
    command("cargo test -p loopscope-cases -p loopscope-app --tests --no-fail-fast --target")
        .arg(WASM_TARGET)
        // The runner would prefer it to any other driver.
        .env_remove("GECKODRIVER")
        .envs(driver)
        .run()
}

fn sizes() -> Result<()> {
    tools::ensure_node()?;
    package_once()?;
    command("node tests/bench/sizes.ts").run()
}

fn end_to_end() -> Result<()> {
    let chromium = browser::chromium()?;
    tools::ensure_node()?;
    package_once()?;
    command("npm run e2e").env("CHROMIUM", chromium).run()
}

fn embed() -> Result<()> {
    let browsers = [("CHROMIUM", browser::chromium()?), ("FIREFOX", browser::firefox()?)];
    tools::ensure_node()?;
    tools::ensure_mdbook()?;
    package_once()?;
    command("npm run e2e:embed").envs(browsers).run()
}

/// Optimising the binaries takes minutes even when nothing has changed.
fn package_once() -> Result<()> {
    static PACKAGED: OnceLock<()> = OnceLock::new();
    if PACKAGED.get().is_none() {
        crate::package()?;
        PACKAGED.get_or_init(|| ());
    }
    Ok(())
}

fn live() -> Result<()> {
    let chromium = browser::chromium()?;
    ensure_javascript_tools()?;
    command("npm run replay").env("CHROMIUM", chromium).run()
}

fn ensure_javascript_tools() -> Result<()> {
    tools::ensure_node()?;
    tools::ensure_npm_packages()
}
