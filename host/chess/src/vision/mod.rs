//! Board vision: the motifs that the web app draws, and that a review names. It uses no engine.

mod captures;
mod lines;
mod moves;
mod tactics;
mod targets;

use serde::Serialize;
use shakmaty::{Board, Chess, Color, Move, Position, Role, Square};

pub use self::tactics::{Tactic, material_won, tactic};
use crate::vision::captures::Scene;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, schemars::JsonSchema)]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Tone {
    Good,
    Even,
    Bad,
}

#[derive(Clone, Debug, Serialize, schemars::JsonSchema)]
pub struct Mark {
    pub overlay: Overlay,
    pub tone: Tone,
    pub squares: Vec<String>,
    pub arrows: Vec<[String; 2]>,
    pub text: String,
}

impl Mark {
    fn on(self, squares: impl IntoIterator<Item = Square>) -> Self {
        Self {
            squares: squares
                .into_iter()
                .map(|square| square.to_string())
                .collect(),
            ..self
        }
    }

    fn arrow(mut self, from: Square, to: Square) -> Self {
        self.arrows.push([from.to_string(), to.to_string()]);
        self
    }
}

/// Such as "knight on f6".
fn piece(board: &Board, square: Square) -> String {
    let role = board.role_at(square).unwrap_or(Role::Pawn);
    format!(
        "{} on {square}",
        ["pawn", "knight", "bishop", "rook", "queen", "king"][role as usize - 1]
    )
}

/// A position, searched for the motifs that favour one side.
struct View<'a> {
    position: &'a Chess,
    scene: Scene,
    is_viewer: bool,
    /// The position with that side to move. None if the other side is in check, and so cannot pass.
    to_move: Option<Chess>,
}

impl<'a> View<'a> {
    fn new(position: &'a Chess, side: Color, viewer: Color) -> Self {
        let to_move = if position.turn() == side {
            Some(position.clone())
        } else {
            position.clone().swap_turn().ok()
        };
        Self {
            position,
            scene: Scene::of(position, side),
            is_viewer: side == viewer,
            to_move,
        }
    }

    fn mark(&self, overlay: Overlay, text: String) -> Mark {
        let tone = if self.is_viewer {
            Tone::Good
        } else {
            Tone::Bad
        };
        Mark {
            overlay,
            tone,
            squares: Vec::new(),
            arrows: Vec::new(),
            text,
        }
    }

    fn subject(&self) -> &'static str {
        if self.is_viewer { "You" } else { "They" }
    }

    fn own(&self) -> &'static str {
        if self.is_viewer { "Your" } else { "Their" }
    }

    fn enemy(&self) -> &'static str {
        if self.is_viewer { "Their" } else { "Your" }
    }

    fn piece(&self, square: Square) -> String {
        piece(&self.scene.board, square)
    }

    /// Each legal move of the side, with the positions before and after it.
    fn moves(&self) -> impl Iterator<Item = (&Chess, Move, Chess)> {
        self.to_move.iter().flat_map(|before| {
            before
                .legal_moves()
                .into_iter()
                .filter_map(move |mv| Some((before, mv, before.clone().play(mv).ok()?)))
        })
    }
}

/// Every motif of both sides, as `viewer` should see it.
pub fn marks(position: &Chess, viewer: Color) -> Vec<Mark> {
    let [theirs, ours] = [!viewer, viewer].map(|side| View::new(position, side, viewer));
    let finders = [
        targets::threats,
        targets::overloaded,
        targets::weak_squares,
        lines::motifs,
        moves::forks,
        moves::checks,
    ];
    let both = finders
        .into_iter()
        .flat_map(|find| [find(&theirs), find(&ours)])
        .flatten();
    both.chain(moves::captures(&ours)).collect()
}

#[cfg(test)]
mod legality;
#[cfg(test)]
mod tests;
