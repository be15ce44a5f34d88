//! Makes a book from games.

use std::collections::{BTreeMap, BTreeSet};

use shakmaty::{Chess, Color, Move, Position};

use crate::openings::Book;
use crate::openings::book::{polyglot_key, polyglot_move};
use crate::pgn::Record;

pub struct BookBuilder {
    depth: u32,
    /// By position, how often each move was played.
    counts: BTreeMap<u64, BTreeMap<u16, u32>>,
    /// The moves that are marked `?` or `??`. A study repeats its lines, and marks them only once.
    errors: BTreeSet<(u64, u16)>,
}

impl BookBuilder {
    /// Takes moves up to the move number `depth`.
    pub fn new(depth: u32) -> Self {
        Self {
            depth,
            counts: BTreeMap::new(),
            errors: BTreeSet::new(),
        }
    }

    /// Adds a game with its variations: the moves of one side, or of both.
    pub fn add_game(&mut self, game: &Record, side: Option<Color>) {
        game.for_each_move(|position, mv, note| {
            if note.marks_an_error() {
                self.errors
                    .insert((polyglot_key(position), polyglot_move(mv)));
            } else if side.is_none_or(|side| side == position.turn()) {
                self.add(position, mv, 1);
            }
        });
    }

    pub(crate) fn add_line(&mut self, start: &Chess, moves: &[Move], weight: u32) {
        let mut position = start.clone();
        for &mv in moves {
            self.add(&position, mv, weight);
            position.play_unchecked(mv);
        }
    }

    pub(crate) fn add(&mut self, position: &Chess, mv: Move, weight: u32) {
        if position.fullmoves().get() <= self.depth {
            let count = self
                .counts
                .entry(polyglot_key(position))
                .or_default()
                .entry(polyglot_move(mv))
                .or_default();
            *count = count.saturating_add(weight);
        }
    }

    /// Drops each move with less than this share of the count of its position's commonest.
    pub(crate) fn without_moves_rarer_than(mut self, share: f64) -> Self {
        for moves in self.counts.values_mut() {
            let most = moves.values().copied().max().unwrap_or(0);
            moves.retain(|_, count| f64::from(*count) >= share * f64::from(most));
        }
        self
    }

    /// The book of the moves that were played at least `min_games` times.
    pub fn finish(self, min_games: u32) -> Book {
        let mut bytes = Vec::new();
        for (key, moves) in self.counts {
            let is_kept =
                |&(mv, count): &(u16, u32)| count >= min_games && !self.errors.contains(&(key, mv));
            let mut moves: Vec<(u16, u32)> = moves.into_iter().filter(is_kept).collect();
            moves.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
            // A weight has only 16 bits.
            let scale = moves
                .first()
                .map_or(1, |(_, most)| most.div_ceil(u16::MAX.into()));
            for (mv, count) in moves {
                let weight = count.div_ceil(scale) as u16;
                bytes.extend(
                    [
                        &key.to_be_bytes()[..],
                        &mv.to_be_bytes(),
                        &weight.to_be_bytes(),
                        &[0; 4],
                    ]
                    .concat(),
                );
            }
        }
        Book(bytes)
    }
}
