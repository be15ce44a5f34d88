//! Moves that are committed before the opponent has played.

use foible_chess::{History, uci};
use foible_maia::people::Person;
use foible_maia::{Network, Ratings};
use shakmaty::Move;
use shakmaty::uci::UciMove;

use crate::{People, PlayError, Player, Request};

#[derive(Clone, Copy, Debug)]
pub struct Premove {
    /// The opponent's move that it was chosen for.
    pub expected: Move,
    /// Only the squares, as a player's premove is: it takes whatever stands on its target by then.
    answer: UciMove,
    /// The game before the opponent's move.
    fingerprint: u64,
}

impl Premove {
    /// Whether the game has gone on by exactly one move since it was armed.
    pub fn is_due(&self, history: &History) -> bool {
        history
            .plies()
            .checked_sub(1)
            .is_some_and(|ply| history.fingerprint_after(ply) == self.fingerprint)
    }

    /// The move to play, unless the opponent has made it illegal.
    pub fn legal_in(&self, history: &History) -> Option<Move> {
        history
            .legal_moves()
            .into_iter()
            .find(|&mv| uci(mv) == self.answer)
    }
}

impl Player {
    /// How likely a person of this rating, or else the opponent, is to play each move. None without Maia.
    pub(crate) async fn predict_person(
        &self,
        history: &History,
        rating: Option<f64>,
    ) -> Option<Vec<(Move, f64)>> {
        let ratings = Ratings {
            own: rating
                .or(self.opponent_rating)
                .unwrap_or(self.nominal_rating()),
            opponent: self.nominal_rating(),
        };
        let moves = Some(history.legal_moves()).filter(|moves| !moves.is_empty())?;
        let (oracle, mut prediction) = (&*self.backend.oracle, None);
        if self.uses_maia3() {
            let asked = oracle.predict(Network::Maia3, history, &moves, ratings);
            prediction = asked.await.ok();
        }
        if prediction.is_none() {
            let sight = People::new(oracle).sight(history).await.ok()?;
            prediction = Some(sight.predict(Person::untimed(ratings.own)));
        }
        Some(moves.into_iter().zip(prediction?.policy).collect())
    }

    /// Decides, with the opponent to move, whether to premove and what.
    /// Fails when the source cannot be asked.
    pub async fn premove(
        &self,
        history: &History,
        request: &Request,
    ) -> Result<Option<Premove>, PlayError> {
        let Some(rule) = self.bot.file.premoves else {
            return Ok(None);
        };
        let triggers = [
            (rule.clock, request.clocks.own),
            (rule.opponent_clock, request.clocks.opponent),
        ];
        let is_low = triggers
            .iter()
            .any(|(trigger, clock)| trigger.zip(*clock).is_some_and(|(at, clock)| clock <= at.0));
        let is_wanted = is_low || triggers.iter().all(|(trigger, _)| trigger.is_none());
        if !is_wanted || self.seed_at(history).uniform("premove") >= rule.rate.0 {
            return Ok(None);
        }
        let likeliest = self
            .predict_person(history, None)
            .await
            .into_iter()
            .flatten()
            .min_by(|a, b| b.1.total_cmp(&a.1));
        let Some((expected, _)) = likeliest.filter(|&(_, chance)| chance >= rule.confidence.0)
        else {
            return Ok(None);
        };
        let mut imagined = history.clone();
        imagined.play(expected);
        if imagined.ending().is_some() {
            return Ok(None);
        }
        // A copy, so that no step remembers a turn that may never come.
        let answer = uci(self.clone().choose(&imagined, request).await?.mv());
        Ok(Some(Premove {
            expected,
            answer,
            fingerprint: history.fingerprint(),
        }))
    }
}
