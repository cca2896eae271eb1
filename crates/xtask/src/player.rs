//! Builds the light player, which Trunk cannot: its size depends on a standard library compiled for it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde_json::Value;

use crate::shell::{Run, command};
use crate::tools::{self, WASM_TARGET};

/// Panics become bare traps and `Debug` prints nothing, in the standard library too. That saves an eighth.
const LEAN_CARGO: &str = "-Zbuild-std=std,panic_abort -Zbuild-std-features=optimize_for_size";
const LEAN_RUSTC: &str = "-Zunstable-options -Cpanic=immediate-abort -Zfmt-debug=none -Zlocation-detail=none";

/// Adds the player's binary and its script to `site`.
pub fn build(site: &Path) -> Result<()> {
    let cargo = format!("cargo build --package loopscope-player --profile light --target {WASM_TARGET}");
    let lean = tools::ensure_rust_source().and_then(|()| {
        command(&format!("{cargo} {LEAN_CARGO}")).env("RUSTC_BOOTSTRAP", "1").env("RUSTFLAGS", LEAN_RUSTC).run()
    });
    // The flags are unstable, and another Rust must still be able to build the package. The `embed` check holds the size.
    if let Err(error) = lean {
        eprintln!("xtask: {error:#}\nxtask: building a heavier player, with the stock standard library");
        command(&cargo).run()?;
    }
    command("wasm-bindgen --target web --no-typescript --out-name loopscope-player --out-dir")
        .arg(site)
        .arg(target_folder()?.join(WASM_TARGET).join("light/loopscope_player.wasm"))
        .run()?;
    command("node web/embed/bundle-light.mjs").arg(site).run()
}

fn target_folder() -> Result<PathBuf> {
    let metadata = command("cargo metadata --no-deps --format-version 1").answer().context("cargo metadata failed")?;
    let metadata: Value = serde_json::from_str(&metadata)?;
    Ok(metadata["target_directory"].as_str().context("cargo metadata names no target folder")?.into())
}
