//! From the command line to a run's source and options.

use std::fs::File;
use std::io::{self, Read};
use std::num::NonZeroU16;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use loopscope_trace::{Host, Options, Scenario};

use crate::engine::Request;

#[derive(Args, Clone)]
pub struct Input {
    /// The snippet, or - for standard input
    file: PathBuf,
    /// Whose event loop runs it
    #[arg(long, value_enum, default_value_t = HostName::Browser)]
    host: HostName,
    /// Run it as an ES module. Otherwise it is one only if it parses as nothing else
    #[arg(long)]
    module: bool,
    /// The world around the snippet, such as the files it can read
    #[arg(long, value_name = "FILE.json")]
    scenario: Option<PathBuf>,
    /// Add the elements, clicks, responses and files that the snippet refers to and the scenario lacks
    #[arg(long)]
    stand_ins: bool,
    /// Let a long run go this many times further before it counts as endless
    #[arg(long, value_name = "TIMES")]
    budget: Option<NonZeroU16>,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum HostName {
    Browser,
    Node,
}

impl From<HostName> for Host {
    fn from(name: HostName) -> Self {
        match name {
            HostName::Browser => Self::Browser,
            HostName::Node => Self::Node,
        }
    }
}

impl Input {
    pub fn read(&self) -> Result<Request> {
        let scenario = self.scenario.as_deref().map(read_scenario).transpose()?.unwrap_or_default();
        let source = if self.is_stdin() { read_text(io::stdin()) } else { File::open(&self.file).and_then(read_text) };
        Ok(Request {
            source: source.with_context(|| format!("cannot read {}", self.name()))?,
            options: Options {
                host: self.host.into(),
                module: self.module.then_some(true),
                scenario,
                budget: self.budget,
                stand_ins: self.stand_ins,
                ..Options::default()
            },
        })
    }

    /// Another snippet, with the same options.
    pub fn with_file(&self, file: PathBuf) -> Self {
        Self { file, ..self.clone() }
    }

    /// What messages call the snippet.
    pub fn name(&self) -> String {
        if self.is_stdin() { "<stdin>".to_owned() } else { self.file.display().to_string() }
    }

    pub fn is_stdin(&self) -> bool {
        self.file.as_os_str() == "-"
    }
}

/// UTF-8, or what a byte-order mark says.
fn read_text(mut from: impl Read) -> io::Result<String> {
    let mut bytes = Vec::new();
    from.read_to_end(&mut bytes)?;
    match encoding_rs::UTF_8.decode(&bytes) {
        (text, _, false) => Ok(text.into_owned()),
        (_, encoding, true) => Err(io::Error::other(format!("it is not valid {}", encoding.name()))),
    }
}

fn read_scenario(path: &Path) -> Result<Scenario> {
    let text =
        File::open(path).and_then(read_text).with_context(|| format!("cannot read the scenario {}", path.display()))?;
    serde_json::from_str(&text).with_context(|| format!("{} is not a valid scenario", path.display()))
}
