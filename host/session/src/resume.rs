//! Takes a recorded game up again.

use std::time::Duration;

use foible_chess::pgn::Record;
use foible_core::Player;
use serde::{Deserialize, Serialize};
use shakmaty::{ByColor, Color};

use crate::clock::Timing;
use crate::comments::Comments;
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

impl Session {
    pub fn unrecorded(&self) -> Unrecorded {
        let white_offers_draw = self.draw_offer.map(Color::is_white);
        Unrecorded {
            began: self.began.as_secs(),
            takebacks: self.takebacks,
            is_muted: self.is_muted(),
            talk: [self.talk.white.clone(), self.talk.black.clone()],
            white_offers_draw,
        }
    }

    /// A side with no player is a person's. The clocks go on from the last move.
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
