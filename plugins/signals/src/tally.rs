use foible_sdk::prelude::*;

pub(crate) struct Tally;

/// A signal, its meaning, whose moves it counts, and which of them by whether they capture and check.
type Count = (&'static str, &'static str, Side, fn(bool, bool) -> bool);

const COUNTS: [Count; 6] = [
    ("own-moves", "Moves that the bot has made", Us, |_, _| true),
    (
        "own-captures",
        "Captures that the bot has made",
        Us,
        |captures, _| captures,
    ),
    (
        "own-checks",
        "Checks that the bot has given",
        Us,
        |_, checks| checks,
    ),
    (
        "own-forcing-moves",
        "The bot's moves that captured or checked",
        Us,
        |captures, checks| captures || checks,
    ),
    (
        "opponent-captures",
        "Captures that the opponent has made",
        Them,
        |captures, _| captures,
    ),
    (
        "opponent-checks",
        "Checks that the opponent has given",
        Them,
        |_, checks| checks,
    ),
];

impl Signal for Tally {
    fn about(&self) -> About {
        let about = About::new(
            "tally",
            "Counts the moves, captures and checks of the game so far",
        )
        .needs(Need::History);
        COUNTS
            .into_iter()
            .fold(about, |about, (name, meaning, ..)| {
                about.writes(name, meaning)
            })
    }

    fn update(&self, turn: &Turn) {
        let (mut position, mut totals) = (turn.start.clone(), [0.0; COUNTS.len()]);
        for &mv in &turn.history {
            let mover = position.to_move();
            position = position.after(mv);
            let checks = position.in_check(!mover);
            for (total, (_, _, side, counts)) in totals.iter_mut().zip(COUNTS) {
                *total += f64::from(side == mover && counts(mv.capture.is_some(), checks));
            }
        }
        COUNTS
            .into_iter()
            .zip(totals)
            .for_each(|((name, ..), total)| turn.publish(name, total));
    }
}

#[cfg(test)]
mod tests {
    use foible_sdk::testing::Scene;

    use super::*;

    #[test]
    fn it_counts_each_side_over_the_whole_game() {
        let outcome = Scene::start()
            .moves("e4 d5 exd5 Qxd5 Nc3 Qe5+ Be2 Qxe2+ Qxe2 Nc6 Qe3")
            .run_both(|| signal(Tally));
        assert_eq!(
            COUNTS.map(|(name, ..)| outcome.signal(name).unwrap()),
            [5.0, 2.0, 2.0, 3.0, 2.0, 0.0]
        );
    }
}
