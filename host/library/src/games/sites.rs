//! Games from Lichess or Chess.com, by their public APIs.

use std::cmp::Reverse;

use foible_chess::pgn::{Reader, Record};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::download::{DownloadError, download};

const MAX_BYTES: usize = 32 << 20;
/// Chess.com gives a month at a time, and no more months than this are fetched.
const MOST_MONTHS: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub enum GameSite {
    #[serde(rename = "lichess")]
    Lichess,
    #[serde(rename = "chess.com")]
    ChessCom,
}

#[derive(Debug, thiserror::Error)]
pub enum SiteError {
    #[error("a user name has 2 to 30 letters, digits, \"-\" or \"_\"")]
    BadName,
    #[error("{0} has no user of that name")]
    NoUser(&'static str),
    #[error("{0} is getting too many requests; try again in a minute")]
    Busy(&'static str),
    #[error("that user has no games on {0}")]
    NoGames(&'static str),
    #[error("{0} has no such game")]
    NoGame(&'static str),
    #[error("that link leads to neither a game nor a user on {0}")]
    BadLink(&'static str),
    #[error("Chess.com finds a game only by one of its players; give a user name too")]
    NeedsPlayer,
    #[error(
        "that game is not in the player's latest {MOST_MONTHS} months on Chess.com; a new one can take hours to appear"
    )]
    NotTheirs,
    #[error("{0} answered with something other than a list of months or games")]
    Garbled(&'static str),
    #[error(transparent)]
    Download(DownloadError),
}

#[derive(Deserialize)]
struct Months {
    /// URLs that end in a year and a month, the oldest first.
    archives: Vec<String>,
}

#[derive(Deserialize)]
struct Month {
    games: Vec<MonthsGame>,
}

#[derive(Deserialize)]
struct MonthsGame {
    url: String,
    /// A game of bughouse has none.
    #[serde(default)]
    pgn: String,
}

impl GameSite {
    pub fn name(self) -> &'static str {
        match self {
            Self::Lichess => "Lichess",
            Self::ChessCom => "Chess.com",
        }
    }

    fn address(self) -> String {
        let (variable, usual) = match self {
            Self::Lichess => ("FOIBLE_LICHESS_URL", "https://lichess.org"),
            Self::ChessCom => ("FOIBLE_CHESSCOM_URL", "https://api.chess.com"),
        };
        let given = std::env::var(variable).ok().filter(|url| !url.is_empty());
        given
            .as_deref()
            .unwrap_or(usual)
            .trim_end_matches('/')
            .to_owned()
    }

    async fn get(self, path: &str) -> Result<Vec<u8>, SiteError> {
        let answer = download(&(self.address() + path), MAX_BYTES, |_, _| ()).await;
        answer.map_err(|error| match error.status {
            Some(404 | 410) => SiteError::NoUser(self.name()),
            Some(429) => SiteError::Busy(self.name()),
            _ => SiteError::Download(error),
        })
    }

    async fn get_json<T: DeserializeOwned>(self, path: &str) -> Result<T, SiteError> {
        serde_json::from_slice(&self.get(path).await?).map_err(|_| SiteError::Garbled(self.name()))
    }

    /// PGN with about the latest `count` games. Lichess's are blitz or slower.
    pub async fn games_of(self, user: &str, count: usize) -> Result<Vec<u8>, SiteError> {
        self.games_at(user, count, "blitz,rapid,classical").await
    }

    /// PGN of the latest `count` games at any speed, the newest first.
    pub(super) async fn latest_games(self, user: &str, count: usize) -> Result<Vec<u8>, SiteError> {
        let speeds = "ultraBullet,bullet,blitz,rapid,classical,correspondence,chess960";
        let mut games = readable(&self.games_at(user, count, speeds).await?);
        // Chess.com's documents promise no order.
        games.sort_by_key(|game| Reverse(game.began()));
        let texts = games.iter().take(count).map(Record::to_string);
        Some(texts.collect::<String>().into_bytes())
            .filter(|pgn| !pgn.is_empty())
            .ok_or(SiteError::NoGames(self.name()))
    }

    async fn games_at(self, user: &str, count: usize, speeds: &str) -> Result<Vec<u8>, SiteError> {
        check_name(user)?;
        if self == Self::Lichess {
            let wanted = format!("max={count}&clocks=true&perfType={speeds}");
            return self.get(&format!("/api/games/user/{user}?{wanted}")).await;
        }
        let (mut pgn, mut found) = (Vec::new(), 0);
        for month in Self::months_of(user).await? {
            let text = self.get(&format!("{month}/pgn")).await?;
            let lines = text.split(|&byte| byte == b'\n');
            found += lines.filter(|line| line.starts_with(b"[Event ")).count();
            pgn.extend(text.into_iter().chain(*b"\n\n"));
            if found >= count || pgn.len() > MAX_BYTES {
                break;
            }
        }
        Ok(pgn)
    }

    /// The paths of a Chess.com user's latest months, the newest first.
    async fn months_of(user: &str) -> Result<Vec<String>, SiteError> {
        let games = format!("/pub/player/{}/games", user.to_lowercase());
        let months: Months = Self::ChessCom
            .get_json(&format!("{games}/archives"))
            .await?;
        let path = |url: &String| {
            // Only the date is taken from it, so that the answer cannot send us elsewhere.
            let mut numbers = url.rsplit('/').map(str::parse::<u16>);
            match (numbers.next(), numbers.next()) {
                (Some(Ok(month)), Some(Ok(year))) => Ok(format!("{games}/{year}/{month:02}")),
                _ => Err(SiteError::Garbled(Self::ChessCom.name())),
            }
        };
        let latest = months.archives.iter().rev().take(MOST_MONTHS);
        latest.map(path).collect()
    }

    pub(super) async fn lichess_game(id: &str) -> Result<Vec<u8>, SiteError> {
        let path = format!("/game/export/{id}?clocks=true&evals=false");
        Self::Lichess.get(&path).await.map_err(|error| match error {
            SiteError::NoUser(site) => SiteError::NoGame(site),
            other => other,
        })
    }

    pub(super) async fn chess_com_game(id: &str, player: &str) -> Result<Vec<u8>, SiteError> {
        check_name(player)?;
        for path in Self::months_of(player).await? {
            let month: Month = Self::ChessCom.get_json(&path).await?;
            let is_it = |game: &MonthsGame| game.url.rsplit('/').next() == Some(id);
            if let Some(game) = month.games.into_iter().find(is_it) {
                return Ok(game.pgn.into_bytes());
            }
        }
        Err(SiteError::NotTheirs)
    }
}

fn check_name(user: &str) -> Result<(), SiteError> {
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
    let is_name = (2..=30).contains(&user.len()) && user.chars().all(is_plain);
    is_name.then_some(()).ok_or(SiteError::BadName)
}

/// Games of other variants are left out.
fn readable(pgn: &[u8]) -> Vec<Record> {
    Reader::new(pgn).into_iter().flatten().flatten().collect()
}
