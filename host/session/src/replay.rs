//! Has the bots of a recorded game choose their moves again.

use std::time::Duration;

use foible_chess::pgn::Record;
use foible_chess::{move_number, san};
use foible_core::{PlayError, Player};
use shakmaty::{ByColor, Color};

use crate::clock::Timing;
use crate::record::{other_version, side_tag};
use crate::seat::Intent;
use crate::{Conditions, Go, Seat, Session};

#[derive(Debug, Default, serde::Serialize)]
pub struct Replay {
    /// How many moves were the bots'.
    pub moves: usize,
    /// One line for each that came out otherwise.
    pub differences: Vec<String>,
    /// Whether a bot that had lessons then has others now.
    pub lessons_changed: bool,
    /// The release of Foible that played the game, unless it is this one.
    pub other_version: Option<String>,
}

/// `players` are the [recorded](crate::recorded_player) ones. They move on the recorded clocks.
pub async fn replay(
    record: &Record,
    players: ByColor<Option<Player>>,
) -> Result<Replay, PlayError> {
    let has_other_lessons = |side: Color| {
        let recorded = record.tag(&side_tag(side, "Lessons"));
        players[side]
            .as_ref()
            .is_some_and(|player| player.lessons().mark().as_deref() != recorded)
    };
    let lessons_changed = Color::ALL.into_iter().any(has_other_lessons);
    let mut replay = Replay {
        lessons_changed,
        other_version: other_version(record),
        ..Replay::default()
    };

    let seats = players.map(|player| player.map_or(Seat::person("", None), Seat::bot));
    let given = record
        .notes
        .iter()
        .take_while(|note| note.elapsed.is_none())
        .count();
    let conditions = Conditions::simulated(record.control());
    let mut session = Session::new(
        record.history.prefix(given),
        seats,
        conditions,
        Duration::ZERO,
    );

    for (&mv, note) in record.history.moves().iter().zip(&record.notes).skip(given) {
        let position = session.history().position().clone();
        let timing = session.timing_of(note.elapsed.unwrap_or_default());
        let timing = Timing {
            clock: note.clock.or(timing.clock),
            ..timing
        };
        if !session.is_bots_turn() {
            session.push(mv, timing);
            continue;
        }
        let plan = session.think(&Go::default()).await?;
        let again = match &plan.intent {
            Intent::Move(planned) => san(&position, planned.decision.mv()),
            Intent::AcceptDraw => "a draw".to_owned(),
            Intent::Resign => "resignation".to_owned(),
        };
        let played = san(&position, mv);
        if again != played {
            replay.differences.push(format!(
                "{} {played} is now {again}",
                move_number(&position)
            ));
        }
        replay.moves += 1;
        let offers_draw = matches!(plan.intent, Intent::Move(planned) if planned.offers_draw);
        session.push_bots_move(mv, timing, offers_draw);
        session.arm_premove().await;
    }
    Ok(replay)
}
