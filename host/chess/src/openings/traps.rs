//! Opening traps, from annotated games.
//!
//! A trap is a line with a move marked `?` or `??`. The side that makes the last such move is the
//! victim. The other side's moves before it steer toward the trap, and those after it punish.

use std::collections::HashSet;

use shakmaty::{Chess, Move, Position};

use super::book::{polyglot_key, polyglot_move};
use super::{Book, BookBuilder, BookError};
use crate::pgn::{Note, Reader, Record};

pub const MAX_TRAPS_BYTES: usize = 1 << 20;
/// A line is read this far, which bounds the work for a file of many variations.
const MOST_PLIES: usize = 120;

pub struct Traps {
    pub steering: Book,
    /// The victim's moves that spring a trap.
    pub errors: Book,
    pub punishing: Book,
}

/// Each move with the position that it is made in.
type TrapLine = Vec<(Chess, Move)>;

/// Calls `visit` with each line of a game, from its start to the end of a variation.
fn for_each_line(
    line: &mut TrapLine,
    start: &Chess,
    moves: &[(Move, &Note)],
    visit: &mut dyn FnMut(&TrapLine),
) {
    let (depth, mut position) = (line.len(), start.clone());
    for &(mv, note) in moves.iter().take(MOST_PLIES.saturating_sub(depth)) {
        for variation in &note.variations {
            let playable = variation
                .moves
                .iter()
                .map_while(|(mv, note)| Some(((*mv)?, note)));
            for_each_line(line, &position, &playable.collect::<Vec<_>>(), visit);
        }
        line.push((position.clone(), mv));
        position.play_unchecked(mv);
    }
    visit(line);
    line.truncate(depth);
}

impl Traps {
    /// Fails at a game that cannot be read, or if there is no trap.
    pub fn from_games(games: Reader) -> Result<Self, BookError> {
        let games: Result<Vec<Record>, _> = games.at_most(MAX_TRAPS_BYTES).collect();
        let games = games.map_err(|error| BookError(error.to_string()))?;

        // A study repeats its lines, and marks an error only once.
        let key = |position: &Chess, mv: Move| (polyglot_key(position), polyglot_move(mv));
        let mut marked = HashSet::new();
        for game in &games {
            game.for_each_move(|position, mv, note| {
                marked.extend(note.marks_an_error().then(|| key(position, mv)))
            });
        }
        let is_error = |(position, mv): &(Chess, Move)| marked.contains(&key(position, *mv));

        let [mut steering, mut errors, mut punishing] =
            [(); 3].map(|()| BookBuilder::new(u32::MAX));
        let mut add_line = |line: &TrapLine| {
            let Some(sprung) = line.iter().rposition(is_error) else {
                return;
            };
            errors.add(&line[sprung].0, line[sprung].1, 1);
            line[sprung..]
                .iter()
                .skip(1)
                .step_by(2)
                .for_each(|(position, mv)| punishing.add(position, *mv, 1));
            // The bot does not make an error of its own to get there.
            let bait = line[..sprung].iter().rev().step_by(2);
            if !bait.clone().any(is_error) {
                bait.for_each(|(position, mv)| steering.add(position, *mv, 1));
            }
        };
        for game in &games {
            let moves: Vec<_> = game
                .history
                .moves()
                .iter()
                .copied()
                .zip(&game.notes)
                .collect();
            for_each_line(
                &mut Vec::new(),
                game.history.position_after(0),
                &moves,
                &mut add_line,
            );
        }

        let [steering, errors, punishing] =
            [steering, errors, punishing].map(|book| book.finish(1));
        if errors.is_empty() {
            return Err(BookError(
                "it holds no trap; mark the victim's error with ? or ??".to_owned(),
            ));
        }
        Ok(Self {
            steering,
            errors,
            punishing,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{History, san};

    fn moves(book: &Book, moves: &str) -> String {
        let game = History::default().with_moves(moves).unwrap();
        book.moves(&game)
            .iter()
            .map(|&(mv, _)| san(game.position(), mv))
            .collect()
    }

    #[test]
    fn only_the_trappers_moves_are_kept_and_only_in_lines_with_an_error() {
        let pgn =
            "1. e4 e5 2. Nf3 Nc6 3. Bc4 Nd4?! 4. Nxd4 (4. Nxe5? Qg5 5. Nxf7 Qxg2) 4... exd4 *";
        let traps = Traps::from_games(Reader::new(pgn.as_bytes()).unwrap()).unwrap();
        let set = "e4 e5 Nf3 Nc6 Bc4 Nd4";
        assert_eq!(
            ["", "e4", "e4 e5 Nf3 Nc6 Bc4"].map(|line| moves(&traps.steering, line)),
            ["", "e5", "Nd4"]
        );
        assert_eq!(moves(&traps.errors, set), "Nxe5");
        let punished = ["Nxe5", "Nxe5 Qg5", "Nxe5 Qg5 Nxf7", "Nxd4"]
            .map(|line| moves(&traps.punishing, &format!("{set} {line}")));
        assert_eq!(punished, ["Qg5", "", "Qxg2", ""]);
    }

    #[test]
    fn a_trap_that_takes_an_error_to_set_is_punished_but_not_sought() {
        let pgn = "1. e4 e5 2. Nf3 d6 3. Bc4 Nc6 4. Nc3 Bg4 5. Nxe5? Bxd1?? 6. Bxf7+ *";
        let traps = Traps::from_games(Reader::new(pgn.as_bytes()).unwrap()).unwrap();
        assert!(traps.steering.is_empty() && traps.punishing.len() == 1);
        assert!(Traps::from_games(Reader::new(&b"1. e4 e5 *"[..]).unwrap()).is_err());
    }
}
