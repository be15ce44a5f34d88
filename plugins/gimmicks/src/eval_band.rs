use foible_sdk::prelude::*;

pub(crate) struct EvalBand;

impl Stage for EvalBand {
    fn about(&self) -> About {
        let bound =
            |name, summary, default| Param::number(name, summary, default, -20_000.0..=20_000.0);
        About::new(
            "eval-band",
            "Keeps the moves whose evaluation or loss lies in a band; if there are none, changes nothing",
        )
        .needs(Need::Eval)
        .attribute("foible:every-move", "true")
        .param(Param::choice(
            "of",
            "The evaluation itself, or the loss against the engine's best move",
            ["eval", "loss"],
        ))
        .param(bound("min", "The band's lower end, in centipawns", -20_000.0))
        .param(bound("max", "The band's upper end, in centipawns", 20_000.0))
        .param(Param::flag("closest", "Keep only the moves nearest the middle of the band", false))
    }

    fn weigh(&self, turn: &Turn, weights: &mut [f64]) {
        let (band, Some(best)) = (turn.number("min")..=turn.number("max"), turn.best_eval()) else {
            return;
        };
        let off_centre = |candidate: &Candidate| {
            let value = if turn.text("of") == "loss" {
                candidate.loss_against(best)?
            } else {
                candidate.eval?.centipawns()
            };
            (band.contains(&value) && !candidate.past_floor)
                .then(|| (value - band.start().midpoint(*band.end())).abs())
        };
        let nearest = turn
            .candidates
            .iter()
            .filter_map(off_centre)
            .fold(f64::INFINITY, f64::min);
        turn.restrict(weights, |candidate| {
            off_centre(candidate).is_some_and(|off| off == nearest || !turn.flag("closest"))
        });
    }
}

#[cfg(test)]
mod tests {
    use foible_sdk::testing::Scene;

    use super::*;

    fn kept(of: &str, min: f64, max: f64, closest: bool) -> String {
        let evals = [
            ("e4", Score::Cp(300)),
            ("d4", Score::Cp(40)),
            ("c4", Score::Cp(-10)),
            ("g4", Score::Mate(-2)),
        ];
        let scene = Scene::start()
            .priors(&[("e4", 0.6), ("d4", 0.4)])
            .evals(&evals, Score::Cp(200));
        scene
            .with("of", of)
            .with("min", min)
            .with("max", max)
            .with("closest", closest)
            .run_both(|| stage(EvalBand))
            .positive()
    }

    #[test]
    fn it_steers_for_a_draw_or_a_blunder_among_all_legal_moves() {
        assert_eq!(kept("eval", -150.0, 150.0, true), "c2c4");
        assert_eq!(kept("eval", -150.0, 150.0, false), "d2d4");
        assert_eq!(kept("loss", 300.0, 20_000.0, false), "c2c4 g2g4");
    }

    #[test]
    fn an_empty_band_falls_back_to_normal_play() {
        assert_eq!(kept("eval", 500.0, 600.0, true), "d2d4 e2e4");
    }
}
