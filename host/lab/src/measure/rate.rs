//! One bot against the ladder of plain Maia bots.

use std::ops::RangeInclusive;

use foible_core::{Player, RATINGS};

use crate::arena::{ArenaError, Entrant, Estimate, Pairing, Tally, Tournament, fit_ratings};
use crate::measure::Bench;

const LADDER: RangeInclusive<f64> = 200.0..=2800.0;
const OFFSETS: RangeInclusive<f64> = -2000.0..=2000.0;
/// The first rounds are short, since the bot may be far from where they look for it.
const FIRST_ROUND: usize = 6;
const LONGEST_ROUND: usize = 50;

pub struct Rated {
    /// The rating, or the offset.
    pub estimate: Estimate,
    /// Lost, drawn and won.
    pub results: [u32; 3],
    /// Whether the bot is past an end of what could be tried, so that the estimate is only a bound.
    pub is_out_of_reach: bool,
}

impl Rated {
    pub fn without_games(estimate: Estimate) -> Self {
        Self {
            estimate,
            results: [0; 3],
            is_out_of_reach: false,
        }
    }
}

/// The point at which the bot would score half, given each round's setting and results. `sign` is 1
/// if a higher setting makes the games harder for it.
fn balance(rounds: &[(f64, Tally)], sign: f64) -> Estimate {
    let latest = rounds.last().map_or(0.0, |&(setting, _)| setting);
    let pairings: Vec<Pairing> = rounds
        .iter()
        .map(|(setting, tally)| Pairing {
            players: [0, 1],
            tally,
            handicap: sign * (setting - latest),
        })
        .collect();
    let lead = fit_ratings(&[false, true], &pairings)[0];
    Estimate {
        value: latest + sign * lead.value,
        ..lead
    }
}

/// Plays in rounds, each at the setting that the earlier ones point to.
async fn home_in(
    bench: &Bench<'_>,
    games: usize,
    (mut setting, range, sign): (f64, RangeInclusive<f64>, f64),
    entrants_at: impl Fn(f64) -> Result<Vec<Entrant>, ArenaError>,
) -> Result<Rated, ArenaError> {
    let (mut rounds, mut played) = (Vec::new(), 0);
    while played < games {
        setting = ((setting / 10.0).round() * 10.0).clamp(*range.start(), *range.end());
        let (size, mut tally) = (
            played.clamp(FIRST_ROUND, LONGEST_ROUND).min(games - played),
            Tally::default(),
        );
        let event = Tournament::new(
            &bench.host,
            entrants_at(setting)?,
            vec![[0, 1]],
            size,
            bench.seed.derive(format!("round {played}")),
        );
        bench
            .run(event, |game| tally.add(game.number / 2, game.score(0)))
            .await?;
        played += size;
        rounds.push((setting, tally));
        setting = balance(&rounds, sign).value;
    }
    let (estimate, results) = (
        balance(&rounds, sign),
        [0, 1, 2].map(|result| rounds.iter().map(|(_, tally)| tally.results[result]).sum()),
    );
    let reach = range.start() - 200.0..=range.end() + 200.0;
    Ok(Rated {
        estimate,
        results,
        is_out_of_reach: !reach.contains(&estimate.value),
    })
}

/// The bot's rating. The rung that it plays follows the estimate.
/// Fails when either side cannot play as its file says.
pub async fn rate(bench: &Bench<'_>, player: &Player, games: usize) -> Result<Rated, ArenaError> {
    let entrants = |rung| {
        Ok(vec![
            Entrant::new(player.bot().name(), player.clone()),
            bench.plain_maia(rung)?,
        ])
    };
    home_in(bench, games, (player.rating(), LADDER, 1.0), entrants).await
}

/// The offset with which the bot holds its own against the rung of its `rating`.
pub async fn find_offset(
    bench: &Bench<'_>,
    player: &Player,
    games: usize,
) -> Result<Rated, ArenaError> {
    let (name, label) = (player.bot().name(), player.nominal_rating());
    let entrants = |offset| {
        Ok(vec![
            Entrant::new(name, player.clone().with_offset(offset)),
            bench.plain_maia(label)?,
        ])
    };
    let range = (RATINGS.start() - label).max(*OFFSETS.start())
        ..=(RATINGS.end() - label).min(*OFFSETS.end());
    home_in(bench, games, (player.offset(), range, -1.0), entrants).await
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounds_at_different_settings_point_to_one_balance() {
        let round = |setting: f64, wins: usize| {
            let mut tally = Tally::default();
            (0..1000).for_each(|game| tally.add(game, f64::from(game < wins)));
            (setting, tally)
        };
        assert_eq!(
            balance(&[round(1300.0, 760), round(1700.0, 240)], 1.0)
                .value
                .round(),
            1500.0
        );
        assert_eq!(balance(&[round(0.0, 760)], -1.0).value.round(), -200.0);
    }
}
