use foible_sdk::prelude::*;

pub(crate) struct Prophylaxis;

impl Attractor for Prophylaxis {
    fn about(&self) -> About {
        About::new(
            "prophylaxis",
            "Takes safe squares away from the opponent's pieces",
        )
        .poles("Plays its own game", "Smothers")
    }

    fn score(&self, turn: &Turn, candidate: &Candidate) -> f64 {
        // Over the survivors both times, or this would only be a taste for captures.
        let pieces = candidate.after.officers(Them);
        (-turn.change(candidate, |position| freedom(position, pieces)) / 2.0).tanh()
    }
}

/// The moves that these enemy pieces have to squares that the bot does not attack.
fn freedom(position: &Position, pieces: Bitboard) -> f64 {
    let safe = !position.men(Them) & !position.attacked(Us);
    pieces
        .into_iter()
        .map(|square| (position.attacks_from(square) & safe).count() as f64)
        .sum()
}

#[cfg(test)]
mod tests {
    use foible_sdk::testing::Scene;

    use super::*;

    #[test]
    fn a_pawn_move_that_denies_a_knight_a_square_scores() {
        for scene in Scene::fen("4k3/8/5n2/8/8/8/P6P/1K6 w - - 0 1").both_colours() {
            let outcome = scene.run(attractor(Prophylaxis));
            assert_eq!(
                [outcome.value("h3"), outcome.value("a3")],
                [0.5f64.tanh(), 0.0]
            );
        }
    }
}
