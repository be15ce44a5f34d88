//! The flags that `play`, `move` and `plugin dev` share.

use anyhow::{Result, ensure};
use foible::bot::{Player, Seed};
use foible::chess::{History, MAX_GIVEN_PLIES};
use foible::{Host, fresh_seed, parse_rating};

use crate::output::Output;

#[derive(clap::Args)]
pub(crate) struct Situation {
    /// The starting position: a FEN, chess960, or one such as "chess960 0" [default: the usual one; in a game, the bot's own]
    #[arg(long)]
    fen: Option<String>,
    /// Moves played from there, in UCI or SAN
    #[arg(long, default_value = "", hide_default_value = true)]
    moves: String,
    /// The same seed gives the same moves [default: a new one, which is shown]
    #[arg(long)]
    seed: Option<u64>,
    /// Play at this rating in place of the bot's own
    #[arg(long, value_parser = parse_rating)]
    pub rating: Option<f64>,
    /// The opponent's rating, for bots that adapt to it
    #[arg(long, value_name = "RATING", value_parser = parse_rating)]
    opponent_rating: Option<f64>,
    /// The bot's mood at the start of the game, from -100 to 100, in place of its lasting one
    #[arg(long, value_parser = mood, allow_negative_numbers = true)]
    pub mood: Option<f64>,
}

pub(crate) fn mood(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|mood| (-100.0..=100.0).contains(mood))
        .ok_or("expected a mood from -100 to 100")
}

impl Situation {
    pub(crate) fn with_default_seed(self, seed: u64) -> Self {
        Self {
            seed: self.seed.or(Some(seed)),
            ..self
        }
    }

    /// None if neither a position nor a move is given.
    pub(crate) fn given(&self) -> Result<Option<History>> {
        (self.fen.is_some() || !self.moves.is_empty())
            .then(|| self.history())
            .transpose()
    }

    pub(crate) fn history(&self) -> Result<History> {
        let luck = self.seed.map_or_else(fresh_seed, Seed).derive("start").0;
        let start = self
            .fen
            .as_deref()
            .map(|fen| History::set_up(fen, luck))
            .transpose()?;
        let history = start.unwrap_or_default().with_moves(&self.moves)?;
        ensure!(
            history.plies() <= MAX_GIVEN_PLIES,
            "--moves has more than {MAX_GIVEN_PLIES} plies"
        );
        Ok(history)
    }

    pub(crate) fn unprepared_player(&self, host: &Host, bot: &str) -> Result<Player> {
        let mut player = foible::player(host, bot, self.seed.map_or_else(fresh_seed, Seed))?;
        if self.rating.is_some() {
            player = player.with_rating(self.rating);
        }
        Ok(player
            .with_opponent_rating(self.opponent_rating)
            .with_mood(self.mood.unwrap_or(0.0)))
    }

    /// The bot, ready to move.
    pub(crate) async fn player(&self, bot: &str, out: &mut Output) -> Result<Player> {
        let player = self.unprepared_player(&*Host::discover()?, bot)?;
        out.notices(player.prepare().await?);
        Ok(player)
    }
}
