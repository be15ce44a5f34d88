//! Plays a saved game again.

use std::sync::Arc;

use foible_chess::pgn::Record;
use foible_core::{Bot, Player};
use foible_library::Host;
use foible_session::{Replay, check_format, recorded_player, side_tag};
use shakmaty::{ByColor, Color};

use crate::error::{Error, refused};

/// Has the bots of a recorded game choose each of their moves again, on the recorded clocks.
/// `given` is the file of one that does not work by name.
pub async fn replay(
    host: &Host,
    record: &Record,
    given: Option<&Arc<Bot>>,
) -> Result<Replay, Error> {
    check_format(record).map_err(refused)?;
    let player = |side: Color| -> Result<Option<Player>, Error> {
        let Some(id) = record.tag(&side_tag(side, "Bot")) else {
            return Ok(None);
        };
        let is_only_bot = record.tag(&side_tag(!side, "Bot")).is_none();
        let given = given.filter(|bot| bot.id == id || is_only_bot);
        let bot = given.cloned().map_or_else(|| host.load_named(id), Ok)?;
        Ok(recorded_player(&host.backend, record, side, &bot))
    };
    let players = ByColor {
        white: player(Color::White)?,
        black: player(Color::Black)?,
    };
    if players.iter().all(Option::is_none) {
        return Err(refused("this game names no Foible bot and seed"));
    }
    Ok(foible_session::replay(record, players).await?)
}
