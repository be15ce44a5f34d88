//! A search that counts only material. How deep it must look to find a refutation says how hard
//! that is for a person to see, and it is the same on every machine.

use foible_chess::can_move;
use shakmaty::{Chess, Move, Position, Rank, Role};

pub(super) const MATE: i32 = 2000;
/// Captures go on for at most this many plies after the full ones.
const CAPTURE_PLIES: i32 = 5;
/// Bounds a search of captures alone, as in a position with many queens. A full ply gets four times as many.
const NODES: u32 = 400;

/// What the side to move ends up with, in centipawns of material, and how it starts.
#[derive(Clone, Copy)]
pub(super) struct Haul {
    pub balance: i32,
    pub by: Option<Move>,
}

pub(super) fn worth(role: Role) -> i32 {
    [100, 300, 310, 500, 900, 0][role as usize - 1]
}

/// The lead of the side to move.
pub(super) fn material(position: &Chess) -> i32 {
    let lead = |role: Role| {
        let pieces = position.board().by_role(role);
        (pieces & position.us()).count() as i32 - (pieces & position.them()).count() as i32
    };
    Role::ALL.map(|role| worth(role) * lead(role)).iter().sum()
}

pub(super) fn gain(mv: Move) -> i32 {
    let promotion = mv.promotion().map(|role| worth(role) - worth(Role::Pawn));
    mv.capture().map_or(0, worth) + promotion.unwrap_or(0)
}

pub(super) fn after(position: &Chess, mv: Move) -> Chess {
    let mut next = position.clone();
    next.play_unchecked(mv);
    next
}

/// Tries every move for `plies`, and then captures and ways out of check.
pub(super) fn search(position: &Chess, plies: i32) -> Haul {
    let mut nodes = NODES << (2 * plies);
    let window = [-MATE, MATE];
    negamax(position, material(position), plies, window, &mut nodes)
}

/// What the side that has just moved would win by captures if it could move again.
pub(super) fn threat(position: &Chess) -> Option<Haul> {
    let passed = position.clone().swap_turn().ok()?;
    let outcome = search(&passed, 0);
    Some(Haul {
        balance: outcome.balance - material(&passed),
        ..outcome
    })
}

/// The centipawns of material that a move loses to a reply which is no capture, such as a fork with
/// check. None if it allows mate in one.
pub fn hidden_loss(position: &Chess, mv: Move) -> Option<i32> {
    let next = after(position, mv);
    loss_beyond_captures(&next, search(&next, 0), search(&next, 1))
}

/// The same, from the searches of the position after the move.
pub(super) fn loss_beyond_captures(next: &Chess, captures: Haul, one_ply: Haul) -> Option<i32> {
    let mates = |reply: Move| after(next, reply).is_checkmate();
    if one_ply.balance >= MATE && next.legal_moves().into_iter().any(mates) {
        return None;
    }
    Some((one_ply.balance - captures.balance).max(0))
}

fn negamax(
    position: &Chess,
    balance: i32,
    plies: i32,
    [mut alpha, beta]: [i32; 2],
    nodes: &mut u32,
) -> Haul {
    let mut best = Haul { balance, by: None };
    let may_stand = plies <= 0 && !position.is_check();
    if may_stand && balance >= beta || plies < -CAPTURE_PLIES || *nodes == 0 {
        return best;
    }
    *nodes -= 1;
    if may_stand && !may_win_more_than(position, alpha - balance) && can_move(position) {
        return best;
    }
    let mut moves = position.legal_moves();
    if moves.is_empty() {
        best.balance = if position.is_check() { -MATE } else { 0 };
        return best;
    }
    if may_stand {
        alpha = alpha.max(balance);
        moves.retain(|mv| balance + gain(*mv) > alpha && could_win_material(position, *mv));
    } else {
        best.balance = -MATE - 1;
    }
    put_richest_first(&mut moves);
    for &mv in &moves {
        let (next, lead) = (after(position, mv), balance + gain(mv));
        let balance = -negamax(&next, -lead, plies - 1, [-beta, -alpha], nodes).balance;
        if balance > best.balance {
            best = Haul {
                balance,
                by: Some(mv),
            };
            alpha = alpha.max(balance);
        }
        if balance >= beta {
            break;
        }
    }
    best
}

/// A guarded piece is worth taking only with one that is worth no more.
fn could_win_material(position: &Chess, mv: Move) -> bool {
    let board = position.board();
    let is_fair = gain(mv) + worth(Role::Pawn) / 2 >= worth(mv.role());
    let guards = || board.attacks_to(mv.to(), !position.turn(), board.occupied());
    gain(mv) > 0 && (is_fair || guards().is_empty())
}

/// False only if no move that gains more than `needed` [could win material](could_win_material).
/// That is so in most positions of a search, which then need no list of moves.
fn may_win_more_than(position: &Chess, needed: i32) -> bool {
    let (board, us) = (position.board(), position.turn());
    let seventh_rank = us.relative_rank(Rank::Seventh);
    if (position.our(Role::Pawn) & seventh_rank).any() || position.maybe_ep_square().is_some() {
        return true;
    }
    let can_win = |victim: Role, square| {
        let attackers = board.attacks_to(square, us, board.occupied());
        let is_fair = |role: Role| {
            worth(victim) + worth(Role::Pawn) / 2 >= worth(role)
                && (attackers & board.by_role(role)).any()
        };
        let guards = || board.attacks_to(square, !us, board.occupied());
        attackers.any() && (Role::ALL.into_iter().any(is_fair) || guards().is_empty())
    };
    let mut victims = Role::ALL[..5].iter().rev();
    victims.any(|&victim| {
        let mut squares = position.their(victim).into_iter();
        worth(victim) > needed && squares.any(|square| can_win(victim, square))
    })
}

/// Equals keep their order, so that every compiler finds the same reply.
fn put_richest_first(moves: &mut [Move]) {
    let key = |mv: Move| mv.role() as i32 - gain(mv);
    // Few moves gain anything, so only those are sorted.
    let mut sorted = 0;
    for index in 0..moves.len() {
        let mv = moves[index];
        if gain(mv) > 0 {
            let place = moves[..sorted].partition_point(|&other| key(other) <= key(mv));
            moves.copy_within(place..index, place + 1);
            moves[place] = mv;
            sorted += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use foible_chess::{History, parse_move};
    use rand::prelude::*;

    use super::*;

    fn loss(fen: &str, mv: &str) -> Option<i32> {
        let game = History::from_fen(fen).unwrap();
        hidden_loss(game.position(), parse_move(game.position(), mv).unwrap())
    }

    #[test]
    fn a_fork_with_check_and_a_mate_are_hidden_losses() {
        let fork = "4k3/8/8/8/3n4/8/8/1R2K3 w - - 0 1";
        assert_eq!([loss(fork, "Ra1"), loss(fork, "Rb2")], [Some(500), Some(0)]);
        let back_rank = "4r1k1/8/8/8/8/8/5PPP/R5K1 w - - 0 1";
        assert_eq!(
            [loss(back_rank, "Ra2"), loss(back_rank, "h3")],
            [None, Some(0)]
        );
    }

    #[test]
    fn the_shortcuts_agree_with_the_whole_list_of_moves() {
        let (mut dice, mut spared) = (SmallRng::seed_from_u64(1), 0);
        for _ in 0..40 {
            let mut position = Chess::default();
            for _ in 0..200 {
                let mut moves = position.legal_moves();
                let needed = dice.random_range(-100..900);
                if !may_win_more_than(&position, needed) {
                    let wins = |&mv: &Move| gain(mv) > needed && could_win_material(&position, mv);
                    assert!(!moves.iter().any(wins), "{position:?}");
                    spared += 1;
                }
                let mut sorted = moves.clone();
                sorted.sort_by_key(|&mv| (mv.role() as i32 - gain(mv)).min(0));
                put_richest_first(&mut moves);
                assert_eq!(moves, sorted);
                let Some(&mv) = moves.choose(&mut dice) else {
                    break;
                };
                position.play_unchecked(mv);
            }
        }
        assert!(spared > 1000);
    }

    #[test]
    fn a_quiet_fork_takes_two_full_plies_to_see() {
        let game = History::from_fen("k7/8/2n1n3/8/3P4/8/7P/3R2K1 w - - 0 1").unwrap();
        let won = |plies| search(game.position(), plies).balance - material(game.position());
        assert_eq!([won(0), won(1)], [0, 0]);
        assert!(won(2) > 0);
    }
}
