//! How a write to the console is told, wherever it is shown.

use loopscope_trace::{ConsoleWrite, Level};

use crate::messages::{Catalogue, message};
use crate::wording::{Tone, kind_name};

pub fn tone(write: &ConsoleWrite) -> Tone {
    if matches!(write.level, Level::Log | Level::Warn | Level::Alert) { Tone::within(write.job) } else { Tone::Bad }
}

pub fn origin(say: &Catalogue, write: &ConsoleWrite, is_next: bool) -> String {
    let coming = is_next.then(|| message("console-coming"));
    let line = write.span.map(|span| message("line").with("line", span.line));
    let alert = (write.level == Level::Alert).then(|| message("console-alert"));
    let parts = [coming, alert, write.job.map(kind_name), line];
    parts.into_iter().flatten().map(|part| say.text(part)).collect::<Vec<_>>().join(" · ")
}
