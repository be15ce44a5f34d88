use std::io::{BufRead, BufReader, Write};
use std::process::Child;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use super::Desk;

/// Only tells a hang from a slow machine.
const PATIENCE: Duration = Duration::from_secs(300);

/// The GUI's end of a UCI conversation.
pub(crate) struct Gui {
    pub child: Child,
    lines: Receiver<String>,
}

impl Gui {
    pub(crate) fn launch(desk: &Desk, args: &[&str]) -> Self {
        let mut child = desk.command(args).spawn().unwrap();
        let (output, (sender, lines)) = (BufReader::new(child.stdout.take().unwrap()), channel());
        std::thread::spawn(move || {
            output
                .lines()
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(line))
        });
        Self { child, lines }
    }

    pub(crate) fn send(&mut self, commands: &str) {
        writeln!(self.child.stdin.as_ref().unwrap(), "{commands}").unwrap();
    }

    #[track_caller]
    pub(crate) fn ask(&mut self, commands: &str, last: &str) -> Vec<String> {
        self.send(commands);
        self.until(last)
    }

    /// Every line up to the first that starts with `last`.
    #[track_caller]
    pub(crate) fn until(&mut self, last: &str) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        while !lines.last().is_some_and(|line| line.starts_with(last)) {
            lines.push(
                self.lines
                    .recv_timeout(PATIENCE)
                    .unwrap_or_else(|_| panic!("no {last} after {lines:?}")),
            );
        }
        lines
    }

    #[track_caller]
    pub(crate) fn best_move(&mut self, commands: &str) -> String {
        self.ask(commands, "bestmove")
            .pop()
            .unwrap()
            .replace("bestmove ", "")
    }

    /// Whether the move waits after its `info` line, in which case it is stopped. A move that does not
    /// wait is sent together with that line, and so before the answer to any later command.
    #[track_caller]
    pub(crate) fn holds_its_move(&mut self, commands: &str) -> bool {
        self.ask(commands, "info depth");
        let is_held = !self
            .ask("isready", "readyok")
            .iter()
            .any(|line| line.starts_with("bestmove"));
        if is_held {
            self.best_move("stop");
        }
        is_held
    }
}

impl Drop for Gui {
    fn drop(&mut self) {
        // It may have quit already.
        let _ = self.child.kill();
        self.child.wait().unwrap();
    }
}
