use foible_sdk::prelude::*;

pub(crate) struct Saturation;

impl Stage for Saturation {
    fn about(&self) -> About {
        About::new(
            "saturation",
            "Clips each weight at a ceiling; normalising afterwards can lift a move above it again",
        )
        .param(Param::number(
            "ceiling",
            "The largest weight; 1 switches it off",
            0.5,
            0.0..=1.0,
        ))
        .param(Param::flag(
            "strict",
            "Share the excess out, so that no move's probability ends above the ceiling",
            false,
        ))
    }

    fn weigh(&self, turn: &Turn, weights: &mut [f64]) {
        let ceiling = turn.number("ceiling");
        if ceiling < 1.0 && (turn.flag("strict") || ceiling == 0.0) {
            share_out(weights, ceiling);
        } else if ceiling < 1.0 {
            weights
                .iter_mut()
                .for_each(|weight| *weight = weight.min(ceiling));
        }
    }
}

/// With too few moves to stay under the ceiling, they end up equal.
fn share_out(weights: &mut [f64], ceiling: f64) {
    let audible: Vec<usize> = weights::ranking(weights)
        .into_iter()
        .filter(|&index| weights[index] > 0.0)
        .collect();
    let ceiling = ceiling.max(1.0 / audible.len() as f64);
    let mut left = 1.0;
    for (place, &index) in audible.iter().enumerate() {
        let rest: f64 = audible[place..].iter().map(|&other| weights[other]).sum();
        weights[index] = (left * (weights[index] / rest)).min(ceiling);
        left = (left - weights[index]).max(0.0);
    }
}

#[cfg(test)]
mod tests {
    use foible_sdk::testing::Scene;

    use super::*;

    fn scene() -> Scene {
        Scene::start().priors(&[("e4", 0.9), ("d4", 0.07), ("c4", 0.03)])
    }

    #[test]
    fn the_plain_clip_is_undone_by_normalising() {
        let outcome = scene().run_both(|| stage(Saturation));
        assert!(outcome.value("e4") == 0.5 && outcome.share("e4") > 0.8);
    }

    #[test]
    fn the_strict_one_really_caps() {
        for (ceiling, expected) in [
            (0.5, [0.5, 0.35, 0.15]),
            (0.4, [0.4, 0.4, 0.2]),
            (0.1, [1.0 / 3.0; 3]),
        ] {
            let outcome = scene()
                .with("strict", true)
                .with("ceiling", ceiling)
                .run_both(|| stage(Saturation));
            let shares = ["e4", "d4", "c4"].map(|mv| outcome.share(mv));
            assert!(
                shares
                    .iter()
                    .zip(expected)
                    .all(|(share, expected)| (share - expected).abs() < 1e-12),
                "{shares:?}"
            );
        }
    }
}
