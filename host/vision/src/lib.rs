//! Board vision: the motifs that the web app's learning mode draws. It uses no engine.

mod lines;
mod moves;
mod targets;

use foible_sdk::Position;
use foible_sdk::Side::{self, Them, Us};
use serde::Serialize;
use shakmaty::{Chess, Color, Role, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Overlay {
    Threats,
    CaptureSafety,
    Pins,
    Forks,
    DiscoveredAttacks,
    XRays,
    Overloaded,
    WeakSquares,
    CheckThreats,
}

/// What a motif means for the viewer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Tone {
    Good,
    Even,
    Bad,
}

#[derive(Clone, Debug, Serialize)]
pub struct Mark {
    pub overlay: Overlay,
    pub tone: Tone,
    pub squares: Vec<String>,
    pub arrows: Vec<[String; 2]>,
    pub text: String,
}

impl Mark {
    /// A motif that favours `side`.
    fn new(overlay: Overlay, side: Side, text: String) -> Self {
        let tone = if side == Us { Tone::Good } else { Tone::Bad };
        Self { overlay, tone, squares: Vec::new(), arrows: Vec::new(), text }
    }

    fn on(self, squares: impl IntoIterator<Item = Square>) -> Self {
        Self { squares: squares.into_iter().map(|square| square.to_string()).collect(), ..self }
    }

    fn arrow(mut self, from: Square, to: Square) -> Self {
        self.arrows.push([from.to_string(), to.to_string()]);
        self
    }
}

/// Such as "knight on f6".
fn man(position: &Position, square: Square) -> String {
    let role = position.board().role_at(square).unwrap_or(Role::Pawn);
    format!("{} on {square}", ["pawn", "knight", "bishop", "rook", "queen", "king"][role as usize - 1])
}

fn whose(side: Side) -> &'static str {
    if side == Us { "Your" } else { "Their" }
}

fn who(side: Side) -> &'static str {
    if side == Us { "You" } else { "They" }
}

/// In pawns, with the king above all.
fn worth(position: &Position, square: Square) -> i32 {
    position.board().role_at(square).map_or(0, |role| if role == Role::King { 100 } else { foible_sdk::value(role) })
}

/// Whether attacking `target` from `attacker` is a real threat: it is worth more, or has no defender.
fn is_prize(position: &Position, side: Side, attacker: Square, target: Square) -> bool {
    worth(position, target) > worth(position, attacker) || position.attackers(!side, target).is_empty()
}

/// Every motif of both sides, as `viewer` should see it.
pub fn marks(chess: &Chess, viewer: Color) -> Vec<Mark> {
    let position = Position::from_chess(chess, viewer);
    let finders =
        [targets::threats, targets::overloaded, targets::weak_squares, lines::motifs, moves::forks, moves::checks];
    let both = finders.into_iter().flat_map(|find| [find(&position, Them), find(&position, Us)]).flatten();
    both.chain(moves::captures(&position)).collect()
}

#[cfg(test)]
mod tests;
