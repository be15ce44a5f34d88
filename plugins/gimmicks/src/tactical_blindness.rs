use foible_sdk::prelude::*;

pub(crate) struct TacticalBlindness;

/// From each rating on, the least material in pawns that the bot refuses to hang. Below the first,
/// it sees nothing; six is a queen for a minor piece.
const NOTICES: [(f64, i32); 3] = [(700.0, 6), (1200.0, 3), (1600.0, 2)];
/// A move this many centipawns from the best is a sacrifice, not an oversight.
const SOUND: f64 = 30.0;

impl Stage for TacticalBlindness {
    fn about(&self) -> About {
        let summary = "Refuses to hang what its rating would notice: nothing at 400, a queen from 700, a piece from 1200, two pawns from 1600";
        About::new("tactical-blindness", summary)
            .needs(Need::Eval)
            .reads("rating")
    }

    fn weigh(&self, turn: &Turn, weights: &mut [f64]) {
        let Some((_, noticed)) = NOTICES
            .into_iter()
            .rfind(|(from, _)| crate::rating(turn) >= *from)
        else {
            return;
        };
        let best = turn.best_eval();
        weights::keep(weights, |index| {
            let candidate = &turn.candidates[index];
            -candidate.net_material() < noticed
                || best
                    .and_then(|best| candidate.loss_against(best))
                    .is_some_and(|loss| loss <= SOUND)
        });
    }
}

#[cfg(test)]
mod tests {
    use foible_sdk::testing::Scene;

    use super::*;

    /// In turn these hang the queen, a knight, a knight for a pawn, a pawn, and nothing.
    fn scene() -> Scene {
        let moves = ["Qh5", "Nc5", "Nxe5", "e4", "a3"].map(|mv| (mv, 1.0));
        Scene::fen("r1bqkb1r/pppp1ppp/2n2n2/4p3/8/3NP3/PPP2PPP/RNBQKB1R w KQkq - 0 1")
            .weights(&moves)
    }

    #[test]
    fn each_threshold_notices_smaller_hangs() {
        let survivors = |rating| {
            scene()
                .signal("rating", rating)
                .run_both(|| stage(TacticalBlindness))
                .positive()
                .split(' ')
                .count()
        };
        assert_eq!(
            [400.0, 699.0, 700.0, 1199.0, 1200.0, 1600.0].map(survivors),
            [5, 5, 4, 4, 3, 2]
        );
    }

    #[test]
    fn a_sound_sacrifice_is_no_oversight() {
        let sound = scene()
            .evals(&[("Qh5", Score::Cp(90))], Score::Cp(0))
            .signal("rating", 2000.0);
        assert!(sound.run_both(|| stage(TacticalBlindness)).value("Qh5") > 0.0);
    }
}
