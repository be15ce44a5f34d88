//! A game as PGN, with all that it takes to play the bots' moves again.

use std::sync::Arc;
use std::time::Duration;

use foible_bot::{Bot, BotError, Host, PlayError, Player, Seed};
use foible_openings::CATALOGUE;
use foible_pgn::{Note, Record};
use foible_rules::{TimeControl, san};
use foible_time::{Timekeeper, format_utc};
use shakmaty::{ByColor, Color};

use crate::{Action, Game, Opponent, Seat, Table, TurnError};

/// The version of Foible's own tags.
pub const RECORD_FORMAT: u32 = 1;

fn tag(side: Color, name: &str) -> String {
    format!("{}{name}", side.fold_wb("White", "Black"))
}

impl Game {
    pub fn record(&self) -> Record {
        let given = std::iter::repeat_n(Note::default(), self.history.plies() - self.timings.len());
        let played = self.timings.iter().map(|at| Note { clock: at.clock, elapsed: Some(at.taken), ..Note::default() });
        let mut record =
            Record { history: self.history.clone(), notes: given.chain(played).collect(), ..Record::default() };
        let outcome = self.outcome();
        record.set("Event", "Casual game");
        record.set("Site", "Foible");
        record.set("Date", format_utc(self.began, "%Y.%m.%d"));
        record.set("Round", "-");
        record.set("Result", outcome.map_or("*", |outcome| outcome.result()));
        record.set("UTCTime", format_utc(self.began, "%H:%M:%S"));
        record.set("TimeControl", self.table.control.map_or("-".to_owned(), TimeControl::to_tag));
        if let Some(opening) = CATALOGUE.opening_of(&self.history) {
            record.set("ECO", opening.eco);
            record.set("Opening", opening.name);
        }
        record.set("Termination", outcome.map_or("unterminated", |outcome| outcome.termination()));
        outcome.inspect(|outcome| record.set("Ending", outcome));
        Color::ALL.into_iter().rev().for_each(|side| describe(&self.seats[side], side, &mut record));
        record.set("FoibleFormat", RECORD_FORMAT);
        record
    }
}

fn describe(seat: &Seat, side: Color, record: &mut Record) {
    match seat {
        Seat::Person { name, rating } => {
            record.set(&tag(side, ""), name);
            record.set(&tag(side, "Type"), "human");
            rating.inspect(|rating| record.set(&tag(side, "Elo"), rating.round()));
        }
        Seat::Bot(opponent) => opponent.describe(side, record),
    }
}

impl Opponent {
    /// Sets the tags of its side.
    pub fn describe(&self, side: Color, record: &mut Record) {
        let mut set = |name: &str, value: &dyn ToString| record.set(&tag(side, name), value.to_string());
        let player = self.player();
        set("", &player.bot().name());
        set("Type", &"program");
        set("Elo", &player.rating().round());
        set("Bot", &player.bot().id);
        set("Seed", &player.seed());
        set("Mood", &player.mood());
        player.lessons().mark().inspect(|mark| set("Lessons", mark));
        if player.bot().file.premoves.is_some() {
            set("Premoves", &self.premove_counts());
        }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum ReplayError {
    #[error("this game names no Foible bot and seed")]
    NoBot,
    #[error("this game's format needs a newer Foible")]
    Newer,
    #[error(transparent)]
    Load(#[from] BotError),
    #[error(transparent)]
    Play(#[from] PlayError),
    #[error(transparent)]
    Turn(#[from] TurnError),
}

#[derive(Debug, Default, serde::Serialize)]
pub struct Replay {
    /// How many moves were the bots'.
    pub moves: usize,
    /// One line for each that came out otherwise.
    pub differences: Vec<String>,
    /// Whether a bot that had lessons then has others now.
    pub lessons_changed: bool,
}

pub(crate) fn check_format(record: &Record) -> Result<(), ReplayError> {
    let is_newer = record.tag("FoibleFormat").and_then(|format| format.parse::<u32>().ok()) > Some(RECORD_FORMAT);
    if is_newer { Err(ReplayError::Newer) } else { Ok(()) }
}

/// `bot` with the seed, rating and mood that the record gives it; none if that side was a person's.
pub(crate) fn recorded_player(host: &Arc<Host>, record: &Record, side: Color, bot: &Arc<Bot>) -> Option<Player> {
    let seed = Seed(record.tag(&tag(side, "Seed"))?.parse().ok()?);
    let rating = record.rating(side).filter(|&rating| rating != bot.rating().round());
    let mood = record.tag(&tag(side, "Mood")).and_then(|mood| mood.parse::<f64>().ok()).filter(|mood| mood.is_finite());
    let player = Player::new(Arc::clone(host), Arc::clone(bot), seed).with_rating(rating);
    let player = player.with_opponent_rating(record.rating(!side)).with_mood(mood.unwrap_or(0.0));
    Some(if record.tag(&tag(side, "Lessons")).is_some() { player } else { player.with_lessons(Arc::default()) })
}

fn seat(host: &Arc<Host>, record: &Record, side: Color, bot: Option<&Arc<Bot>>) -> Result<Seat, ReplayError> {
    let load = |id: &str| {
        let given = bot.filter(|bot| bot.id == id || record.tag(&tag(!side, "Bot")).is_none());
        given.cloned().map_or_else(|| host.load_named(id), Ok)
    };
    let bot = record.tag(&tag(side, "Bot")).map(load).transpose()?;
    Ok(match bot.and_then(|bot| recorded_player(host, record, side, &bot)) {
        Some(player) => Seat::Bot(Box::new(Opponent::new(player))),
        None => Seat::Person { name: String::new(), rating: None },
    })
}

/// Has the bots of a recorded game choose each of their moves again, on the recorded clocks.
/// `bot` is the file of one that does not work by name.
///
/// # Errors
///
/// When the game was not played by a bot that can be loaded.
pub async fn replay(host: &Arc<Host>, record: &Record, bot: Option<&Arc<Bot>>) -> Result<Replay, ReplayError> {
    check_format(record)?;
    let seats =
        ByColor { white: seat(host, record, Color::White, bot)?, black: seat(host, record, Color::Black, bot)? };
    let given = record.notes.iter().take_while(|note| note.elapsed.is_none()).count();
    let control = record.control();
    let mut game =
        Game::new(record.history.prefix(given), seats, Table::new(control, Timekeeper::simulated(Duration::ZERO)));
    if Color::ALL.iter().all(|&side| game.bot(side).is_none()) {
        return Err(ReplayError::NoBot);
    }

    let has_changed = |&side: &Color| {
        game.bot(side).is_some_and(|bot| bot.player().lessons().mark().as_deref() != record.tag(&tag(side, "Lessons")))
    };
    let mut replay = Replay { lessons_changed: Color::ALL.iter().any(has_changed), ..Replay::default() };
    for (&mv, note) in record.history.moves().iter().zip(&record.notes).skip(given) {
        let (position, taken) = (game.history().position().clone(), note.elapsed.unwrap_or_default());
        if !game.is_bots_turn() {
            game.push(mv, taken);
            continue;
        }
        let again = match game.think().await? {
            Action::Move(reply) => san(&position, reply.decision.mv()),
            Action::AcceptDraw => "a draw".to_owned(),
            Action::Resign => "resignation".to_owned(),
        };
        let (played, number) = (san(&position, mv), foible_rules::move_number(&position));
        replay.differences.extend((again != played).then(|| format!("{number} {played} is now {again}")));
        replay.moves += 1;
        game.push_bots_move(mv, taken).await;
    }
    Ok(replay)
}
