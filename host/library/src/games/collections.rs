//! Games that were given to the web app to review. They are kept, so that their page has an address.

use std::io;
use std::path::PathBuf;

use foible_chess::pgn::{Reader, Record};
use foible_chess::text::excerpt;
use foible_platform::files;
use serde::{Deserialize, Serialize};
use shakmaty::Color;

use super::input::unpacked;
use crate::store::{Home, Ledger, StoreError, keep_newest, mark, newest_first};

const MOST_GAMES: usize = 5000;
/// Of their PGN. With its index, a collection is then within what a ledger holds.
const MAX_BYTES: usize = 8 << 20;
const MAX_UNPACKED_BYTES: usize = 64 << 20;
const MOST_KEPT: usize = 20;

/// It has a title, or else an error.
#[derive(Clone, Default, Serialize, Deserialize, schemars::JsonSchema)]
pub struct ListedGame {
    pub number: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// White and Black.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub players: Option<[String; 2]>,
    /// As in `2026-01-31T18:05:00Z`, or as much of that as is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub began: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Collection {
    /// Where its games came from.
    pub name: String,
    /// The user whose games were asked for.
    pub player: Option<String>,
    pub games: Vec<ListedGame>,
    /// Whether there were more games than it holds.
    pub is_cut: bool,
    /// One for each of `games`, and empty for one with an error.
    texts: Vec<String>,
}

impl ListedGame {
    fn of(game: &Record) -> Self {
        let name = |side: Color| excerpt(game.player(side).unwrap_or("?"), 90);
        let [white, black] = [Color::White, Color::Black].map(name);
        Self {
            number: game.number,
            title: Some(format!("{white} - {black}, {}", game.result())),
            players: Some([white, black]),
            began: game.began(),
            error: None,
        }
    }
}

impl Collection {
    /// With no `name`, it takes the title of its first game.
    pub fn read(name: &str, pgn: &[u8]) -> io::Result<Self> {
        let mut collection = Self {
            name: excerpt(name, 100),
            ..Self::default()
        };
        let mut bytes = 0;
        for game in Reader::new(unpacked(Box::new(pgn))?)?.at_most(MAX_UNPACKED_BYTES) {
            let (listed, text) = match game {
                Ok(game) => (ListedGame::of(&game), game.to_string()),
                Err(error) => {
                    let listed = ListedGame {
                        number: error.number,
                        error: Some(error.to_string()),
                        ..ListedGame::default()
                    };
                    (listed, String::new())
                }
            };
            bytes += text.len();
            if collection.games.len() == MOST_GAMES || bytes > MAX_BYTES {
                collection.is_cut = true;
                break;
            }
            collection.games.push(listed);
            collection.texts.push(text);
        }
        if collection.name.is_empty() {
            let title = collection.games.iter().find_map(|game| game.title.clone());
            let others = if collection.games.len() > 1 {
                ", and others"
            } else {
                ""
            };
            collection.name = title.unwrap_or_default() + others;
        }
        Ok(collection)
    }

    /// The number and the PGN of that game, or else of the first that can be read. Fails with why there is none.
    pub fn game(&self, wanted: Option<usize>) -> Result<(usize, &str), String> {
        let all = self.games.iter().zip(&self.texts);
        let mut fitting = all.filter(|(game, _)| wanted.is_none_or(|wanted| wanted == game.number));
        if let Some((game, text)) = fitting.clone().find(|(game, _)| game.error.is_none()) {
            return Ok((game.number, text));
        }
        Err(
            match (fitting.find_map(|(game, _)| game.error.clone()), wanted) {
                (Some(error), _) => error,
                (None, Some(number)) => {
                    format!("there is no game {number}; {} were read", self.games.len())
                }
                (None, None) if self.is_cut => "its first game is too large to review".to_owned(),
                (None, None) => "there is no game in this text".to_owned(),
            },
        )
    }
}

pub struct Collections(PathBuf);

impl Collections {
    pub fn in_home(home: &Home) -> Self {
        Self(home.collections())
    }

    fn path(&self, id: &str) -> PathBuf {
        self.0.join(format!("{id}.json"))
    }

    /// Gives its id, which the same games always have.
    pub fn add(&self, collection: Collection) -> Result<String, StoreError> {
        let id = mark(collection.texts.concat().as_bytes());
        Ledger::<Collection>::at(self.path(&id)).replace(collection)?;
        keep_newest(&self.0, MOST_KEPT);
        Ok(id)
    }

    pub fn get(&self, id: &str) -> Result<Option<Collection>, StoreError> {
        let is_id = id.bytes().all(|byte| byte.is_ascii_hexdigit());
        let path = Some(self.path(id)).filter(|path| is_id && files::is_file(path));
        path.map(|path| Ledger::<Collection>::at(path).read())
            .transpose()
    }

    /// The newest first.
    pub fn ids(&self) -> Vec<String> {
        let id = |path: PathBuf| Some(path.file_stem()?.to_str()?.to_owned());
        newest_first(&self.0).into_iter().filter_map(id).collect()
    }
}
