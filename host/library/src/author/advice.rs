//! Made-up answers to a plugin's questions: the same for both colours, and with no engine.

use foible_chess::{History, Score, uci};
use foible_core::contract::Adviser;
use foible_core::{Line, Pending, Search, Seed};
use shakmaty::{Move, Position};

pub(super) struct MadeUp;

/// A number from 0 to 1 for each move, the highest first.
fn merits(game: &History, purpose: &str) -> Vec<(Move, f64)> {
    let (board, turn) = (game.position().board(), game.position().turn());
    let own = turn.fold_wb(board.white(), board.black().flip_vertical());
    let seed = Seed(own.0).derive(purpose);
    let merit = |mv: Move| {
        (
            mv,
            seed.uniform(&turn.fold_wb(uci(mv), uci(mv).to_mirrored()).to_string()),
        )
    };
    let mut merits: Vec<_> = game.legal_moves().into_iter().map(merit).collect();
    merits.sort_by(|a, b| b.1.total_cmp(&a.1));
    merits
}

impl Adviser for MadeUp {
    fn people<'a>(
        &'a mut self,
        game: &'a History,
        _: Option<f64>,
    ) -> Pending<'a, Vec<(Move, f64)>> {
        // Each move is half as likely as the one before, as people's roughly are.
        let halved = merits(game, "people")
            .into_iter()
            .zip(1..)
            .map(|((mv, _), rank)| (mv, 0.5_f64.powi(rank)));
        let mut chances: Vec<_> = halved.collect();
        let total: f64 = chances.iter().map(|(_, chance)| chance).sum();
        chances.iter_mut().for_each(|(_, chance)| *chance /= total);
        Box::pin(async { chances })
    }

    fn scores<'a>(&'a mut self, game: &'a History, search: Search) -> Pending<'a, Vec<Line>> {
        let wanted = merits(game, "scores")
            .into_iter()
            .filter(|(mv, _)| search.moves.is_empty() || search.moves.contains(mv));
        let line = |(mv, merit): (Move, f64)| Line {
            earlier: None,
            mv,
            score: Score::Cp((1000.0 * merit.powi(8)) as i32 - 500),
            continuation: Vec::new(),
        };
        let lines = wanted.take(search.lines).map(line).collect();
        Box::pin(async { lines })
    }
}
