use foible_sdk::prelude::*;

pub(crate) struct KingSafety;

impl Attractor for KingSafety {
    fn about(&self) -> About {
        About::new(
            "king-safety",
            "Keeps its king behind pawns, off the central files and away from attack",
        )
        .poles("Reckless king", "Sheltered king")
    }

    fn score(&self, turn: &Turn, candidate: &Candidate) -> f64 {
        (turn.change(candidate, safety) / 2.0).tanh()
    }
}

fn safety(position: &Position) -> f64 {
    let (king, shield) = (position.king(Us), position.pawn_shield(Us));
    // A shield pawn counts double before it has stepped forward.
    let shelter = shield.count() + (shield & position.king_zone(Us)).count();
    let exposed = matches!(king.file(), File::D | File::E | File::F);
    shelter as f64
        - 2.0 * f64::from(exposed)
        - f64::from(position.attack_count(Them, position.king_zone(Us)))
}

#[cfg(test)]
mod tests {
    use foible_sdk::testing::Scene;

    use super::*;

    #[test]
    fn it_castles_and_leaves_the_shield_alone() {
        for scene in Scene::fen("4k3/8/8/8/8/8/P4PPP/4K2R w K - 0 1").both_colours() {
            let outcome = scene.run(attractor(KingSafety));
            assert_eq!(
                ["O-O", "a3", "f3", "f4"].map(|mv| outcome.value(mv)),
                [3.0, 0.0, -0.5, -1.0].map(f64::tanh)
            );
        }
    }
}
