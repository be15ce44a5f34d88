//! What a game's annotator adds to its moves.

use std::time::Duration;

use shakmaty::{Chess, Move, Position};

use crate::Score;

/// The glyphs of `?` and `??`.
const ERROR_GLYPHS: [u8; 2] = [2, 4];

/// What follows a move.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Note {
    /// The mover's clock afterwards, from `[%clk]`.
    pub clock: Option<Duration>,
    /// How long the move took, from `[%emt]`.
    pub elapsed: Option<Duration>,
    /// The rest of its comments, without any `[%eval]`.
    pub comment: String,
    /// `[%eval]`, for White. It is only written.
    pub eval: Option<Score>,
    /// Such as 4 for `$4` or `??`.
    pub glyphs: Vec<u8>,
    /// Lines in place of the move.
    pub variations: Vec<Variation>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Variation {
    /// The comments before its first move.
    pub preface: String,
    /// None is a null move, which annotators use to show a threat.
    pub moves: Vec<(Option<Move>, Note)>,
    /// As written, from the first move that cannot be played.
    pub unplayable: String,
}

impl Variation {
    pub fn of(moves: impl IntoIterator<Item = Move>) -> Self {
        Self {
            moves: moves
                .into_iter()
                .map(|mv| (Some(mv), Note::default()))
                .collect(),
            ..Self::default()
        }
    }
}

/// The position after a move of a variation. A side that is in check cannot pass.
pub(crate) fn after(position: &Chess, mv: Option<Move>) -> Option<Chess> {
    match mv {
        Some(mv) => position.clone().play(mv).ok(),
        None => {
            let mut setup = position.to_setup(shakmaty::EnPassantMode::Legal);
            setup.fullmoves = setup.fullmoves.saturating_add(setup.turn.is_black().into());
            setup.swap_turn();
            setup.position(position.castles().mode()).ok()
        }
    }
}

pub(crate) fn append_words(text: &mut String, more: &str) {
    for word in more.split_whitespace() {
        text.extend([if text.is_empty() { "" } else { " " }, word]);
    }
}

impl Note {
    /// Whether the move is marked `?` or `??`.
    pub fn marks_an_error(&self) -> bool {
        self.glyphs.iter().any(|glyph| ERROR_GLYPHS.contains(glyph))
    }
}
