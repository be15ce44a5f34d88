//! How likely a careless winner is to give stalemate.

use foible_sdk::shakmaty::{Bitboard, Chess, Move, Position, Role, attacks};
use foible_sdk::{Chance, value};

/// How many of the opponent's moves a trap may take to close.
const REPLIES: usize = 4;
/// Lines less likely than this are not followed further.
const UNLIKELY: f64 = 0.02;
const NODES_PER_MOVE: u32 = 20_000;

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

/// Most of the search is spent here, and a king's step is far cheaper to find than every move.
fn effect_of(position: &Chess, mv: Move) -> Effect {
    let after = played(position, mv);
    let (king, enemy) = (after.our(Role::King), !after.turn());
    let others = after.board().occupied() ^ king;
    let steps = king.first().map(attacks::king_attacks).unwrap_or_default() & !after.us();
    let can_step = steps
        .into_iter()
        .any(|step| after.king_attackers(step, enemy, others).is_empty());
    if can_step || !after.legal_moves().is_empty() {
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

/// The chance that the side to move goes on to give stalemate, if the other plays for it.
/// `first_replies` are what a person would play here, if that is known.
pub(crate) fn chance(position: &Chess, first_replies: &[Chance]) -> f64 {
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
    let mut nodes = NODES_PER_MOVE;
    after_replies(position, replies, REPLIES, 1.0, &mut nodes)
}

fn after_replies(
    position: &Chess,
    mut replies: Vec<Reply>,
    left: usize,
    reach: f64,
    nodes: &mut u32,
) -> f64 {
    *nodes = nodes.saturating_sub(replies.len() as u32);
    replies.sort_by(|a, b| b.likelihood.total_cmp(&a.likelihood));
    let chance = |Reply {
                      mv,
                      likelihood,
                      effect,
                  }| {
        if effect == Effect::Stalemate {
            return likelihood;
        } else if effect == Effect::Mate
            || left == 1
            || reach * likelihood < UNLIKELY
            || *nodes == 0
        {
            return 0.0;
        }
        let after = played(position, mv);
        let mut moves = after.legal_moves();
        // Each reply takes or stops one piece, or two with luck.
        let others = moves.iter().filter(|mv| mv.role() != Role::King);
        let mobile: Bitboard = others.filter_map(|mv| mv.from()).collect();
        if mobile.count() > left {
            return 0.0;
        }
        // Checks first, since the nodes may run out.
        moves.sort_by_cached_key(|&mv| !played(&after, mv).is_check());
        let next = moves.into_iter().map_while(|mv| {
            let next = (*nodes > 0).then(|| played(&after, mv))?;
            Some(after_replies(
                &next,
                tempting_replies(&next),
                left - 1,
                reach * likelihood,
                nodes,
            ))
        });
        // A trap that closes sooner is harder to step around.
        0.9 * likelihood * next.fold(0.0, f64::max)
    };
    replies.into_iter().map(chance).sum()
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
        chance(&played(&before, mv), &[])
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
