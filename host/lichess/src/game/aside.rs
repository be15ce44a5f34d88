//! What a running game's PGN does not hold, such as that the opponent has muted the bot.
//! It is kept beside the PGN until the game is over.

use std::path::PathBuf;

use foible::library::games::SavedGame;
use foible::library::store::{StoreError, read_versioned, write_json};
use foible::session::Unrecorded;
use serde::{Deserialize, Serialize};

const FORMAT: u64 = 1;

#[derive(Serialize, Deserialize)]
struct Aside {
    format: u64,
    unrecorded: Unrecorded,
}

fn path(game: &SavedGame) -> PathBuf {
    game.path.with_extension("json")
}

pub(super) fn read(game: &SavedGame) -> Result<Option<Unrecorded>, StoreError> {
    let aside: Option<Aside> = read_versioned(&path(game), FORMAT)?;
    Ok(aside.map(|aside| aside.unrecorded))
}

pub(super) fn write(game: &SavedGame, unrecorded: Unrecorded) -> Result<(), StoreError> {
    write_json(
        &path(game),
        &Aside {
            format: FORMAT,
            unrecorded,
        },
    )
}

pub(super) fn remove(game: &SavedGame) {
    // There may be none, and one that stays does no harm.
    let _ = std::fs::remove_file(path(game));
}
