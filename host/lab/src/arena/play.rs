//! One game of an event.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use foible_chess::pgn::Record;
use foible_core::{Decision, Seed};
use foible_session::{Action, Conditions, Event, Next, Session, TurnError};
use shakmaty::{ByColor, Color, Move};

use crate::arena::tournament::refuse_stand_ins;
use crate::arena::{ArenaError, Tournament};

pub struct Played {
    pub number: usize,
    /// White's and Black's places among the entrants.
    pub sides: [usize; 2],
    pub record: Record,
    /// Those after the given opening.
    pub moves: Vec<MoveSummary>,
    /// Notices and plugins' faults.
    pub remarks: BTreeSet<String>,
    /// The first of those faults, with the name of its bot. The game then does not count.
    pub fault: Option<(String, String)>,
}

/// What a PGN does not say about a move.
pub struct MoveSummary {
    pub ply: usize,
    /// The source's most likely move, unless the move was exempt.
    pub likeliest: Option<Move>,
    pub floor: Option<f64>,
}

impl Played {
    /// The score of the entrant at `place`.
    pub fn score(&self, place: usize) -> f64 {
        let white = self.record.white_score().unwrap_or(0.5);
        if self.sides[0] == place {
            white
        } else {
            1.0 - white
        }
    }
}

fn summary(ply: usize, decision: &Decision) -> MoveSummary {
    let likeliest = decision
        .candidates
        .iter()
        .min_by(|a, b| b.prior.total_cmp(&a.prior));
    let likeliest = likeliest
        .filter(|_| decision.exemption.is_none())
        .map(|candidate| candidate.mv);
    MoveSummary {
        ply,
        likeliest,
        floor: decision.floor.as_ref().map(|floor| floor.limit),
    }
}

impl Tournament {
    fn set_up(&self, number: usize) -> Session {
        let player = |side: Color| {
            let side = usize::from(side.is_black());
            // Short enough to type again.
            let seed = Seed(self.seed.derive(format!("game {number} side {side}")).0 >> 16);
            self.entrants[self.sides(number)[side]]
                .player
                .clone()
                .with_seed(seed)
        };
        let conditions = Conditions {
            lag: self.lag,
            ..Conditions::simulated(self.control)
        };
        Session::between(
            self.opening(number),
            ByColor::new_with(player),
            conditions,
            Duration::ZERO,
        )
    }

    /// Fails when a source or an engine does, or when something stands in for it.
    pub async fn play(self: Arc<Self>, number: usize) -> Result<Played, ArenaError> {
        let (mut session, sides) = (self.set_up(number), self.sides(number));
        let (mut moves, mut remarks, mut scores) = (Vec::new(), BTreeSet::new(), Vec::new());
        let (mut now, mut fault) = (Duration::ZERO, None);
        let failures =
            || sides.map(|place| self.host.engine_failures(&self.entrants[place].player));
        let earlier_failures = failures();

        while session.outcome().is_none() {
            let name = &self.entrants[sides[usize::from(session.turn().is_black())]].name;
            let unplayable = |error: TurnError| ArenaError::Unplayable {
                name: name.clone(),
                cause: error.to_string(),
            };
            if let Next::Act(due) = session.next() {
                now = now.max(due);
            }
            for action in session.handle(Event::Tick, now).await.map_err(unplayable)? {
                match action {
                    Action::Notify(remark) => drop(remarks.insert(format!("{name}: {remark}"))),
                    Action::Play(played) => moves.push(summary(played.ply, &played.decision)),
                    _ => {}
                }
            }
            if let Some(decision) = session.planned() {
                refuse_stand_ins(name, &decision.notices)?;
                fault = fault.or_else(|| Some((name.clone(), decision.faults().next()?)));
            }
            // A turn is over once the other side is about to think.
            if let Some(adjudication) = self.adjudication.filter(|_| session.next() == Next::Think)
            {
                let stockfish = self.host.engines.stockfish.as_ref();
                let stockfish =
                    stockfish.map_err(|missing| ArenaError::Other(missing.to_string()))?;
                if let Some(verdict) = adjudication
                    .judge(stockfish, session.history(), &mut scores)
                    .await
                {
                    session
                        .handle(Event::End(verdict), now)
                        .await
                        .map_err(unplayable)?;
                }
            }
            // A bot plays on without its evaluations and its sense of a draw, but not as itself.
            if failures() != earlier_failures {
                let cause = "an engine keeps failing; `foible doctor` checks it".to_owned();
                return Err(ArenaError::NotItself {
                    name: name.clone(),
                    cause,
                });
            }
        }

        let mut record = session.record();
        // With no date, the same run gives the same bytes.
        record
            .tags
            .retain(|name, _| name != "Date" && name != "UTCTime");
        record.set("Event", crate::arena::journal::EVENT);
        record.set("Round", number + 1);
        record.set("White", &self.entrants[sides[0]].name);
        record.set("Black", &self.entrants[sides[1]].name);
        for (side, _) in ["White", "Black"]
            .iter()
            .zip(sides)
            .filter(|(_, place)| self.entrants[*place].label.is_none())
        {
            record.tags.retain(|name, _| {
                !name
                    .strip_prefix(side)
                    .is_some_and(|rest| ["Elo", "Bot", "Seed", "Mood"].contains(&rest))
            });
        }
        fault.iter().for_each(|(name, cause)| {
            record.set(crate::arena::standings::FAULT, format!("{name}: {cause}"))
        });
        Ok(Played {
            number,
            sides,
            record,
            moves,
            remarks,
            fault,
        })
    }
}
