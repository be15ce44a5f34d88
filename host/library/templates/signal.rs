use foible_sdk::prelude::*;

struct MySignal;

impl Signal for MySignal {
    fn about(&self) -> About {
        About::new(
            "NAME",
            "Holds a grudge for each capture, and slowly forgets",
        )
        .needs(Need::Memory)
        .writes("NAME", "Pawns' worth of grudge")
    }

    fn update(&self, turn: &Turn) {
        let taken = turn
            .opponent_move()
            .and_then(|mv| mv.capture)
            .map_or(0, value);
        let grudge = 0.8 * turn.recall_number().unwrap_or(0.0) + f64::from(taken);
        turn.publish("NAME", grudge);
        turn.remember_number(grudge);
    }
}

export!(signal(MySignal));

#[cfg(test)]
mod tests {
    use foible_sdk::testing::Scene;

    use super::*;

    #[test]
    fn a_capture_is_remembered() {
        let scene = Scene::start().moves("e4 d5 exd5");
        let first = scene.run_both(|| signal(MySignal));
        let second = scene
            .moves("Nf6 Nc3")
            .memory(first.memory)
            .run_both(|| signal(MySignal));
        assert_eq!(second.signal("NAME"), Some(0.8));
    }
}
