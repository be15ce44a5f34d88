//! A bot's style over whole games, beside that of its plain source.

use std::sync::Arc;

use foible_chess::{History, TimeControl};
use foible_core::contract::measure_metrics;
use foible_core::contract::wit::Kind;
use foible_core::file::SourceKind;
use foible_core::{Analysis, Limit, Player, Plugin, Search, standard_deviation};
use foible_engines::uci::Pool;
use foible_library::Host;
use shakmaty::{Color, Position};

use crate::arena::{
    ArenaError, Entrant, Estimate, MoveSummary, Played, StartingPoints, Tally, Tournament, in_order,
};
use crate::measure::habits::{HABITS, ObservedMove};
use crate::measure::{Bench, PLAIN_MAIA, PLAIN_STOCKFISH, Sample, Statistic, failed};

const FLOOR_TOLERANCE: f64 = 100.0;

pub struct ProfilePlan {
    pub subjects: Vec<Entrant>,
    /// Whom they all play. The default is the first one's plain source at its rating.
    pub opponent: Option<Entrant>,
    pub games: usize,
    pub control: Option<TimeControl>,
    /// The depth at which moves are checked against the floor again.
    pub recheck: Option<u32>,
}

pub struct Profile {
    pub name: String,
    /// Against the opponent.
    pub lead: Estimate,
    /// Lost, drawn and won.
    pub results: [u32; 3],
    /// For each statistic, its value in each game that has one.
    pub samples: Vec<Sample>,
}

pub struct Profiles {
    pub statistics: Vec<Statistic>,
    /// The opponent's own style, from games against itself.
    pub baseline: Profile,
    pub subjects: Vec<Profile>,
}

/// The built-in metrics, those of installed packs, and any others that the subjects use.
fn metrics(host: &Host, subjects: &[Entrant]) -> Vec<(String, Plugin)> {
    let used = subjects
        .iter()
        .flat_map(|subject| &subject.player.bot().steps)
        .map(|step| (step.plugin.name().to_owned(), step.plugin.clone()));
    let mut metrics: Vec<(String, Plugin)> = Vec::new();
    for (name, plugin) in host.installed_plugins().into_iter().chain(used) {
        let is_known = metrics.iter().any(|(_, known)| {
            known.name() == plugin.name() && Arc::ptr_eq(&known.component, &plugin.component)
        });
        if plugin.descriptor().kind == Kind::Metric
            && !is_known
            && metrics.iter().all(|(known, _)| *known != name)
        {
            metrics.push((name, plugin));
        }
    }
    metrics
}

/// The habit is measured as the `sharpness` plugin measures its fact.
const SHARPNESS_SEARCH: Search = Search {
    moves: Vec::new(),
    lines: 4,
    depth: 4,
    nodes: 20_000,
    skill: None,
};

fn sharpness(replies: &Analysis) -> f64 {
    let scores = replies
        .lines
        .iter()
        .map(|line| line.score.centipawns().clamp(-1000.0, 1000.0));
    standard_deviation(&scores.collect::<Vec<_>>())
}

async fn breaks_floor(
    stockfish: &Pool,
    before: &History,
    played: shakmaty::Move,
    mv: &MoveSummary,
    depth: u32,
) -> Option<bool> {
    let (likeliest, floor) = mv.likeliest.zip(mv.floor)?;
    if likeliest == played {
        return Some(false);
    }
    let search = Search {
        moves: vec![likeliest, played],
        lines: 2,
        depth,
        nodes: 50_000_000,
        skill: None,
    };
    let analysis = stockfish
        .search(before, &search, &Limit::default())
        .await
        .ok()?;
    Some(
        analysis.line(likeliest)?.score.centipawns() - analysis.line(played)?.score.centipawns()
            > floor + FLOOR_TOLERANCE,
    )
}

/// One side's value for each statistic.
async fn observe(
    host: &Host,
    game: &Played,
    side: Color,
    metrics: &[(String, Plugin)],
    recheck: Option<u32>,
) -> Result<Vec<Option<f64>>, ArenaError> {
    let (stockfish, whole) = (
        host.engines.stockfish.as_ref().map_err(failed)?,
        &game.record.history,
    );
    let mut samples = vec![Sample::default(); HABITS.len() + 1 + metrics.len()];
    for bot_move in game
        .moves
        .iter()
        .filter(|bot_move| whole.position_after(bot_move.ply).turn() == side)
    {
        let (before, after, mv) = (
            whole.prefix(bot_move.ply),
            whole.prefix(bot_move.ply + 1),
            whole.moves()[bot_move.ply],
        );
        let replies = match after.ending() {
            Some(_) => None,
            None => Some(
                stockfish
                    .search(&after, &SHARPNESS_SEARCH, &Limit::default())
                    .await
                    .map_err(failed)?,
            ),
        };
        let step = ObservedMove {
            chess: before.position(),
            before: foible_sdk::Position::from_chess(before.position(), side),
            after: foible_sdk::Position::from_chess(after.position(), side),
            mv,
            taken: game.record.notes[bot_move.ply].elapsed.unwrap_or_default(),
            is_top: bot_move.likeliest.map(|likeliest| likeliest == mv),
            sharpness: replies.and_then(|replies| {
                Some((
                    sharpness(&replies),
                    -replies.lines.first()?.score.centipawns(),
                ))
            }),
            breaks_floor: if let Some(depth) = recheck {
                breaks_floor(stockfish, &before, mv, bot_move, depth).await
            } else {
                None
            },
        };
        let habits: Vec<_> = HABITS.iter().map(|(.., count)| count(&step)).collect();
        let plugins: Vec<Plugin> = metrics.iter().map(|(_, plugin)| plugin.clone()).collect();
        let measured = measure_metrics(&plugins, &before, mv).await;
        samples
            .iter_mut()
            .zip(habits.into_iter().chain([None]).chain(measured))
            .for_each(|(sample, value)| sample.0.extend(value));
    }
    samples[HABITS.len()]
        .0
        .push(whole.plies().div_ceil(2) as f64);
    Ok(samples.iter().map(Sample::mean).collect())
}

fn statistics(metrics: &[(String, Plugin)]) -> Vec<Statistic> {
    let own = HABITS
        .iter()
        .map(|&(key, group, meaning, _)| (key, group, meaning))
        .chain([("length", "Manner", "Moves in a game")]);
    let plugins = metrics.iter().map(|(name, plugin)| {
        (
            name.as_str(),
            "Metrics",
            plugin.descriptor().summary.as_str(),
        )
    });
    own.chain(plugins)
        .map(|(key, group, meaning)| Statistic {
            key: key.to_owned(),
            group,
            meaning: meaning.to_owned(),
        })
        .collect()
}

fn plain_source(bench: &Bench<'_>, player: &Player) -> Result<Entrant, ArenaError> {
    let is_engine = player
        .bot()
        .file
        .source
        .as_ref()
        .is_some_and(|source| matches!(source.kind, SourceKind::Stockfish | SourceKind::Uci));
    bench.plain(
        if is_engine {
            PLAIN_STOCKFISH
        } else {
            PLAIN_MAIA
        },
        player.rating().round(),
    )
}

/// Fails when a bot cannot play as its file says, or Stockfish is missing.
pub async fn profile(bench: &Bench<'_>, plan: ProfilePlan) -> Result<Profiles, ArenaError> {
    let metrics = Arc::new(metrics(&bench.host, &plan.subjects));
    let (statistics, recheck) = (statistics(&metrics), plan.recheck);
    let opponent = plan
        .opponent
        .map_or_else(|| plain_source(bench, &plan.subjects[0].player), Ok)?;
    let entrants = [plan.subjects, vec![opponent.clone(), opponent]].concat();
    let last = entrants.len() - 1;
    let mut observed: Vec<_> = entrants[..last]
        .iter()
        .map(|_| (Tally::default(), vec![Sample::default(); statistics.len()]))
        .collect();
    // The opening is part of a style, so none is given.
    let pairs = (0..last).map(|place| [place, last]).collect();
    let event = Arc::new(Tournament {
        openings: StartingPoints::None,
        control: plan.control,
        ..Tournament::new(&bench.host, entrants, pairs, plan.games, bench.seed)
    });
    event.prepare().await?;

    let job = |number: usize| {
        let (event, host, metrics) = (
            Arc::clone(&event),
            Arc::clone(&bench.host),
            Arc::clone(&metrics),
        );
        async move {
            let game = event.play(number).await?;
            let values = observe(
                &host,
                &game,
                Color::from_white(game.sides[1] == last),
                &metrics,
                recheck,
            )
            .await?;
            Ok::<_, ArenaError>((game, values))
        }
    };
    in_order(event.games().map(job), bench.threads, |result| {
        let (game, values) = result?;
        let place = game.sides[0].min(game.sides[1]);
        observed[place].0.add(game.number, game.score(place));
        observed[place]
            .1
            .iter_mut()
            .zip(values)
            .for_each(|(sample, value)| sample.0.extend(value));
        (bench.progress)(&game.remarks.iter().collect::<Vec<_>>());
        Ok::<_, ArenaError>(())
    })
    .await?;

    let summarise = |((tally, samples), entrant): ((Tally, _), &Entrant)| Profile {
        name: entrant.name.clone(),
        lead: tally.lead(),
        results: tally.results,
        samples,
    };
    let mut subjects: Vec<Profile> = observed
        .into_iter()
        .zip(&event.entrants)
        .map(summarise)
        .collect();
    Ok(Profiles {
        statistics,
        baseline: subjects.remove(last - 1),
        subjects,
    })
}
