//! Compares the errors of plain bots with those of people in the same positions.

use std::path::Path;
use std::sync::Arc;

use foible_chess::History;
use foible_chess::pgn::Record;
use foible_core::{Limit, Player, Request, Search};
use foible_library::games::read_games;
use serde::Serialize;
use shakmaty::Position;

use crate::arena::{ArenaError, Tournament, in_order};
use crate::measure::{Bench, Sample, failed};

/// Two plies deeper than bots look, so that it is not their own opinion.
const JUDGE_DEPTH: u32 = 7;
/// Points of winning chance.
const BLUNDER: f64 = 20.0;
/// A label is strength without time trouble.
const LOW_CLOCK_SECONDS: u64 = 30;

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Errors {
    /// The mean winning chance lost, in points.
    pub loss: f64,
    /// The percentage of moves that lose 20 points or more.
    pub blunders: f64,
}

type Part = fn(&Errors) -> f64;

#[derive(Debug, Serialize)]
pub struct Band {
    pub from: f64,
    pub to: f64,
    pub positions: usize,
    pub people: Errors,
    /// Half the width of the 95% interval of the gap between them and the first bot.
    pub margin: Errors,
    /// For each of the ratings asked for.
    pub bots: Vec<Errors>,
}

/// Each position with the move that was played in it.
fn draw_positions(
    bench: &Bench<'_>,
    games: &Path,
    band: [f64; 2],
    count: usize,
) -> Result<Vec<(Arc<Record>, usize)>, ArenaError> {
    let mut drawn = Vec::new();
    let mut unread = Vec::new();
    let readable = read_games(games)
        .map_err(failed)?
        .filter_map(|game| game.map_err(|error| unread.push(error)).ok());
    for game in readable.map(Arc::new) {
        for ply in 0..game.history.plies() {
            let rating = game.rating(game.history.position_after(ply).turn());
            let is_in_band = rating.is_some_and(|rating| (band[0]..band[1]).contains(&rating));
            if is_in_band
                && game.notes[ply]
                    .clock
                    .is_none_or(|clock| clock.as_secs() >= LOW_CLOCK_SECONDS)
            {
                drawn.push((
                    bench
                        .seed
                        .derive(format!("position {} {ply}", game.number))
                        .0,
                    Arc::clone(&game),
                    ply,
                ));
            }
        }
        // The lowest lots are an even sample, however long the file is.
        if drawn.len() > 4 * count {
            drawn.sort_by_key(|&(lot, ..)| lot);
            drawn.truncate(count);
        }
    }
    if let Some(last) = unread.last() {
        (bench.progress)(&[&format!(
            "games that cannot be read are left out, {} in all; {last}",
            unread.len()
        )]);
    }
    drawn.sort_by_key(|&(lot, ..)| lot);
    Ok(drawn
        .into_iter()
        .take(count)
        .map(|(_, game, ply)| (game, ply))
        .collect())
}

/// The person's errors in one position, then each bot's expected errors.
async fn judge(
    game: Arc<Record>,
    ply: usize,
    players: Vec<Player>,
) -> Result<Vec<Errors>, ArenaError> {
    let (history, played): (History, _) = (game.history.prefix(ply), game.history.moves()[ply]);
    let analysis = players[0]
        .backend()
        .oracle
        .score(
            &history,
            &Search::all_moves(JUDGE_DEPTH, 2_000_000),
            &Limit::default(),
        )
        .await
        .map_err(failed)?;
    let errors = |mv, chance: f64| {
        let loss = analysis.line(mv).map_or(0.0, |line| {
            analysis.lines[0].score.win_percent() - line.score.win_percent()
        });
        Errors {
            loss: chance * loss,
            blunders: 100.0 * chance * f64::from(loss >= BLUNDER),
        }
    };
    let mut all = vec![errors(played, 1.0)];
    for player in &players {
        let decision = player
            .clone()
            .choose(&history, &Request::default())
            .await
            .map_err(failed)?;
        let each = decision
            .candidates
            .iter()
            .map(|candidate| errors(candidate.mv, candidate.probability));
        all.push(each.fold(Errors::default(), |sum, one| Errors {
            loss: sum.loss + one.loss,
            blunders: sum.blunders + one.blunders,
        }));
    }
    Ok(all)
}

/// For each position, what [`judge`] gives with plain Maia at each of `ratings`.
async fn judge_all(
    bench: &Bench<'_>,
    positions: Vec<(Arc<Record>, usize)>,
    ratings: &[f64],
) -> Result<Vec<Vec<Errors>>, ArenaError> {
    let entrants = ratings
        .iter()
        .map(|&rating| bench.plain_maia(rating))
        .collect::<Result<Vec<_>, _>>()?;
    let players: Vec<Player> = entrants
        .iter()
        .map(|entrant| entrant.player.clone())
        .collect();
    Tournament::new(&bench.host, entrants, Vec::new(), 0, bench.seed)
        .prepare()
        .await?;

    let (mut rows, jobs) = (
        Vec::new(),
        positions
            .into_iter()
            .map(|(game, ply)| judge(game, ply, players.clone())),
    );
    in_order(jobs, bench.threads, |row| {
        row.map(|row| (rows.push(row), (bench.progress)(&[])).0)
    })
    .await?;
    Ok(rows)
}

/// The rating at which plain Maia loses as much in these positions as the moves that were played, to
/// the nearest 50.
/// Fails when an engine or a network is missing.
pub async fn rating_by_errors(
    bench: &Bench<'_>,
    positions: Vec<(Arc<Record>, usize)>,
) -> Result<f64, ArenaError> {
    const RATINGS: [f64; 6] = [600.0, 1100.0, 1500.0, 1750.0, 2000.0, 2400.0];
    let rows = judge_all(bench, positions, &RATINGS).await?;
    let loss = |column: usize| rows.iter().map(|row| row[column].loss).sum::<f64>();
    let rating = match (0..RATINGS.len()).find(|&rung| loss(rung + 1) <= loss(0)) {
        None => RATINGS[RATINGS.len() - 1],
        Some(0) => RATINGS[0],
        Some(rung) => {
            let share = (loss(rung) - loss(0)) / (loss(rung) - loss(rung + 1));
            RATINGS[rung - 1] + share * (RATINGS[rung] - RATINGS[rung - 1])
        }
    };
    Ok((rating / 50.0).round() * 50.0)
}

/// Compares the people rated within `band` in a PGN file with plain Maia at each of `ratings`.
/// None if there are no such people.
/// Fails when the file cannot be read, or an engine or a network is missing.
pub async fn compare_with_people(
    bench: &Bench<'_>,
    games: &Path,
    band: [f64; 2],
    positions: usize,
    ratings: &[f64],
) -> Result<Option<Band>, ArenaError> {
    let rows = judge_all(
        bench,
        draw_positions(bench, games, band, positions)?,
        ratings,
    )
    .await?;
    let summarise = |value: &dyn Fn(&[Errors], Part) -> f64,
                     summary: fn(&Sample) -> Option<f64>| {
        let of = |part| {
            summary(&Sample(rows.iter().map(|row| value(row, part)).collect())).unwrap_or(0.0)
        };
        Errors {
            loss: of(|errors| errors.loss),
            blunders: of(|errors| errors.blunders),
        }
    };
    let mean = |column: usize| summarise(&|row, part| part(&row[column]), Sample::mean);
    let margin = summarise(&|row, part| part(&row[0]) - part(&row[1]), Sample::margin);
    let bots = (1..=ratings.len()).map(mean).collect();
    Ok((!rows.is_empty()).then(|| Band {
        from: band[0],
        to: band[1],
        positions: rows.len(),
        people: mean(0),
        margin,
        bots,
    }))
}
