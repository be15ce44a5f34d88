//! Where the games for `review` and `drill` come from.

use std::io::Cursor;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use foible::Host;
use foible::chess::pgn::{Reader, Record, is_json_object};
use foible::lab::review::SavedReport;
use foible::library::games::{Archive, GamesAddress, label, open_input, sides_of};
use foible::text::read_at_most;

#[derive(clap::Args)]
pub(super) struct GameSource {
    /// PGN, or - for standard input; a saved game, such as "last"; a saved report; lichess:USER or chess.com:USER; or a link to a game on either
    pub file: PathBuf,
    /// Only the games of this player. A link to a game on Chess.com needs one of its players
    #[arg(long, value_name = "NAME")]
    pub player: Option<String>,
    /// How many of a user's latest games to get, up to 300 [default: 20]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=GamesAddress::MAX_COUNT as i64))]
    games: Option<u16>,
}

pub(super) enum OpenedGames {
    Pgn(Box<Reader<'static>>),
    Report(SavedReport),
}

impl GameSource {
    pub(super) fn wants(&self, game: &Record) -> bool {
        (self.player.as_ref()).is_none_or(|name| !sides_of(name, game).is_empty())
    }

    /// Gives their path too. A user that the source names becomes the `player`.
    pub(super) async fn open(&mut self, host: &Host) -> Result<(PathBuf, OpenedGames)> {
        let path = Archive::in_home(&host.home).locate(&self.file);
        let text = path.to_str().filter(|_| !path.exists());
        let address = text.and_then(GamesAddress::parse).transpose()?;
        ensure!(
            self.games.is_none() || matches!(address, Some(GamesAddress::User(..))),
            "--games is for lichess:USER and chess.com:USER"
        );
        let (start, mut input) = match address {
            Some(address) => {
                let pgn = address
                    .fetch(self.games.map(usize::from), self.player.as_deref())
                    .await?;
                self.player = self.player.take().or(address.user().map(str::to_owned));
                (Vec::new(), Box::new(Cursor::new(pgn)) as _)
            }
            None => open_input(&path)?,
        };
        if is_json_object(&start) {
            let named = |cause: &dyn std::fmt::Display| anyhow!("{}: {cause}", label(&path));
            let bytes =
                read_at_most(input, SavedReport::MAX_BYTES).map_err(|cause| named(&cause))?;
            match SavedReport::parse(&bytes).map_err(|cause| named(&cause))? {
                Some(report) => return Ok((path, OpenedGames::Report(report))),
                None => input = Box::new(Cursor::new(bytes)),
            }
        }
        let games = Reader::new(input).with_context(|| format!("cannot read {}", label(&path)))?;
        Ok((path, OpenedGames::Pgn(Box::new(games))))
    }
}
