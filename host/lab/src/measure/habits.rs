//! What can be counted about one side's moves in a game.

use std::time::Duration;

use foible_sdk::Side::{Them, Us};
use foible_sdk::{Position, value};
use shakmaty::{Chess, Move, Position as _, Role};

/// One of the side's moves.
pub(crate) struct ObservedMove<'a> {
    pub chess: &'a Chess,
    pub before: Position,
    pub after: Position,
    pub mv: Move,
    pub taken: Duration,
    pub is_top: Option<bool>,
    /// The spread of the opponent's four best replies, and the side's evaluation, in centipawns.
    pub sharpness: Option<(f64, f64)>,
    /// Whether a deeper search puts it more than 100 centipawns past the floor.
    pub breaks_floor: Option<bool>,
}

#[derive(Clone, Debug, serde::Serialize)]
pub struct Statistic {
    pub key: String,
    pub group: &'static str,
    pub meaning: String,
}

/// A game's value is the mean over the moves that have one.
type Habit = (
    &'static str,
    &'static str,
    &'static str,
    fn(&ObservedMove) -> Option<f64>,
);

fn percent(holds: bool) -> Option<f64> {
    Some(100.0 * f64::from(holds))
}

/// Pawns' worth that the move gives up once the captures on its square have run out.
fn given_up(step: &ObservedMove) -> i32 {
    let target = foible_sdk::Move::from(step.mv).to;
    step.after.exchange(Them, target)
        - step.mv.capture().map_or(0, value)
        - step.mv.promotion().map_or(0, |role| value(role) - 1)
}

pub(crate) const HABITS: [Habit; 21] = [
    (
        "captures",
        "Aggression",
        "% of moves that capture",
        |step| percent(step.mv.is_capture()),
    ),
    (
        "captures-taken",
        "Aggression",
        "% of chances to capture that it takes",
        |step| percent(step.mv.is_capture()).filter(|_| !step.chess.capture_moves().is_empty()),
    ),
    ("checks", "Aggression", "% of moves that check", |step| {
        percent(step.after.in_check(Them))
    }),
    (
        "sacrifices",
        "Aggression",
        "% of moves that offer two pawns' worth or more",
        |step| percent(given_up(step) >= 2),
    ),
    (
        "pawns-offered",
        "Aggression",
        "% of the first 20 moves that offer a pawn",
        |step| {
            percent(step.mv.role() == Role::Pawn && given_up(step) > 0)
                .filter(|_| step.before.move_number() <= 20)
        },
    ),
    ("attacks", "Aggression", "Attacks on enemy pieces", |step| {
        Some(step.after.attack_count(Us, step.after.men(Them)).into())
    }),
    (
        "sharpness",
        "Aggression",
        "Spread of the four best replies that it leaves, in centipawns",
        |step| Some(step.sharpness?.0),
    ),
    (
        "sharpness-winning",
        "Aggression",
        "Sharpness when it is 100 centipawns ahead or more",
        |step| {
            step.sharpness
                .filter(|&(_, eval)| eval >= 100.0)
                .map(|(spread, _)| spread)
        },
    ),
    (
        "defenders",
        "Solidity",
        "Defenders for each of its pieces",
        |step| {
            Some(
                f64::from(step.after.attack_count(Us, step.after.men(Us)))
                    / step.after.men(Us).count() as f64,
            )
        },
    ),
    (
        "weak-squares-at-home",
        "Solidity",
        "Empty squares in its half that it does not cover",
        |step| Some(step.after.weak_squares(Us).count() as f64),
    ),
    (
        "pawn-weaknesses",
        "Solidity",
        "Pawn islands, doubled pawns and isolated pawns",
        |step| Some(step.after.pawns(Us).weaknesses().into()),
    ),
    ("castling", "Solidity", "% of moves that castle", |step| {
        percent(step.mv.is_castle())
    }),
    ("pawn-moves", "Piece use", "% of moves", |step| {
        percent(step.mv.role() == Role::Pawn)
    }),
    ("knight-moves", "Piece use", "% of moves", |step| {
        percent(step.mv.role() == Role::Knight)
    }),
    ("bishop-moves", "Piece use", "% of moves", |step| {
        percent(step.mv.role() == Role::Bishop)
    }),
    ("rook-moves", "Piece use", "% of moves", |step| {
        percent(step.mv.role() == Role::Rook)
    }),
    ("queen-moves", "Piece use", "% of moves", |step| {
        percent(step.mv.role() == Role::Queen)
    }),
    (
        "king-moves",
        "Piece use",
        "% of moves, castling aside",
        |step| percent(step.mv.role() == Role::King && !step.mv.is_castle()),
    ),
    ("think-time", "Manner", "Seconds for a move", |step| {
        Some(step.taken.as_secs_f64())
    }),
    (
        "top-move",
        "Manner",
        "% of moves that are the source's likeliest",
        |step| percent(step.is_top?),
    ),
    (
        "past-floor",
        "Manner",
        "% of moves over 100 centipawns past the floor when rechecked",
        |step| percent(step.breaks_floor?),
    ),
];
