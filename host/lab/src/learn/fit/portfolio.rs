//! A player's games, and the moves in them that say something about taste.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use foible_chess::TimeControl;
use foible_chess::pgn::Record;
use foible_core::RATINGS;
use shakmaty::{Color, Position};

use super::RatingBasis;
use crate::measure::GameMoment;

const SCRAMBLE: Duration = Duration::from_secs(10);
const HELD_OUT_EVERY: usize = 5;
const RATING_POSITIONS: usize = 600;

pub struct Portfolio {
    pub name: String,
    /// Each with the side that the player had.
    pub games: Vec<(Arc<Record>, Color)>,
    /// In place of what the games say.
    pub rating: Option<f64>,
}

/// The repertoire covers the opening, and in a scramble any move will do.
fn shows_taste(moment: &GameMoment) -> bool {
    !moment.is_opening()
        && moment.position().legal_moves().len() > 1
        && moment.clock(2).is_none_or(|clock| clock >= SCRAMBLE)
}

impl Portfolio {
    /// With fewer games, only the plainest habits show.
    pub const ADVISED_GAMES: usize = 50;

    /// The player's moves in the games that are held out, or in the others.
    pub(super) fn moments(&self, held_out: bool) -> Vec<GameMoment> {
        let games = (1usize..).zip(&self.games);
        let games = games.filter(|(number, _)| number.is_multiple_of(HELD_OUT_EVERY) == held_out);
        let own = games.flat_map(|(_, (game, side))| {
            GameMoment::all(Arc::clone(game)).filter(|moment| moment.position().turn() == *side)
        });
        own.filter(shows_taste).collect()
    }

    /// The one given, or else the median of the tags if most games have one.
    pub(super) fn known_rating(&self) -> Option<(f64, RatingBasis)> {
        let mut tagged: Vec<f64> = self
            .games
            .iter()
            .filter_map(|(game, side)| game.rating(*side))
            .collect();
        tagged.sort_by(f64::total_cmp);
        let median = tagged
            .get(tagged.len() / 2)
            .filter(|_| 2 * tagged.len() >= self.games.len());
        let median = median
            .map(|rating| ((rating / 10.0).round() * 10.0).clamp(*RATINGS.start(), *RATINGS.end()));
        self.rating
            .map(|given| (given, RatingBasis::Given))
            .or(median.map(|median| (median, RatingBasis::Tags)))
    }

    pub(super) fn rating_moments(&self) -> Vec<GameMoment> {
        let moments = self.moments(false);
        let stride = moments.len().div_ceil(RATING_POSITIONS).max(1);
        moments.into_iter().step_by(stride).collect()
    }

    pub(super) fn usual_control(&self) -> Option<String> {
        let mut counts: BTreeMap<String, usize> = BTreeMap::new();
        let controls = self.games.iter().filter_map(|(game, _)| game.control());
        controls
            .for_each(|control: TimeControl| *counts.entry(control.to_string()).or_default() += 1);
        counts
            .into_iter()
            .find(|&(_, count)| 2 * count > self.games.len())
            .map(|(control, _)| control)
    }

    /// How many positions a fit looks at.
    pub fn steps(&self) -> usize {
        let for_rating = if self.known_rating().is_some() {
            0
        } else {
            self.rating_moments().len()
        };
        self.moments(false).len() + self.moments(true).len() + for_rating
    }
}
