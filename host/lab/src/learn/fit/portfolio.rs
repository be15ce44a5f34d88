//! A player's games, and the moves in them that say something about taste.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use foible_chess::pgn::Record;
use foible_chess::{History, TimeControl};
use foible_core::{Clocks, RATINGS, Request};
use shakmaty::{Color, Move, Position};

use super::RatingBasis;

/// Up to this move, people play from memory, which the repertoire covers.
const MEMORISED_MOVES: u32 = 4;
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

/// One of the player's moves.
pub(super) struct FitSample {
    pub game: Arc<Record>,
    ply: usize,
}

impl FitSample {
    pub(super) fn history(&self) -> History {
        self.game.history.prefix(self.ply)
    }

    pub(super) fn played(&self) -> Move {
        self.game.history.moves()[self.ply]
    }

    fn clock(&self, plies_ago: usize) -> Option<Duration> {
        self.game.notes[self.ply.checked_sub(plies_ago)?].clock
    }

    /// How long it took, in a game with a clock.
    pub(super) fn seconds(&self) -> Option<f64> {
        self.clock(2)
            .and(self.game.time_taken(self.ply))
            .map(|time| time.as_secs_f64())
    }

    pub(super) fn request(&self) -> Request {
        let seconds = |time: Option<Duration>| time.map(|time| time.as_secs_f64());
        let control = self.game.control().filter(|_| self.seconds().is_some());
        let clocks = control.map(|control| Clocks {
            own: seconds(self.clock(2)),
            opponent: seconds(self.clock(1)),
            start: seconds(Some(control.start)),
            increment: seconds(Some(control.per_move)),
            opponent_think_time: seconds(self.game.time_taken(self.ply - 1)),
        });
        Request {
            clocks: clocks.unwrap_or_default(),
            evaluate: true,
            ..Request::default()
        }
    }

    fn shows_taste(&self) -> bool {
        let position = self.game.history.position_after(self.ply);
        position.fullmoves().get() > MEMORISED_MOVES
            && position.legal_moves().len() > 1
            && self.clock(2).is_none_or(|clock| clock >= SCRAMBLE)
    }
}

impl Portfolio {
    /// With fewer games, only the plainest habits show.
    pub const ADVISED_GAMES: usize = 50;

    /// The moves of the games that are held out, or of the others. A position that recurs counts
    /// once, since the same move from memory is no new evidence.
    pub(super) fn samples(&self, held_out: bool) -> Vec<FitSample> {
        let mut seen = HashSet::new();
        let mut samples = Vec::new();
        for (index, (game, side)) in self.games.iter().enumerate() {
            for ply in game.given_plies()..game.history.plies() {
                let (position, sample) = (
                    game.history.position_after(ply),
                    FitSample {
                        game: Arc::clone(game),
                        ply,
                    },
                );
                let is_telling = position.turn() == *side
                    && sample.shows_taste()
                    && seen.insert(position.clone());
                if is_telling && (index + 1).is_multiple_of(HELD_OUT_EVERY) == held_out {
                    samples.push(sample);
                }
            }
        }
        samples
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

    pub(super) fn rating_positions(&self) -> Vec<(Arc<Record>, usize)> {
        let samples = self.samples(false);
        let stride = samples.len().div_ceil(RATING_POSITIONS).max(1);
        samples
            .into_iter()
            .step_by(stride)
            .map(|sample| (sample.game, sample.ply))
            .collect()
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
            self.rating_positions().len()
        };
        self.samples(false).len() + self.samples(true).len() + for_rating
    }
}
