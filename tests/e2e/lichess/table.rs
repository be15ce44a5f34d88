//! One game on the mock: its clocks, its opponent, and its faults.

use std::time::Duration;

use foible::chess::{Ending, History, parse_uci};
use rand::prelude::*;
use serde_json::{Value, json};
use shakmaty::{CastlingMode, Color, Position};

use super::mock::Line;

/// What a move takes off a clock. Real time never counts, so a slow machine loses no game.
const MOVE_TIME: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Fault {
    /// These strike in place of the line that tells of the opponent's move.
    Drop,
    Silence,
    HalfALine,
    /// The line comes twice, and then an older one.
    Repeats,
    Unknown,
    /// The stream is dropped, and the next request for it gets this status.
    StreamStatus(u16),
    /// The next stream stays open and says nothing.
    MuteStream,
    /// These strike the bot's move.
    MoveStatus(u16),
    Unanswered,
    PlayedButUnanswered,
    /// The opponent stops moving and leaves.
    Leaves,
}

pub(crate) struct Table {
    pub id: String,
    pub account: String,
    pub side: Color,
    pub status: &'static str,
    pub history: History,
    /// 0 is a correspondence game.
    pub seconds: u64,
    pub guest: Value,
    pub rated: bool,
    pub variant: &'static str,
    /// Each strikes once, when the game has at least that many plies.
    pub faults: Vec<(usize, Fault)>,
    /// The opponent's first moves, and the ply from which it only sits there.
    pub script: Vec<&'static str>,
    pub sits_from: usize,
    pub line: Option<Line>,
    pub winner: Option<Color>,
    /// The opponent's offer, and the bot's.
    pub offers_draw: bool,
    pub was_offered_a_draw: bool,
    /// Requests for a move that was on the board already, or was illegal.
    pub wrong_moves: Vec<String>,
    pub moves_taken: usize,
    clocks: [Duration; 2],
    older: Option<Value>,
    is_mute: bool,
    is_gone: bool,
    is_announced: bool,
}

impl Table {
    pub(crate) fn new(id: &str, side: Color) -> Self {
        Self {
            id: id.to_owned(),
            account: "foiblebot".to_owned(),
            side,
            status: "challenge",
            history: History::default(),
            seconds: 60,
            guest: json!({ "id": "guest", "name": "Guest", "rating": 1234, "title": null }),
            rated: false,
            variant: "standard",
            faults: Vec::new(),
            script: Vec::new(),
            sits_from: usize::MAX,
            line: None,
            winner: None,
            offers_draw: false,
            was_offered_a_draw: false,
            wrong_moves: Vec::new(),
            moves_taken: 0,
            clocks: [Duration::ZERO; 2],
            older: None,
            is_mute: false,
            is_gone: false,
            is_announced: false,
        }
    }

    pub(crate) fn with(mut self, change: impl FnOnce(&mut Self)) -> Self {
        change(&mut self);
        self
    }

    pub(crate) fn event(&self, kind: &str) -> Value {
        json!({ "type": kind, "game": { "gameId": self.id, "fullId": format!("{}abcd", self.id) } })
    }

    /// What a new event stream says of it.
    pub(crate) fn opening_event(&self) -> Option<Value> {
        let clock = match self.seconds {
            0 => json!({ "type": "correspondence", "daysPerTurn": 3 }),
            seconds => json!({ "type": "clock", "limit": seconds, "increment": 0 }),
        };
        let challenge = json!({
            "id": self.id,
            "challenger": self.guest,
            "variant": { "key": self.variant },
            "rated": self.rated,
            "timeControl": clock,
            "initialFen": self.initial_fen(),
            "finalColor": (!self.side).to_string(),
        });
        match self.status {
            "challenge" => Some(json!({ "type": "challenge", "challenge": challenge })),
            "started" => Some(self.event("gameStart")),
            _ => None,
        }
    }

    pub(crate) fn start(&mut self) -> Value {
        (self.status, self.clocks) = ("started", [Duration::from_secs(self.seconds); 2]);
        self.event("gameStart")
    }

    fn initial_fen(&self) -> String {
        match self.variant {
            "standard" => "startpos".to_owned(),
            _ => self.history.prefix(0).fen(),
        }
    }

    fn turn(&self) -> Color {
        self.history.position().turn()
    }

    fn state(&self) -> Value {
        let moves: Vec<String> = self
            .history
            .moves()
            .iter()
            .map(|mv| mv.to_uci(CastlingMode::Chess960).to_string())
            .collect();
        let [wtime, btime] =
            [Color::White, Color::Black].map(|side| self.clocks[side as usize].as_millis() as u64);
        let mut state = json!({ "type": "gameState", "moves": moves.join(" "), "wtime": wtime, "btime": btime, "winc": 0, "binc": 0, "status": self.status });
        if self.offers_draw {
            state[format!("{}draw", (!self.side).char())] = true.into();
        }
        self.winner
            .inspect(|winner| state["winner"] = winner.to_string().into());
        state
    }

    fn strikes(&mut self, kind: impl Fn(Fault) -> bool) -> Option<Fault> {
        let place = self
            .faults
            .iter()
            .position(|&(ply, fault)| ply <= self.history.plies() && kind(fault))?;
        Some(self.faults.remove(place).1)
    }

    pub(crate) fn refuses_stream(&mut self) -> Option<u16> {
        let Fault::StreamStatus(code) =
            self.strikes(|fault| matches!(fault, Fault::StreamStatus(_)))?
        else {
            return None;
        };
        Some(code)
    }

    pub(crate) fn first_event(&mut self) -> Option<Value> {
        self.is_mute = self.strikes(|fault| fault == Fault::MuteStream).is_some();
        let mut full = json!({ "type": "gameFull", "id": self.id, "variant": { "key": self.variant }, "rated": self.rated, "initialFen": self.initial_fen() });
        if self.seconds > 0 {
            full["clock"] = json!({ "initial": 1000 * self.seconds, "increment": 0 });
        }
        full[self.side.to_string()] =
            json!({ "id": self.account, "name": self.account, "title": "BOT", "rating": 1500 });
        (full[(!self.side).to_string()], full["state"]) = (self.guest.clone(), self.state());
        Some(full).filter(|_| !self.is_mute)
    }

    fn write(&self, text: String) {
        self.line
            .iter()
            .filter(|_| !self.is_mute)
            .for_each(|line| drop(line.send(text.clone())));
    }

    pub(crate) fn send(&self, event: &Value) {
        self.write(format!("{event}\n"));
    }

    pub(crate) fn send_state(&self) {
        self.send(&self.state());
    }

    pub(crate) fn end(&mut self, status: &'static str, winner: Option<Color>) {
        (self.status, self.winner) = (status, winner);
        self.send_state();
        self.line = None;
    }

    fn push(&mut self, mv: shakmaty::Move) {
        let clock = &mut self.clocks[self.history.position().turn() as usize];
        *clock = clock.saturating_sub(MOVE_TIME);
        self.history.play(mv);
        match self.history.ending() {
            Some(Ending::Checkmate { winner }) => self.end("mate", Some(winner)),
            Some(_) => self.end("draw", None),
            None => {}
        }
    }

    /// An error is a status, or no answer at all.
    pub(crate) fn take_move(&mut self, text: &str, offers_draw: bool) -> Result<(), Option<u16>> {
        let legal = parse_uci(self.history.position(), text).filter(|_| self.turn() == self.side);
        let Some(mv) = legal.filter(|_| self.status == "started") else {
            self.wrong_moves
                .extend(legal.is_none().then(|| text.to_owned()));
            return Err(Some(400));
        };
        let fault = self.strikes(|fault| {
            matches!(
                fault,
                Fault::MoveStatus(_) | Fault::Unanswered | Fault::PlayedButUnanswered
            )
        });
        match fault {
            Some(Fault::MoveStatus(code)) => return Err(Some(code)),
            Some(Fault::Unanswered) => return Err(None),
            _ => {}
        }
        self.moves_taken += 1;
        self.was_offered_a_draw |= offers_draw;
        self.older = Some(self.state());
        self.push(mv);
        self.send_state();
        if fault.is_some() { Err(None) } else { Ok(()) }
    }

    pub(crate) fn obey(&mut self, action: &[&str]) {
        match action {
            ["resign"] => self.end("resign", Some(!self.side)),
            ["abort"] => self.end("aborted", None),
            ["claim-victory"] if self.is_gone => self.end("timeout", Some(self.side)),
            ["draw", "yes"] if self.offers_draw => self.end("draw", None),
            ["draw", _] => {
                self.offers_draw = false;
                self.send_state();
            }
            _ => {}
        }
    }

    fn move_for_the_opponent(&mut self) {
        let scripted = self
            .script
            .get(self.history.plies() / 2)
            .and_then(|text| parse_uci(self.history.position(), text));
        let random = self
            .history
            .legal_moves()
            .into_iter()
            .choose(&mut SmallRng::seed_from_u64(self.history.fingerprint()));
        self.push(scripted.or(random).unwrap());
        let state = self.state();
        let is_due = |&&(ply, fault): &&(usize, Fault)| {
            ply <= self.history.plies() && matches!(fault, Fault::StreamStatus(_))
        };
        if self.faults.iter().any(|fault| is_due(&fault)) {
            self.line = None;
        }
        match self.strikes(|fault| {
            [
                Fault::Drop,
                Fault::Silence,
                Fault::HalfALine,
                Fault::Repeats,
                Fault::Unknown,
            ]
            .contains(&fault)
        }) {
            Some(Fault::Drop) => self.line = None,
            Some(Fault::Silence) => self.is_mute = true,
            Some(Fault::HalfALine) => {
                self.write(state.to_string()[..40].to_owned());
                self.line = None;
            }
            Some(Fault::Repeats) => [&state, &state, self.older.as_ref().unwrap()]
                .into_iter()
                .for_each(|event| self.send(event)),
            _ => {
                self.send(&json!({ "type": "somethingNew", "moves": 7 }));
                // A line may arrive in pieces.
                let line = format!("{state}\n");
                [&line[..25], &line[25..]]
                    .into_iter()
                    .for_each(|piece| self.write(piece.to_owned()));
            }
        }
    }

    /// Says, once, that the game has ended.
    pub(crate) fn tick(&mut self, keeps_alive: bool) -> bool {
        if self.status != "started" {
            return !["challenge", "declined"].contains(&self.status)
                && !std::mem::replace(&mut self.is_announced, true);
        }
        keeps_alive.then(|| self.write("\n".to_owned()));
        if self.turn() != self.side && !self.is_gone && self.history.plies() < self.sits_from {
            self.is_gone = self.strikes(|fault| fault == Fault::Leaves).is_some();
            match self.is_gone {
                true => self
                    .send(&json!({ "type": "opponentGone", "gone": true, "claimWinInSeconds": 1 })),
                false => self.move_for_the_opponent(),
            }
        }
        false
    }
}
