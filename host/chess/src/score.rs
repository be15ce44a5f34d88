//! Engine evaluations.

use std::fmt;
use std::ops::Neg;

/// An evaluation from one side's point of view.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize, schemars::JsonSchema,
)]
#[serde(rename_all = "lowercase")]
pub enum Score {
    Cp(i32),
    /// Moves until mate; zero or negative for the side that gets mated.
    Mate(i32),
}

impl Score {
    /// The log-odds of winning that a centipawn is worth, in Lichess's formula.
    pub const LOG_ODDS: f64 = 0.003_682_08;

    /// One scale for both kinds, on which every mate lies beyond every centipawn score.
    pub fn centipawns(self) -> f64 {
        f64::from(match self {
            Self::Cp(cp) => cp.clamp(-9000, 9000),
            Self::Mate(moves) if moves > 0 => 10_000 - moves.min(999),
            Self::Mate(moves) => -10_000 - moves.max(-999),
        })
    }

    /// The chance of winning from 0 to 100, by Lichess's formula.
    pub fn win_percent(self) -> f64 {
        100.0 / (1.0 + (-Self::LOG_ODDS * self.centipawns().clamp(-1000.0, 1000.0)).exp())
    }

    /// What a move with this score gives up against `best`. Win chance alone stops telling moves
    /// apart once the game is decided, so centipawns count a little too.
    pub fn cost_against(self, best: Self) -> f64 {
        best.win_percent() - self.win_percent() + 0.002 * (best.centipawns() - self.centipawns())
    }
}

impl Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        match self {
            Self::Cp(cp) => Self::Cp(cp.saturating_neg()),
            Self::Mate(moves) => Self::Mate(moves.saturating_neg()),
        }
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Cp(cp) => write!(f, "{:+.2}", f64::from(cp) / 100.0),
            Self::Mate(moves) if moves > 0 => write!(f, "M{moves}"),
            Self::Mate(moves) => write!(f, "-M{}", moves.unsigned_abs()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Score::{Cp, Mate};

    #[test]
    fn mates_rank_beyond_every_centipawn_score() {
        let ascending = [
            Mate(-1),
            Mate(-200),
            Cp(-20_000),
            Cp(0),
            Cp(20_000),
            Mate(200),
            Mate(1),
        ];
        assert!(
            ascending
                .windows(2)
                .all(|pair| pair[0].centipawns() < pair[1].centipawns())
        );
    }
}
