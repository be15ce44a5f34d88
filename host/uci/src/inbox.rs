//! Commands waiting their turn.

use std::collections::VecDeque;
use std::io::{BufRead, Read};

use tokio::sync::mpsc;

use crate::command::Command;

/// Room for a game of some 200,000 plies. Anything longer is dropped whole.
const MAX_LINE: u64 = 1 << 20;

pub(crate) struct Inbox {
    incoming: mpsc::Receiver<Command>,
    /// Commands that arrived during a search and must wait for its end.
    deferred: VecDeque<Command>,
}

impl Inbox {
    pub(crate) fn from_stdin() -> Self {
        let (sender, incoming) = mpsc::channel(256);
        std::thread::spawn(move || {
            let mut input = std::io::stdin().lock();
            let mut line = Vec::new();
            while (&mut input).take(MAX_LINE).read_until(b'\n', &mut line).is_ok_and(|bytes| bytes > 0) {
                let too_long =
                    line.len() as u64 == MAX_LINE && !line.ends_with(b"\n") && input.skip_until(b'\n').is_ok();
                let command = Command::parse(&foible_text::decode(&line)).filter(|_| !too_long);
                if command.is_some_and(|command| sender.blocking_send(command).is_err()) {
                    return;
                }
                line.clear();
            }
        });
        Self { incoming, deferred: VecDeque::new() }
    }

    /// The next command in order; `None` at the end of input.
    pub(crate) async fn next(&mut self) -> Option<Command> {
        match self.deferred.pop_front() {
            None => self.incoming.recv().await,
            deferred => deferred,
        }
    }

    /// Puts commands back at the front, in their order.
    pub(crate) fn put_back(&mut self, commands: Vec<Command>) {
        commands.into_iter().rev().for_each(|command| self.deferred.push_front(command));
    }
}
