//! How a bot behaves in a game, apart from choosing moves. The comments here become the
//! descriptions in the JSON Schema.

use foible_chess::Odds;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Within;

type Share = Within<0, 1>;
type Seconds = Within<0, 3600>;
type Centipawns = Within<0, 10_000>;
type MoveNumber = Within<1, 1000>;

/// Commits to a reply before the opponent has moved.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Premoves {
    /// How likely the model of people must find the opponent's move.
    pub confidence: Share,
    /// How often it premoves when it is that sure.
    pub rate: Share,
    /// Only with at most this many seconds on its own clock. With both triggers, either will do.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub clock: Option<Seconds>,
    /// Only with at most this many seconds on the opponent's clock.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub opponent_clock: Option<Seconds>,
    /// Seconds more that it takes when the premove has become illegal.
    pub bust_delay: Within<0, 60>,
}

impl Default for Premoves {
    fn default() -> Self {
        Self {
            confidence: Within(0.85),
            rate: Within(0.8),
            clock: None,
            opponent_clock: None,
            bust_delay: Within(2.0),
        }
    }
}

/// How a game may end early. What is absent, the bot never does.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Draws {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub accept: Option<Accept>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub offer: Option<Offer>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub swindle: Option<Swindle>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub resign: Option<Resign>,
    /// False judges by the true evaluation. By default it is blurred, the more so the lower the rating.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub blur: Option<bool>,
}

/// Accepts a draw.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Accept {
    /// The most centipawns that it may think itself ahead.
    pub margin: Centipawns,
    pub from_move: MoveNumber,
}

impl Default for Accept {
    fn default() -> Self {
        Self {
            margin: Within(50.0),
            from_move: Within(1.0),
        }
    }
}

/// Offers a draw.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Offer {
    /// The most centipawns from level that it may think the game is.
    pub within: Centipawns,
    pub from_move: MoveNumber,
}

impl Default for Offer {
    fn default() -> Self {
        Self {
            within: Within(50.0),
            from_move: Within(20.0),
        }
    }
}

/// Plays for stalemate when it is lost.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Swindle {
    /// How many centipawns it must truly be behind.
    pub behind: Centipawns,
    pub from_move: MoveNumber,
}

impl Default for Swindle {
    fn default() -> Self {
        Self {
            behind: Within(500.0),
            from_move: Within(30.0),
        }
    }
}

/// Gives up a lost game.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Resign {
    /// How many centipawns it must think itself behind.
    pub behind: Centipawns,
    /// On how many turns in a row.
    pub turns: Within<1, 100>,
    pub from_move: MoveNumber,
}

impl Default for Resign {
    fn default() -> Self {
        Self {
            behind: Within(900.0),
            turns: Within(3.0),
            from_move: Within(10.0),
        }
    }
}

/// Makes the `mood` signal last between games against a person.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Mood {
    /// A signal from -100 to 100, such as "psyche". The mood moves halfway to where a game leaves it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub follows: Option<String>,
    /// What a win adds and a loss takes away.
    pub result: Within<-100, 100>,
    /// The share of it that fades in a day.
    pub decay: Share,
}

impl Default for Mood {
    fn default() -> Self {
        Self {
            follows: None,
            result: Within(20.0),
            decay: Within(0.2),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    White,
    Black,
    Random,
}

/// The terms on which the bot plays.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
#[schemars(rename = "Game")]
pub struct GameTerms {
    /// The time control unless its opponent picks one, such as "5+3". The default is untimed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub time: Option<String>,
    /// The bot's colour unless its opponent picks one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub color: Option<Side>,
    /// Where its games start unless its opponent picks a position: a FEN, "chess960", or one such as "chess960 0".
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start: Option<String>,
    /// The pieces that it plays without, whichever colour it has.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub odds: Vec<Odds>,
    /// How many takebacks it allows in a game. By default there is no limit.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub takebacks: Option<Within<0, 1000>>,
    /// True lets its think times lose on time. By default they are cut to what the clock can spare.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub may_flag: Option<bool>,
}
