use foible_sdk::prelude::*;

pub(crate) struct Mirror;

/// Elo for each factor of e between the two sides' errors.
const ELO: f64 = 1300.0;
/// No one move counts for more points of winning chance, so that one slip does not decide.
const WORST: f64 = 25.0;
/// Both totals start here, which is about ten moves' worth, so that the first moves count for little.
const TRUST: f64 = 40.0;
/// Up to this move, even a beginner may be playing from memory.
const THEORY: u32 = 4;

impl Signal for Mirror {
    fn about(&self) -> About {
        About::new("mirror", "Follows the opponent's strength within a game, by setting their errors against its own")
            .needs(Need::Eval)
            // Its own losses must be measured as the opponent's are.
            .attribute("foible:every-move", "true")
            .needs(Need::Memory)
            .reads("opponent-loss")
            .reads("rating-offset")
            .writes("rating-offset", "Elo added to the rating")
            .writes("mirror", "Elo by which the opponent seems stronger than the bot's own rating")
            .param(Param::number("reach", "The most Elo that it moves either way", 800.0, 0.0..=2000.0))
    }

    fn update(&self, turn: &Turn) {
        let (totals, _) = turn.memory.as_chunks();
        let [mut own, mut theirs] = [0, 1].map(|side| {
            totals
                .get(side)
                .map_or(TRUST, |&total| f64::from_le_bytes(total))
        });
        if let Some((expected, lost)) = errors(turn) {
            own += expected;
            theirs += lost;
        }
        turn.remember([own.to_le_bytes(), theirs.to_le_bytes()].concat());

        let reach = turn.number("reach");
        let lead = (ELO * (own / theirs).ln()).clamp(-reach, reach);
        turn.publish("mirror", lead);
        turn.publish(
            "rating-offset",
            turn.signal("rating-offset").unwrap_or(0.0) + lead,
        );
    }
}

/// What the bot would lose here at its own rating, and what the opponent's last move lost. So a
/// sharp game, in which both err more, says nothing against the opponent.
fn errors(turn: &Turn) -> Option<(f64, f64)> {
    let best = turn
        .best_eval()
        .filter(|_| turn.position.move_number() > THEORY)?;
    let lost =
        |better: Score, worse: Score| (better.win_percent() - worse.win_percent()).min(WORST);
    let shares = turn
        .candidates
        .iter()
        .filter_map(|candidate| Some(candidate.prior * lost(best, candidate.eval?)));
    let deserved = Score::Cp((best.centipawns() - turn.signal("opponent-loss")?) as i32);
    Some((shares.sum(), lost(best, deserved)))
}

#[cfg(test)]
mod tests {
    use foible_sdk::testing::Scene;

    use super::*;

    fn lead_after_twenty_moves(opponent_loss: f64) -> f64 {
        let scene = Scene::fen("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 9")
            .priors(&[("e4", 0.5), ("f3", 0.5)])
            .evals(&[("f3", Score::Cp(-80))], Score::Cp(0))
            .signal("opponent-loss", opponent_loss);
        let mut outcome = scene.run(signal(Mirror));
        for _ in 1..20 {
            outcome = scene
                .clone()
                .memory(outcome.memory)
                .run_both(|| signal(Mirror));
        }
        outcome.signal("rating-offset").unwrap()
    }

    #[test]
    fn it_rises_against_fewer_errors_than_its_own_and_sinks_against_more() {
        assert!(lead_after_twenty_moves(15.0) > 500.0);
        assert!(lead_after_twenty_moves(40.0).abs() < 20.0);
        assert_eq!(lead_after_twenty_moves(400.0), -800.0);
    }
}
