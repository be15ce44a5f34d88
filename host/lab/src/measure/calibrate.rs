//! Fits the table of ratings: plays its rungs against each other, and relabels each with its result.

use std::path::PathBuf;

use foible_core::Limit;
use foible_core::calibration::Calibration;

use crate::arena::{ArenaError, Estimate, Standings, Tournament};
use crate::measure::people::mean_errors;
use crate::measure::{Band, Bench, Errors, PLAIN_MAIA, PLAIN_STOCKFISH, draw_moments, failed};

/// The people who define the scale, and the rating that is theirs.
const ANCHOR_BAND: [f64; 2] = [1400.0, 1600.0];
const ANCHOR: f64 = 1500.0;
/// The bots that are compared with them. None needs a search.
const AROUND_ANCHOR: [f64; 3] = [1500.0, 1350.0, 1650.0];
/// Above this, games are too slow to fit, and rungs keep their nominal ratings.
const HIGHEST_FITTED: f64 = 3000.0;
/// A rung must stay above the one below it.
const SMALLEST_STEP: f64 = 20.0;

pub struct CalibrationPlan<'a> {
    /// Rated games of people. Without them, the table's 1500 stays where it is.
    pub people: &'a [PathBuf],
    pub positions: usize,
    /// Rungs below this are left as they are, and so is the first of Maia's that is not.
    pub from: f64,
    /// For each pair of Maia's rungs. A pair that needs no search plays three times as many, since
    /// its games are cheap, and a pair with Stockfish's source in it half as many.
    pub games: usize,
}

pub struct Calibrated {
    pub table: Calibration,
    /// Each rung's name, which holds its old rating, and what it measured.
    pub rungs: Vec<(String, Estimate)>,
    pub games: usize,
    pub anchor: Option<Band>,
}

fn is_fitted(rating: f64, from: f64) -> bool {
    (from..=HIGHEST_FITTED).contains(&rating)
}

impl CalibrationPlan<'_> {
    /// Of Maia's rungs to fit, and of Stockfish's.
    fn ratings(&self, table: &Calibration) -> [Vec<f64>; 2] {
        let all: [Vec<f64>; 2] = [
            table.maia.iter().map(|rung| rung.rating).collect(),
            table.stockfish.iter().map(|rung| rung.rating).collect(),
        ];
        all.map(|ratings| {
            ratings
                .into_iter()
                .filter(|&rating| is_fitted(rating, self.from))
                .collect()
        })
    }

    /// Groups of pairs, each with its number of games. Maia's rungs meet their next two, and each of
    /// Stockfish's meets the two of Maia's around it. Stockfish's places follow Maia's.
    fn matches(&self, table: &Calibration) -> [(Vec<[usize; 2]>, usize); 3] {
        let [maia, stockfish] = self.ratings(table);
        let (cheap, costly) = Tournament::neighbours(maia.len(), 2)
            .into_iter()
            .partition(|&[_, higher]| table.maia(maia[higher]).tilt == 0.0);
        let mixed = stockfish.iter().enumerate().flat_map(|(index, rating)| {
            let above = maia
                .partition_point(|rung| rung < rating)
                .clamp(1, maia.len().max(2) - 1);
            [above - 1, above].map(|rung| [rung, maia.len() + index])
        });
        [
            (cheap, 3 * self.games),
            (costly, self.games),
            (mixed.collect(), self.games.div_ceil(2)),
        ]
    }

    /// How many games and positions it takes.
    pub fn steps(&self, table: &Calibration) -> usize {
        let games: usize = self
            .matches(table)
            .iter()
            .map(|(pairs, games)| pairs.len() * games)
            .sum();
        games + usize::from(!self.people.is_empty()) * self.positions
    }
}

/// Where `x` falls on the line through `points`, which rise in x. It goes on straight beyond the ends.
fn along(points: &[[f64; 2]], x: f64) -> f64 {
    let above = points
        .partition_point(|point| point[0] < x)
        .clamp(1, points.len() - 1);
    let ([x0, y0], [x1, y1]) = (points[above - 1], points[above]);
    y0 + (y1 - y0) * (x - x0) / (x1 - x0)
}

/// The rating, by the old table, at which a plain bot errs as the people do.
fn likeness(band: &Band) -> f64 {
    let by = |part: fn(&Errors) -> f64| {
        let mut points: Vec<[f64; 2]> = band
            .bots
            .iter()
            .zip(AROUND_ANCHOR)
            .map(|(errors, rating)| [part(errors).ln(), rating])
            .collect();
        points.sort_by(|a, b| a[0].total_cmp(&b[0]));
        along(&points, part(&band.people).ln())
    };
    by(|errors| errors.loss).midpoint(by(|errors| errors.blunders))
}

fn relabel<'a>(
    ratings: impl Iterator<Item = &'a mut f64>,
    measured: &[(String, Estimate)],
    from: f64,
) {
    let (mut lowest, mut measured) = (f64::MIN, measured.iter());
    for rating in ratings {
        let estimate = is_fitted(*rating, from).then(|| measured.next()).flatten();
        *rating = estimate
            .map_or(*rating, |(_, estimate)| estimate.value.round())
            .max(lowest);
        lowest = *rating + SMALLEST_STEP;
    }
}

/// Fails when an engine or a network is missing, or the file has too few games of people near 1500.
pub async fn calibrate(
    bench: &Bench<'_>,
    plan: &CalibrationPlan<'_>,
) -> Result<Calibrated, ArenaError> {
    // The new table is this Stockfish's own, so each rung must play with its very settings.
    let (backend, limit) = (&bench.host.backend, Limit::default());
    let mut table = backend
        .calibration
        .with_lead(&backend.source.lead(&limit).await);
    let [maia, stockfish] = plan.ratings(&table);
    let [lowest, _, ..] = maia[..] else {
        return Err(failed("fewer than two of Maia's rungs are left to fit"));
    };
    let (mut anchor, mut old_anchor) = (None, ANCHOR.max(lowest));
    if !plan.people.is_empty() {
        let moments = draw_moments(bench, plan.people, &[ANCHOR_BAND], plan.positions)?.concat();
        let band = mean_errors(bench, moments, &AROUND_ANCHOR).await?;
        let [from, to] = ANCHOR_BAND;
        anchor = Some(Band { from, to, ..band }).filter(|band| band.positions > 0);
        let too_few = || failed("the games have too few moves by players rated 1400 to 1600");
        old_anchor = anchor
            .as_ref()
            .map(likeness)
            .filter(|rating| (1000.0..2000.0).contains(rating))
            .ok_or_else(too_few)?;
    }

    let rungs = maia
        .iter()
        .map(|&rating| (PLAIN_MAIA, rating))
        .chain(stockfish.iter().map(|&rating| (PLAIN_STOCKFISH, rating)));
    let entrants = rungs
        .map(|(id, rating)| bench.plain(id, rating))
        .collect::<Result<Vec<_>, ArenaError>>()?;
    let mut standings = Standings::of(&entrants);
    for (pairs, games) in plan.matches(&table) {
        let event = Tournament::new(
            &bench.host,
            entrants.clone(),
            pairs,
            games,
            bench
                .seed
                .derive(format!("calibration {}", standings.games)),
        );
        bench.run(event, |game| standings.add(&game.record)).await?;
    }

    let rows = standings.rows();
    let measured: Vec<[f64; 2]> = maia
        .iter()
        .zip(&rows)
        .map(|(&old, row)| [old, row.rating.value])
        .collect();
    let shift = ANCHOR.max(lowest) - along(&measured, old_anchor);
    let rungs: Vec<_> = rows
        .into_iter()
        .map(|row| {
            (
                row.name,
                Estimate {
                    value: row.rating.value + shift,
                    ..row.rating
                },
            )
        })
        .collect();
    relabel(
        table.maia.iter_mut().map(|rung| &mut rung.rating),
        &rungs[..maia.len()],
        plan.from,
    );
    relabel(
        table.stockfish.iter_mut().map(|rung| &mut rung.rating),
        &rungs[maia.len()..],
        plan.from,
    );
    table.engine = bench
        .host
        .engines
        .stockfish
        .as_ref()
        .map_err(failed)?
        .name()
        .await
        .map_err(failed)?
        .to_owned();
    Ok(Calibrated {
        table,
        rungs,
        games: standings.games,
        anchor,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_anchor_is_where_both_kinds_of_error_match_on_average() {
        let errors = |loss, blunders| Errors { loss, blunders };
        let bots = vec![errors(4.0, 4.0), errors(8.0, 8.0), errors(2.0, 2.0)];
        let band = Band {
            from: 0.0,
            to: 0.0,
            positions: 1,
            people: errors(4.0, 1.0),
            margin: Errors::default(),
            bits: Default::default(),
            bits_margin: Default::default(),
            unforeseen: Default::default(),
            bots,
        };
        assert_eq!(likeness(&band).round(), 1650.0);
    }
}
