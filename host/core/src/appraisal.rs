//! Scores every move at one ply, and the likely ones deeper.
//!
//! Stockfish prunes so hard at depths 2 to 6 that its scores there are no nearer the truth than at
//! depth 1. So the time goes to the few moves that matter, and to a depth that helps.

use foible_chess::Score;
use foible_maia::people::{Sight, by_likelihood, hidden_loss};
use shakmaty::{Chess, Move};

use crate::{Analysis, Line, Search};

const GLANCE_NODES: u64 = 100_000;
const CLOSER_NODES: u64 = 200_000;
/// How deep the likely moves are searched for the budget and the floor, and how many.
pub(crate) const CLOSER_DEPTH: u32 = 7;
const CLOSER_MOVES: usize = 4;
/// A move is likely if it has this share of the likeliest one's probability.
const LIKELY: f64 = 0.12;

/// A fall of more centipawns than this is no noise.
const WARNING: f64 = 200.0;

/// Over `moves`, or over all if it is empty.
pub(crate) fn glance(moves: Vec<Move>) -> Search {
    Search {
        moves,
        ..Search::all_moves(1, GLANCE_NODES)
    }
}

/// At most `count` moves, of those with at least `share` of the likeliest one's weight.
pub(crate) fn likeliest(moves: &[Move], weights: &[f64], count: usize, share: f64) -> Vec<Move> {
    let order = by_likelihood(weights);
    let least = share * weights[order[0]];
    let mut places: Vec<usize> = order.into_iter().take(count).collect();
    places.retain(|&index| weights[index] >= least);
    // The same moves are then the same search, in whichever order they are liked.
    places.sort_unstable();
    places.into_iter().map(|index| moves[index]).collect()
}

pub(crate) fn closer_look(moves: &[Move], weights: &[f64]) -> Search {
    Search {
        moves: likeliest(moves, weights, CLOSER_MOVES, LIKELY),
        ..Search::all_moves(CLOSER_DEPTH, CLOSER_NODES)
    }
}

/// The middle one of a move's last two scores and its first, so that no single swing decides.
fn steadied(line: &Line, first: Score) -> Score {
    let (Score::Cp(_), Some(earlier)) = (line.score, line.earlier) else {
        return line.score;
    };
    let mut scores = [first, earlier, line.score];
    scores.sort_by(|a, b| a.centipawns().total_cmp(&b.centipawns()));
    scores[1]
}

/// A score for each line of `glance`, which can miss a mate or a fork that begins with a quiet check.
/// A sight of the position spares the search for those.
pub(crate) fn cautious(position: &Chess, sight: Option<&Sight>, glance: &Analysis) -> Vec<Score> {
    let loss = |mv: Move| {
        let seen = sight.and_then(|sight| {
            let place = sight.moves().iter().position(|&own| own == mv)?;
            Some(sight.hidden_losses()[place])
        });
        seen.unwrap_or_else(|| hidden_loss(position, mv))
    };
    let score = |line: &Line| match (line.score, loss(line.mv)) {
        (_, None) => Score::Mate(-1),
        (Score::Cp(score), Some(loss)) => Score::Cp(score.saturating_sub(loss)),
        (mate, _) => mate,
    };
    glance.lines.iter().map(score).collect()
}

/// One score for each move of `glance`: from the closer look, or else its [`cautious`] one.
pub(crate) fn merge(cautious: &[Score], glance: &Analysis, closer: Option<&Analysis>) -> Analysis {
    let merged =
        |(first, &score): (&Line, &Score)| match closer.and_then(|closer| closer.line(first.mv)) {
            Some(line) => Line {
                score: steadied(line, first.score),
                ..line.clone()
            },
            None => Line {
                score,
                ..first.clone()
            },
        };
    let mut lines: Vec<Line> = glance.lines.iter().zip(cautious).map(merged).collect();
    lines.sort_by(|a, b| b.score.centipawns().total_cmp(&a.score.centipawns()));
    let deepest = closer.unwrap_or(glance);
    Analysis {
        choice: lines.first().map_or(glance.choice, |line| line.mv),
        lines,
        depth: deepest.depth,
        best_by_depth: deepest.best_by_depth.clone(),
        cut_short: glance.cut_short || deepest.cut_short,
    }
}

/// When even the best of the searched moves turns out much worse than it looked, the trouble is
/// likely the position's. No other move may then look better, short of a mate.
pub(crate) fn heed_warning(merged: &mut Analysis, glance: &Analysis, closer: &Analysis) {
    let is_searched = |line: &&Line| closer.line(line.mv).is_some();
    let best = |analysis: &Analysis| Some(analysis.lines.iter().find(is_searched)?.score);
    let Some((looked, is)) = best(glance).zip(best(merged)) else {
        return;
    };
    if looked.centipawns() - is.centipawns() > WARNING {
        for line in &mut merged.lines {
            if matches!(line.score, Score::Cp(_)) && line.score.centipawns() > is.centipawns() {
                line.score = is;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use foible_chess::Score::{Cp, Mate};
    use foible_chess::{History, parse_move};

    use super::*;

    fn analysis(game: &History, lines: &[(&str, Option<Score>, Score)]) -> Analysis {
        let line = |&(mv, earlier, score): &(&str, _, _)| Line {
            mv: parse_move(game.position(), mv).unwrap(),
            score,
            earlier,
            continuation: Vec::new(),
        };
        let lines: Vec<Line> = lines.iter().map(line).collect();
        Analysis {
            choice: lines[0].mv,
            lines,
            depth: 1,
            best_by_depth: Vec::new(),
            cut_short: false,
        }
    }

    #[test]
    fn no_unsearched_move_escapes_a_mate_that_every_searched_one_meets() {
        let game = History::default();
        let glance = analysis(&game, &["a3", "e4", "d4"].map(|mv| (mv, None, Cp(200))));
        let closer = analysis(&game, &[("e4", None, Mate(-3)), ("d4", None, Mate(-2))]);
        let mut merged = merge(
            &cautious(game.position(), None, &glance),
            &glance,
            Some(&closer),
        );
        heed_warning(&mut merged, &glance, &closer);
        assert_eq!(merged.lines[0].score, Mate(-3));
    }

    #[test]
    fn one_swing_is_outvoted_and_no_mate_is() {
        let game = History::from_fen("4r1k1/8/8/8/8/8/5PPP/R5K1 w - - 0 1").unwrap();
        let glance = ["h3", "g3", "Kf1", "Ra2"].map(|mv| (mv, None, Cp(200)));
        let closer = [
            ("h3", Some(Cp(210)), Cp(-90)),
            ("g3", Some(Cp(200)), Mate(-4)),
            ("Kf1", Some(Cp(10)), Cp(20)),
        ];
        let (glance, closer) = (analysis(&game, &glance), analysis(&game, &closer));
        let merged = merge(
            &cautious(game.position(), None, &glance),
            &glance,
            Some(&closer),
        );
        let scores: Vec<Score> = merged.lines.iter().map(|line| line.score).collect();
        assert_eq!(scores, [Cp(200), Cp(20), Mate(-4), Mate(-1)]);
    }
}
