//! Whether a bot wants a draw, or has had enough.

use foible_chess::History;
use shakmaty::{Color, Position};

use crate::{Clocks, Player, Request, Search};

const SEARCH: Search = Search {
    moves: Vec::new(),
    lines: 1,
    depth: 12,
    nodes: 200_000,
    skill: None,
};
/// Everyone thinks a little too well of their own position, by this share of the blur.
const OPTIMISM: f64 = 0.25;
const OFFER_CHANCE: f64 = 0.5;
/// What a draw is worth beyond the usual to a bot that is about to flag, in centipawns.
const FLAGGING_MARGIN: f64 = 200.0;
const FLAGGING_BAND: f64 = 150.0;

/// The standard deviation of a player's sense of the evaluation, in centipawns.
fn blur(rating: f64) -> f64 {
    15.0 + 700.0 * (-rating / 500.0).exp()
}

/// Whether the bot, and whether its opponent, is likely to lose on time.
fn flagging(clocks: Clocks) -> (bool, bool) {
    let Some((own, opponent)) = clocks
        .own
        .zip(clocks.opponent)
        .filter(|_| clocks.increment.unwrap_or(0.0) < 10.0)
    else {
        return (false, false);
    };
    let is_flagging = |clock: f64, other: f64| clock < 20.0 && other > 45f64.max(2.5 * clock);
    (is_flagging(own, opponent), is_flagging(opponent, own))
}

fn move_number(history: &History) -> f64 {
    history.position().fullmoves().get().into()
}

impl Player {
    /// How many centipawns the bot, playing `side`, thinks it is ahead. The same position gives the
    /// same answer, so asking again does not wear it down. None if Stockfish cannot say.
    async fn perceive(&self, history: &History, side: Color, request: &Request) -> Option<f64> {
        if history.ending().is_some() {
            return None;
        }
        let analysis = self
            .backend
            .oracle
            .score(history, &SEARCH, &request.limit)
            .await
            .ok()?;
        let score = analysis.lines.first()?.score;
        let truth = if history.position().turn() == side {
            score
        } else {
            -score
        }
        .centipawns();
        let is_blurred = self.bot.file.draws?.blur.unwrap_or(true);
        let error =
            blur(self.nominal_rating()) * (self.seed_at(history).normal("perception") + OPTIMISM);
        Some(if is_blurred { truth + error } else { truth })
    }

    pub async fn accepts_draw(&self, history: &History, side: Color, request: &Request) -> bool {
        let (own, opponent) = flagging(request.clocks);
        let rule = self.bot.file.draws.and_then(|draws| draws.accept);
        let Some(rule) = rule.filter(|rule| move_number(history) >= rule.from_move.0 && !opponent)
        else {
            return false;
        };
        let margin = rule.margin.0 + f64::from(own) * FLAGGING_MARGIN;
        self.perceive(history, side, request)
            .await
            .is_some_and(|ahead| ahead <= margin)
    }

    /// Whether it would offer a draw with the move that it has just made.
    pub async fn offers_draw(&self, history: &History, request: &Request) -> bool {
        let ((own, opponent), side) = (flagging(request.clocks), !history.position().turn());
        let number = move_number(history) - f64::from(side.is_black());
        let rule = self
            .bot
            .file
            .draws
            .and_then(|draws| draws.offer)
            .filter(|rule| number >= rule.from_move.0);
        let Some(rule) =
            rule.filter(|_| !opponent && self.seed_at(history).uniform("offer") < OFFER_CHANCE)
        else {
            return false;
        };
        let band = rule.within.0 + f64::from(own) * FLAGGING_BAND;
        self.perceive(history, side, request)
            .await
            .is_some_and(|ahead| ahead.abs() <= band)
    }

    /// Whether it is to move, and has thought itself lost for long enough.
    pub async fn resigns(&self, history: &History, request: &Request) -> bool {
        let rule = self.bot.file.draws.and_then(|draws| draws.resign);
        let Some(rule) = rule
            .filter(|rule| move_number(history) >= rule.from_move.0 && !flagging(request.clocks).1)
        else {
            return false;
        };
        for turns_ago in 0..rule.turns.0 as usize {
            let Some(ply) = history.plies().checked_sub(2 * turns_ago) else {
                return false;
            };
            let ahead = self
                .perceive(&history.prefix(ply), history.position().turn(), request)
                .await;
            if ahead.is_none_or(|ahead| ahead > -rule.behind.0) {
                return false;
            }
        }
        true
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_blur_narrows_as_the_rating_rises() {
        assert_eq!(
            [600.0, 1500.0, 2600.0].map(|rating| super::blur(rating).round()),
            [226.0, 50.0, 19.0]
        );
    }
}
