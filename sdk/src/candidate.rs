//! Moves, and what the host knows about each.

use std::fmt;

use shakmaty::{Role, Square};

use crate::Position;

/// A move. It displays in UCI notation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move {
    /// Where the piece starts.
    pub from: Square,
    /// Where it ends. For castling, where the king ends.
    pub to: Square,
    /// What moves: the king in castling, the pawn in a promotion.
    pub role: Role,
    /// What it takes.
    pub capture: Option<Role>,
    /// What the pawn becomes.
    pub promotion: Option<Role>,
    /// Whether it castles.
    pub castles: bool,
    /// Whether it captures en passant.
    pub en_passant: bool,
}

impl Move {
    /// The material in pawns that it takes or gains by promotion, before any reply.
    pub fn gain(self) -> i32 {
        self.capture.map_or(0, crate::value)
            + self.promotion.map_or(0, |role| crate::value(role) - 1)
    }
}

impl From<shakmaty::Move> for Move {
    fn from(mv: shakmaty::Move) -> Self {
        let from = mv.from().unwrap_or(mv.to());
        Self {
            from,
            to: mv.castling_side().map_or(mv.to(), |side| {
                Square::from_coords(side.king_to_file(), from.rank())
            }),
            role: mv.role(),
            capture: mv.capture(),
            promotion: mv.promotion(),
            castles: mv.is_castle(),
            en_passant: mv.is_en_passant(),
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.from, self.to)?;
        self.promotion
            .map_or(Ok(()), |role| write!(f, "{}", role.char()))
    }
}

/// An engine's evaluation, from the bot's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// Centipawns.
    Cp(i32),
    /// Moves until mate, the candidate included; negative when the bot gets mated.
    Mate(i32),
}

impl Score {
    /// The scale of [`Candidate::loss`]: mate in n is 10,000 − n, beyond every other score.
    pub fn centipawns(self) -> f64 {
        f64::from(match self {
            Self::Cp(cp) => cp.clamp(-9000, 9000),
            Self::Mate(moves) if moves > 0 => 10_000 - moves.min(999),
            Self::Mate(moves) => -10_000 - moves.max(-999),
        })
    }

    /// The chance of winning from 0 to 100, by Lichess's formula.
    ///
    /// ```
    /// # use foible_sdk::Score;
    /// assert_eq!(Score::Cp(0).win_percent(), 50.0);
    /// assert_eq!(Score::Mate(3).win_percent(), Score::Cp(1000).win_percent());
    /// ```
    pub fn win_percent(self) -> f64 {
        100.0 / (1.0 + (-0.003_682_08 * self.centipawns().clamp(-1000.0, 1000.0)).exp())
    }

    /// What a move with this score gives up against `best`: the winning chance lost, plus 0.002 per
    /// centipawn so that moves still differ once the game is decided.
    pub fn cost_against(self, best: Self) -> f64 {
        best.win_percent() - self.win_percent() + 0.002 * (best.centipawns() - self.centipawns())
    }
}

/// A legal move that the bot might play.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Candidate {
    /// Its place in [`Turn::candidates`](crate::Turn::candidates), and among a stage's weights.
    pub index: usize,
    /// The move itself.
    pub mv: Move,
    /// The position after it, still seen from the bot's side.
    pub after: Position,
    /// Whether it gives check.
    pub checks: bool,
    /// Whether it gives checkmate.
    pub mates: bool,
    /// Whether it gives stalemate.
    pub stalemates: bool,
    /// Whether the bot's floor forbids it, whatever its weight.
    pub past_floor: bool,
    /// How often `after` has already occurred in this game. At 2 the move draws.
    pub repetitions: u8,
    /// The source's probability, untouched by the floor and by earlier steps.
    pub prior: f64,
    /// As the previous step left it. Weights need not sum to 1.
    pub weight: f64,
    /// With [`Need::Eval`](crate::Need::Eval), if the engine had time for this move.
    pub eval: Option<Score>,
    /// Centipawns below the source's most likely move; negative for a better one. Present with `eval`.
    pub loss: Option<f64>,
    /// With [`Need::Lines`](crate::Need::Lines), the engine's continuation after this move.
    pub line: Vec<Move>,
}

impl Candidate {
    /// Centipawns below a score such as [`Turn::best_eval`](crate::Turn::best_eval).
    pub fn loss_against(&self, best: Score) -> Option<f64> {
        Some(best.centipawns() - self.eval?.centipawns())
    }
}
