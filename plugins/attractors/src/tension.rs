use foible_sdk::prelude::*;

pub(crate) struct Tension;

impl Attractor for Tension {
    fn about(&self) -> About {
        About::new("tension", "Offers exchanges and leaves them standing")
            .poles("Releases tension", "Keeps tension")
    }

    fn score(&self, turn: &Turn, candidate: &Candidate) -> f64 {
        turn.change(candidate, standoffs).tanh()
    }
}

/// Pairs of pieces that attack each other.
fn standoffs(position: &Position) -> f64 {
    let engaged = position.men(Us) & position.attacked(Them) & !position.board().kings();
    engaged
        .into_iter()
        .map(|square| {
            (position.attacks_from(square) & position.attackers(Them, square)).count() as f64
        })
        .sum()
}

#[cfg(test)]
mod tests {
    use foible_sdk::testing::Scene;

    use super::*;

    #[test]
    fn taking_or_pushing_past_releases_and_a_second_lever_adds() {
        for scene in Scene::start().moves("e4 d5").both_colours() {
            let outcome = scene.run(attractor(Tension));
            assert_eq!(
                ["exd5", "e5", "Nc3", "c4"].map(|mv| outcome.value(mv)),
                [-1.0, -1.0, 0.0, 1.0].map(f64::tanh)
            );
        }
    }
}
