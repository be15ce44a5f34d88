//! People's moves, with how long each took.

use std::path::Path;
use std::rc::Rc;

use anyhow::Result;
use foible::chess::History;
use foible::chess::pgn::Record;
use foible::library::games::read_games;
use foible_plugins_timing::human::{Clocks, Situation};
use shakmaty::Position as _;

use crate::train::Example;

pub(crate) struct Sample {
    pub game: Rc<Record>,
    ply: usize,
    pub rating: f64,
    pub clocks: Clocks,
    /// The difference of two clocks that show whole seconds.
    pub seconds: f64,
}

/// The moves to fit on, and those of every fifth game.
pub(crate) fn read(path: &Path) -> Result<(Vec<Sample>, Vec<Sample>)> {
    let mut samples = Vec::new();
    for game in read_games(path)? {
        samples.extend(of_game(&Rc::new(game?)).into_iter().flatten());
    }
    Ok(samples
        .into_iter()
        .partition(|sample| sample.game.number % 5 != 0))
}

fn of_game(game: &Rc<Record>) -> Option<Vec<Sample>> {
    let (start, increment) = game.tag("TimeControl")?.split_once('+')?;
    let (start, increment): (f64, f64) = (start.parse().ok()?, increment.parse().ok()?);
    let clocks: Vec<f64> = game
        .notes
        .iter()
        .map(|note| Some(note.clock?.as_secs_f64()))
        .collect::<Option<_>>()?;
    let ratings: [f64; 2] = [
        game.tag("WhiteElo")?.parse().ok()?,
        game.tag("BlackElo")?.parse().ok()?,
    ];
    // A player who went berserk had another time control.
    if clocks.get(..2)? != [start, start] {
        return None;
    }
    // Each side's first move is off the clock.
    let taken = |ply: usize| Some((clocks[ply.checked_sub(2)?] + increment - clocks[ply]).max(0.0));
    let sample = |ply: usize| {
        let (own, opponent) = (clocks[ply - 2], clocks[ply - 1]);
        let clocks = Clocks {
            own,
            opponent,
            start,
            increment,
            opponent_think_time: taken(ply - 1),
        };
        Some(Sample {
            game: Rc::clone(game),
            ply,
            rating: ratings[ply % 2],
            clocks,
            seconds: taken(ply)?,
        })
    };
    (2..clocks.len()).map(sample).collect()
}

impl Sample {
    pub(crate) fn history(&self) -> History {
        self.game.history.prefix(self.ply)
    }

    /// `policy` is in the order of the legal moves.
    pub(crate) fn example(&self, policy: &[f64]) -> Example {
        let history = self.history();
        let policy: Vec<_> = history
            .legal_moves()
            .into_iter()
            .map(Into::into)
            .zip(policy.iter().copied())
            .collect();
        let situation = Situation {
            position: &foible_sdk::Position::from_chess(
                history.position(),
                history.position().turn(),
            ),
            opponent_move: history.moves().last().map(|&mv| mv.into()),
            policy: &policy,
            rating: self.rating,
            clocks: self.clocks,
        };
        Example {
            features: situation.features(),
            seconds: self.seconds as f32,
            unit: self.clocks.unit() as f32,
        }
    }
}
