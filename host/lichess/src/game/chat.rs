//! The greeting, the bot's voice, and the answers to `!mood`, `!style`, `!mute` and `!help`.

use std::sync::Arc;
use std::time::Duration;

use foible::bot::Bot;
use foible::session::{Event, mood_word};
use foible::text::printable;
use tokio::time::Instant;

use super::LichessGame;
use crate::api::PATIENCE;

const LONGEST_LINE: usize = 140;
/// It gives at most this many answers in any ten seconds, and as many lines, so that chat never brings a 429.
const BURST: (usize, Duration) = (3, Duration::from_secs(10));

/// Takes a place among the recent lines, if one is free.
fn has_room(recent: &mut Vec<Instant>) -> bool {
    recent.retain(|at| at.elapsed() < BURST.1);
    let has_room = recent.len() < BURST.0;
    recent.extend(has_room.then(Instant::now));
    has_room
}

fn style(bot: &Bot) -> String {
    let steps = bot.steps.iter().filter(|step| !step.bypass);
    let mut traits: Vec<(&str, f64)> = steps
        .filter_map(|step| Some((step.plugin.name(), step.strength_at_rest()?)))
        .collect();
    traits.retain(|&(_, strength)| strength != 0.0);
    traits.sort_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
    let listed: Vec<String> = traits
        .iter()
        .take(3)
        .map(|(name, strength)| format!("{name} {strength:+.0}"))
        .collect();
    let listed = if listed.is_empty() {
        String::new()
    } else {
        format!(" ({})", listed.join(", "))
    };
    format!("{}{listed}. {}", bot.name(), bot.description())
}

impl LichessGame {
    /// Chat is never worth a second try, or a request during the wait after a 429.
    fn say(&self, room: &str, text: &str) {
        let text: String = printable(text).trim().chars().take(LONGEST_LINE).collect();
        let (api, path, room) = (
            Arc::clone(&self.shared.api),
            self.path("chat"),
            room.to_owned(),
        );
        if api.cooling_off().is_zero() {
            tokio::spawn(async move {
                api.post(&path, &[("room", &room), ("text", &text)], PATIENCE)
                    .await
            });
        }
    }

    /// A game that is taken up again has had its greeting.
    pub(super) fn greet(&self, plies: usize) {
        if let Some(greeting) = self.shared.options.greeting.as_ref().filter(|_| plies < 2) {
            self.say(
                "player",
                &greeting
                    .replace("{bot}", self.shared.bot.name())
                    .replace("{opponent}", self.board.opponent().name()),
            );
        }
    }

    pub(super) fn speak(&mut self, line: &str) {
        if has_room(&mut self.spoke) || self.board.state.is_over() {
            // Lichess takes a line that starts with a slash for a command, and other bots one with a "!".
            self.say("player", line.trim_start_matches(['/', '!', ' ']));
        }
    }

    pub(super) async fn answer(&mut self, room: &str, username: &str, text: &str) {
        let Some(seat) = self.session.opponent() else {
            return;
        };
        let player = seat.player();
        let answer = match text.trim().to_lowercase().as_str() {
            _ if username.eq_ignore_ascii_case(&self.shared.profile.name()) => return,
            "!mood" => {
                let mood = seat.feeling().unwrap_or(player.mood());
                format!(
                    "I feel {} ({mood:+.0} on a scale of 100), and I am set to {:.0}.",
                    mood_word(mood),
                    player.rating()
                )
            }
            "!style" => style(player.bot()),
            command @ ("!mute" | "!unmute")
                if username.eq_ignore_ascii_case(self.board.opponent().name()) =>
            {
                let is_muted = command == "!mute" || self.shared.options.is_muted;
                self.tell(Event::Mute(is_muted)).await;
                self.save();
                if is_muted {
                    "I will keep quiet."
                } else {
                    "I will speak up."
                }
                .to_owned()
            }
            "!help" | "!commands" => {
                "I am a Foible bot. Ask me for my !mood or my !style, or say !mute.".to_owned()
            }
            _ => return,
        };
        if has_room(&mut self.answered) {
            self.say(if room == "spectator" { room } else { "player" }, &answer);
        }
    }
}
