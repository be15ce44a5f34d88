//! What people of each rating play in a position.

use std::fmt;

use foible_chess::{History, san};
use foible_core::{Oracle, People, PlayError};
use foible_maia::people::{Person, Sight};
use serde::{Deserialize, Serialize};
use shakmaty::{Chess, Move};

const RATING_STEP: usize = 100;
/// Besides the move that was played and the best one.
const MOST_OTHERS: usize = 3;
const WORTH_CHARTING: f64 = 0.1;
/// The share of people whose moves count as the usual ones.
const USUAL: f64 = 0.8;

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
    /// The rating from which most people find the best move, if there is one.
    pub found_from: Option<u16>,
    /// None in a report of Foible 0.1.0.
    pub chart: Option<RatingChart>,
}

/// How the chance of each likely move changes with the player's rating.
#[derive(Clone, Debug, Serialize, Deserialize, schemars::JsonSchema)]
pub struct RatingChart {
    pub ratings: Vec<u16>,
    /// The move that was played, the best one, and then others.
    pub moves: Vec<ChartedMove>,
}

#[derive(Clone, Debug, Serialize, Deserialize, schemars::JsonSchema)]
pub struct ChartedMove {
    pub san: String,
    /// One for each rating.
    pub shares: Vec<f64>,
}

/// People in one player's place.
pub(super) struct Crowd {
    sight: Sight,
    person: Person,
    /// At the player's own rating, for each legal move.
    policy: Vec<f64>,
}

/// Processors differ in the fifth decimal, which a report should not show.
fn rounded(share: f64) -> f64 {
    (share * 1000.0).round() / 1000.0
}

impl Crowd {
    pub(super) async fn ask(
        oracle: &dyn Oracle,
        history: &History,
        person: Person,
    ) -> Result<Self, PlayError> {
        let sight = People::new(oracle).studied(history).await?;
        Ok(Self {
            policy: sight.predict(person).policy,
            sight,
            person,
        })
    }

    fn place(&self, wanted: Move) -> usize {
        let place = self.sight.moves().iter().position(|&mv| mv == wanted);
        place.expect("a sight has every legal move")
    }

    pub(super) fn share(&self, mv: Move) -> f64 {
        rounded(self.policy[self.place(mv)])
    }

    /// The likeliest moves, which most people play between them.
    pub(super) fn usual_moves(&self) -> Vec<Move> {
        let mut moves = self.sight.moves().to_vec();
        moves.sort_by(|&a, &b| self.share(b).total_cmp(&self.share(a)));
        let mut covered = 0.0;
        moves.retain(|&mv| {
            let is_needed = covered < USUAL;
            covered += self.share(mv);
            is_needed
        });
        moves
    }

    fn chart(&self, position: &Chess, [played, best]: [Move; 2]) -> RatingChart {
        let (low, high) = Person::RATINGS.into_inner();
        let ratings: Vec<u16> = (low as u16..=high as u16).step_by(RATING_STEP).collect();
        let policy_at = |&rating: &u16| {
            let rating = rating.into();
            self.sight
                .predict(Person {
                    rating,
                    ..self.person
                })
                .policy
        };
        let policies: Vec<Vec<f64>> = ratings.iter().map(policy_at).collect();
        let charted = |mv: Move| ChartedMove {
            san: san(position, mv),
            shares: (policies
                .iter()
                .map(|policy| rounded(policy[self.place(mv)])))
            .collect(),
        };
        let peak = |one: &ChartedMove| one.shares.iter().copied().fold(0.0, f64::max);

        let others = self.sight.moves().iter().copied();
        let others = others
            .filter(|mv| ![played, best].contains(mv))
            .map(charted);
        let mut others: Vec<_> = others.filter(|one| peak(one) >= WORTH_CHARTING).collect();
        others.sort_by(|a, b| peak(b).total_cmp(&peak(a)));
        others.truncate(MOST_OTHERS);
        RatingChart {
            moves: [played, best]
                .map(charted)
                .into_iter()
                .chain(others)
                .collect(),
            ratings,
        }
    }

    pub(super) fn on_error(&self, position: &Chess, [played, best]: [Move; 2]) -> Human {
        let chart = self.chart(position, [played, best]);
        let from_the_top = chart.ratings.iter().zip(&chart.moves[1].shares).rev();
        let found = from_the_top
            .skip_while(|(_, share)| **share <= 0.5)
            .take_while(|(_, share)| **share > 0.5);
        Human {
            rating: self.person.known_rating().round() as u16,
            played: self.share(played),
            best: self.share(best),
            slip: match self.share(played) {
                0.1.. => Slip::Natural,
                0.02.. => Slip::Uncommon,
                _ => Slip::Strange,
            },
            found_from: found.last().map(|(&rating, _)| rating),
            chart: Some(chart),
        }
    }
}

impl Human {
    pub fn percent(share: f64) -> String {
        if share < 0.005 {
            "<1%".to_owned()
        } else {
            format!("{}%", (100.0 * share).round())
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
        )?;
        match (self.found_from, &self.chart) {
            (Some(rating), _) => write!(f, " Most find it from {rating}."),
            (None, Some(_)) => write!(f, " Most miss it at any rating."),
            (None, None) => Ok(()),
        }
    }
}
