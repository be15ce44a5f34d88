use foible_sdk::prelude::*;

pub(crate) struct Counter;

impl Signal for Counter {
    fn about(&self) -> About {
        About::new(
            "counter",
            "A running total; with a curve for its step, it counts any event that a signal shows",
        )
        .needs(Need::Memory)
        .writes("counter", "The total so far, this turn included")
        .param(Param::number("add", "What this turn adds", 0.0, -1e6..=1e6))
    }

    fn update(&self, turn: &Turn) {
        let total = turn.recall_number().unwrap_or(0.0) + turn.number("add");
        turn.publish("counter", total);
        turn.remember_number(total);
    }
}

#[cfg(test)]
mod tests {
    use foible_sdk::testing::Scene;

    use super::*;

    #[test]
    fn it_carries_its_total_from_turn_to_turn() {
        let first = Scene::start().with("add", 2.0).run_both(|| signal(Counter));
        let second = Scene::start()
            .moves("e4 e5")
            .memory(first.memory)
            .with("add", -0.5)
            .run_both(|| signal(Counter));
        assert_eq!(second.signal("counter"), Some(1.5));
    }
}
