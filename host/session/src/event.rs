//! What a session is told, and what it answers.

use std::time::Duration;

use foible_chess::{History, MoveError, TimeControl};
use foible_core::{Decision, Limit, PlayError};
use shakmaty::{ByColor, Color, Move};

use crate::{GameResult, Outcome};

pub enum Event {
    /// Time has passed: a bot thinks or acts, or a flag falls.
    Tick,
    /// A person's move, in SAN or UCI.
    Move(String),
    /// Offers a draw, or accepts the one on offer. A bot answers at once.
    OfferDraw(Color),
    DeclineDraw(Color),
    Resign(Color),
    /// Takes back that side's last move and any reply to it, with the time that they took.
    Takeback(Color),
    /// Restores what the last takeback removed.
    Redo,
    /// The bots may say their first lines. Without it, each does so with its first move.
    Greet,
    /// Silences the bots' voices, or lets them speak again.
    Mute(bool),
    /// An adjudication, or a server's verdict.
    End(Outcome),
    /// The board and the clocks as a server or a GUI has them.
    Report(Report),
    /// A server or a GUI asks for the bot's move.
    Go(Go),
}

pub struct Report {
    pub history: History,
    pub control: Option<TimeControl>,
    pub clocks: ByColor<Option<Duration>>,
    /// How long the last move took, if that is known.
    pub taken: Option<Duration>,
}

/// The terms of one move, beyond the clocks. The default sets none.
#[derive(Clone, Default)]
pub struct Go {
    /// The legal moves to choose among; all of them if empty.
    pub only: Vec<Move>,
    pub limit: Limit,
    /// What it really has for this move, if that is less than its clock showed.
    pub time_left: Option<Duration>,
    /// Until the clock is filled again.
    pub moves_to_go: Option<f64>,
    /// How long the move will take on its way.
    pub lag: Duration,
    pub longest_pause: Option<Duration>,
    /// For analysis, where the clocks are only part of the position.
    pub is_open_ended: bool,
    /// Evaluates every move for the trace.
    pub evaluates: bool,
}

pub enum Action {
    /// A bot has moved.
    Play(Box<BotMove>),
    /// A bot gives up.
    Resign,
    /// A bot answers an offer.
    AcceptDraw,
    DeclineDraw,
    /// A notice, or the fault of a plugin.
    Notify(String),
    /// A bot says a line, which is printable and has at most 200 characters.
    Speak {
        side: Color,
        line: String,
    },
    /// The record has changed, and is worth keeping.
    Save,
    End(Outcome),
    /// The result should move the bot's lasting mood and rating. It comes once, whatever is taken back.
    Count(GameResult),
}

pub struct BotMove {
    /// How many plies came before it.
    pub ply: usize,
    pub decision: Decision,
    pub offers_draw: bool,
    /// Whether the opponent's move made a premove illegal.
    pub busted: bool,
}

/// What the next [`Event::Tick`] will do. Times are since 1970.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Next {
    /// A bot decides. Nothing in the game changes, so the tick may be dropped and sent again.
    Think,
    /// A bot does what it has decided, once its pause ends at this time.
    Act(Duration),
    /// A bot that has just moved considers a premove.
    Prepare,
    /// A person's flag falls at this time.
    Flag(Duration),
    Nothing,
}

#[derive(Debug, thiserror::Error)]
pub enum TurnError {
    #[error("the game is over")]
    Over,
    #[error("it is the other side's turn")]
    OutOfTurn,
    #[error("you have no move to take back")]
    NothingToUndo,
    #[error("there is no takeback to redo")]
    NothingToRedo,
    #[error("this bot allows {0} takeback{s} in a game", s = if *.0 == 1 { "" } else { "s" })]
    NoMoreTakebacks(u32),
    #[error(transparent)]
    Move(#[from] MoveError),
    #[error(transparent)]
    Bot(#[from] PlayError),
}
