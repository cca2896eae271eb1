//! `loopscope compare`: two runs side by side, and what the page says of them.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use loopscope_trace::{Compared, Comparison, Ending, Host, Playback, Setting};
use loopscope_wording::messages::{Catalogue, Message, Part, Style};
use loopscope_wording::{comparison_summary, difference_headline, finding};
use unicode_width::UnicodeWidthStr;

use crate::engine::Request;
use crate::input::{HostName, Input};
use crate::{print_aside, report, supervisor};

/// A longer line pushes its neighbour along, and not the whole column.
const WIDEST_COLUMN: usize = 60;

#[derive(Args)]
#[command(mut_arg("host", |host| host.help("Whose event loop runs the left side")))]
pub struct Sides {
    #[command(flatten)]
    left: Input,
    /// The right side's snippet, if it is not the same one
    #[arg(value_name = "RIGHT_FILE")]
    right_file: Option<PathBuf>,
    /// Whose event loop runs the right side
    #[arg(long, value_enum, value_name = "HOST", default_value_t = HostName::Node)]
    right_host: HostName,
    /// Run only the left side as an ES module
    #[arg(long)]
    left_module: bool,
    /// Run only the right side as an ES module
    #[arg(long)]
    right_module: bool,
}

pub fn execute(sides: &Sides) -> Result<u8> {
    let right = sides.right_file.clone().map(|file| sides.left.with_file(file));
    ensure!(
        !(sides.left.is_stdin() && right.as_ref().is_some_and(Input::is_stdin)),
        "only one side can be read from standard input"
    );
    let left = sides.left.read()?;
    let mut requests = [left.clone(), right.as_ref().map_or(Ok(left), Input::read)?];
    requests[1].options.host = sides.right_host.into();
    for (request, module) in requests.iter_mut().zip([sides.left_module, sides.right_module]) {
        request.options.module = module.then_some(true).or(request.options.module);
    }
    let runs = [play(&requests[0])?, play(&requests[1])?];
    let comparison = Comparison::of([0, 1].map(|side| Compared {
        source: &requests[side].source,
        options: &requests[side].options,
        playback: &runs[side].0,
    }));

    let say = Catalogue::english();
    let files = [&sides.left, right.as_ref().unwrap_or(&sides.left)].map(Input::name);
    let headings = [0, 1].map(|side| heading(&say, comparison.settings[side], right.is_some().then(|| &*files[side])));
    let mut stdout = BufWriter::new(io::stdout().lock());
    print_consoles(&mut stdout, &comparison, &headings, [&runs[0].0, &runs[1].0])?;
    writeln!(stdout, "\n{}.", say.text(comparison_summary(&comparison)))?;
    if let Some(headline) = difference_headline(&comparison) {
        writeln!(stdout, "{}\n{}", sentence(&say, &headline), sentence(&say, &finding(&comparison)))?;
    }
    stdout.flush()?;

    for side in [0, 1] {
        if let Some(explanation) = report::explain(&runs[side].1, &files[side], &requests[side].source) {
            print_aside(&format!("loopscope: {}: {explanation}\n", heading(&say, comparison.settings[side], None)));
        }
    }
    Ok(status([&runs[0].1, &runs[1].1]))
}

fn play(request: &Request) -> Result<(Playback, Ending)> {
    let mut playback = Playback::default();
    let ending = supervisor::run(request, |chunk| playback.ingest(chunk).map_err(io::Error::other))?;
    Ok((playback, ending))
}

/// A difference is a finding and no failure, even where one side crashes or does not parse.
fn status(endings: [&Ending; 2]) -> u8 {
    let neither_parses = endings.iter().all(|ending| matches!(ending, Ending::SyntaxError { .. }));
    let [left, right] = endings.map(|ending| match ending {
        Ending::Exited { .. } => 0,
        Ending::SyntaxError { .. } if !neither_parses => 0,
        ending => ending.status(),
    });
    left.max(right)
}

fn heading(say: &Catalogue, Setting { host, module }: Setting, file: Option<&str>) -> String {
    let host = say.text(if host == Host::Browser { "host-browser" } else { "host-node" });
    let kind = say.text(if module { "kind-module" } else { "kind-script" });
    format!("{host} {kind}{}", file.map(|file| format!(" ({file})")).unwrap_or_default())
}

fn print_consoles(
    out: &mut impl Write,
    comparison: &Comparison,
    headings: &[String; 2],
    playbacks: [&Playback; 2],
) -> io::Result<()> {
    let lines = |side: usize, write: Option<usize>| {
        write.and_then(|write| playbacks[side].console_write(write)).map_or("", |write| write.text).lines()
    };
    let widths = comparison.rows.iter().flat_map(|[left, _]| lines(0, *left)).map(str::width);
    let width = widths.filter(|width| *width <= WIDEST_COLUMN).fold(headings[0].width(), usize::max);
    let mut print = |mark: char, left: &str, right: &str| {
        let padding = width.saturating_sub(left.width());
        writeln!(out, "{}", format!("{mark} {left}{:padding$} | {right}", "").trim_end())
    };
    print(' ', &headings[0], &headings[1])?;
    print(' ', &"-".repeat(width), &"-".repeat(headings[1].width()))?;
    for (index, [left, right]) in comparison.rows.iter().enumerate() {
        let is_first_difference = comparison.difference.as_ref().is_some_and(|difference| difference.row == index);
        let (mut left, mut right) = (lines(0, *left), lines(1, *right));
        let mut mark = if is_first_difference { '>' } else { ' ' };
        while let pair @ ((Some(_), _) | (_, Some(_))) = (left.next(), right.next()) {
            print(std::mem::replace(&mut mark, ' '), pair.0.unwrap_or_default(), pair.1.unwrap_or_default())?;
        }
    }
    Ok(())
}

/// Backticks stand in for the page's code font.
fn sentence(say: &Catalogue, message: &Message) -> String {
    let plain = |Part { text, style }| if matches!(style, Style::Code(_)) { format!("`{text}`") } else { text };
    say.parts(message).into_iter().map(plain).collect()
}
