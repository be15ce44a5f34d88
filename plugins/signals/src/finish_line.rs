use foible_sdk::prelude::*;

pub(crate) struct FinishLine;

impl Signal for FinishLine {
    fn about(&self) -> About {
        About::new(
            "finish-line",
            "Says when `finishing` could matter, so that a gate on it spares a plain bot most searches",
        )
        .needs(Need::Candidates)
        .writes("finish-line", "1 if a move repeats, stalemates or ends fifty moves, or the lead is large; else 0")
        .param(Param::integer("lead", "The lead in pawns that is large", 5, 1..=100))
        .param(Param::integer("patience", "As `finishing` has it; until then, only a move that draws counts", 0, 0..=100))
    }

    fn update(&self, turn: &Turn) {
        let is_patient = i64::from(turn.position.halfmoves()) < turn.integer("patience");
        let may_draw = |candidate: &Candidate| {
            let repeats = candidate.repetitions > is_patient.into();
            candidate.stalemates || repeats || candidate.after.halfmoves() >= 100
        };
        let lead = turn.position.material(Us) - turn.position.material(Them);
        turn.publish(
            "finish-line",
            (!is_patient && i64::from(lead) >= turn.integer("lead")
                || turn.candidates.iter().any(may_draw))
            .into(),
        );
    }
}

#[cfg(test)]
mod tests {
    use foible_sdk::testing::Scene;

    use super::*;

    #[test]
    fn it_is_near_with_a_repetition_or_a_rook_more() {
        let scenes = [
            Scene::start(),
            Scene::start().moves("Nf3 Nf6 Ng1"),
            Scene::fen("7k/8/8/8/8/8/8/R3K3 w - - 0 1"),
        ];
        assert_eq!(
            scenes.map(|scene| scene
                .run_both(|| signal(FinishLine))
                .signal("finish-line")
                .unwrap()),
            [0.0, 1.0, 1.0]
        );
    }
}
