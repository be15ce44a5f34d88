//! The bot and the moves that a request starts from.

use std::sync::Arc;

use foible::chess::{History, MAX_GIVEN_PLIES};
use foible::text::excerpt;
use foible::{Bot, Host};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::error::Refusal;

/// A name, which is never taken for a path; or a whole bot, which can name no file.
pub(crate) fn given_bot(host: &Host, bot: &Value) -> Result<Arc<Bot>, Refusal> {
    match bot {
        Value::String(name) if !host.bots().iter().any(|listing| listing.is_called(name)) => {
            let gone = format!(
                "there is no bot \"{}\" here; it may have been removed",
                excerpt(name, 80)
            );
            Err(Refusal::field("bot", gone))
        }
        Value::String(name) => host
            .load_named(name)
            .map_err(|error| Refusal::field("bot", error)),
        file => Ok(host.parse_bot("draft", file.to_string().as_bytes())?),
    }
}

/// A position, with the moves that led to it.
#[derive(Clone, Default, Deserialize, Serialize, JsonSchema)]
#[serde(default)]
pub(crate) struct GivenGame {
    fen: Option<String>,
    moves: String,
}

impl GivenGame {
    /// None if it has neither a position nor a move. `luck` picks a position of Chess960.
    pub(crate) fn given(&self, luck: u64) -> Result<Option<History>, Refusal> {
        let is_given = !self.fen.as_deref().unwrap_or_default().trim().is_empty()
            || !self.moves.trim().is_empty();
        is_given.then(|| self.read(luck)).transpose()
    }

    pub(crate) fn history(&self) -> Result<History, Refusal> {
        self.read(0)
    }

    fn read(&self, luck: u64) -> Result<History, Refusal> {
        let too_many = || {
            Refusal::field(
                "moves",
                format!("there are too many moves; the limit is {MAX_GIVEN_PLIES} plies"),
            )
        };
        // Counted first, so that a huge text costs little. Each move may have its number before it.
        let words = self
            .moves
            .split(|c: char| c.is_whitespace() || c == ',')
            .filter(|word| !word.is_empty());
        if words.count() > 2 * MAX_GIVEN_PLIES {
            return Err(too_many());
        }
        let fen = self
            .fen
            .as_deref()
            .map(str::trim)
            .filter(|fen| !fen.is_empty());
        let start = fen
            .map(|fen| History::set_up(fen, luck))
            .transpose()
            .map_err(|error| Refusal::field("fen", error))?;
        let game = start
            .unwrap_or_default()
            .with_moves(&self.moves)
            .map_err(|error| Refusal::field("moves", error))?;
        if game.plies() > MAX_GIVEN_PLIES {
            Err(too_many())
        } else {
            Ok(game)
        }
    }
}
