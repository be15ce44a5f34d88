//! How likely a careless winner is to give stalemate.

use foible_sdk::shakmaty::{Bitboard, Chess, Move, Position, Role, attacks};
use foible_sdk::{Chance, value};

/// How many of the opponent's moves a trap may take to close.
const REPLIES: usize = 4;
/// Lines less likely than this are not followed further.
const UNLIKELY: f64 = 0.02;
const NODES_PER_MOVE: usize = 20_000;
/// For all the moves of a position, which keeps the search within its fuel. One node costs 1.
const WORK_IN_ALL: usize = 400_000;
const WORK_OF_A_LIST: usize = 5;

#[derive(Clone, Copy, PartialEq)]
enum Effect {
    Mate,
    Stalemate,
    GoesOn,
}

struct Reply {
    mv: Move,
    likelihood: f64,
    effect: Effect,
}

fn played(position: &Chess, mv: Move) -> Chess {
    let mut after = position.clone();
    after.play_unchecked(mv);
    after
}

/// Whether the side to move plainly has a move. That is far cheaper to find than all of them.
fn can_plainly_move(position: &Chess) -> bool {
    let (board, enemy) = (position.board(), !position.turn());
    let Some(king) = board.king_of(position.turn()) else {
        return false;
    };
    let is_safe = |square| {
        let others = board.occupied().without(king);
        position.king_attackers(square, enemy, others).is_empty()
    };
    let can_step = || {
        (attacks::king_attacks(king) & !position.us())
            .into_iter()
            .any(is_safe)
    };
    // A piece that is not in line with its king cannot be pinned.
    let is_free = |square| {
        attacks::ray(king, square).is_empty() && (board.attacks_from(square) & !position.us()).any()
    };
    let officers = position.us() & !board.pawns() & !board.kings();
    officers.into_iter().any(is_free) && is_safe(king) || can_step()
}

/// Most of the search is spent here.
fn effect_of(position: &Chess, mv: Move) -> Effect {
    let after = played(position, mv);
    if can_plainly_move(&after) || !after.legal_moves().is_empty() {
        Effect::GoesOn
    } else if after.is_check() {
        Effect::Mate
    } else {
        Effect::Stalemate
    }
}

/// A careless winner: it mates if it sees how, likes to take, and half notices a stalemate.
fn tempting_replies(position: &Chess) -> Vec<Reply> {
    let reply = |mv: Move| {
        let effect = effect_of(position, mv);
        let greed = 1.0 + 8.0 * f64::from(mv.capture().map_or(0, value));
        let likelihood = match effect {
            Effect::Mate => 200.0,
            Effect::Stalemate => 0.3 * greed,
            Effect::GoesOn => greed,
        };
        Reply {
            mv,
            likelihood,
            effect,
        }
    };
    let mut replies: Vec<Reply> = position.legal_moves().into_iter().map(reply).collect();
    let total: f64 = replies.iter().map(|reply| reply.likelihood).sum();
    replies
        .iter_mut()
        .for_each(|reply| reply.likelihood /= total);
    replies
}

/// Judges the moves of one position.
pub(crate) struct Search {
    /// Left for the move that is being judged.
    nodes: usize,
    /// Left for all of them.
    work: usize,
}

impl Search {
    pub(crate) fn new() -> Self {
        Self {
            nodes: 0,
            work: WORK_IN_ALL,
        }
    }

    /// The chance that the side to move goes on to give stalemate, if the other plays for it.
    /// `first_replies` are what a person would play here, if that is known.
    pub(crate) fn chance(&mut self, position: &Chess, first_replies: &[Chance]) -> f64 {
        let legal = position.legal_moves();
        let known = |chance: &Chance| {
            let &mv = legal.iter().find(|&&mv| chance.mv == mv.into())?;
            Some(Reply {
                mv,
                likelihood: chance.probability,
                effect: effect_of(position, mv),
            })
        };
        let replies = match first_replies {
            [] => tempting_replies(position),
            _ => first_replies.iter().filter_map(known).collect(),
        };
        self.nodes = NODES_PER_MOVE;
        self.after_replies(position, replies, REPLIES, 1.0)
    }

    fn is_spent(&self) -> bool {
        self.nodes == 0 || self.work == 0
    }

    /// `left` counts these replies too, and `reach` is how likely the game is to come here.
    fn after_replies(
        &mut self,
        position: &Chess,
        mut replies: Vec<Reply>,
        left: usize,
        reach: f64,
    ) -> f64 {
        self.nodes = self.nodes.saturating_sub(replies.len());
        self.work = self.work.saturating_sub(replies.len() + WORK_OF_A_LIST);
        replies.sort_by(|a, b| b.likelihood.total_cmp(&a.likelihood));
        let chance = |reply: Reply| {
            let reach = reach * reply.likelihood;
            match reply.effect {
                Effect::Stalemate => reply.likelihood,
                Effect::GoesOn if left > 1 && reach >= UNLIKELY && !self.is_spent() => {
                    let best = self.best_try(&played(position, reply.mv), left, reach);
                    // A trap that closes sooner is harder to step around.
                    0.9 * reply.likelihood * best
                }
                _ => 0.0,
            }
        };
        replies.into_iter().map(chance).sum()
    }

    fn best_try(&mut self, position: &Chess, left: usize, reach: f64) -> f64 {
        self.work = self.work.saturating_sub(WORK_OF_A_LIST);
        let mut moves = position.legal_moves();
        // Each reply takes or stops one piece, or two with luck.
        let others = moves.iter().filter(|mv| mv.role() != Role::King);
        let mobile: Bitboard = others.filter_map(|mv| mv.from()).collect();
        if mobile.count() > left {
            return 0.0;
        }
        // Checks first, since the nodes may run out.
        moves.sort_by_cached_key(|&mv| !played(position, mv).is_check());
        let chances = moves.iter().map_while(|&mv| {
            let next = (!self.is_spent()).then(|| played(position, mv))?;
            Some(self.after_replies(&next, tempting_replies(&next), left - 1, reach))
        });
        chances.fold(0.0, f64::max)
    }
}

#[cfg(test)]
mod tests {
    use foible_sdk::Side::Us;
    use foible_sdk::shakmaty::san::SanPlus;
    use foible_sdk::testing::position;

    use super::*;

    fn chance_after(fen: &str, mv: &str) -> f64 {
        let before = position(fen).to_chess(Us).unwrap();
        let mv = mv.parse::<SanPlus>().unwrap().san.to_move(&before).unwrap();
        Search::new().chance(&played(&before, mv), &[])
    }

    #[test]
    fn giving_up_the_last_mobile_piece_is_a_trap_and_other_gifts_are_not() {
        assert!(chance_after("7k/5Q2/8/8/8/8/r7/6K1 b - - 0 60", "Rg2+") > 0.8);
        assert!(chance_after("7k/pp3Q2/8/8/8/8/r7/6K1 b - - 0 60", "Rg2+") < 0.03);
    }

    #[test]
    fn a_trap_may_take_two_sacrifices() {
        assert!(chance_after("7k/5Q2/8/8/8/r7/r7/6K1 b - - 0 60", "Rg2+") > 0.3);
    }
}
