//! Takes a recorded game up again.

use std::time::Duration;

use foible_chess::pgn::Record;
use foible_chess::{History, parse_uci};
use foible_core::Player;
use serde::{Deserialize, Serialize};
use shakmaty::{ByColor, Color, Position};

use crate::clock::Timing;
use crate::comments::Comments;
use crate::session::Undone;
use crate::talk::Talk;
use crate::{Conditions, Outcome, PremoveCounts, Seat, Session, side_tag};

/// What a game's PGN does not hold.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Unrecorded {
    /// In seconds since 1970.
    began: u64,
    takebacks: u32,
    white_offers_draw: Option<bool>,
    #[serde(default)]
    is_muted: bool,
    /// White's and Black's.
    #[serde(default)]
    talk: [Talk; 2],
    /// White's and Black's: the last value of the signal that a lasting mood follows.
    #[serde(default)]
    feelings: [Option<f64>; 2],
    /// What each takeback removed, the oldest first, with the moves in UCI.
    #[serde(default)]
    undone: Vec<Vec<(String, Timing)>>,
    /// How long the side to move had thought, for a caller that keeps the clocks.
    #[serde(default)]
    pub turn_taken: Duration,
}

impl Unrecorded {
    /// For a game of which nothing is known but its record, and when it began.
    pub fn since(began: Duration) -> Self {
        Self {
            began: began.as_secs(),
            ..Self::default()
        }
    }
}

/// From a tag such as "3 armed, 2 fired, 1 busted".
fn premove_counts(tag: &str) -> Option<PremoveCounts> {
    let mut numbers = tag.split(' ').filter_map(|word| word.parse().ok());
    Some(PremoveCounts {
        armed: numbers.next()?,
        fired: numbers.next()?,
        busted: numbers.next()?,
    })
}

/// None unless each move is legal once the later takebacks are put back.
fn redoable(mut history: History, undone: &[Vec<(String, Timing)>]) -> Option<Vec<Undone>> {
    let mut takebacks = Vec::new();
    for plies in undone.iter().rev() {
        let mut play = |(text, timing): &(String, Timing)| {
            let mv = parse_uci(history.position(), text)?;
            history.play(mv);
            Some((mv, *timing))
        };
        let (moves, timings) = plies.iter().map(&mut play).collect::<Option<_>>()?;
        takebacks.insert(0, Undone { moves, timings });
    }
    Some(takebacks)
}

impl Session {
    /// How long the side to move has thought.
    pub fn turn_taken(&self, now: Duration) -> Duration {
        self.clock.time_taken(now)
    }

    pub fn unrecorded(&self) -> Unrecorded {
        let mode = self.history.position().castles().mode();
        let spelt = |undone: &Undone| {
            let moves = undone.moves.iter().map(|mv| mv.to_uci(mode).to_string());
            moves.zip(undone.timings.iter().copied()).collect()
        };
        let white_offers_draw = self.draw_offer.map(Color::is_white);
        Unrecorded {
            began: self.began.as_secs(),
            takebacks: self.takebacks,
            is_muted: self.is_muted(),
            talk: [self.talk.white.clone(), self.talk.black.clone()],
            white_offers_draw,
            feelings: [Color::White, Color::Black].map(|side| self.bot(side)?.feeling()),
            undone: self.undone.iter().map(spelt).collect(),
            turn_taken: Duration::ZERO,
        }
    }

    /// A side with no player is a person's. The clocks go on from where they stood.
    pub fn resume(
        record: &Record,
        mut players: ByColor<Option<Player>>,
        unrecorded: Unrecorded,
        conditions: Conditions,
        now: Duration,
    ) -> Self {
        let seat = |side: Color| {
            let person =
                || Seat::person(record.player(side).unwrap_or_default(), record.rating(side));
            let mut seat = players[side].take().map_or_else(person, Seat::bot);
            if let Seat::Bot(seat) = &mut seat {
                seat.counts = record
                    .tag(&side_tag(side, "Premoves"))
                    .and_then(premove_counts)
                    .unwrap_or_default();
                seat.feeling = unrecorded.feelings[usize::from(side.is_black())];
            }
            seat
        };
        let mut session = Self::new(
            record.history.clone(),
            ByColor::new_with(seat),
            conditions,
            now,
        );
        for (timing, note) in session.clock.timings.iter_mut().zip(&record.notes) {
            *timing = Timing {
                taken: note.elapsed,
                clock: note.clock,
            };
        }
        session.verdict = Outcome::recorded(record).filter(|_| record.history.ending().is_none());
        session.clock.stopped_at = session.verdict.map(|_| now);
        session.clock.turn_began = now.saturating_sub(unrecorded.turn_taken);
        session.undone = redoable(record.history.clone(), &unrecorded.undone).unwrap_or_default();
        session.began = Duration::from_secs(unrecorded.began);
        session.comments = Comments::read(record);
        session.conditions.is_muted |= unrecorded.is_muted;
        let [white, black] = unrecorded.talk.map(|talk| Talk {
            has_greeted: true,
            ..talk
        });
        session.talk = ByColor { white, black };
        session.takebacks = unrecorded.takebacks;
        session.standing.has_begun = unrecorded.takebacks > 0;
        session.draw_offer = unrecorded.white_offers_draw.map(Color::from_white);
        session
    }
}
