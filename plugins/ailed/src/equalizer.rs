use foible_sdk::prelude::*;

pub(crate) struct Equalizer;

/// A plugin of its own, so that the plain equalizer never pays for a search.
pub(crate) struct LossEqualizer;

const BANDS: [&str; 5] = ["best", "good", "mild", "bad", "worst"];
/// Centipawns below the best move at which each band but the last ends.
const BAND_ENDS: [f64; 4] = [10.0, 50.0, 100.0, 300.0];
const LEAST_GAIN: f64 = 0.01;

fn with_gains(about: About, band: impl Fn(usize) -> String) -> About {
    let gain = |about: About, (index, name)| {
        about.param(Param::number(
            name,
            &format!("Gain for {}", band(index)),
            1.0,
            0.0..=10.0,
        ))
    };
    let confidence = Param::number(
        "confidence",
        "How much of each gain applies",
        1.0,
        0.0..=1.0,
    );
    BANDS
        .into_iter()
        .enumerate()
        .fold(about, gain)
        .param(confidence)
}

fn gains(turn: &Turn) -> [f64; 5] {
    BANDS.map(|band| (1.0 + turn.number("confidence") * (turn.number(band) - 1.0)).max(LEAST_GAIN))
}

impl Stage for Equalizer {
    fn about(&self) -> About {
        let about = About::new(
            "equalizer",
            "Cuts the ranking of all moves into fifths and gives each a gain, without normalising",
        );
        with_gains(about, |band| {
            format!(
                "the {} fifth",
                ["first", "second", "third", "fourth", "last"][band]
            )
        })
    }

    fn weigh(&self, turn: &Turn, weights: &mut [f64]) {
        let (moves, mut ranking) = (weights.len(), weights::ranking(weights).into_iter());
        for (band, gain) in gains(turn).into_iter().enumerate() {
            let size = moves / BANDS.len() + usize::from(band < moves % BANDS.len());
            ranking
                .by_ref()
                .take(size)
                .for_each(|index| weights[index] *= gain);
        }
    }
}

impl Stage for LossEqualizer {
    fn about(&self) -> About {
        let about = About::new(
            "loss-equalizer",
            "The equalizer, with bands by how much a move loses against the engine's best",
        );
        with_gains(about.needs(Need::Eval), |band| match BAND_ENDS.get(band) {
            Some(end) => format!("losses up to {end} centipawns"),
            None => "greater losses".to_owned(),
        })
    }

    fn weigh(&self, turn: &Turn, weights: &mut [f64]) {
        let (gains, Some(best)) = (gains(turn), turn.best_eval()) else {
            return;
        };
        for candidate in &turn.candidates {
            if let Some(loss) = candidate.loss_against(best) {
                weights[candidate.index] *= gains[BAND_ENDS.partition_point(|&end| end < loss)];
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use foible_sdk::testing::Scene;

    use super::*;

    #[test]
    fn bands_are_fifths_of_all_moves_silent_ones_included() {
        let weights = [
            ("e4", 6.0),
            ("d4", 5.0),
            ("c4", 4.0),
            ("Nf3", 3.0),
            ("g3", 2.0),
        ];
        let scene = Scene::start()
            .weights(&weights)
            .with("best", 3.0)
            .with("good", 0.0);
        let outcome = scene.run_both(|| stage(Equalizer));
        assert_eq!(
            ["Nf3", "g3", "a3"].map(|mv| outcome.value(mv)),
            [9.0, 0.02, 0.0]
        );
        assert_eq!(
            scene
                .with("confidence", 0.5)
                .run_both(|| stage(Equalizer))
                .value("e4"),
            12.0
        );
    }

    #[test]
    fn bands_by_loss_ignore_popularity() {
        let evals = [
            ("e4", Score::Cp(-400)),
            ("d4", Score::Cp(20)),
            ("c4", Score::Cp(-30)),
        ];
        let scene = Scene::start()
            .weights(&[("e4", 8.0), ("d4", 1.0), ("c4", 1.0)])
            .evals(&evals, Score::Cp(0));
        let outcome = scene
            .with("best", 2.0)
            .with("good", 3.0)
            .with("worst", 0.5)
            .run_both(|| stage(LossEqualizer));
        assert_eq!(
            ["e4", "d4", "c4"].map(|mv| outcome.value(mv)),
            [4.0, 2.0, 3.0]
        );
    }
}
