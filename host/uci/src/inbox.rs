//! Commands waiting their turn.

use std::collections::VecDeque;

use foible::text::decode;

use crate::command::UciCommand;
use crate::input::StandardInput;

/// Room for a game of some 200,000 plies. A longer line is dropped whole.
const MAX_LINE: usize = 1 << 20;

pub(crate) struct Inbox {
    input: StandardInput,
    line: Vec<u8>,
    waiting: VecDeque<UciCommand>,
}

impl Inbox {
    pub(crate) fn from_stdin() -> Self {
        Self {
            input: StandardInput::stdin(),
            line: Vec::new(),
            waiting: VecDeque::new(),
        }
    }

    /// The next command in order; `None` at the end of input. Cancelling the wait loses nothing.
    pub(crate) async fn next(&mut self) -> Option<UciCommand> {
        while self.waiting.is_empty() {
            let Some(bytes) = self.input.read().await else {
                self.end_line();
                break;
            };
            for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
                if self.line.len() <= MAX_LINE {
                    self.line.extend_from_slice(piece);
                }
                if piece.ends_with(b"\n") {
                    self.end_line();
                }
            }
        }
        self.waiting.pop_front()
    }

    fn end_line(&mut self) {
        if self.line.len() <= MAX_LINE {
            self.waiting.extend(UciCommand::parse(&decode(&self.line)));
        }
        self.line.clear();
    }

    /// Puts commands back at the front, in their order.
    pub(crate) fn put_back(&mut self, commands: Vec<UciCommand>) {
        commands
            .into_iter()
            .rev()
            .for_each(|command| self.waiting.push_front(command));
    }
}
