//! How often people make the same error.

use std::fmt;

use foible_chess::History;
use foible_core::{Oracle, People, PlayError};
use foible_maia::people::Person;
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
    /// The player's, within the range that the model of people knows.
    pub rating: u16,
    /// The shares of such players who make the same move, and who find the best one.
    pub played: f64,
    pub best: f64,
    pub slip: Slip,
}

impl Human {
    pub(crate) async fn ask(
        oracle: &dyn Oracle,
        history: &History,
        person: Person,
        [played, best]: [Move; 2],
    ) -> Result<Self, PlayError> {
        let sight = People::new(oracle).studied(history).await?;
        let (moves, policy) = (sight.moves(), sight.predict(person).policy);
        let rating = person.known_rating().round() as u16;
        // Processors differ in the fifth decimal, which a report should not show.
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
