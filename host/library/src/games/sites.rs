//! A user's latest games from Lichess or Chess.com, by their public APIs.

use serde::Deserialize;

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
    #[error("{0} answered with something other than a list of months")]
    Garbled(&'static str),
    #[error(transparent)]
    Download(DownloadError),
}

#[derive(Deserialize)]
struct Months {
    /// URLs that end in a year and a month, the oldest first.
    archives: Vec<String>,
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

    /// PGN with about the latest `count` games. Lichess's are blitz or slower.
    pub async fn games_of(self, user: &str, count: usize) -> Result<Vec<u8>, SiteError> {
        let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
        if !(2..=30).contains(&user.len()) || !user.chars().all(is_plain) {
            return Err(SiteError::BadName);
        }
        match self {
            Self::Lichess => {
                let wanted = format!("max={count}&clocks=true&perfType=blitz,rapid,classical");
                self.get(&format!("/api/games/user/{user}?{wanted}")).await
            }
            Self::ChessCom => self.by_month(&user.to_lowercase(), count).await,
        }
    }

    async fn by_month(self, user: &str, count: usize) -> Result<Vec<u8>, SiteError> {
        let (games, garbled) = (format!("/pub/player/{user}/games"), || {
            SiteError::Garbled(self.name())
        });
        let months = self.get(&format!("{games}/archives")).await?;
        let months: Months = serde_json::from_slice(&months).map_err(|_| garbled())?;
        let (mut pgn, mut found) = (Vec::new(), 0);
        for url in months.archives.iter().rev().take(MOST_MONTHS) {
            // Only the date is taken from it, so that the answer cannot send us elsewhere.
            let mut numbers = url.rsplit('/').map(str::parse::<u16>);
            let (Some(Ok(month)), Some(Ok(year))) = (numbers.next(), numbers.next()) else {
                return Err(garbled());
            };
            let text = self.get(&format!("{games}/{year}/{month:02}/pgn")).await?;
            let lines = text.split(|&byte| byte == b'\n');
            found += lines.filter(|line| line.starts_with(b"[Event ")).count();
            pgn.extend(text.into_iter().chain(*b"\n\n"));
            if found >= count || pgn.len() > MAX_BYTES {
                break;
            }
        }
        Ok(pgn)
    }
}
