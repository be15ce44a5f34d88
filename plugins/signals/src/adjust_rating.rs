use foible_sdk::prelude::*;

pub(crate) struct AdjustRating;

impl Signal for AdjustRating {
    fn about(&self) -> About {
        About::new(
            "adjust-rating",
            "Adds to the rating for this move, usually by a curve",
        )
        .reads("rating-offset")
        .writes("rating-offset", "Elo added to the rating")
        .param(Param::number(
            "elo",
            "How much to add",
            0.0,
            -3600.0..=3600.0,
        ))
    }

    fn update(&self, turn: &Turn) {
        turn.publish(
            "rating-offset",
            turn.signal("rating-offset").unwrap_or(0.0) + turn.number("elo"),
        );
    }
}

#[cfg(test)]
mod tests {
    use foible_sdk::testing::Scene;

    use super::*;

    #[test]
    fn adjustments_add_up() {
        let outcome = Scene::start()
            .signal("rating-offset", 50.0)
            .with("elo", -200.0)
            .run_both(|| signal(AdjustRating));
        assert_eq!(outcome.signal("rating-offset"), Some(-150.0));
    }
}
