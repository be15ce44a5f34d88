//! One game between a person and a bot.

use foible_bot::{Decision, PlayError, Player, Request};
use foible_rules::{Ending, History, MoveError, parse_move, san};
use shakmaty::{Color, Move, Position};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Rules(Ending),
    Resignation { winner: Color },
}

impl Outcome {
    pub fn winner(self) -> Option<Color> {
        match self {
            Self::Rules(Ending::Checkmate { winner }) | Self::Resignation { winner } => Some(winner),
            Self::Rules(_) => None,
        }
    }

    /// As PGN writes it.
    pub fn result(self) -> &'static str {
        self.winner().map_or("1/2-1/2", |winner| winner.fold_wb("1-0", "0-1"))
    }
}

#[derive(Debug, thiserror::Error)]
pub enum TurnError {
    #[error("the game is over")]
    Over,
    #[error("it is the other side's turn")]
    OutOfTurn,
    #[error("you have no move to take back")]
    NothingToUndo,
    #[error(transparent)]
    Move(#[from] MoveError),
    #[error(transparent)]
    Bot(#[from] PlayError),
}

pub struct Game {
    history: History,
    player: Player,
    human: Color,
    resigned: bool,
}

impl Game {
    pub fn new(history: History, player: Player, human: Color) -> Self {
        Self { history, player, human, resigned: false }
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn player(&self) -> &Player {
        &self.player
    }

    pub fn human(&self) -> Color {
        self.human
    }

    pub fn outcome(&self) -> Option<Outcome> {
        let resignation = self.resigned.then_some(Outcome::Resignation { winner: !self.human });
        self.history.ending().map(Outcome::Rules).or(resignation)
    }

    pub fn is_bots_turn(&self) -> bool {
        self.expect_turn(!self.human).is_ok()
    }

    fn expect_turn(&self, side: Color) -> Result<(), TurnError> {
        match self.outcome() {
            Some(_) => Err(TurnError::Over),
            None if self.history.position().turn() != side => Err(TurnError::OutOfTurn),
            None => Ok(()),
        }
    }

    /// Plays the person's move, written in SAN or UCI.
    ///
    /// # Errors
    ///
    /// When it is not their turn or not a legal move. The game is then unchanged.
    pub fn play(&mut self, text: &str) -> Result<Move, TurnError> {
        self.expect_turn(self.human)?;
        let mv = parse_move(self.history.position(), text)?;
        self.history.play(mv);
        Ok(mv)
    }

    /// Plays the bot's move.
    ///
    /// # Errors
    ///
    /// When it is not the bot's turn, or its source fails.
    pub async fn reply(&mut self, request: &Request) -> Result<Decision, TurnError> {
        self.expect_turn(!self.human)?;
        let decision = self.player.choose(&self.history, request).await?;
        self.history.play(decision.mv());
        Ok(decision)
    }

    /// Takes back the person's last move, and the bot's reply if there was one.
    ///
    /// # Errors
    ///
    /// When the person has not moved yet.
    pub fn undo(&mut self) -> Result<(), TurnError> {
        let last = (0..self.history.plies()).rev().find(|&ply| self.history.position_after(ply).turn() == self.human);
        self.history.truncate(last.ok_or(TurnError::NothingToUndo)?);
        self.resigned = false;
        Ok(())
    }

    pub fn resign(&mut self) {
        self.resigned = true;
    }

    /// The moves and the result, as in the body of a PGN game.
    pub fn movetext(&self) -> String {
        let numbered = self.history.moves().iter().enumerate().map(|(ply, &mv)| {
            let position = self.history.position_after(ply);
            let number = match position.turn() {
                Color::White => format!("{}. ", position.fullmoves()),
                Color::Black if ply == 0 => format!("{}... ", position.fullmoves()),
                Color::Black => String::new(),
            };
            format!("{number}{} ", san(position, mv))
        });
        numbered.collect::<String>() + self.outcome().map_or("*", Outcome::result)
    }
}
