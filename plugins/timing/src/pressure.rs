use foible_sdk::prelude::*;

pub(crate) struct TimePressure;

/// Regan's fit has no data below this, and neither has Maia.
const LOWEST_RATING: f64 = 600.0;
const SHORTEST_SECONDS: f64 = 0.1;

impl Signal for TimePressure {
    fn about(&self) -> About {
        let about = About::new(
            "time-pressure",
            "Measures how rushed the bot is, for curves to follow; nothing if untimed",
        )
        .writes(
            "pace",
            "Seconds for this move: a loose mode's think time, else what the clock still affords",
        )
        .writes(
            "regan-loss",
            "Elo lost at that pace on Regan's fit, against the time control's usual pace",
        )
        .writes(
            "haste",
            "0 at the usual pace, rising to 1 at a second a move",
        );
        let read = [
            "think-time",
            "loose-timing",
            "hustle-factor",
            "clock",
            "clock-start",
            "increment",
            "rating",
        ];
        read.into_iter().fold(about, About::reads)
    }

    fn update(&self, turn: &Turn) {
        let Some(clock) = turn.signal("clock") else {
            return;
        };
        let (start, increment) = (
            turn.signal("clock-start").unwrap_or(clock),
            turn.signal("increment").unwrap_or(0.0),
        );
        // A fixed delay is only for show, and a person's quick moves are mostly easy ones. Neither is haste.
        let afforded = (clock / 20.0 + increment) * turn.signal("hustle-factor").unwrap_or(1.0);
        let taken = turn
            .signal("think-time")
            .filter(|_| turn.signal("loose-timing") != Some(0.0));
        let pace = taken.unwrap_or(afforded).max(SHORTEST_SECONDS);

        let headroom = turn
            .signal("rating")
            .map_or(f64::MAX, |rating| (rating - LOWEST_RATING).max(0.0));
        let usual = |moves: f64| (start / moves + increment).max(SHORTEST_SECONDS);
        let span = (rush(1.0) - rush(usual(40.0))).max(0.05);
        turn.publish("pace", pace);
        turn.publish(
            "regan-loss",
            (regan(usual(60.0)) - regan(pace)).clamp(0.0, headroom),
        );
        turn.publish(
            "haste",
            ((rush(pace) - rush(usual(40.0))) / span).clamp(0.0, 1.0),
        );
    }
}

/// Elo gained by having this many seconds a move.
fn regan(seconds: f64) -> f64 {
    339.0 - 1442.0 * seconds.powf(-0.283)
}

fn rush(seconds: f64) -> f64 {
    1.0 / (1.0 + (8.0 * (seconds.log(1000.0) - 0.33)).exp())
}

#[cfg(test)]
mod tests {
    use foible_sdk::testing::{Outcome, Scene};

    use super::*;

    fn rapid(clock: f64, think: f64, loose: f64) -> Outcome {
        let scene = Scene::start()
            .signal("clock", clock)
            .signal("clock-start", 600.0)
            .signal("rating", 1500.0);
        scene
            .signal("think-time", think)
            .signal("loose-timing", loose)
            .run(signal(TimePressure))
    }

    #[test]
    fn five_seconds_a_move_in_a_ten_minute_game_costs_163_points() {
        let loss = |think| {
            rapid(600.0, think, 1.0)
                .signal("regan-loss")
                .unwrap()
                .round()
        };
        assert_eq!(
            [loss(60.0), loss(10.0), loss(5.0), loss(0.0)],
            [0.0, 0.0, 163.0, 900.0]
        );
        assert_eq!(
            [15.0, 1.0].map(|think| rapid(600.0, think, 1.0).signal("haste")),
            [Some(0.0), Some(1.0)]
        );
    }

    #[test]
    fn under_an_exact_mode_only_the_clock_presses() {
        assert_eq!(
            [600.0, 100.0]
                .map(|clock| rapid(clock, 2.0, 0.0).signal("regan-loss").unwrap().round()),
            [0.0, 163.0]
        );
        assert_eq!(
            Scene::start()
                .signal("think-time", 1.0)
                .run(signal(TimePressure))
                .signal("haste"),
            None
        );
    }
}
