//! A game as the browser gets it.

use std::time::Duration;

use foible::platform::time::Instant;
use foible::session::{PremoveCounts, mood_word};
use foible::{Player, Record};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;
use shakmaty::Color;

use super::order::Order;
use super::task::GameTask;
use crate::board::{ColorName, Ply, legal, plies};
use crate::why::Why;

/// Times are in milliseconds.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "GameState")]
pub(crate) struct GameView<'a> {
    id: &'a str,
    version: u64,
    /// By how much the running clock has gone down since.
    age: u64,
    /// Whether the owner is looking at a guest's game.
    read_only: bool,
    order: &'a Order,
    human: Option<ColorName>,
    white: SeatView<'a>,
    black: SeatView<'a>,
    to_flag: Option<u64>,
    opening: Option<&'a str>,
    plies: Vec<Ply>,
    legal: Vec<String>,
    #[schemars(with = "Vec<Option<Why>>")]
    thoughts: &'a [Value],
    /// Whether the bot's last thought is held back until the person has replied.
    secret: bool,
    muted: bool,
    outcome: Option<OutcomeView>,
    draw_offer: Option<ColorName>,
    draw_declined: bool,
    can_undo: bool,
    can_redo: bool,
    next_rating: Option<f64>,
    pace: Option<f64>,
    stuck: Option<&'a str>,
    notices: Vec<&'a String>,
    pgn: String,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Seat")]
struct SeatView<'a> {
    name: &'a str,
    /// Its label, and what its `rating` is set to. They differ if the label was measured.
    rating: Option<f64>,
    setting: Option<f64>,
    description: Option<&'a str>,
    biography: Option<&'a str>,
    /// A route.
    portrait: Option<&'a str>,
    has_voice: bool,
    /// What it has just said.
    says: Option<&'a str>,
    /// The lasting mood that it began the game in.
    mood: Option<f64>,
    mood_word: Option<&'static str>,
    premoves: Option<PremoveCounts>,
    clock: Option<u64>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Outcome")]
struct OutcomeView {
    result: &'static str,
    winner: Option<ColorName>,
    by: String,
}

pub(super) struct Snapshot {
    pub version: u64,
    pub is_over: bool,
    pub is_saved: bool,
    taken: Instant,
    /// A [`GameView`] as text, which takes a tenth of the memory.
    state: String,
}

impl Snapshot {
    pub(super) fn now(&self) -> Value {
        let mut state: Value = serde_json::from_str(&self.state).unwrap_or_default();
        state["age"] = milliseconds(self.taken.elapsed()).into();
        state
    }
}

fn milliseconds(time: Duration) -> u64 {
    time.as_millis() as u64
}

fn seat<'a>(
    GameTask {
        game, portraits, ..
    }: &'a GameTask,
    record: &'a Record,
    side: Color,
) -> SeatView<'a> {
    let seat = game.session().bot(side);
    let player = seat.map(|seat| seat.player());
    let mood = player
        .filter(|player| player.bot().file.mood.is_some())
        .map(Player::mood);
    let person = record.player(side).unwrap_or("You");
    SeatView {
        name: player.map_or(person, |player| player.bot().name()),
        setting: player.map(|player| player.nominal_rating().round()),
        rating: player.map(|player| player.rating().round()),
        description: player.map(|player| player.bot().description()),
        biography: player.and_then(|player| player.bot().file.biography.as_deref()),
        portrait: portraits[side].as_deref(),
        has_voice: player.is_some_and(|player| player.bot().has_voice()),
        says: game.session().latest_line(side),
        mood,
        mood_word: mood.map(mood_word),
        premoves: seat
            .filter(|seat| seat.player().bot().file.premoves.is_some())
            .map(|seat| seat.premove_counts()),
        clock: game.clock(side).map(milliseconds),
    }
}

impl GameTask {
    pub(super) fn snapshot(&self) -> Snapshot {
        let (game, session) = (&self.game, self.game.session());
        let (history, person) = (session.history(), session.person());
        let (outcome, record) = (session.outcome(), session.record());
        let can_move = person == Some(session.turn()) && outcome.is_none();
        let view = GameView {
            id: &self.id,
            version: self.version,
            age: 0,
            read_only: false,
            order: &self.order,
            human: person.map(Into::into),
            white: seat(self, &record, Color::White),
            black: seat(self, &record, Color::Black),
            to_flag: person
                .and(session.flag_falls_at())
                .map(|flag| milliseconds(game.until(flag))),
            opening: record.tag("Opening"),
            plies: plies(history),
            legal: if can_move { legal(history) } else { Vec::new() },
            thoughts: self.thoughts.up_to(
                history
                    .plies()
                    .saturating_sub(session.hides_last_move().into()),
            ),
            secret: session.hides_last_move(),
            muted: session.is_muted(),
            outcome: outcome.map(|outcome| OutcomeView {
                result: outcome.result(),
                winner: outcome.winner().map(Into::into),
                by: outcome.to_string(),
            }),
            draw_offer: session.draw_offer().map(Into::into),
            draw_declined: self.declined,
            can_undo: person.is_some_and(|side| session.check_takeback(side).is_ok()),
            can_redo: session.can_redo(),
            next_rating: game.saver().and_then(|saver| saver.stakes.next_rating),
            pace: self.pace,
            stuck: self.stuck.as_deref(),
            notices: self.notices.iter().chain(&self.failures).collect(),
            pgn: record.to_string(),
        };
        Snapshot {
            version: self.version,
            is_over: outcome.is_some(),
            is_saved: self.is_saved,
            taken: Instant::now(),
            state: serde_json::to_string(&view).unwrap_or_default(),
        }
    }
}
