//! How a game ended.

use std::fmt;

use foible_chess::Ending;
use foible_chess::pgn::Record;
use shakmaty::Color;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Rules(Ending),
    Resignation {
        winner: Color,
    },
    /// A draw if the side with time left could never mate.
    Timeout {
        winner: Option<Color>,
    },
    Agreement,
    /// The loser left a game on a server.
    Abandonment {
        winner: Option<Color>,
    },
    Adjudication {
        winner: Option<Color>,
    },
}

impl Outcome {
    /// An ending that the board does not show, from a game's tags.
    pub(crate) fn recorded(record: &Record) -> Option<Self> {
        let score = record.white_score()?;
        let winner = (score != 0.5).then_some(Color::from_white(score == 1.0));
        Some(match (record.tag("Termination"), winner) {
            (Some("time forfeit"), _) => Self::Timeout { winner },
            (Some("abandoned"), _) => Self::Abandonment { winner },
            (Some("adjudication"), _) => Self::Adjudication { winner },
            (_, Some(winner)) => Self::Resignation { winner },
            (_, None) => Self::Agreement,
        })
    }

    pub fn winner(self) -> Option<Color> {
        match self {
            Self::Rules(Ending::Checkmate { winner }) | Self::Resignation { winner } => {
                Some(winner)
            }
            Self::Timeout { winner }
            | Self::Abandonment { winner }
            | Self::Adjudication { winner } => winner,
            Self::Rules(_) | Self::Agreement => None,
        }
    }

    /// 1, 0.5 or 0.
    pub fn score(self, side: Color) -> f64 {
        self.winner()
            .map_or(0.5, |winner| f64::from(winner == side))
    }

    /// As PGN writes it.
    pub fn result(self) -> &'static str {
        self.winner()
            .map_or("1/2-1/2", |winner| winner.fold_wb("1-0", "0-1"))
    }

    /// PGN's `Termination` tag.
    pub(crate) fn termination(self) -> &'static str {
        match self {
            Self::Timeout { .. } => "time forfeit",
            Self::Adjudication { .. } => "adjudication",
            Self::Abandonment { .. } => "abandoned",
            _ => "normal",
        }
    }
}

/// What follows "won by" or "drawn by".
impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rules(ending) => ending.fmt(f),
            Self::Resignation { .. } => f.write_str("resignation"),
            Self::Timeout { winner: Some(_) } => f.write_str("timeout"),
            Self::Timeout { winner: None } => f.write_str("timeout against insufficient material"),
            Self::Agreement => f.write_str("agreement"),
            Self::Abandonment { .. } => f.write_str("abandonment"),
            Self::Adjudication { .. } => f.write_str("adjudication"),
        }
    }
}
