//! The lines that a player keeps coming back to.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use foible_chess::{History, san};
use serde_json::{Value, json};
use shakmaty::Color;

use super::Portfolio;

/// A line allows no other move, so deeper ones would predict worse than habits do.
const DEEPEST_PLY: usize = 8;
const MOST_LINES: usize = 100;

/// For one colour. Each game counts for the longest line that it shares with another, up to one of
/// the player's own moves; the first move always counts.
pub(super) fn lines(portfolio: &Portfolio, side: Color) -> Vec<Value> {
    let standard = History::default().fingerprint();
    let games = portfolio
        .games
        .iter()
        .filter(|(game, own)| *own == side && game.history.fingerprint_after(0) == standard);
    let prefixes = |history: &History| -> Vec<String> {
        let spelt: Vec<String> = history
            .moves()
            .iter()
            .enumerate()
            .take(DEEPEST_PLY)
            .map(|(ply, &mv)| san(history.position_after(ply), mv))
            .collect();
        (side.fold_wb(1, 2)..=spelt.len())
            .step_by(2)
            .map(|plies| spelt[..plies].join(" "))
            .collect()
    };
    let games: Vec<Vec<String>> = games.map(|(game, _)| prefixes(&game.history)).collect();
    let mut shared: BTreeMap<&str, usize> = BTreeMap::new();
    games
        .iter()
        .flatten()
        .for_each(|line| *shared.entry(line).or_default() += 1);

    // Rarer lines are cut short, not dropped, so that the first moves keep their shares.
    let cut_at = |fewest: usize| {
        let mut weights: BTreeMap<&str, usize> = BTreeMap::new();
        for game in &games {
            let longest = game
                .iter()
                .rev()
                .find(|line| shared[line.as_str()] >= fewest)
                .or(game.first());
            longest.inspect(|line| *weights.entry(line).or_default() += 1);
        }
        weights
    };
    let weights = (2..=games.len() + 2)
        .map(cut_at)
        .find(|weights| weights.len() <= MOST_LINES);
    let mut weights: Vec<(&str, usize)> = weights
        .unwrap_or_else(|| cut_at(usize::MAX))
        .into_iter()
        .collect();
    weights.sort_by_key(|&(_, weight)| Reverse(weight));
    weights
        .into_iter()
        .take(MOST_LINES)
        .map(|(moves, weight)| json!({ "moves": moves, "weight": weight }))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shared_lines_are_kept_as_far_as_they_are_shared() {
        let game = |moves: &str| {
            let history = History::default().with_moves(moves).unwrap();
            (
                foible_chess::pgn::Record {
                    history,
                    ..Default::default()
                }
                .into(),
                Color::White,
            )
        };
        let games = [
            "e4 e5 Nf3 Nc6 Bb5",
            "e4 e5 Nf3 Nc6 Bc4",
            "e4 c5 c3",
            "d4 d5 c4",
            "",
        ]
        .map(game)
        .into();
        let portfolio = Portfolio {
            name: String::new(),
            games,
            rating: None,
        };
        let expected = [("e4 e5 Nf3", 2), ("d4", 1), ("e4", 1)]
            .map(|(moves, weight)| json!({ "moves": moves, "weight": weight }));
        assert_eq!(lines(&portfolio, Color::White), expected);
        assert!(lines(&portfolio, Color::Black).is_empty());
    }

    #[test]
    fn the_lines_are_few_and_short() {
        let twice = |history: History| {
            vec![
                (
                    foible_chess::pgn::Record {
                        history,
                        ..Default::default()
                    }
                    .into(),
                    Color::Black
                );
                2
            ]
        };
        let lines_in = |games| {
            lines(
                &Portfolio {
                    name: String::new(),
                    games,
                    rating: None,
                },
                Color::Black,
            )
        };
        let longer = |history: History| {
            let after = |mv| {
                history
                    .clone()
                    .with_moves(&foible_chess::uci(mv).to_string())
                    .unwrap()
            };
            history
                .legal_moves()
                .into_iter()
                .map(after)
                .collect::<Vec<_>>()
        };
        let every_reply = longer(History::default()).into_iter().flat_map(longer);
        assert_eq!(
            lines_in(every_reply.flat_map(twice).collect()).len(),
            MOST_LINES
        );
        let long = lines_in(twice(
            History::default()
                .with_moves(&"Nf3 Nf6 Ng1 Ng8 ".repeat(5))
                .unwrap(),
        ));
        assert_eq!(
            long[0]["moves"].as_str().unwrap().split(' ').count(),
            DEEPEST_PLY
        );
    }
}
