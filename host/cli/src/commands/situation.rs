//! The flags that `play`, `move` and `plugin dev` share.

use anyhow::Result;
use foible_bot::{Host, Player, RATINGS, Seed};
use foible_rules::History;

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
    rating: Option<f64>,
    /// The opponent's rating, for bots that adapt to it
    #[arg(long, value_name = "RATING", value_parser = rating)]
    opponent_rating: Option<f64>,
}

fn rating(text: &str) -> Result<f64, String> {
    let rating = text.parse().ok().filter(|rating| RATINGS.contains(rating));
    rating.ok_or_else(|| format!("expected a rating from {} to {}", RATINGS.start(), RATINGS.end()))
}

impl Situation {
    pub(crate) fn with_default_seed(self, seed: u64) -> Self {
        Self { seed: self.seed.or(Some(seed)), ..self }
    }

    pub(crate) fn history(&self) -> Result<History> {
        let start = self.fen.as_deref().filter(|&fen| fen != "startpos").map(History::from_fen).transpose()?;
        Ok(start.unwrap_or_default().with_moves(&self.moves)?)
    }

    /// The bot, ready to move.
    pub(crate) async fn player(&self, bot: &str, out: &mut Output) -> Result<Player> {
        let host = Host::discover()?;
        let bot = host.load_bot(bot)?;
        let player = Player::new(host, bot, self.seed.map_or_else(Seed::fresh, Seed)).with_rating(self.rating);
        let player = player.with_opponent_rating(self.opponent_rating);
        out.notices(player.prepare().await?);
        Ok(player)
    }
}
