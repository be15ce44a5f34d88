//! Passes the candidates on from one step of a move to the next, since their positions and attack
//! maps cost more than most steps do.

use std::cell::RefCell;

use crate::wire::wit;
use crate::{Candidate, Move};

thread_local! {
    static SPARE: RefCell<Option<(wit::Board, Vec<Candidate>)>> = const { RefCell::new(None) };
}

pub(crate) fn keep(board: wit::Board, candidates: Vec<Candidate>) {
    if !candidates.is_empty() {
        SPARE.set(Some((board, candidates)));
    }
}

/// Those that were kept, if they are these moves on this board. Their numbers are an earlier step's.
pub(crate) fn take(board: &wit::Board, wanted: &[wit::Candidate]) -> Option<Vec<Candidate>> {
    let fits = |(known, kept): &mut (wit::Board, Vec<Candidate>)| {
        let moves = wanted.iter().map(|wire| Move::from(wire.move_));
        known == board && moves.eq(kept.iter().map(|candidate| candidate.mv))
    };
    let (_, candidates) = SPARE.with_borrow_mut(|spare| spare.take_if(fits))?;
    Some(candidates)
}

#[cfg(test)]
mod tests {
    use crate::prelude::*;
    use crate::testing::Scene;

    struct Echo;

    impl Stage for Echo {
        fn about(&self) -> About {
            About::new(
                "echo",
                "Multiplies each weight by the bot's men after the move",
            )
        }

        fn weigh(&self, turn: &Turn, weights: &mut [f64]) {
            for candidate in &turn.candidates {
                weights[candidate.index] =
                    candidate.weight * candidate.after.men(Us).count() as f64;
            }
        }
    }

    #[test]
    fn a_later_step_sees_its_own_numbers_and_its_own_board() {
        let value = |fen: &str, weight: f64| {
            let scene = Scene::fen(fen).weights(&[("Kb1", weight)]);
            scene.run(stage(Echo)).value("Kb1")
        };
        // The blocked pawn changes the board, and none of the moves.
        let (bare, blocked) = (
            "7k/8/8/8/8/8/8/K7 w - - 0 1",
            "7k/8/8/7p/7P/8/8/K7 w - - 0 1",
        );
        let values = [value(bare, 1.0), value(bare, 3.0), value(blocked, 3.0)];
        assert_eq!(values, [1.0, 3.0, 6.0]);
    }
}
