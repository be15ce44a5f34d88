//! Which events a bot's voice hears, and when.

use foible_chess::Score;
use foible_core::contract::limits::SPEECH_LINES;
use foible_core::voice::Occasion;
use foible_core::{BaitKind, Decision, is_pressured};
use indexmap::IndexMap;
use shakmaty::Color;

use crate::comments::Moment;
use crate::{Action, Outcome, Referee, Session};

/// Points of winning chance.
const BLUNDER: f64 = 20.0;
/// On a scale from -100 to 100.
const MOOD_SWING: f64 = 25.0;
/// A line stays on show for this many plies.
const FRESH_PLIES: usize = 5;

fn best_chance(decision: &Decision) -> Option<f64> {
    let chances = decision
        .candidates
        .iter()
        .filter_map(|candidate| candidate.eval);
    chances.map(Score::win_percent).reduce(f64::max)
}

impl Session {
    /// Whether a side is a bot that may say something now.
    pub(crate) fn speaks(&self, side: Color) -> bool {
        let has_voice = self
            .bot(side)
            .is_some_and(|seat| seat.player().bot().has_voice());
        has_voice && !self.conditions.is_muted && !self.talk[side].is_silenced
    }

    pub fn is_muted(&self) -> bool {
        self.conditions.is_muted
    }

    /// What a side has just said.
    pub fn latest_line(&self, side: Color) -> Option<&str> {
        let (moment, line) = self.talk[side]
            .latest
            .as_ref()
            .filter(|_| !self.is_muted())?;
        (moment.plies_ago(&self.history)? <= FRESH_PLIES).then_some(line)
    }

    /// Offers the events in turn, for one line at most.
    async fn say(
        &mut self,
        side: Color,
        events: &[&str],
        best: Option<String>,
        actions: &mut Vec<Action>,
    ) {
        let Some(player) = self
            .bot(side)
            .map(|seat| seat.player())
            .filter(|_| self.speaks(side))
        else {
            return;
        };
        let (name, talk) = (player.bot().name().to_owned(), &self.talk[side]);
        let known = [
            ("rating", Some(player.rating())),
            ("opponent-rating", player.opponent_rating()),
            ("mood", Some(player.mood())),
        ];
        let known = known
            .into_iter()
            .filter_map(|(name, value)| Some((name.to_owned(), value?)));
        let signals: IndexMap<String, f64> = known.chain(talk.signals.clone()).collect();
        let details = [
            ("move", self.last_move().or(Some(String::new()))),
            ("best", best),
        ];
        let details = details
            .into_iter()
            .filter_map(|(name, text)| Some((name.to_owned(), text?)))
            .collect();
        let occasion = Occasion {
            history: &self.history,
            side,
            signals: &signals,
            details,
        };
        let speech = player.speak(events, occasion, talk.memory.clone()).await;

        let (talk, now) = (&mut self.talk[side], Moment::now(&self.history));
        let speech = speech.and_then(|speech| match speech.line {
            Some(_) if talk.lines_said == SPEECH_LINES => Err(format!("the voice of {name} is silenced because it has said {SPEECH_LINES} lines in this game")),
            _ => Ok(speech),
        });
        let speech = match speech {
            Ok(speech) => speech,
            Err(fault) => {
                talk.is_silenced = true;
                return actions.push(Action::Notify(fault));
            }
        };
        talk.memory = speech.memory;
        if let Some(line) = speech.line {
            talk.lines_said += 1;
            talk.latest = Some((now, line.clone()));
            self.comments.add(now, &format!("{name}: \"{line}\""));
            actions.push(Action::Speak { side, line });
        }
    }

    /// A game that a GUI or a server shows it midway gets no greeting.
    pub(crate) async fn greet(&mut self, side: Color, actions: &mut Vec<Action>) {
        let is_new = self.conditions.referee == Referee::Session || self.history.plies() < 2;
        if !std::mem::replace(&mut self.talk[side].has_greeted, true) && is_new {
            self.say(side, &["start"], None, actions).await;
        }
    }

    /// Whether a side's clock has just come under pressure, as `bot` sees it.
    fn runs_low(&mut self, bot: Color, side: Color) -> bool {
        let clock = self.stopped_clock(side).zip(self.control());
        let is_low = clock.is_some_and(|(clock, control)| {
            // A game that starts with less is not worth a remark.
            let start = control.start.as_secs_f64();
            is_pressured(clock.as_secs_f64(), start) && !is_pressured(start, start)
        });
        is_low
            && !std::mem::replace(
                &mut self.talk[bot].low_clocks[usize::from(side != bot)],
                true,
            )
    }

    /// Whether the opponent's last move is news to a bot.
    fn hears_anew(&mut self, side: Color) -> bool {
        let now = Moment::now(&self.history);
        now.plies > 0 && self.turn() == side && self.talk[side].answered.replace(now) != Some(now)
    }

    /// Once the bot to move has decided, and so knows what the opponent's move was worth.
    pub(crate) async fn speak_of_their_move(&mut self, actions: &mut Vec<Action>) {
        let side = self.turn();
        let Some(decision) = self.planned().filter(|_| self.speaks(side)) else {
            return;
        };
        let (signals, chance) = (decision.signals.clone(), best_chance(decision));
        self.talk[side].signals = signals;
        self.greet(side, actions).await;
        if !self.hears_anew(side) {
            return;
        }
        let expected = self.talk[side]
            .expected
            .filter(|(moment, _)| moment.plies_ago(&self.history) == Some(1));
        let is_blunder = expected
            .zip(chance)
            .is_some_and(|((_, before), now)| now - before >= BLUNDER);
        let (bait, best) = self.bait_event(side).unzip();
        let events = [
            bait,
            is_blunder.then_some("your-blunder"),
            self.runs_low(side, !side).then_some("your-low-time"),
            Some("your-move"),
        ];
        self.say(
            side,
            &Vec::from_iter(events.into_iter().flatten()),
            best.flatten(),
            actions,
        )
        .await;
    }

    fn mood_swing(&mut self, side: Color) -> Option<&'static str> {
        let followed = self.bot(side)?.feeling();
        let mood = followed.or(self.talk[side].signals.get("psyche").copied())?;
        let swing = mood - *self.talk[side].mood.get_or_insert(mood);
        (swing.abs() >= MOOD_SWING).then(|| {
            self.talk[side].mood = Some(mood);
            if swing > 0.0 { "mood-up" } else { "mood-down" }
        })
    }

    /// Once the decision's move is on the board.
    pub(crate) async fn speak_of_own_move(
        &mut self,
        side: Color,
        decision: &Decision,
        actions: &mut Vec<Action>,
    ) {
        if !self.speaks(side) || self.outcome().is_some() {
            return;
        }
        let chance = decision.candidates[decision.chosen]
            .eval
            .map(Score::win_percent);
        self.talk[side].expected = chance.map(|chance| (Moment::now(&self.history), chance));
        let bait = decision.bait.as_ref().map(|bait| bait.kind);
        // Owning up to a gift would give it away.
        let is_secret = bait.is_some()
            || self
                .bot(side)
                .is_some_and(|seat| seat.player().bot().keeps_secrets());
        let is_blunder = best_chance(decision)
            .zip(chance)
            .is_some_and(|(best, played)| best - played >= BLUNDER);
        let events = [
            (bait == Some(BaitKind::Trap)).then_some("trap-set"),
            (is_blunder && !is_secret).then_some("my-blunder"),
            self.mood_swing(side),
            self.runs_low(side, side).then_some("my-low-time"),
            Some("my-move"),
        ];
        self.say(
            side,
            &Vec::from_iter(events.into_iter().flatten()),
            None,
            actions,
        )
        .await;
    }

    pub(crate) async fn speak_of_the_end(&mut self, outcome: Outcome, actions: &mut Vec<Action>) {
        let now = Moment::now(&self.history);
        for side in Color::ALL {
            // A finished game that is taken up again has had its last words.
            if self.talk[side].parted.replace(now) == Some(now) {
                continue;
            }
            if let Some((event, best)) = self.bait_event(side).filter(|_| self.hears_anew(side)) {
                self.say(side, &[event], best, actions).await;
            }
            let result = match outcome.winner() {
                Some(winner) if winner == side => "win",
                Some(_) => "loss",
                None => "draw",
            };
            self.say(side, &[result, "end"], None, actions).await;
        }
    }
}
