//! Ratings from results, by maximum likelihood.

/// Elo points in one unit of log-odds.
const SCALE: f64 = 400.0 / std::f64::consts::LN_10;
/// Standard errors in half a 95% interval.
pub const CONFIDENCE_95: f64 = 1.96;

pub(super) fn expected_score(lead: f64) -> f64 {
    1.0 / (1.0 + (-lead / SCALE).exp())
}

/// A number with half the width of its 95% interval.
#[derive(Clone, Copy, Debug, serde::Serialize)]
pub struct Estimate {
    pub value: f64,
    pub margin: f64,
}

impl std::fmt::Display for Estimate {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (value, margin) = (self.value.round() as i64, self.margin.round());
        if f.sign_plus() {
            write!(f, "{value:+} ± {margin}")
        } else {
            write!(f, "{value} ± {margin}")
        }
    }
}

/// One player's results against another.
#[derive(Clone, Debug, Default)]
pub struct Tally {
    /// Lost, drawn and won.
    pub results: [u32; 3],
    /// Over the games that shared an opening: the sum of the products of their scores, the sum of
    /// their scores, and how many such couples there were.
    couples: [f64; 3],
    /// The last game's opening and score.
    last: Option<(usize, f64)>,
}

impl Tally {
    pub fn add(&mut self, opening: usize, score: f64) {
        self.results[(2.0 * score) as usize] += 1;
        if let Some((_, earlier)) = self
            .last
            .replace((opening, score))
            .filter(|&(last, _)| last == opening)
        {
            self.couples
                .iter_mut()
                .zip([earlier * score, earlier + score, 1.0])
                .for_each(|(sum, term)| *sum += term);
        }
    }

    pub fn games(&self) -> f64 {
        self.results.iter().sum::<u32>().into()
    }

    pub fn points(&self) -> f64 {
        f64::from(self.results[2]) + f64::from(self.results[1]) / 2.0
    }

    /// The variance of its points. Draws lower it, and so does an opening that favours one colour.
    fn scatter(&self, expected: f64) -> f64 {
        let squares = self
            .results
            .iter()
            .zip([0.0, 0.5, 1.0])
            .map(|(&n, score)| f64::from(n) * (score - expected).powi(2));
        let [products, scores, couples] = self.couples;
        (squares.sum::<f64>() + 2.0 * (products - expected * scores + couples * expected.powi(2)))
            .max(0.0)
    }
}

type Matrix = Vec<Vec<f64>>;

/// By Gauss-Jordan elimination. The matrix must be positive definite.
pub fn inverse(mut matrix: Matrix) -> Matrix {
    for pivot in 0..matrix.len() {
        let scale = 1.0 / std::mem::replace(&mut matrix[pivot][pivot], 1.0);
        matrix[pivot].iter_mut().for_each(|cell| *cell *= scale);
        let pivot_row = matrix[pivot].clone();
        for (_, row) in matrix
            .iter_mut()
            .enumerate()
            .filter(|(index, _)| *index != pivot)
        {
            let factor = std::mem::take(&mut row[pivot]);
            row.iter_mut()
                .zip(&pivot_row)
                .for_each(|(cell, by)| *cell -= factor * by);
        }
    }
    matrix
}

/// Games between two players, with the first one's results.
pub(crate) struct Pairing<'a> {
    pub players: [usize; 2],
    pub tally: &'a Tally,
    /// How much stronger than its own rating the second one was made for these games.
    pub handicap: f64,
}

impl Pairing<'_> {
    /// 1, unless the same two players also met at other handicaps.
    fn share_among(&self, all: &[Pairing]) -> f64 {
        1.0 / all
            .iter()
            .filter(|other| other.players == self.players)
            .count() as f64
    }
    fn expected(&self, ratings: &[f64]) -> f64 {
        expected_score(ratings[self.players[0]] - ratings[self.players[1]] - self.handicap)
    }
}

/// Everyone's rating at once, measured from the mean of those marked in `anchors`.
///
/// Each pairing also gets a quarter of a drawn game, so that a clean sweep has a finite rating. The
/// intervals come from the scatter that the results really have.
pub(crate) fn fit_ratings(anchors: &[bool], pairings: &[Pairing]) -> Vec<Estimate> {
    const PRIOR_GAMES: f64 = 0.25;
    let count = anchors.len();
    let (mut ratings, mut covariance) = (vec![0.0; count], Matrix::new());
    for _ in 0..60 {
        // Ratings can all move together. The ones on the matrix pin that down, and the small diagonal
        // does the same for players whom no game links yet.
        let mut curvature: Matrix = (0..count)
            .map(|row| {
                (0..count)
                    .map(|column| 1.0 + 1e-6 * f64::from(row == column))
                    .collect()
            })
            .collect();
        let mut slopes = vec![0.0; count];
        for pairing @ &Pairing {
            players: [a, b],
            tally,
            ..
        } in pairings
        {
            let (expected, games) = (pairing.expected(&ratings), tally.games() + PRIOR_GAMES);
            for (this, other, sign) in [(a, b, 1.0), (b, a, -1.0)] {
                slopes[this] += sign * (tally.points() + PRIOR_GAMES / 2.0 - games * expected);
                curvature[this][this] += games * expected * (1.0 - expected);
                curvature[this][other] -= games * expected * (1.0 - expected);
            }
        }
        covariance = inverse(curvature);
        for (rating, row) in ratings.iter_mut().zip(&covariance) {
            *rating += (SCALE
                * row
                    .iter()
                    .zip(&slopes)
                    .map(|(cell, slope)| cell * slope)
                    .sum::<f64>())
            .clamp(-200.0, 200.0);
        }
    }

    let anchored = anchors
        .iter()
        .filter(|&&is_anchor| is_anchor)
        .count()
        .max(1) as f64;
    let from_anchor = |player: usize, value: &dyn Fn(usize) -> f64| {
        value(player)
            - (0..count)
                .filter(|&other| anchors[other])
                .map(value)
                .sum::<f64>()
                / anchored
    };
    let estimate = |player: usize| {
        let variance = pairings.iter().map(
            |pairing @ &Pairing {
                 players: [a, b],
                 tally,
                 ..
             }| {
                let sway = from_anchor(player, &|row| covariance[row][a] - covariance[row][b]);
                // A short run can show no scatter by chance, so one game's worth is assumed.
                sway.powi(2)
                    * (tally.scatter(pairing.expected(&ratings))
                        + 0.25 * pairing.share_among(pairings))
            },
        );
        Estimate {
            value: from_anchor(player, &|row| ratings[row]),
            margin: CONFIDENCE_95 * SCALE * variance.sum::<f64>().sqrt(),
        }
    };
    (0..count).map(estimate).collect()
}

impl Tally {
    /// How far the player is above the opponent.
    pub fn lead(&self) -> Estimate {
        fit_ratings(
            &[false, true],
            &[Pairing {
                players: [0, 1],
                tally: self,
                handicap: 0.0,
            }],
        )[0]
    }
}

#[cfg(test)]
mod tests {
    use foible_core::Seed;

    use super::*;

    fn simulate(lead: f64, games: usize, seed: Seed) -> Tally {
        let mut tally = Tally::default();
        (0..games).for_each(|game| {
            tally.add(
                game / 2,
                f64::from(seed.uniform(&game.to_string()) < expected_score(lead)),
            )
        });
        tally
    }

    #[test]
    fn three_points_in_four_are_191_elo_and_a_sweep_is_finite() {
        let lead = Tally {
            results: [250, 0, 750],
            ..Tally::default()
        }
        .lead();
        assert_eq!(format!("{lead:+}"), "+191 ± 25");
        assert!(
            Tally {
                results: [0, 500, 500],
                ..Tally::default()
            }
            .lead()
            .margin
                < 15.0
        );
        let sweep = Tally {
            results: [0, 0, 20],
            ..Tally::default()
        }
        .lead();
        assert!(
            (400.0..1000.0).contains(&sweep.value) && sweep.margin > 400.0,
            "{sweep}"
        );
    }

    #[test]
    fn a_ladders_intervals_hold_the_truth_19_times_in_20() {
        let (truth, mut held) = ([-300.0, -100.0, 100.0, 300.0], 0);
        let pairs = crate::arena::Tournament::neighbours(4, 2);
        for seed in 0..150 {
            let tally = |&[a, b]: &[usize; 2]| {
                simulate(
                    truth[a] - truth[b],
                    100,
                    Seed(seed).derive([a as u8, b as u8]),
                )
            };
            let tallies: Vec<Tally> = pairs.iter().map(tally).collect();
            let pairing = |(&players, tally)| Pairing {
                players,
                tally,
                handicap: 0.0,
            };
            let fitted = fit_ratings(
                &[true; 4],
                &pairs.iter().zip(&tallies).map(pairing).collect::<Vec<_>>(),
            );
            held += fitted
                .iter()
                .zip(truth)
                .filter(|(fit, truth)| (fit.value - truth).abs() <= fit.margin)
                .count();
        }
        assert!((555..=588).contains(&held), "{held} of 600");
    }
}
