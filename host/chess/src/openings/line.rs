//! One entry of a repertoire.

use std::collections::HashMap;

use shakmaty::zobrist::Zobrist64;
use shakmaty::{Move, Position};

use crate::openings::{CATALOGUE, Opening};
use crate::{History, MoveError, key};

/// The games that written moves stand for: one, or for "1...c5", one for each first move, the most usual first.
pub fn written_games(moves: &str) -> Result<Vec<History>, MoveError> {
    let dots = moves.trim_start().trim_start_matches(['1', ' ']);
    let replies = dots.trim_start_matches(['.', '…', ' ']);
    let skipped = dots[..dots.len() - replies.len()].replace('…', "...");
    if skipped.matches('.').count() < 2 {
        return Ok(vec![History::default().with_moves(moves)?]);
    }
    let answer = |first: Move| {
        let mut game = History::default();
        game.play(first);
        game.with_moves(replies)
    };
    let tried = History::default().legal_moves().into_iter().map(answer);
    let (games, failures): (Vec<_>, Vec<_>) = tried.partition(Result::is_ok);
    let outcomes = if games.is_empty() { failures } else { games };
    let mut games = outcomes.into_iter().collect::<Result<Vec<_>, _>>()?;
    games.sort_by_cached_key(|game| {
        let opens_alike = |opening: &&Opening| {
            opening
                .moves
                .starts_with(&game.moves()[..game.plies().min(2)])
        };
        std::cmp::Reverse(CATALOGUE.openings.iter().filter(opens_alike).count())
    });
    Ok(games)
}

/// The positions on the way to an opening, each with the number of routes that pass through it.
/// It holds positions rather than moves, so any move order finds it again.
#[derive(Clone, Debug, Default)]
pub struct OpeningLine(HashMap<Zobrist64, u32>);

impl OpeningLine {
    pub fn toward(openings: &[&Opening]) -> Self {
        let mut routes = HashMap::new();
        openings
            .iter()
            .flat_map(|opening| &opening.keys)
            .for_each(|&key| *routes.entry(key).or_default() += 1);
        Self(routes)
    }

    pub fn along(games: &[History]) -> Self {
        let keys = |game: &History| {
            Vec::from_iter((1..=game.plies()).map(|ply| key(game.position_after(ply))))
        };
        Self(games.iter().flat_map(keys).map(|key| (key, 1)).collect())
    }

    /// The moves that reach a new position of the line, with their weights.
    pub fn moves(&self, history: &History) -> Vec<(Move, f64)> {
        let weighted = history.legal_moves().into_iter().filter_map(|mv| {
            let after = history.position().clone().play(mv).ok()?;
            // Squared, so that an odd move order does not rival the usual one.
            self.0
                .get(&key(&after))
                .filter(|_| history.occurrences(&after) == 0)
                .map(|&n| (mv, f64::from(n).powi(2)))
        });
        weighted.collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_may_start_with_blacks_reply() {
        let sicilian = History::default().with_moves("e4 c5").unwrap();
        for (text, count) in [
            ("1...c5", 20),
            ("1… c5", 20),
            ("...c5", 20),
            ("1. ... c5", 20),
            ("1 e4 c5", 1),
        ] {
            let games = written_games(text).unwrap();
            assert_eq!(
                (games.len(), games[0].moves()),
                (count, sicilian.moves()),
                "{text}"
            );
        }
        assert_eq!(written_games("1...d5 2.exd5").unwrap().len(), 1);
        assert!(written_games("1...c4").is_err());
    }

    #[test]
    fn a_line_is_found_again_after_a_transposition() {
        let game = |moves| History::default().with_moves(moves).unwrap();
        let line = OpeningLine::along(&[game("d4 Nf6 c4 e6 Nc3 Bb4")]);
        let next = |moves| {
            line.moves(&game(moves))
                .iter()
                .map(|(mv, _)| crate::uci(*mv).to_string())
                .collect()
        };
        let found: [String; 4] = ["d4", "c4", "c4 e6 Nc3 Nf6 d4", "c4 e6 d4"].map(next);
        assert_eq!(found, ["g8f6", "", "f8b4", "g8f6"]);
    }
}
