//! The engine's options.

use std::time::Duration;

use foible::bot::{RATINGS, Seed};
use foible::library::bots::DEFAULT_BOT;
use foible::session::LOCAL_LAG;
use foible::text::excerpt;

const MOST_LINES: usize = 256;
const LONGEST_OVERHEAD_MS: u32 = 10_000;

#[derive(Clone, Debug, PartialEq)]
pub struct UciOptions {
    /// None draws a new seed for each game.
    pub seed: Option<Seed>,
    elo: Option<f64>,
    limits_strength: bool,
    pub opponent_rating: Option<f64>,
    pub opponent_is_computer: bool,
    pub human_timing: bool,
    pub lines: usize,
    pub shows_wdl: bool,
    pub is_chess960: bool,
    pub is_muted: bool,
    pub lag: Duration,
}

impl Default for UciOptions {
    fn default() -> Self {
        Self {
            seed: None,
            elo: None,
            limits_strength: true,
            opponent_rating: None,
            opponent_is_computer: false,
            human_timing: true,
            lines: 1,
            shows_wdl: false,
            is_chess960: false,
            is_muted: false,
            lag: LOCAL_LAG,
        }
    }
}

pub(crate) fn declarations(bot: Option<&str>) -> [String; 14] {
    [
        format!(
            "option name Bot type string default {}",
            bot.unwrap_or(DEFAULT_BOT)
        ),
        "option name Seed type string default random".to_owned(),
        "option name UCI_LimitStrength type check default true".to_owned(),
        format!(
            "option name UCI_Elo type spin default 0 min 0 max {}",
            RATINGS.end()
        ),
        "option name Human Timing type check default true".to_owned(),
        "option name UCI_Opponent type string default <empty>".to_owned(),
        format!("option name MultiPV type spin default 1 min 1 max {MOST_LINES}"),
        "option name UCI_ShowWDL type check default false".to_owned(),
        "option name UCI_Chess960 type check default false".to_owned(),
        "option name Mute type check default false".to_owned(),
        format!(
            "option name Move Overhead type spin default {} min 0 max {LONGEST_OVERHEAD_MS}",
            LOCAL_LAG.as_millis()
        ),
        // A bot is as strong as its file says, so these do nothing. Hosts refuse to set one that is not declared.
        "option name Threads type spin default 1 min 1 max 1024".to_owned(),
        "option name Hash type spin default 16 min 1 max 33554432".to_owned(),
        "option name SyzygyPath type string default <empty>".to_owned(),
    ]
}

impl UciOptions {
    /// None plays at the bot's own rating.
    pub fn rating(&self) -> Option<f64> {
        self.elo.filter(|_| self.limits_strength)
    }

    /// Whether both give the same player.
    pub(crate) fn plays_like(&self, other: &Self) -> bool {
        let parts = |options: &Self| {
            (
                options.seed,
                options.rating(),
                options.opponent_rating,
                options.opponent_is_computer,
            )
        };
        parts(self) == parts(other)
    }

    /// Sets any option but `Bot`, given its lowercase name. Unknown ones are ignored.
    /// Fails when the option cannot have that value.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        let wrong = |option: &str, expected: &str| {
            format!("{option} takes {expected}, not \"{}\"", excerpt(value, 40))
        };
        match (name, value.to_lowercase().as_str()) {
            ("seed", "" | "random") => self.seed = None,
            ("seed", number) => {
                self.seed =
                    Some(Seed(number.parse().map_err(|_| {
                        wrong("Seed", "a whole number or \"random\"")
                    })?));
            }
            ("uci_elo", "0") => self.elo = None,
            ("uci_elo", number) => {
                let expected = format!(
                    "{} to {}, or 0 for the bot's own rating",
                    RATINGS.start(),
                    RATINGS.end()
                );
                let rating = number
                    .parse()
                    .ok()
                    .filter(|rating| RATINGS.contains(rating));
                self.elo = Some(rating.ok_or_else(|| wrong("UCI_Elo", &expected))?);
            }
            ("human timing", flag) => {
                self.human_timing = flag
                    .parse()
                    .map_err(|_| wrong("Human Timing", "true or false"))?;
            }
            ("uci_limitstrength", flag) => {
                self.limits_strength = flag
                    .parse()
                    .map_err(|_| wrong("UCI_LimitStrength", "true or false"))?;
            }
            ("uci_showwdl", flag) => {
                self.shows_wdl = flag
                    .parse()
                    .map_err(|_| wrong("UCI_ShowWDL", "true or false"))?
            }
            ("uci_chess960", flag) => {
                self.is_chess960 = flag
                    .parse()
                    .map_err(|_| wrong("UCI_Chess960", "true or false"))?
            }
            ("mute", flag) => {
                self.is_muted = flag.parse().map_err(|_| wrong("Mute", "true or false"))?
            }
            ("multipv", number) => {
                let lines = number
                    .parse()
                    .ok()
                    .filter(|lines| (1..=MOST_LINES).contains(lines));
                self.lines =
                    lines.ok_or_else(|| wrong("MultiPV", &format!("1 to {MOST_LINES}")))?;
            }
            ("move overhead", number) => {
                let lag = number
                    .parse::<u32>()
                    .ok()
                    .filter(|&lag| lag <= LONGEST_OVERHEAD_MS);
                let lag = lag.ok_or_else(|| {
                    wrong("Move Overhead", &format!("0 to {LONGEST_OVERHEAD_MS}"))
                })?;
                self.lag = Duration::from_millis(lag.into());
            }
            // Title, rating, "human" or "computer", name.
            ("uci_opponent", opponent) => {
                let rating = opponent
                    .split_whitespace()
                    .nth(1)
                    .and_then(|rating| rating.parse::<u16>().ok());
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
        let mut options = UciOptions::default();
        for (name, value) in [
            ("seed", "-1"),
            ("uci_elo", "9000"),
            ("uci_elo", "NaN"),
            ("human timing", "maybe"),
        ] {
            assert!(options.set(name, value).unwrap_err().contains(value));
        }
        assert_eq!(options, UciOptions::default());
    }

    #[test]
    fn the_opponents_rating_is_read_when_given() {
        let mut options = UciOptions::default();
        options
            .set("uci_opponent", "none 1850 human Some One")
            .unwrap();
        assert_eq!(options.opponent_rating, Some(1850.0));
        options
            .set("uci_opponent", "none none computer Other")
            .unwrap();
        assert_eq!(options.opponent_rating, None);
    }
}
