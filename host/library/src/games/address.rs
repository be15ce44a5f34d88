//! Games on Lichess or Chess.com, as people point at them.

use super::sites::{GameSite, SiteError};

/// Pages of Lichess whose names are as long as a game's id.
const NOT_GAMES: [&str; 6] = [
    "analysis",
    "training",
    "practice",
    "streamer",
    "timeline",
    "tournament",
];

#[derive(Clone, Debug, PartialEq)]
pub enum GamesAddress {
    User(GameSite, String),
    LichessGame(String),
    /// Chess.com's API has no way to a game but through one of its players.
    ChessComGame {
        id: String,
        player: Option<String>,
    },
}

fn is_lichess_id(word: &str) -> bool {
    // A player's own link has four more characters.
    [8, 12].contains(&word.len())
        && word.bytes().all(|byte| byte.is_ascii_alphanumeric())
        && !NOT_GAMES.contains(&word)
}

impl GamesAddress {
    pub const USUAL_COUNT: usize = 20;
    pub const MAX_COUNT: usize = 300;
    /// Reads `lichess:NAME`, `chess.com:NAME`, or a link to a game or a user on either.
    /// None if it names neither site.
    pub fn parse(text: &str) -> Option<Result<Self, SiteError>> {
        let text = text.trim();
        let place = text.split_once("://").map_or(text, |(_, rest)| rest);
        let (host, rest) = place.split_at(place.find(['/', ':'])?);
        let site = match host.to_lowercase().trim_start_matches("www.") {
            "lichess" if rest.starts_with(':') => GameSite::Lichess,
            "lichess.org" => GameSite::Lichess,
            "chess.com" => GameSite::ChessCom,
            _ => return None,
        };
        if let Some(user) = rest.strip_prefix(':') {
            return Some(Ok(Self::User(site, user.trim().to_owned())));
        }

        let rest = rest.split('#').next().unwrap_or_default();
        let (path, query) = rest.split_once('?').unwrap_or((rest, ""));
        let parts: Vec<&str> = path.split('/').filter(|part| !part.is_empty()).collect();
        let number = parts.iter().find(|part| part.parse::<u64>().is_ok());
        Some(match (site, &parts[..], number) {
            (GameSite::Lichess, ["@", user, ..], _)
            | (GameSite::ChessCom, ["member", user, ..] | ["games", "archive", user], _) => {
                Ok(Self::User(site, (*user).to_owned()))
            }
            (GameSite::Lichess, [id] | [id, "white" | "black"], _) if is_lichess_id(id) => {
                Ok(Self::LichessGame(id[..8].to_owned()))
            }
            (GameSite::ChessCom, _, Some(id)) if parts.contains(&"game") => {
                let player = query
                    .split('&')
                    .find_map(|pair| pair.strip_prefix("username="));
                Ok(Self::ChessComGame {
                    id: (*id).to_owned(),
                    player: player.map(str::to_owned),
                })
            }
            _ => Err(SiteError::BadLink(site.name())),
        })
    }

    /// Whose games they are, if it says.
    pub fn user(&self) -> Option<&str> {
        match self {
            Self::User(_, user) => Some(user),
            Self::ChessComGame { player, .. } => player.as_deref(),
            Self::LichessGame(_) => None,
        }
    }

    /// PGN of the one game, or of a user's latest `count`. `player` is one of a game's, if its link names none.
    pub async fn fetch(
        &self,
        count: Option<usize>,
        player: Option<&str>,
    ) -> Result<Vec<u8>, SiteError> {
        let count = count.unwrap_or(Self::USUAL_COUNT).clamp(1, Self::MAX_COUNT);
        match self {
            Self::User(site, user) => site.latest_games(user, count).await,
            Self::LichessGame(id) => GameSite::lichess_game(id).await,
            Self::ChessComGame { id, .. } => {
                let player = self.user().or(player).ok_or(SiteError::NeedsPlayer)?;
                GameSite::chess_com_game(id, player.trim()).await
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::GamesAddress::*;
    use super::*;

    #[test]
    fn links_are_read_as_people_copy_them() {
        let on_chess_com = |player: Option<&str>| ChessComGame {
            id: "123".into(),
            player: player.map(Into::into),
        };
        for (text, expected) in [
            (
                "https://lichess.org/q7ZvsdUF",
                LichessGame("q7ZvsdUF".into()),
            ),
            (
                " lichess.org/q7ZvsdUF/black#12",
                LichessGame("q7ZvsdUF".into()),
            ),
            (
                "https://lichess.org/q7ZvsdUFabcd",
                LichessGame("q7ZvsdUF".into()),
            ),
            (
                "https://lichess.org/@/Bot_1/all",
                User(GameSite::Lichess, "Bot_1".into()),
            ),
            ("Lichess:Bot_1", User(GameSite::Lichess, "Bot_1".into())),
            ("chess.com:bot-1", User(GameSite::ChessCom, "bot-1".into())),
            (
                "https://www.chess.com/member/1234",
                User(GameSite::ChessCom, "1234".into()),
            ),
            ("https://www.chess.com/game/live/123", on_chess_com(None)),
            (
                "https://www.chess.com/game/123?move=4&username=bot-1",
                on_chess_com(Some("bot-1")),
            ),
            (
                "https://www.chess.com/analysis/game/live/123/review",
                on_chess_com(None),
            ),
        ] {
            assert_eq!(
                GamesAddress::parse(text).unwrap().unwrap(),
                expected,
                "{text}"
            );
        }
        for page in [
            "https://lichess.org/analysis",
            "https://www.chess.com/puzzles/7",
        ] {
            assert!(GamesAddress::parse(page).unwrap().is_err(), "{page}");
        }
        for other in [
            "games.pgn",
            "lichess/games.pgn",
            "C:\\games.pgn",
            "https://lichess.org.example/x",
        ] {
            assert!(GamesAddress::parse(other).is_none(), "{other}");
        }
    }
}
