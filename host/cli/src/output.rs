//! Results go to standard output; notices, errors and progress go to standard error.

use std::collections::HashSet;
use std::fmt::Display;
use std::io;
use std::io::Write;

use anstyle::{AnsiColor, Style};
use foible::bot::file;
use foible::text::{printable, printable_json};
use serde::Serialize;

pub(crate) const BOLD: Style = Style::new().bold();
pub(crate) const DIM: Style = Style::new().dimmed();
pub(crate) const GOOD: Style = AnsiColor::Green.on_default();
pub(crate) const WARNING: Style = AnsiColor::Yellow.on_default();
pub(crate) const BAD: Style = AnsiColor::Red.on_default();

pub(crate) struct Output {
    pub json: bool,
    failed: bool,
    told: HashSet<String>,
}

impl Output {
    pub(crate) fn new(json: bool) -> Self {
        Self {
            json,
            failed: false,
            told: HashSet::new(),
        }
    }

    /// Styles are dropped unless standard output is a terminal that wants them.
    pub(crate) fn line(&self, text: impl Display) -> io::Result<()> {
        writeln!(anstream::stdout().lock(), "{text}")
    }

    pub(crate) fn prompt(&self, text: impl Display) -> io::Result<()> {
        let mut output = anstream::stdout().lock();
        write!(output, "{text}")?;
        output.flush()
    }

    pub(crate) fn has_color(&self) -> bool {
        anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
    }

    pub(crate) fn value(&self, value: &impl Serialize) -> io::Result<()> {
        self.json_text(&serde_json::to_string_pretty(value)?)
    }

    pub(crate) fn bot_file(&self, bot: &serde_json::Value) -> io::Result<()> {
        self.json_text(&file::readable(bot))
    }

    fn json_text(&self, json: &str) -> io::Result<()> {
        writeln!(io::stdout().lock(), "{}", printable_json(json))
    }

    /// Prints whichever form the user asked for.
    pub(crate) fn result(&self, json: &impl Serialize, text: impl Display) -> io::Result<()> {
        if self.json {
            self.value(json)
        } else {
            self.line(text)
        }
    }

    /// Each notice is given once.
    pub(crate) fn notices<T: Display>(&mut self, notices: impl IntoIterator<Item = T>) {
        for message in notices.into_iter().map(|notice| notice.to_string()) {
            if self.told.insert(message.clone()) {
                aside(WARNING, "notice", &message);
            }
        }
    }

    /// Says where a file that was replaced has gone, if one was.
    pub(crate) fn backed_up(&mut self, backup: Option<std::path::PathBuf>) {
        self.notices(backup.map(|backup| format!("the old file is kept as {}", backup.display())));
    }

    /// For a failure that the command can go on from.
    pub(crate) fn or_notice<T>(&mut self, result: Result<T, impl Display>) -> Option<T> {
        result.map_err(|error| self.notices([error])).ok()
    }

    /// Reports an error and makes the command fail, without ending it.
    pub(crate) fn error(&mut self, error: impl Display) {
        self.failed = true;
        aside(BAD, "error", &error.to_string());
    }

    pub(crate) fn fail(&mut self) {
        self.failed = true;
    }

    pub(crate) fn has_failed(&self) -> bool {
        self.failed
    }
}

fn aside(style: Style, label: &str, message: &str) {
    for line in message.lines() {
        // With standard error gone there is nowhere left to complain.
        let _ = writeln!(
            anstream::stderr().lock(),
            "{style}{label}:{style:#} {}",
            printable(line)
        );
    }
}
