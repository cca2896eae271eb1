//! The browsers and Chromium's driver, which come from the system and not from `.tools/`.

use std::path::PathBuf;
use std::{env, fs};

use anyhow::{Context, Result};
use serde_json::{Value, json};

use crate::shell::{Run, command, find_program, in_tools};
use crate::tools;

struct Program {
    /// The environment variable that names it outright.
    variable: &'static str,
    /// Names on PATH, or whole paths.
    usual_places: &'static [&'static str],
    debian_package: &'static str,
    homebrew_cask: &'static str,
}

const CHROMIUM: Program = Program {
    variable: "CHROMIUM",
    usual_places: &[
        "chromium",
        "chromium-browser",
        "google-chrome",
        "/Applications/Chromium.app/Contents/MacOS/Chromium",
        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    ],
    debian_package: "chromium",
    homebrew_cask: "google-chrome",
};

const DRIVER: Program = Program {
    variable: "CHROMEDRIVER",
    usual_places: &["chromedriver"],
    debian_package: "chromium-driver",
    homebrew_cask: "chromedriver",
};

const FIREFOX: Program = Program {
    variable: "FIREFOX",
    usual_places: &["firefox", "firefox-esr", "/Applications/Firefox.app/Contents/MacOS/firefox"],
    debian_package: "firefox-esr",
    homebrew_cask: "firefox",
};

/// The environment that points `wasm-bindgen-test-runner` at a browser.
pub type DriverEnvironment = [(&'static str, PathBuf); 2];

pub fn chromium() -> Result<PathBuf> {
    CHROMIUM.ensure()
}

pub fn firefox() -> Result<PathBuf> {
    FIREFOX.ensure()
}

pub fn chromium_driver() -> Result<DriverEnvironment> {
    // The runner adds `--headless` and `--no-sandbox` itself.
    let flags = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];
    let capabilities = json!({ "goog:chromeOptions": { "binary": chromium()?, "args": flags } });
    driver_environment(DRIVER.variable, DRIVER.ensure()?, &capabilities)
}

pub fn firefox_driver() -> Result<DriverEnvironment> {
    let capabilities = json!({ "moz:firefoxOptions": { "binary": firefox()? } });
    driver_environment("GECKODRIVER", tools::ensure_geckodriver()?, &capabilities)
}

fn driver_environment(variable: &'static str, driver: PathBuf, capabilities: &Value) -> Result<DriverEnvironment> {
    let file = in_tools("webdriver.json");
    fs::create_dir_all(in_tools(""))?;
    fs::write(&file, capabilities.to_string())?;
    Ok([(variable, driver), ("WASM_BINDGEN_TEST_WEBDRIVER_JSON", file)])
}

impl Program {
    fn ensure(&self) -> Result<PathBuf> {
        let Self { variable, debian_package, homebrew_cask, .. } = self;
        if let Some(named) = env::var_os(variable) {
            let named = named.to_string_lossy();
            return find_program(&named).with_context(|| format!("{variable} names {named}, which is not a program"));
        }
        if self.find().is_none() && may_use_apt() {
            command("apt-get update").run_aside()?;
            command("apt-get install --yes")
                .arg(debian_package)
                .env("DEBIAN_FRONTEND", "noninteractive")
                .run_aside()?;
        }
        self.find().with_context(|| {
            format!(
                "{} is missing. Install it (Debian: `sudo apt-get install {debian_package}`; \
                 macOS: `brew install --cask {homebrew_cask}`), or set {variable} to its path",
                self.usual_places[0]
            )
        })
    }

    fn find(&self) -> Option<PathBuf> {
        self.usual_places.iter().find_map(|place| find_program(place))
    }
}

fn may_use_apt() -> bool {
    find_program("apt-get").is_some() && command("id -u").answer().is_some_and(|user| user == "0")
}
