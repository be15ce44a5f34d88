//! The engine's options.

use foible_bot::{DEFAULT_BOT, RATINGS, Seed};
use foible_text::excerpt;

#[derive(Clone, Debug, PartialEq)]
pub struct Options {
    /// None draws a new seed for each game.
    pub seed: Option<Seed>,
    /// None plays at the bot's own rating.
    pub rating: Option<f64>,
    pub opponent_rating: Option<f64>,
    pub opponent_is_computer: bool,
    pub human_timing: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { seed: None, rating: None, opponent_rating: None, opponent_is_computer: false, human_timing: true }
    }
}

pub(crate) fn declarations(bot: Option<&str>) -> [String; 5] {
    [
        format!("option name Bot type string default {}", bot.unwrap_or(DEFAULT_BOT)),
        "option name Seed type string default random".to_owned(),
        format!("option name UCI_Elo type spin default 0 min 0 max {}", RATINGS.end()),
        "option name Human Timing type check default true".to_owned(),
        "option name UCI_Opponent type string default <empty>".to_owned(),
    ]
}

impl Options {
    /// Sets any option but `Bot`, given its lowercase name. Unknown ones are ignored, because GUIs
    /// send `Hash` and `Threads` to every engine.
    ///
    /// # Errors
    ///
    /// When the option cannot have that value.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        let wrong = |option: &str, expected: &str| format!("{option} takes {expected}, not \"{}\"", excerpt(value, 40));
        match (name, value.to_lowercase().as_str()) {
            ("seed", "" | "random") => self.seed = None,
            ("seed", number) => {
                self.seed = Some(Seed(number.parse().map_err(|_| wrong("Seed", "a whole number or \"random\""))?));
            }
            ("uci_elo", "0") => self.rating = None,
            ("uci_elo", number) => {
                let expected = format!("{} to {}, or 0 for the bot's own rating", RATINGS.start(), RATINGS.end());
                let rating = number.parse().ok().filter(|rating| RATINGS.contains(rating));
                self.rating = Some(rating.ok_or_else(|| wrong("UCI_Elo", &expected))?);
            }
            ("human timing", flag) => {
                self.human_timing = flag.parse().map_err(|_| wrong("Human Timing", "true or false"))?;
            }
            // Title, rating, "human" or "computer", name.
            ("uci_opponent", opponent) => {
                let rating = opponent.split_whitespace().nth(1).and_then(|rating| rating.parse::<u16>().ok());
                self.opponent_is_computer = opponent.split_whitespace().nth(2) == Some("computer");
                self.opponent_rating = rating.filter(|&rating| rating > 0).map(f64::from);
            }
            _ => {}
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrong_value_is_named_and_changes_nothing() {
        let mut options = Options::default();
        for (name, value) in [("seed", "-1"), ("uci_elo", "9000"), ("uci_elo", "NaN"), ("human timing", "maybe")] {
            assert!(options.set(name, value).unwrap_err().contains(value));
        }
        assert_eq!(options, Options::default());
    }

    #[test]
    fn the_opponents_rating_is_read_when_given() {
        let mut options = Options::default();
        options.set("uci_opponent", "none 1850 human Some One").unwrap();
        assert_eq!(options.opponent_rating, Some(1850.0));
        options.set("uci_opponent", "none none computer Other").unwrap();
        assert_eq!(options.opponent_rating, None);
    }
}
