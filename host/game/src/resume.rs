//! Takes a recorded game up again.

use std::sync::Arc;
use std::time::Duration;

use foible_bot::{Bot, Host};
use foible_pgn::Record;
use serde::{Deserialize, Serialize};
use shakmaty::{ByColor, Color};

use crate::game::Timing;
use crate::record::{check_format, recorded_player};
use crate::{Game, Opponent, Outcome, PremoveCounts, ReplayError, Seat, Table};

/// What a game's PGN does not hold.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Standing {
    /// In seconds since 1970.
    began: u64,
    takebacks: u32,
    white_offers_draw: Option<bool>,
}

impl Game {
    pub fn standing(&self) -> Standing {
        let white_offers_draw = self.draw_offer.map(Color::is_white);
        Standing { began: self.began.as_secs(), takebacks: self.takebacks, white_offers_draw }
    }

    /// Each side that the record gives to a bot is played by the one in `bots`. The clocks go on
    /// from the last move.
    ///
    /// # Errors
    ///
    /// When the record is from a later release.
    pub fn resume(
        host: &Arc<Host>,
        record: &Record,
        bots: ByColor<(Arc<Bot>, PremoveCounts)>,
        table: Table,
        standing: Standing,
    ) -> Result<Self, ReplayError> {
        check_format(record)?;
        let seat = |side: Color| match recorded_player(host, record, side, &bots[side].0) {
            Some(player) => Seat::Bot(Box::new(Opponent::new(player).with_premove_counts(bots[side].1))),
            None => {
                Seat::Person { name: record.player(side).unwrap_or_default().to_owned(), rating: record.rating(side) }
            }
        };
        let mut game = Self::new(record.history.clone(), ByColor::new_with(seat), table);
        game.timings =
            record.notes.iter().filter_map(|note| Some(Timing { taken: note.elapsed?, clock: note.clock })).collect();
        game.verdict = Outcome::recorded(record).filter(|_| record.history.ending().is_none());
        (game.began, game.takebacks) = (Duration::from_secs(standing.began), standing.takebacks);
        game.draw_offer = standing.white_offers_draw.map(Color::from_white);
        Ok(game)
    }
}
