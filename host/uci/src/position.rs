//! The `position` command.

use foible::chess::{History, Rules, parse_uci};
use foible::text::excerpt;
use shakmaty::Position;

use crate::command::{split_at_keyword, split_word};

/// The game that the GUI last described.
#[derive(Default)]
pub struct GuiPosition {
    /// The start and the moves that `history` holds, as the GUI wrote them.
    described: Option<(String, String)>,
    history: History,
    is_chess960: bool,
    /// After a bad command there is no position, so that no move is made in an older one.
    error: Option<String>,
}

impl GuiPosition {
    /// Fails when the last command was refused.
    pub fn history(&self) -> Result<&History, &str> {
        self.error.as_deref().map_or(Ok(&self.history), Err)
    }

    /// For the commands from now on.
    pub(crate) fn expect_chess960(&mut self, is_chess960: bool) {
        if std::mem::replace(&mut self.is_chess960, is_chess960) != is_chess960 {
            self.described = None;
        }
    }

    /// Fails when the arguments describe no legal game.
    pub fn set(&mut self, arguments: &str) -> Result<(), &str> {
        self.error = self.read(arguments).err();
        self.history().map(drop)
    }

    /// GUIs repeat the whole game each move, so only what is new since last time is played.
    fn read(&mut self, arguments: &str) -> Result<(), String> {
        let (start, moves) = split_at_keyword(arguments, "moves");
        let (old_start, old_moves) = self.described.take().unzip();
        let added = old_moves
            .filter(|_| old_start.as_deref() == Some(start))
            .and_then(|old| moves.strip_prefix(&old));
        let added =
            added.filter(|added| added.is_empty() || added.starts_with(char::is_whitespace));
        if added.is_none() {
            self.history = starting_at(
                start,
                if self.is_chess960 {
                    Rules::Chess960
                } else {
                    Rules::Either
                },
            )?;
        }
        for text in added.unwrap_or(moves).split_whitespace() {
            let position = self.history.position();
            let illegal = || {
                format!(
                    "illegal move \"{}\" at move {}",
                    excerpt(text, 20),
                    position.fullmoves()
                )
            };
            self.history
                .play(parse_uci(position, text).ok_or_else(illegal)?);
        }
        self.described = Some((start.to_owned(), moves.to_owned()));
        Ok(())
    }
}

fn starting_at(start: &str, rules: Rules) -> Result<History, String> {
    let read = |fen: &str| History::from_fen_under(fen, rules).map_err(|error| error.to_string());
    match split_word(start) {
        ("startpos", "") => read(&History::default().fen()),
        ("fen", fen) => read(fen),
        _ => Err(format!(
            "expected \"startpos\" or \"fen\" and then \"moves\", not \"{}\"",
            excerpt(start, 80)
        )),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_position_never_depends_on_earlier_commands() {
        let commands = [
            "startpos moves e2e4 e7e5 g1f3",
            "startpos moves e2e4 c7c5",
            "startpos moves e2e4",
            "startpos moves e2e4c7c5",
            "startpos moves e2e4 e2e4",
            "fen 8/8/8/3k4/8/8/4P3/8 w - - 0 1",
            "fen 4k3/8/8/8/8/8/4P3/4K3 w - - 0 1 moves e2e4",
            "startpos",
            "startpos e2e4",
            "",
        ];
        let after = |sequence: &[&str]| {
            let mut board = GuiPosition::default();
            for command in sequence {
                assert_eq!(board.set(command).is_ok(), board.history().is_ok());
            }
            board
                .history()
                .map(History::fingerprint)
                .map_err(str::to_owned)
        };
        for (first, second) in commands
            .into_iter()
            .flat_map(|first| commands.map(|second| (first, second)))
        {
            assert_eq!(
                after(&[first, second]),
                after(&[second]),
                "{first} then {second}"
            );
        }
        assert_eq!(
            after(&[commands[4]]).unwrap_err(),
            "illegal move \"e2e4\" at move 1"
        );
    }
}
