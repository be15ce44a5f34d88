use foible_sdk::prelude::*;

pub(crate) struct Panicky;

impl Signal for Panicky {
    fn about(&self) -> About {
        About::new(
            "panicky",
            "Scales the rating drop that earlier steps set: none of it at -5, two and a half times at 5",
        )
        .poles("Calm under pressure", "Panicky")
        .reads("rating-offset")
        .writes("rating-offset", "Elo added to the rating")
        .writes("panic", "That factor, for a curve's `times`")
    }

    fn update(&self, turn: &Turn) {
        let factor = 1.0 + turn.strength * if turn.strength < 0.0 { 0.2 } else { 0.3 };
        turn.publish("panic", factor);
        if let Some(drop) = turn.signal("rating-offset").filter(|&offset| offset < 0.0) {
            turn.publish("rating-offset", drop * factor);
        }
    }
}

#[cfg(test)]
mod tests {
    use foible_sdk::testing::Scene;

    use super::*;

    #[test]
    fn it_scales_a_drop_and_leaves_a_gain_alone() {
        let offset = |(offset, strength)| {
            Scene::start()
                .signal("rating-offset", offset)
                .strength(strength)
                .run_both(|| signal(Panicky))
                .signal("rating-offset")
        };
        assert_eq!(
            [(-100.0, 5.0), (-100.0, -5.0), (100.0, 5.0)].map(offset),
            [Some(-250.0), Some(0.0), None]
        );
    }
}
