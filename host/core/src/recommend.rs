//! The budget and floor that suit a rating, by Blundermind's rules.

/// What a bot file writes to get them.
pub(crate) const RECOMMENDED: &str = "recommended";

pub(crate) fn recommended_budget(rating: f64) -> f64 {
    (10.0 * ((2700.0 - rating) / 150.0).round()).clamp(10.0, 120.0)
}

pub(crate) fn recommended_floor(rating: f64) -> f64 {
    (10.0 * ((2900.0 - rating) / 45.0).round()).clamp(80.0, 520.0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_published_examples_hold() {
        let both = [600.0, 1000.0, 1500.0, 2000.0, 2600.0]
            .map(|rating| (recommended_budget(rating), recommended_floor(rating)));
        assert_eq!(
            both,
            [
                (120.0, 510.0),
                (110.0, 420.0),
                (80.0, 310.0),
                (50.0, 200.0),
                (10.0, 80.0)
            ]
        );
    }
}
