//! A game as the browser gets it.

use std::time::Instant;

use foible_game::Game;
use foible_rules::{History, san, uci};
use serde_json::{Value, json};
use shakmaty::fen::Fen;
use shakmaty::{Color, EnPassantMode, Position};

use super::play::Play;

pub(super) struct Snapshot {
    pub version: u64,
    pub is_over: bool,
    pub is_saved: bool,
    taken: Instant,
    /// As text, which takes a tenth of the memory.
    state: String,
}

impl Snapshot {
    /// With its `age` in milliseconds, by which the running clock has gone down since.
    pub(super) fn now(&self) -> Value {
        let mut state: Value = serde_json::from_str(&self.state).unwrap_or_default();
        state["age"] = (self.taken.elapsed().as_millis() as u64).into();
        state
    }
}

fn color(side: Color) -> &'static str {
    side.fold_wb("white", "black")
}

/// The start, and then each move with the position after it.
pub(crate) fn plies(history: &History) -> Vec<Value> {
    let ply = |plies: usize| {
        let position = history.position_after(plies);
        let last = plies.checked_sub(1).map(|ply| (history.position_after(ply), history.moves()[ply]));
        json!({
            "fen": Fen::from_position(position, EnPassantMode::Legal).to_string(),
            "turn": color(position.turn()),
            "check": position.is_check(),
            "number": last.map(|(before, _)| before.fullmoves().get()),
            "san": last.map(|(before, mv)| san(before, mv)),
            "uci": last.map(|(_, mv)| uci(mv).to_string()),
        })
    };
    (0..=history.plies()).map(ply).collect()
}

pub(crate) fn legal(history: &History) -> Vec<String> {
    history.legal_moves().into_iter().map(|mv| uci(mv).to_string()).collect()
}

fn seat(game: &Game, side: Color) -> Value {
    let (bot, clock) = (game.bot(side), game.clock(side).map(|clock| clock.as_millis() as u64));
    let player = bot.map(|bot| bot.player());
    json!({
        "name": player.map_or("You", |player| player.bot().name()),
        "rating": player.map(|player| player.rating().round()),
        "description": player.map(|player| player.bot().description()),
        "mood": player.filter(|player| player.bot().file.mood.is_some()).map(|player| player.mood()),
        "premoves": bot.filter(|bot| bot.player().bot().file.premoves.is_some()).map(|bot| bot.premove_counts()),
        "clock": clock,
    })
}

impl Play {
    pub(super) fn snapshot(&self) -> Snapshot {
        let (game, sitting) = (self.game(), self.sitting());
        let (history, outcome, record) = (game.history(), game.outcome(), game.record());
        let can_move = sitting.is_some() && outcome.is_none() && !game.is_bots_turn();
        let runs = game.time_to_flag().filter(|_| sitting.is_some() && outcome.is_none());
        let outcome = outcome.map(|outcome| json!({ "result": outcome.result(), "winner": outcome.winner().map(color), "by": outcome.to_string() }));
        let state = json!({
            "id": self.id,
            "version": self.version,
            "order": self.order,
            "human": sitting.map(|sitting| color(sitting.human)),
            "white": seat(game, Color::White),
            "black": seat(game, Color::Black),
            "to_flag": runs.map(|left| left.as_millis() as u64),
            "opening": record.tag("Opening"),
            "plies": plies(history),
            "legal": if can_move { legal(history) } else { Vec::new() },
            "thoughts": self.thoughts.up_to(history.plies()),
            "outcome": outcome,
            "draw_offer": game.draw_offer().map(color),
            "draw_declined": self.declined,
            "can_undo": sitting.is_some_and(|sitting| game.check_undo(sitting.human).is_ok()),
            "can_redo": game.can_redo(),
            "next_rating": sitting.and_then(|sitting| sitting.next_rating),
            "pace": self.pace,
            "stuck": self.stuck,
            "notices": self.notices.iter().chain(&self.failures).collect::<Vec<_>>(),
            "pgn": record.to_string(),
        });
        Snapshot {
            version: self.version,
            is_over: game.outcome().is_some(),
            is_saved: self.is_saved,
            taken: Instant::now(),
            state: state.to_string(),
        }
    }
}
