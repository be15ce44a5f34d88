use foible_sdk::prelude::*;

pub(crate) struct ClockLead;

impl Signal for ClockLead {
    fn about(&self) -> About {
        About::new("clock-lead", "Compares the two clocks")
            .reads("clock")
            .reads("opponent-clock")
            .writes(
                "clock-lead",
                "The difference over the sum: -1 to 1, positive when the bot has more time",
            )
    }

    fn update(&self, turn: &Turn) {
        if let Some((own, opponent)) = turn.signal("clock").zip(turn.signal("opponent-clock")) {
            turn.publish(
                "clock-lead",
                if own + opponent > 0.0 {
                    (own - opponent) / (own + opponent)
                } else {
                    0.0
                },
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use foible_sdk::testing::Scene;

    use super::*;

    #[test]
    fn the_lead_is_relative_and_absent_without_clocks() {
        let lead = |scene: Scene| scene.run_both(|| signal(ClockLead)).signal("clock-lead");
        let timed = |own, opponent| {
            Scene::start()
                .signal("clock", own)
                .signal("opponent-clock", opponent)
        };
        assert_eq!(
            [timed(90.0, 30.0), timed(0.0, 0.0), Scene::start()].map(lead),
            [Some(0.5), Some(0.0), None]
        );
    }
}
