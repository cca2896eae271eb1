//! `cargo xtask`: development tasks that install what they need into `.tools/`.

mod browser;
mod checks;
mod player;
mod shell;
mod tools;

use std::env;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, bail};

use shell::{Run, command};

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args().skip(1).collect();
    match perform(&arguments) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("xtask: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn perform(arguments: &[String]) -> Result<()> {
    let manifest_folder = env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into());
    env::set_current_dir(Path::new(&manifest_folder).join("../.."))?;
    match arguments {
        [task, trunk_options @ ..] if task == "serve" => serve(trunk_options),
        [task, names @ ..] if task == "test" => checks::run(names),
        [task, parts @ ..] if task == "bench" => bench(parts),
        [task] if task == "package" => package(),
        [task] if task == "env" => print_environment(),
        _ => bail!(
            "usage: cargo xtask TASK\n  \
             serve [OPTION]...  serve the app, with these options for Trunk\n  \
             test [CHECK]...    run every check, or some of: {}\n  \
             bench [PART]...    measure the release builds\n  \
             package            write the site to dist/ and the npm package to target/npm/\n  \
             env                print the shell line that puts the tools on PATH",
            checks::names()
        ),
    }
}

fn serve(trunk_options: &[String]) -> Result<()> {
    tools::ensure_app_builds()?;
    command("trunk serve --offline").args(trunk_options).run()
}

fn bench(parts: &[String]) -> Result<()> {
    let chromium = browser::chromium()?;
    tools::ensure_node()?;
    package()?;
    command("cargo build --release -p loopscope-cli").run()?;
    command("node tests/bench/main.ts").args(parts).env("CHROMIUM", chromium).run()
}

fn package() -> Result<()> {
    tools::ensure_app_builds()?;
    command("trunk build --release --offline").run()?;
    player::build(Path::new("dist"))?;
    command("node web/pack.mjs").run()
}

fn print_environment() -> Result<()> {
    tools::ensure_node()?;
    tools::ensure_app_builds()?;
    println!("export PATH='{}'", shell::search_path().to_string_lossy().replace('\'', r"'\''"));
    Ok(())
}
