//! The lines of Lichess's streams, as far as a bot needs them. Unknown keys and kinds are ignored.

use std::fmt;

use foible::chess::{CHESS960, FenError, History, Rules};
use serde::Deserialize;

/// A game's, a challenge's or a user's. It is safe in a URL and in a file's name.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(try_from = "String")]
pub(crate) struct Id(String);

impl TryFrom<String> for Id {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let is_plain = text
            .bytes()
            .all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
        (is_plain && (1..=64).contains(&text.len()))
            .then_some(Self(text))
            .ok_or("not an id")
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// Lichess's own AI has neither id nor name.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct User {
    pub id: Option<Id>,
    pub name: Option<String>,
    pub rating: Option<f64>,
    pub title: Option<String>,
}

impl User {
    pub(crate) fn name(&self) -> &str {
        self.name.as_deref().unwrap_or("Anonymous")
    }

    pub(crate) fn is_bot(&self) -> bool {
        self.title.as_deref() == Some("BOT")
    }
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct Variant {
    pub key: String,
}

impl Variant {
    pub(crate) fn is_chess(&self) -> bool {
        ["standard", "fromPosition", CHESS960].contains(&self.key.as_str())
    }

    /// Where a game of it starts.
    pub(crate) fn start(&self, fen: Option<&str>) -> Result<History, FenError> {
        let rules = if self.key == CHESS960 {
            Rules::Chess960
        } else {
            Rules::Either
        };
        let usual = History::default().fen();
        History::from_fen_under(
            fen.filter(|&fen| fen != "startpos").unwrap_or(&usual),
            rules,
        )
    }
}

/// In seconds. A game without a clock has neither.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
pub(crate) struct ChallengeClock {
    pub limit: Option<u32>,
    pub increment: Option<u32>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Challenge {
    pub id: Id,
    pub challenger: Option<User>,
    pub variant: Variant,
    pub rated: bool,
    pub time_control: ChallengeClock,
    /// The challenger's.
    pub final_color: Option<String>,
    pub initial_fen: Option<String>,
}

#[derive(Debug, Deserialize)]
pub(crate) struct Named {
    pub id: Id,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct GameName {
    pub game_id: Id,
}

#[derive(Debug, Deserialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub(crate) enum AccountEvent {
    Challenge { challenge: Challenge },
    ChallengeCanceled { challenge: Named },
    ChallengeDeclined { challenge: Named },
    GameStart { game: GameName },
    GameFinish { game: GameName },
}

#[derive(Clone, Debug, Deserialize)]
pub(crate) struct GameState {
    /// All of them, in UCI.
    pub moves: String,
    /// In milliseconds.
    pub wtime: i64,
    pub btime: i64,
    pub status: String,
    pub winner: Option<String>,
    #[serde(default)]
    pub wdraw: bool,
    #[serde(default)]
    pub bdraw: bool,
}

impl GameState {
    pub(crate) fn is_over(&self) -> bool {
        !["created", "started"].contains(&self.status.as_str())
    }
}

/// In milliseconds.
#[derive(Clone, Copy, Debug, Deserialize)]
pub(crate) struct ServerClock {
    pub initial: u32,
    pub increment: u32,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Full {
    pub variant: Variant,
    pub clock: Option<ServerClock>,
    #[serde(default)]
    pub rated: bool,
    pub created_at: Option<u64>,
    pub white: User,
    pub black: User,
    pub initial_fen: Option<String>,
    pub state: GameState,
}

#[derive(Debug, Deserialize)]
#[serde(
    tag = "type",
    rename_all = "camelCase",
    rename_all_fields = "camelCase"
)]
pub(crate) enum GameEvent {
    GameFull(Box<Full>),
    GameState(GameState),
    ChatLine {
        room: String,
        username: String,
        text: String,
    },
    OpponentGone {
        gone: bool,
        claim_win_in_seconds: Option<u32>,
    },
}
