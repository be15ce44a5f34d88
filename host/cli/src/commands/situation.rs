//! The flags that `play`, `move` and `plugin dev` share.

use anyhow::{Result, ensure};
use foible_bot::{Host, Player, RATINGS, Seed};
use foible_rules::{History, MAX_GIVEN_PLIES};

use crate::output::Output;

#[derive(clap::Args)]
pub(crate) struct Situation {
    /// The starting position [default: the standard one]
    #[arg(long)]
    fen: Option<String>,
    /// Moves played from there, in UCI or SAN
    #[arg(long, default_value = "", hide_default_value = true)]
    moves: String,
    /// The same seed gives the same moves [default: a new one, which is shown]
    #[arg(long)]
    seed: Option<u64>,
    /// Play at this rating in place of the bot's own
    #[arg(long, value_parser = rating)]
    pub rating: Option<f64>,
    /// The opponent's rating, for bots that adapt to it
    #[arg(long, value_name = "RATING", value_parser = rating)]
    opponent_rating: Option<f64>,
    /// The bot's mood at the start of the game, from -100 to 100, in place of its lasting one
    #[arg(long, value_parser = mood, allow_negative_numbers = true)]
    pub mood: Option<f64>,
}

pub(crate) fn mood(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|mood| (-100.0..=100.0).contains(mood)).ok_or("expected a mood from -100 to 100")
}

pub(crate) fn rating(text: &str) -> Result<f64, String> {
    let rating = text.parse().ok().map(f64::round).filter(|rating| RATINGS.contains(rating));
    rating.ok_or_else(|| format!("expected a rating from {} to {}", RATINGS.start(), RATINGS.end()))
}

impl Situation {
    pub(crate) fn with_default_seed(self, seed: u64) -> Self {
        Self { seed: self.seed.or(Some(seed)), ..self }
    }

    pub(crate) fn history(&self) -> Result<History> {
        let start = self.fen.as_deref().filter(|&fen| fen != "startpos").map(History::from_fen).transpose()?;
        let history = start.unwrap_or_default().with_moves(&self.moves)?;
        ensure!(history.plies() <= MAX_GIVEN_PLIES, "--moves has more than {MAX_GIVEN_PLIES} plies");
        Ok(history)
    }

    pub(crate) fn unprepared_player(&self, bot: &str) -> Result<Player> {
        let host = Host::discover()?;
        let bot = host.load_bot(bot)?;
        let player = Player::new(host, bot, self.seed.map_or_else(Seed::fresh, Seed)).with_rating(self.rating);
        Ok(player.with_opponent_rating(self.opponent_rating).with_mood(self.mood.unwrap_or(0.0)))
    }

    /// The bot, ready to move.
    pub(crate) async fn player(&self, bot: &str, out: &mut Output) -> Result<Player> {
        let player = self.unprepared_player(bot)?;
        out.notices(player.prepare().await?);
        Ok(player)
    }
}
