use foible_sdk::prelude::*;

pub(crate) struct Prefer(pub Role);

impl Attractor for Prefer {
    fn about(&self) -> About {
        let piece = ["pawn", "knight", "bishop", "rook", "queen", "king"][self.0 as usize - 1];
        let summary = match self.0 {
            Role::King => {
                "Moves its king about; a negative strength keeps it still and favours castling"
                    .to_owned()
            }
            Role::Queen => "Moves its queen".to_owned(),
            _ => format!("Moves its {piece}s"),
        };
        About::new(format!("prefer-{piece}"), summary).poles(
            format!("Avoids {piece} moves"),
            format!("Loves {piece} moves"),
        )
    }

    fn score(&self, _turn: &Turn, candidate: &Candidate) -> f64 {
        match candidate.mv {
            mv if mv.role != self.0 => 0.0,
            // Castling tucks the king away, which is the opposite of an active king.
            mv if mv.castles => -1.0,
            _ => 1.0,
        }
    }
}

#[cfg(test)]
mod tests {
    use foible_sdk::testing::Scene;

    use super::*;

    #[test]
    fn each_preference_likes_its_own_piece_and_castling_counts_against_the_king() {
        let moves = ["a8=Q", "Nc3", "Bb2", "Rh2", "Qd2", "Kf1"];
        for scene in Scene::fen("8/P7/4k3/8/8/8/8/1NBQK2R w K - 0 1").both_colours() {
            for (role, own) in Role::ALL.into_iter().zip(moves) {
                let outcome = scene.run(attractor(Prefer(role)));
                assert_eq!(
                    moves.map(|mv| outcome.value(mv)),
                    moves.map(|mv| f64::from(mv == own))
                );
                assert_eq!(
                    outcome.value("O-O"),
                    if role == Role::King { -1.0 } else { 0.0 }
                );
            }
        }
    }
}
