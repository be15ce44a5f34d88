//! Lichess's measure of accuracy.

use crate::review::Swing;

fn of_move(drop: f64) -> f64 {
    let curve =
        103.166_810_071_164_9 * (-0.043_544_153_867_539_51 * drop).exp() - 3.166_924_740_191_411;
    // The extra point allows for the engine's own uncertainty.
    if drop <= 0.0 {
        100.0
    } else {
        (curve + 1.0).clamp(0.0, 100.0)
    }
}

/// How unsettled the game was around a ply. Moves count for more where it was.
fn volatility(chances: &[f64], ply: usize) -> f64 {
    let length = ((chances.len() - 1) / 10).clamp(2, 8);
    let window = &chances[(ply + 2).saturating_sub(length)..][..length];
    let mean = window.iter().sum::<f64>() / length as f64;
    (window
        .iter()
        .map(|chance| (chance - mean).powi(2))
        .sum::<f64>()
        / length as f64)
        .sqrt()
        .clamp(0.5, 12.0)
}

/// From 0 to 100, over a player's plies; none without a move. Unlike a grade, it counts every mate
/// as 1,000 centipawns, so a slower mate costs nothing.
pub(crate) fn of_game(swings: &[Swing], plies: &[usize]) -> Option<f64> {
    let after = |swing: &Swing| 100.0 - swing.reply.win_percent();
    let for_first_mover = |(ply, swing): (usize, &Swing)| {
        if ply % 2 == 0 {
            after(swing)
        } else {
            100.0 - after(swing)
        }
    };
    let start = swings.first()?.before.win_percent();
    let chances: Vec<f64> = std::iter::once(start)
        .chain(swings.iter().enumerate().map(for_first_mover))
        .collect();
    let drop = |&ply: &usize| (ply, swings[ply].before.win_percent() - after(&swings[ply]));
    of_drops(&chances, &plies.iter().map(drop).collect::<Vec<_>>())
}

/// `chances` are one side's, at the start and after each ply, and `drops` are the player's plies
/// with what each gave up.
fn of_drops(chances: &[f64], drops: &[(usize, f64)]) -> Option<f64> {
    let sum = |term: &dyn Fn(f64, f64) -> f64| -> f64 {
        drops
            .iter()
            .map(|&(ply, drop)| term(of_move(drop), volatility(chances, ply)))
            .sum()
    };
    let weighted = sum(&|accuracy, weight| accuracy * weight) / sum(&|_, weight| weight);
    let harmonic = drops.len() as f64 / sum(&|accuracy, _| 1.0 / accuracy.max(1.0));
    (!drops.is_empty()).then(|| weighted.midpoint(harmonic))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_blunder_weighs_more_than_its_share_of_the_moves() {
        // The weights are 0.5 and 10; a drop of 20 points has an accuracy of 41.017.
        let accuracy = of_drops(&[50.0, 50.0, 50.0, 30.0], &[(0, 0.0), (2, 20.0)]).unwrap();
        let (weighted, harmonic) = ((50.0 + 410.17) / 10.5, 2.0 / (0.01 + 1.0 / 41.017));
        assert!(
            (accuracy - (weighted + harmonic) / 2.0).abs() < 0.01,
            "{accuracy}"
        );
        assert_eq!(
            [of_drops(&[50.0, 50.0], &[(0, 0.0)]), of_drops(&[50.0], &[])],
            [Some(100.0), None]
        );
    }

    #[test]
    fn a_mate_counts_as_a_thousand_centipawns() {
        use foible_chess::Score::{Cp, Mate};

        let accuracy = |before, reply| of_game(&[Swing { before, reply }], &[0]).unwrap();
        for still_winning in [Mate(-9), Cp(-1000)] {
            assert!((accuracy(Mate(1), still_winning) - 100.0).abs() < 1e-6);
        }
        assert_eq!(accuracy(Mate(1), Cp(0)), accuracy(Cp(1000), Cp(0)));
    }
}
