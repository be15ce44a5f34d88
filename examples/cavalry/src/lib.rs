use foible_sdk::prelude::*;
use foible_sdk::shakmaty::attacks::knight_attacks;

struct KnightForks;

impl Attractor for KnightForks {
    fn about(&self) -> About {
        About::new("knight-forks", "Forks with a knight, or gets one ready to")
            .poles("Shy knights", "Forking knights")
    }

    fn score(&self, _turn: &Turn, candidate: &Candidate) -> f64 {
        let (after, knight) = (&candidate.after, candidate.mv.to);
        let prey = after.men(Them) & (after.board().rooks_and_queens() | after.board().kings());
        let forks_from = |square| (knight_attacks(square) & prey).more_than_one();
        if after.board().role_at(knight) != Some(Role::Knight) {
            0.0
        } else if forks_from(knight) {
            1.0
        } else {
            0.5 * f64::from(
                (knight_attacks(knight) & !after.men(Us))
                    .into_iter()
                    .any(forks_from),
            )
        }
    }
}

struct PawnStorm;

impl Metric for PawnStorm {
    fn about(&self) -> About {
        About::new(
            "pawn-storm",
            "Ranks advanced by own pawns within a file of the enemy king",
        )
    }

    fn scale(&self) -> f64 {
        1.5
    }

    fn measure(&self, position: &Position) -> f64 {
        let near_king = |pawn: &Square| pawn.file().distance(position.king(Them).file()) <= 1;
        position
            .pieces(Us, Role::Pawn)
            .into_iter()
            .filter(near_king)
            .map(|pawn| f64::from(position.rank(Us, pawn) - 2))
            .sum()
    }
}

export!(attractor(KnightForks), metric(PawnStorm));

#[cfg(test)]
mod tests {
    use foible_sdk::testing::Scene;

    use super::*;

    #[test]
    fn a_fork_beats_a_threat_of_one() {
        let outcome =
            Scene::fen("r3k3/8/8/3N4/8/2N5/8/4K3 w - - 0 1").run_both(|| attractor(KnightForks));
        assert_eq!(
            ["Nc7+", "Nb5", "Nb1"].map(|mv| outcome.value(mv)),
            [1.0, 0.5, 0.0]
        );
    }

    #[test]
    fn only_pawns_near_the_enemy_king_count() {
        let outcome = Scene::fen("6k1/8/8/8/8/8/P6P/4K3 w - - 0 1").run_both(|| metric(PawnStorm));
        assert_eq!(outcome.positive(), "h2h3 h2h4");
    }
}
