//! One game of an event.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use foible_bot::{Decision, Seed};
use foible_game::{Action, Game, Opponent, Seat, Table};
use foible_pgn::Record;
use foible_time::Timekeeper;
use shakmaty::{ByColor, Move};

use crate::event::refuse_stand_ins;
use crate::{ArenaError, Event};

pub struct Played {
    pub number: usize,
    /// White's and Black's places among the entrants.
    pub sides: [usize; 2],
    pub record: Record,
    /// Those after the given opening.
    pub moves: Vec<BotMove>,
    /// Notices and plugins' faults.
    pub remarks: BTreeSet<String>,
    /// The first of those faults, with the name of its bot. The game then does not count.
    pub fault: Option<(String, String)>,
}

/// What a PGN does not say about a move.
pub struct BotMove {
    pub ply: usize,
    /// The source's most likely move, unless the move was exempt.
    pub likeliest: Option<Move>,
    pub floor: Option<f64>,
}

impl Played {
    /// The score of the entrant at `place`.
    pub fn score(&self, place: usize) -> f64 {
        let white = self.record.white_score().unwrap_or(0.5);
        if self.sides[0] == place { white } else { 1.0 - white }
    }
}

fn summary(ply: usize, decision: &Decision) -> BotMove {
    let likeliest = decision.candidates.iter().min_by(|a, b| b.prior.total_cmp(&a.prior));
    let likeliest = likeliest.filter(|_| decision.exemption.is_none()).map(|candidate| candidate.mv);
    BotMove { ply, likeliest, floor: decision.floor.as_ref().map(|floor| floor.limit) }
}

impl Event {
    fn set_up(&self, number: usize) -> Game {
        let sides = self.sides(number);
        let seat = |side: usize| {
            // Short enough to type again.
            let seed = Seed(self.seed.derive(format!("game {number} side {side}")).0 >> 16);
            let opponent_rating = self.entrants[sides[1 - side]].player.rating().round();
            let player = self.entrants[sides[side]].player.clone().with_seed(seed);
            Seat::Bot(Box::new(Opponent::new(player.with_opponent_rating(Some(opponent_rating)))))
        };
        let table = Table { lag: self.lag, ..Table::new(self.control, Timekeeper::simulated(Duration::ZERO)) };
        Game::new(self.opening(number), ByColor { white: seat(0), black: seat(1) }, table)
    }

    /// # Errors
    ///
    /// When a source or an engine fails, or something stands in for it.
    pub async fn play(self: Arc<Self>, number: usize) -> Result<Played, ArenaError> {
        let (mut game, sides) = (self.set_up(number), self.sides(number));
        let (mut moves, mut remarks, mut scores) = (Vec::new(), BTreeSet::new(), Vec::new());
        let (mut fault, failures) = (None, sides.map(|place| self.entrants[place].player.engine_failures()));
        while game.outcome().is_none() {
            let (ply, mover) = (game.history().plies(), &self.entrants[sides[usize::from(game.turn().is_black())]]);
            let unplayable = |cause: String| ArenaError::Unplayable { name: mover.name.clone(), cause };
            if let Action::Move(reply) = game.take_turn().await.map_err(|error| unplayable(error.to_string()))? {
                refuse_stand_ins(&mover.name, &reply.decision.notices)?;
                fault = fault.or_else(|| Some((mover.name.clone(), reply.decision.faults().next()?)));
                let said = reply.decision.notices.iter().map(ToString::to_string).chain(reply.decision.faults());
                remarks.extend(said.map(|remark| format!("{}: {remark}", mover.name)));
                moves.extend((game.history().plies() > ply).then(|| summary(ply, &reply.decision)));
            }
            if let Some(adjudication) = self.adjudication.filter(|_| game.outcome().is_none()) {
                let stockfish = mover.player.host().engines.stockfish.as_ref();
                let stockfish = stockfish.map_err(|missing| ArenaError::Other(missing.to_string()))?;
                adjudication
                    .judge(stockfish, game.history(), &mut scores)
                    .await
                    .into_iter()
                    .for_each(|verdict| game.end(verdict));
            }
            // A bot plays on without its evaluations and its sense of a draw, but not as itself.
            if sides.map(|place| self.entrants[place].player.engine_failures()) != failures {
                let cause = "an engine keeps failing; `foible doctor` checks it".to_owned();
                return Err(ArenaError::NotItself { name: mover.name.clone(), cause });
            }
        }

        let mut record = game.record();
        // With no date, the same run gives the same bytes.
        record.tags.retain(|name, _| name != "Date" && name != "UTCTime");
        record.set("Event", crate::journal::EVENT);
        record.set("Round", number + 1);
        record.set("White", &self.entrants[sides[0]].name);
        record.set("Black", &self.entrants[sides[1]].name);
        for (side, _) in ["White", "Black"].iter().zip(sides).filter(|(_, place)| self.entrants[*place].label.is_none())
        {
            record.tags.retain(|name, _| {
                !name.strip_prefix(side).is_some_and(|rest| ["Elo", "Bot", "Seed", "Mood"].contains(&rest))
            });
        }
        fault.iter().for_each(|(name, cause)| record.set(crate::journal::FAULT, format!("{name}: {cause}")));
        Ok(Played { number, sides, record, moves, remarks, fault })
    }
}
