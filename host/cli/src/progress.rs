//! What long commands share: their threads and their progress bar.

use std::cell::{Cell, RefCell};
use std::io;
use std::io::Write;
use std::num::NonZeroUsize;

use anyhow::Result;
use foible::library::setup::DownloadProgress;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::output::Output;

#[derive(Clone, Copy, Default, clap::Args)]
pub(crate) struct Threads {
    /// How many cores to use [default: all]
    #[arg(long, alias = "jobs", value_name = "N")]
    threads: Option<NonZeroUsize>,
}

impl Threads {
    pub(crate) fn count(self) -> usize {
        self.threads
            .or(std::thread::available_parallelism().ok())
            .map_or(1, |threads| threads.get().min(1024))
    }
}

/// A bar on a terminal, and a line for each tenth in a log.
pub(crate) struct Progress<'a> {
    pub bar: ProgressBar,
    tenths: Cell<u64>,
    out: RefCell<&'a mut Output>,
}

impl<'a> Progress<'a> {
    fn showing(bar: ProgressBar, template: &str, out: &'a mut Output) -> Result<Self> {
        Ok(Self {
            bar: bar.with_style(ProgressStyle::with_template(template)?),
            tenths: Cell::new(0),
            out: RefCell::new(out),
        })
    }

    pub(crate) fn new(steps: usize, out: &'a mut Output) -> Result<Self> {
        Self::showing(
            ProgressBar::new(steps as u64),
            "{wide_bar} {pos}/{len}  {eta} left",
            out,
        )
    }

    /// For a stream, whose length is not known.
    pub(crate) fn open_ended(things: &str, out: &'a mut Output) -> Result<Self> {
        Self::showing(
            ProgressBar::no_length(),
            &format!("{{spinner}} {{pos}} {things}"),
            out,
        )
    }

    pub(crate) fn remark(&self, remarks: &[&String]) {
        if !remarks.is_empty() {
            self.bar.suspend(|| self.out.borrow_mut().notices(remarks));
        }
    }

    pub(crate) fn step(&self, remarks: &[&String]) {
        self.remark(remarks);
        self.bar.inc(1);
        let (done, steps) = (self.bar.position(), self.bar.length().unwrap_or(1));
        let tenths = 10 * done / steps.max(1);
        if self.bar.is_hidden() && steps >= 100 && self.tenths.replace(tenths) < tenths {
            // A run must outlive whoever was watching it.
            let _ = writeln!(io::stderr(), "{done} of {steps}");
        }
    }
}

impl Drop for Progress<'_> {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

/// A bar on a terminal, and a line for each file in a log.
pub(crate) struct DownloadBar(ProgressBar);

impl DownloadBar {
    pub(crate) fn new() -> Result<Self> {
        let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}%")?;
        let bar = ProgressBar::new(1000).with_style(style);
        Ok(Self(bar.with_finish(ProgressFinish::AndClear)))
    }

    pub(crate) fn show(&self, progress: DownloadProgress) {
        if self.0.is_hidden() && self.0.message() != progress.file {
            eprintln!("getting {}", progress.file);
        }
        self.0.set_message(progress.file.to_owned());
        self.0.set_position((1000.0 * progress.share) as u64);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn threads_are_cut_to_their_limit() {
        assert_eq!(
            [3, 1025].map(|count| Threads {
                threads: NonZeroUsize::new(count)
            }
            .count()),
            [3, 1024]
        );
    }
}
