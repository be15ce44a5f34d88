//! Playing for stalemate in a lost game.

use foible_chess::History;
use shakmaty::{Bitboard, Chess, Move, Position, Role};

use super::state::{Turn, normalised};
use crate::PlayError;
use crate::contract::wire;
use crate::contract::wire::played;

/// A trap is worth setting if it works this often.
const WORTHWHILE: f64 = 0.03;
/// The likeliest traps are judged again, with Maia guessing the opponent's first reply.
const JUDGED_BY_MAIA: usize = 4;
/// How many of the opponent's moves a trap may take to close.
const REPLIES: usize = 4;
/// Lines less likely than this are not followed further.
const UNLIKELY: f64 = 0.02;
const NODES_PER_MOVE: u32 = 20_000;

impl Turn<'_> {
    /// The weights to play by in place of the pipeline's, if the bot is lost enough to swindle.
    pub(super) async fn swindle(&mut self) -> Result<Option<Vec<f64>>, PlayError> {
        let number = f64::from(self.history.position().fullmoves().get());
        let rule = self.bot.file.draws.and_then(|draws| draws.swindle);
        let Some(rule) =
            rule.filter(|rule| number >= rule.from_move.0 && !self.player.is_rehearsing)
        else {
            return Ok(None);
        };
        let (prior, Some(evaluation)) = (self.prior().await?, self.evaluation().await) else {
            return Ok(None);
        };
        let is_lost = |index: usize| {
            evaluation.scores[index].is_none_or(|score| score.centipawns() <= -rule.behind.0)
        };
        if !is_lost(prior.likeliest) || evaluation.scores[prior.likeliest].is_none() {
            return Ok(None);
        }

        // If the engine sees a way out, only that may be the trap: it is a forced stalemate.
        let is_hopeless = (0..self.moves.len()).all(is_lost);
        let tries = (0..self.moves.len()).filter(|&index| is_hopeless || !is_lost(index));
        let mut traps: Vec<(f64, usize)> = tries
            .map(|index| {
                (
                    trap_chance(&wire::after(self.history, self.moves[index]), None),
                    index,
                )
            })
            .collect();
        traps.sort_by(|a, b| b.0.total_cmp(&a.0));
        traps.truncate(JUDGED_BY_MAIA);
        for (chance, index) in traps.iter_mut().filter(|(chance, _)| *chance > 0.0) {
            let mut after: History = self.history.clone();
            after.play(self.moves[*index]);
            *chance = trap_chance(after.position(), self.player.predict_opponent(&after).await);
        }
        let best = traps
            .into_iter()
            .filter(|&(chance, _)| chance >= WORTHWHILE)
            .min_by(|a, b| b.0.total_cmp(&a.0));
        let nudged = |index: usize| {
            prior.probabilities[index] * nudge(self.history.position(), self.moves[index]).exp()
        };
        Ok(match best {
            Some((_, trap)) => Some(
                (0..self.moves.len())
                    .map(|index| f64::from(index == trap))
                    .collect(),
            ),
            None => is_hopeless
                .then(|| normalised(&(0..self.moves.len()).map(nudged).collect::<Vec<_>>())),
        })
    }
}

fn value(role: Role) -> f64 {
    [1.0, 3.0, 3.0, 5.0, 9.0, 0.0][role as usize - 1]
}

/// With no trap in sight, prepares one as Blundermind does: it boxes itself in and offers its pieces.
fn nudge(position: &Chess, mv: Move) -> f64 {
    let (us, after) = (position.turn(), played(position, mv));
    let attacked_by = |side| {
        after
            .board()
            .attacks_to(mv.to(), side, after.board().occupied())
            .any()
    };
    let offer = if attacked_by(!us) {
        value(mv.role()) * if attacked_by(us) { 0.08 } else { 0.25 }
    } else {
        0.0
    };
    let own_moves = after
        .clone()
        .swap_turn()
        .map_or(position.legal_moves().len(), |again| {
            again.legal_moves().len()
        });
    0.05 * 24usize.saturating_sub(own_moves) as f64 + offer.min(1.3)
}

/// The chance that the side to move goes on to give stalemate, if the other plays for it.
fn trap_chance(position: &Chess, first_replies: Option<Vec<(Move, f64)>>) -> f64 {
    let mut nodes = NODES_PER_MOVE;
    after_replies(
        position,
        first_replies.unwrap_or_else(|| tempting_replies(position)),
        REPLIES,
        1.0,
        &mut nodes,
    )
}

/// A careless winner: it mates if it sees how, likes to take, and half notices a stalemate.
fn tempting_replies(position: &Chess) -> Vec<(Move, f64)> {
    let moves = position.legal_moves();
    let appeal = |&mv: &Move| match (
        played(position, mv),
        1.0 + 8.0 * mv.capture().map_or(0.0, value),
    ) {
        (after, _) if after.is_checkmate() => 200.0,
        (after, greed) if after.is_stalemate() => 0.3 * greed,
        (_, greed) => greed,
    };
    moves
        .iter()
        .copied()
        .zip(normalised(&moves.iter().map(appeal).collect::<Vec<_>>()))
        .collect()
}

fn after_replies(
    position: &Chess,
    mut replies: Vec<(Move, f64)>,
    left: usize,
    reach: f64,
    nodes: &mut u32,
) -> f64 {
    *nodes = nodes.saturating_sub(replies.len() as u32);
    replies.sort_by(|a, b| b.1.total_cmp(&a.1));
    let chance = |(reply, likelihood): (Move, f64)| {
        let after = played(position, reply);
        let mut moves = after.legal_moves();
        // Each reply takes or stops one piece, or two with luck.
        let mobile: Bitboard = moves
            .iter()
            .filter(|mv| mv.role() != Role::King)
            .filter_map(|mv| mv.from())
            .collect();
        if moves.is_empty() {
            return likelihood * f64::from(!after.is_check());
        } else if left == 1 || reach * likelihood < UNLIKELY || mobile.count() > left {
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
    use super::*;

    fn chance(fen: &str, mv: &str) -> f64 {
        trap_chance(
            History::from_fen(fen)
                .unwrap()
                .with_moves(mv)
                .unwrap()
                .position(),
            None,
        )
    }

    #[test]
    fn giving_up_the_last_mobile_piece_is_a_trap_and_other_gifts_are_not() {
        let boxed_in = "7k/5Q2/8/8/8/8/r7/6K1 b - - 0 60";
        assert!(chance(boxed_in, "Rg2+") > 0.8);
        assert!(chance("7k/pp3Q2/8/8/8/8/r7/6K1 b - - 0 60", "Rg2+") < WORTHWHILE);
    }

    #[test]
    fn a_trap_may_take_two_sacrifices() {
        assert!(chance("7k/5Q2/8/8/8/r7/r7/6K1 b - - 0 60", "Rg2+") > 0.3);
    }
}
