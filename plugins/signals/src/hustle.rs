use foible_sdk::prelude::*;

pub(crate) struct Hustle;

impl Signal for Hustle {
    fn about(&self) -> About {
        About::new(
            "hustle",
            "Cuts the think time that earlier steps set by 15% a step",
        )
        .poles("Overthinker", "Coffeehouse hustler")
        .reads("think-time")
        .writes("think-time", "Seconds that the move should take")
        .writes("hustle-factor", "What the think time was multiplied by")
    }

    fn update(&self, turn: &Turn) {
        let factor = 1.0 - 0.15 * turn.strength;
        turn.publish("hustle-factor", factor);
        if let Some(seconds) = turn.signal("think-time") {
            turn.publish("think-time", seconds * factor);
        }
    }
}

#[cfg(test)]
mod tests {
    use foible_sdk::testing::Scene;

    use super::*;

    #[test]
    fn it_scales_a_think_time_and_invents_none() {
        let seconds = |scene: Scene| scene.run_both(|| signal(Hustle)).signal("think-time");
        let thinking = |strength| Scene::start().signal("think-time", 8.0).strength(strength);
        assert_eq!(
            [thinking(5.0), thinking(-5.0), Scene::start()].map(seconds),
            [Some(2.0), Some(14.0), None]
        );
    }
}
