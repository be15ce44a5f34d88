use std::cmp::Reverse;

use foible_sdk::prelude::*;
use foible_sdk::shakmaty::attacks;

pub(crate) struct Finishing;

/// An opponent with no more than this many pawns' worth of pieces cannot put up a fight.
const HELPLESS: i32 = 5;
/// A lead in pawns that overwhelms any defence.
const CRUSHING: i32 = 15;

impl Stage for Finishing {
    fn about(&self) -> About {
        About::new(
            "finishing",
            "When winning, avoids repetition and stalemate, and mates with overwhelming material",
        )
        .needs(Need::Eval)
        .param(Param::number(
            "winning",
            "The evaluation from which a draw is refused, in centipawns",
            150.0,
            0.0..=9000.0,
        ))
        .param(Param::integer(
            "overwhelming",
            "The lead in pawns from which it mates an all but bare king",
            5,
            1..=100,
        ))
        .param(Param::integer(
            "patience",
            "The plies with no capture or pawn move in which it only refuses a draw, and lets the bot try for itself",
            0,
            0..=100,
        ))
    }

    fn weigh(&self, turn: &Turn, weights: &mut [f64]) {
        let (position, winning) = (&turn.position, turn.number("winning"));
        let lead = position.material(Us) - position.material(Them);
        let defenders = position.material(Them) - position.pieces(Them, Role::Pawn).count() as i32;
        let overwhelming = i64::from(lead) >= turn.integer("overwhelming")
            && (defenders <= HELPLESS || lead >= CRUSHING);
        // With no time for the engine, material has to judge.
        if turn
            .best_eval()
            .map_or(100.0 * f64::from(lead), Score::centipawns)
            < winning
        {
            return;
        }

        let draws = |candidate: &Candidate| {
            !candidate.mates
                && (candidate.stalemates
                    || candidate.repetitions >= 2
                    || candidate.after.halfmoves() >= 100)
        };
        turn.restrict(weights, |candidate| !draws(candidate));
        if i64::from(position.halfmoves()) < turn.integer("patience") {
            return;
        }
        // A first repetition hands the opponent the second, but may be the only way to keep the win.
        let keeps_the_win = |candidate: &Candidate| {
            candidate
                .eval
                .is_none_or(|eval| eval.centipawns() >= winning)
        };
        let fresh = |candidate: &Candidate| candidate.repetitions == 0 && !draws(candidate);
        let can_vary = turn
            .candidates
            .iter()
            .any(|candidate| fresh(candidate) && keeps_the_win(candidate) && !candidate.past_floor);
        if can_vary && !weights::keep(weights, |index| fresh(&turn.candidates[index])) {
            turn.restrict(weights, |candidate| {
                fresh(candidate) && keeps_the_win(candidate)
            });
        }

        if overwhelming {
            go_for_mate(turn, weights, |candidate| {
                !candidate.past_floor && !draws(candidate) && (fresh(candidate) || !can_vary)
            });
        }
    }
}

fn go_for_mate(turn: &Turn, weights: &mut [f64], usable: impl Fn(&Candidate) -> bool) {
    let eval = |candidate: &Candidate| {
        if candidate.mates {
            Some(Score::Mate(1))
        } else {
            candidate.eval
        }
    };
    let evals: Vec<Option<f64>> = turn
        .candidates
        .iter()
        .map(|candidate| {
            eval(candidate)
                .filter(|_| usable(candidate))
                .map(Score::centipawns)
        })
        .collect();
    let Some(best) = evals.iter().flatten().copied().reduce(f64::max) else {
        return;
    };
    let sees_mate = best > Score::Cp(i32::MAX).centipawns();
    // A source that is sure of one move has searched deeper than these evaluations.
    let is_sure = |candidate: &Candidate| {
        candidate.prior == 1.0 && candidate.weight > 0.0 && usable(candidate)
    };
    if !sees_mate && turn.candidates.iter().any(is_sure) {
        return;
    }
    turn.note("going for mate");
    let position = &turn.position;
    let has_major_piece = (position.men(Us) & position.board().rooks_and_queens()).any();
    if sees_mate || !has_major_piece || position.men(Them).count() > 1 {
        turn.restrict(weights, |candidate| evals[candidate.index] == Some(best));
        return;
    }
    // Against a bare king, a shallow search sees no progress and wanders until the fifty-move rule.
    let merit = |candidate: &Candidate| {
        let safe = evals[candidate.index].is_some()
            && candidate
                .after
                .hanging(Us)
                .into_iter()
                .all(|piece| candidate.after.board().pawns().contains(piece));
        safe.then(|| Reverse(distance_from_mate(&candidate.after)))
    };
    let most = turn.candidates.iter().filter_map(merit).max();
    turn.restrict(weights, |candidate| {
        most.is_some() && merit(candidate) == most
    });
}

/// The textbook method, in order: shrink the box that the king is in, then bring up one's own king.
fn distance_from_mate(position: &Position) -> (usize, i32) {
    let (hunted, hunter) = (position.king(Them), position.king(Us));
    // Only pieces make lasting walls, and their rays go through the king that they attack.
    let blockers = position.men(Us);
    let walls = position
        .officers(Us)
        .into_iter()
        .fold(Bitboard::EMPTY, |walls, square| {
            walls
                | position
                    .board()
                    .piece_at(square)
                    .map_or(Bitboard::EMPTY, |piece| {
                        attacks::attacks(square, piece, blockers)
                    })
        });
    let (mut area, mut frontier) = (Bitboard::EMPTY, Bitboard::from(hunted));
    while frontier.any() {
        area |= frontier;
        let reached = frontier
            .into_iter()
            .fold(Bitboard::EMPTY, |reached, square| {
                reached | attacks::king_attacks(square)
            });
        frontier = reached & !walls & !position.officers(Us) & !area;
    }
    (
        area.count(),
        (hunter.file() - hunted.file()).pow(2) + (hunter.rank() - hunted.rank()).pow(2),
    )
}

#[cfg(test)]
mod tests {
    use foible_sdk::testing::Scene;

    use super::*;

    fn shuffled() -> Scene {
        Scene::fen("6k1/1r3ppp/8/8/8/8/1Q3PPP/6K1 b - - 0 1").moves("Rc7 Qa2 Rb7 Qb2 Rc7 Qa2 Rb7")
    }

    #[test]
    fn a_winning_bot_does_not_repeat_even_if_nothing_else_has_weight() {
        let scene = shuffled()
            .evals(&[("Qb2", Score::Cp(0))], Score::Cp(400))
            .weights(&[("Qb2", 1.0)]);
        let outcome = scene.run_both(|| stage(Finishing));
        assert!(outcome.value("Qb2") == 0.0 && outcome.value("h3") > 0.0);
    }

    #[test]
    fn a_bot_that_is_not_winning_may_repeat() {
        let scene = shuffled()
            .evals(&[("Qb2", Score::Cp(0))], Score::Cp(-400))
            .weights(&[("Qb2", 1.0)]);
        assert_eq!(scene.run_both(|| stage(Finishing)).positive(), "a2b2");
    }

    #[test]
    fn with_overwhelming_material_it_takes_the_fastest_mate_even_without_the_engine() {
        let scene =
            Scene::fen("7k/8/5K2/8/8/8/8/6Q1 w - - 0 1").priors(&[("Qg6", 0.9), ("Qg2", 0.1)]);
        assert_eq!(scene.run_both(|| stage(Finishing)).positive(), "g1g7");
        let evaluated = scene.evals(
            &[("Qg7", Score::Mate(1)), ("Qg6", Score::Cp(0))],
            Score::Mate(2),
        );
        assert_eq!(evaluated.run_both(|| stage(Finishing)).positive(), "g1g7");
    }

    #[test]
    fn while_it_is_patient_it_only_refuses_stalemate() {
        let allowed = |plies: u32| {
            let scene = Scene::fen(&format!("7k/8/5K2/8/8/8/8/6Q1 w - - {plies} 60"));
            let scene = scene
                .priors(&[("Qg6", 0.5), ("Qg2", 0.5)])
                .with("patience", 10);
            scene.run_both(|| stage(Finishing)).positive()
        };
        assert_eq!([allowed(9), allowed(10)], ["g1g2", "g1g7"]);
    }

    #[test]
    fn against_a_bare_king_it_shrinks_the_box_without_hanging_the_rook() {
        let scene = Scene::fen("8/8/5k2/8/8/8/8/R5K1 w - - 0 1").evals(&[], Score::Cp(500));
        assert_eq!(scene.run_both(|| stage(Finishing)).positive(), "a1a5");
    }

    #[test]
    fn an_ordinary_advantage_is_left_to_the_bot() {
        let scene = Scene::start()
            .priors(&[("e4", 0.5), ("g4", 0.5)])
            .evals(&[("e4", Score::Cp(300))], Score::Cp(-300));
        assert_eq!(scene.run_both(|| stage(Finishing)).value("g4"), 0.5);
    }
}
