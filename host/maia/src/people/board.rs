//! The features that need only the three networks and the board.

use foible_chess::History;
use foible_chess::openings::CATALOGUE;
use shakmaty::{Chess, Color, Move, Position, Role, Square};

use super::net::{BOARD_FEATURES, POSITION_FEATURES};
use super::scales::{by_likelihood, centred, log, log_odds, squashed};
use super::sight::Sight;
use super::tactics::{
    Haul, MATE, after, gain, loss_beyond_captures, material, search, threat, worth,
};
use crate::Prediction;

/// The costliest search is only for moves that people play at least this often.
const WORTH_TWO_PLIES: f64 = 0.01;
/// A smaller loss of material is a matter of knight against bishop.
const REFUTED: i32 = 90;

/// How each move fares against the best replies at one depth.
struct Horizon {
    replies: Vec<Haul>,
    /// The most that any move keeps.
    best: i32,
    costs: Vec<f32>,
    /// Against what people lose here on average.
    excess: Vec<f32>,
}

impl Horizon {
    fn new(replies: Vec<Haul>, chances: &[f64]) -> Self {
        let best = replies.iter().map(|reply| -reply.balance).max();
        let best = best.unwrap_or(0);
        let cost = |reply: &Haul| squashed(best + reply.balance);
        let costs: Vec<f32> = replies.iter().map(cost).collect();
        Self {
            excess: centred(&costs, chances),
            replies,
            best,
            costs,
        }
    }

    fn refutation(&self, index: usize) -> Option<Move> {
        let Haul { balance, by } = self.replies[index];
        by.filter(|_| self.best + balance >= REFUTED)
    }
}

struct Sketch<'a> {
    history: &'a History,
    moves: &'a [Move],
    predictions: &'a [Prediction; 3],
    mean: &'a [f64],
    ranks: Vec<usize>,
    /// The position after each move.
    next: Vec<Chess>,
    /// With captures alone, and with one and two full plies before them.
    horizons: [Horizon; 3],
    /// What the opponent would win if it were their move.
    danger: Option<Haul>,
}

impl Sight {
    /// `predictions` are those of [`NETWORKS`](super::NETWORKS) for `moves`, which must be all the legal ones.
    pub fn new(history: &History, moves: Vec<Move>, predictions: &[Prediction; 3]) -> Self {
        let places = || 0..moves.len();
        let each = |index: usize| predictions.each_ref().map(|one| one.policy[index]);
        let mean: Vec<f64> = places()
            .map(|index| each(index).iter().sum::<f64>() / 3.0)
            .collect();
        let sketch = Sketch::new(history, &moves, predictions, &mean);
        Self {
            position: sketch.of_position(),
            features: places().map(|index| sketch.of_move(index)).collect(),
            refutations: places()
                .map(|index| sketch.horizons[2].refutation(index))
                .collect(),
            hidden_losses: places().map(|index| sketch.hidden_loss(index)).collect(),
            mean_log: places()
                .map(|index| each(index).map(log).iter().sum::<f32>() / 3.0)
                .collect(),
            outcome: predictions[1].outcome,
            policies: predictions.each_ref().map(|one| one.policy.clone()),
            studied: None,
            mean,
            moves,
        }
    }
}

fn flag(holds: bool) -> f32 {
    holds.into()
}

/// How many ranks a move goes up the board, as `side` sees it.
fn advance(mv: Move, side: Color) -> f32 {
    side.fold_wb(1.0, -1.0) * (mv.to().rank() - origin(mv).rank()) as f32
}

fn origin(mv: Move) -> Square {
    mv.from().unwrap_or(mv.to())
}

fn length(mv: Move) -> f32 {
    origin(mv).distance(mv.to()) as f32
}

impl<'a> Sketch<'a> {
    fn new(
        history: &'a History,
        moves: &'a [Move],
        predictions: &'a [Prediction; 3],
        mean: &'a [f64],
    ) -> Self {
        let position = history.position();
        let next: Vec<Chess> = moves.iter().map(|&mv| after(position, mv)).collect();
        let [captures, one_ply]: [Vec<Haul>; 2] =
            [0, 1].map(|plies| next.iter().map(|next| search(next, plies)).collect());
        let deeper = |index: usize| match mean[index] >= WORTH_TWO_PLIES {
            true => search(&next[index], 2),
            false => one_ply[index],
        };
        let two_plies = (0..moves.len()).map(deeper).collect();
        let mut ranks = vec![0; moves.len()];
        for (rank, index) in by_likelihood(mean).into_iter().enumerate() {
            ranks[index] = rank;
        }
        Self {
            horizons: [captures, one_ply, two_plies].map(|replies| Horizon::new(replies, mean)),
            danger: threat(position),
            history,
            moves,
            predictions,
            mean,
            ranks,
            next,
        }
    }

    fn hidden_loss(&self, index: usize) -> Option<i32> {
        let [captures, one_ply, _] = self.horizons.each_ref().map(|one| one.replies[index]);
        loss_beyond_captures(&self.next[index], captures, one_ply)
    }

    /// The move made this many plies ago.
    fn earlier(&self, plies: usize) -> Option<Move> {
        let ply = self.history.plies().checked_sub(plies)?;
        Some(self.history.moves()[ply])
    }

    fn of_position(&self) -> [f32; POSITION_FEATURES] {
        let (position, outcome) = (self.history.position(), self.predictions[2].outcome);
        let (lead, [captures, _, deep]) = (material(position), &self.horizons);
        let number = position.fullmoves().get().min(100) as f32;
        let surprise = |&chance: &f64| -(chance as f32) * log(chance);
        [
            (number / 17.0).ln(),
            // Maia-1 was not trained on these.
            flag(number <= 5.0),
            flag(CATALOGUE.contains(position)),
            (position.board().occupied().count() as f32 - 22.0) / 8.0,
            position.halfmoves().min(100) as f32 / 20.0,
            (self.moves.len() as f32 / 25.0).ln(),
            flag(position.is_check()),
            flag(self.earlier(1).is_some_and(Move::is_capture)),
            log_odds(outcome) / 2.0,
            log_odds(outcome).abs() / 2.0,
            3.0 * outcome[1] as f32,
            self.mean.iter().map(surprise).sum::<f32>() - 1.5,
            squashed(lead) / 1.5,
            squashed(self.danger.map_or(0, |danger| danger.balance)),
            squashed(captures.best - lead),
            squashed(deep.best - lead),
            deep.costs[0] - deep.excess[0],
        ]
    }

    fn of_move(&self, index: usize) -> [f32; BOARD_FEATURES] {
        let role = Role::ALL.map(|role| flag(self.moves[index].role() == role));
        let (networks, kind) = (self.networks(index), self.kind(index));
        let (attention, tactics) = (self.attention(index), self.tactics(index));
        let all = [&networks[..], &role, &kind, &attention, &tactics].concat();
        all.try_into().expect("the groups add up to BOARD_FEATURES")
    }

    fn networks(&self, index: usize) -> [f32; 6] {
        let predictions = self.predictions.each_ref();
        let [weak, middle, strong] = predictions.map(|one| log(one.policy[index]));
        [
            log(self.mean[index]) / 3.0 + 1.0,
            3.0 * self.mean[index] as f32,
            strong - weak,
            2.0 * middle - weak - strong,
            flag(self.ranks[index] == 0),
            (self.ranks[index] as f32).ln_1p() - 1.5,
        ]
    }

    fn kind(&self, index: usize) -> [f32; 12] {
        let (mv, next) = (self.moves[index], &self.next[index]);
        let is_even = |taken: Role| (worth(taken) - worth(mv.role())).abs() < REFUTED;
        let is_over = self.horizons[1].replies[index].by.is_none();
        [
            squashed(gain(mv)),
            flag(mv.capture().is_some_and(is_even)),
            flag(next.is_check()),
            flag(is_over && next.is_checkmate()),
            flag(is_over && next.is_stalemate()),
            flag(mv.promotion().is_some_and(|role| role != Role::Queen)),
            flag(mv.is_castle()),
            advance(mv, !next.turn()) / 2.0,
            length(mv) / 2.0 - 1.0,
            (f32::from(mv.to().file() as u8) - 3.5).abs() / 1.5 - 1.0,
            self.history.occurrences(next).min(2) as f32,
            flag(CATALOGUE.contains(next)),
        ]
    }

    /// Where a player's eyes are likely to be.
    fn attention(&self, index: usize) -> [f32; 7] {
        let (mv, next) = (self.moves[index], &self.next[index]);
        let (from, to) = (origin(mv), mv.to());
        let theirs = self.earlier(1).map(Move::to);
        let own = self.earlier(2).filter(|own| own.to() == from);
        let king = next.board().king_of(next.turn()).unwrap_or(to);
        let threatened = self.danger.and_then(|danger| danger.by).map(Move::to);
        [
            flag(theirs == Some(to)),
            flag(theirs.is_some_and(|square| next.board().attacks_from(to).contains(square))),
            theirs.map_or(0.0, |square| square.distance(to) as f32 / 2.0 - 1.5),
            flag(own.is_some()),
            flag(own.is_some_and(|own| origin(own) == to)),
            king.distance(to) as f32 / 2.0 - 2.0,
            flag(threatened == Some(from)),
        ]
    }

    /// What the move wins or loses, and how hard its refutation is to see.
    fn tactics(&self, index: usize) -> [f32; 16] {
        let (to, next) = (self.moves[index].to(), &self.next[index]);
        let [captures, one_ply, two_plies] = &self.horizons;
        let (taken, refutation) = (captures.replies[index], two_plies.refutation(index));
        [
            captures.costs[index],
            captures.excess[index],
            one_ply.costs[index],
            one_ply.excess[index],
            two_plies.costs[index],
            two_plies.excess[index],
            squashed(-taken.balance - material(self.history.position())),
            squashed(threat(next).map_or(0, |threat| threat.balance)),
            flag(taken.by.is_some_and(|reply| reply.to() == to)),
            flag(one_ply.replies[index].balance >= MATE),
            flag(two_plies.replies[index].balance <= -MATE),
            flag(refutation.is_some()),
            flag(refutation.is_some_and(Move::is_capture)),
            flag(refutation.is_some_and(|reply| reply.to() == to)),
            refutation.map_or(0.0, length) / 3.0,
            refutation.map_or(0.0, |reply| advance(reply, next.turn())) / 3.0,
        ]
    }
}
