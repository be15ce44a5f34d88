//! What the model is told about a move.

use foible_sdk::prelude::*;

pub const FEATURES: usize = 32;
/// The first so many come from the clocks and the move number alone.
pub const CLOCK_FEATURES: usize = 14;

/// The seconds for 40 moves in the time controls that it was fitted on.
const FITTED_TOTALS: (f64, f64) = (180.0, 1500.0);

/// In seconds.
#[derive(Clone, Copy, Debug)]
pub struct Clocks {
    pub own: f64,
    pub opponent: f64,
    pub start: f64,
    pub increment: f64,
    pub opponent_think_time: Option<f64>,
}

pub struct Situation<'a> {
    pub position: &'a Position,
    pub opponent_move: Option<Move>,
    /// Every legal move, with how likely a person is to play it.
    pub policy: &'a [(Move, f64)],
    pub rating: f64,
    pub clocks: Clocks,
}

impl Clocks {
    /// The seconds in the model's unit of time: an even share of the game's first 40 moves.
    pub fn unit(&self) -> f64 {
        (self.start / 40.0 + self.increment).max(0.01)
    }

    /// Faster and slower games are scaled copies of the nearest fitted one.
    fn features(&self, number: f64) -> [f64; CLOCK_FEATURES] {
        let total = 40.0 * self.unit();
        let fitted = total.clamp(FITTED_TOTALS.0, FITTED_TOTALS.1);
        let log_units = |seconds: f64| (seconds.max(0.0) / self.unit() + 0.1).ln();
        let pace = |clock: f64| {
            log_units((self.start + (number - 2.0) * self.increment - clock) / (number - 1.0))
        };
        [
            (fitted / 600.0).ln(),
            self.increment / self.unit() * 2.0,
            (log_units(self.own) - 3.0).min(1.5),
            (self.own / total).min(1.5) * 2.0 - 1.0,
            (-self.own * fitted / total / 20.0).exp() * 2.0,
            (log_units(self.opponent) - 3.0).min(1.5),
            (log_units(self.own) - log_units(self.opponent)).tanh() * 2.0,
            pace(self.own) + 1.0,
            pace(self.opponent) + 1.0,
            self.opponent_think_time
                .map_or(pace(self.opponent), log_units)
                .min(2.5)
                + 1.0,
            self.opponent_think_time
                .map_or(0.0, |seconds| (-seconds * fitted / total).exp()),
            number.min(100.0).ln() - 3.0,
            number.min(100.0) / 25.0 - 1.0,
            (-number / 5.0).exp() * 3.0,
        ]
    }
}

impl Situation<'_> {
    /// Each is scaled to about −2 to 2.
    pub fn features(&self) -> [f32; FEATURES] {
        let position = self.position;
        let mut ranked = self.policy.to_vec();
        ranked.sort_by(|a, b| b.1.total_cmp(&a.1));
        let (favourite, share) = (ranked[0].0, |rank: usize| {
            ranked.get(rank).map_or(0.0, |&(_, share)| share)
        });
        let mass = |wanted: &dyn Fn(Move) -> bool| {
            ranked
                .iter()
                .filter(|(mv, _)| wanted(*mv))
                .map(|(_, p)| p)
                .sum::<f64>()
        };
        let taken = self.opponent_move.filter(|mv| mv.capture.is_some());
        let lead = f64::from(position.material(Us) - position.material(Them));
        let board = [
            crate::entropy(ranked.iter().map(|&(_, p)| p)) - 2.0,
            share(0) * 4.0 - 2.0,
            (1.001 - share(0)).ln() / 2.0 + 0.5,
            share(1) * 8.0 - 1.0,
            (ranked.len() as f64).ln() - 3.0,
            position.in_check(Us).into(),
            taken.is_some().into(),
            2.0 * mass(&|mv| taken.is_some_and(|last| last.to == mv.to)),
            2.0 * mass(&|mv| mv.capture.is_some()),
            2.0 * mass(&|mv| mv.role == Role::Pawn || mv.castles),
            position.after(favourite).in_check(Them).into(),
            (position.officers(Us) | position.officers(Them)).count() as f64 / 4.0 - 2.0,
            (position.board().queens().count() as f64).min(2.0) - 1.0,
            (lead / 5.0).tanh() * 2.0,
            (lead.abs() / 8.0).tanh() * 2.0,
            f64::from(position.at_risk(Us)).sqrt() / 1.5,
            (position.men(Us) & position.attacked(Them)
                | position.men(Them) & position.attacked(Us))
            .count() as f64
                / 3.0
                - 1.0,
            (self.rating.clamp(800.0, 2300.0) - 1500.0) / 400.0,
        ];
        // The first move is off the clock on Lichess, so the second is the earliest that was seen.
        let clocks = self.clocks.features(position.move_number().max(2).into());
        let mut all = clocks.into_iter().chain(board);
        std::array::from_fn(|_| all.next().unwrap_or(0.0) as f32)
    }
}
