//! What a person types, line by line.

use std::io;
use std::io::{BufRead, IsTerminal, Read};

use foible::text::{decode, printable};
use tokio::sync::mpsc::{Receiver, channel};

use crate::output::Output;

const LONGEST_LINE: u64 = 4096;

pub(crate) struct Keyboard(Receiver<String>);

impl Keyboard {
    /// On a thread of its own, so that a flag can fall while nobody types.
    pub(crate) fn listen() -> Self {
        let (sender, lines) = channel(1);
        std::thread::spawn(move || {
            let mut line = Vec::new();
            while io::stdin()
                .lock()
                .take(LONGEST_LINE)
                .read_until(b'\n', &mut line)
                .is_ok_and(|bytes| bytes > 0)
                && sender
                    .blocking_send(decode(&line).trim().to_owned())
                    .is_ok()
            {
                line.clear();
            }
        });
        Self(lines)
    }

    /// False at the other end of a pipe.
    pub(crate) fn is_a_person() -> bool {
        io::stdin().is_terminal()
    }

    /// None once the input has ended.
    pub(crate) async fn line(&mut self) -> Option<String> {
        self.0.recv().await
    }

    /// Shows what came through a pipe, as a terminal does by itself.
    pub(crate) fn echo(line: &str, out: &Output) -> io::Result<()> {
        if Self::is_a_person() {
            Ok(())
        } else {
            out.line(printable(line))
        }
    }
}
