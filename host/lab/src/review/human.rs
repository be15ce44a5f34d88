//! How often people make the same error.

use std::fmt;

use foible_chess::History;
use foible_engines::maia::{Maia, MaiaError};
use foible_maia::{Network, Ratings};
use serde::{Deserialize, Serialize};
use shakmaty::Move;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Slip {
    Natural,
    Uncommon,
    Strange,
}

#[derive(Clone, Debug, Serialize, Deserialize, schemars::JsonSchema)]
pub struct Human {
    /// Of the network that was asked, which is the nearest to the player's.
    pub rating: u16,
    /// The shares of such players who make the same move, and who find the best one.
    pub played: f64,
    pub best: f64,
    pub slip: Slip,
}

impl Human {
    pub(crate) fn ask(
        maia: &Maia,
        history: &History,
        rating: f64,
        [played, best]: [Move; 2],
    ) -> Result<Self, MaiaError> {
        let (rating, moves) = (Network::nearest_maia1_rating(rating), history.legal_moves());
        let ratings = Ratings {
            own: rating.into(),
            opponent: rating.into(),
        };
        let policy = maia
            .predict(Network::Maia1(rating), history, &moves, ratings)?
            .policy;
        // The two runtimes differ in the fifth decimal, which a report should not show.
        let share = |wanted: Move| {
            moves
                .iter()
                .position(|&mv| mv == wanted)
                .map_or(0.0, |index| (policy[index] * 1000.0).round() / 1000.0)
        };
        let slip = match share(played) {
            0.1.. => Slip::Natural,
            0.02.. => Slip::Uncommon,
            _ => Slip::Strange,
        };
        Ok(Self {
            rating,
            played: share(played),
            best: share(best),
            slip,
        })
    }

    pub fn percent(share: f64) -> String {
        if share < 0.005 {
            "<1%".to_owned()
        } else {
            format!("{:.0}%", 100.0 * share)
        }
    }
}

impl Slip {
    pub fn name(self) -> &'static str {
        ["natural", "uncommon", "strange"][self as usize]
    }
}

impl fmt::Display for Human {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [played, best] = [self.played, self.best].map(Self::percent);
        write!(
            f,
            "At {}, {played} play this and {best} find the best move.",
            self.rating
        )
    }
}
