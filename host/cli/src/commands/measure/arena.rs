//! `foible arena`

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use foible::bot::Seed;
use foible::chess::pgn::Starts;
use foible::chess::{CHESS960, TimeControl};
use foible::fresh_seed;
use foible::lab::arena;
use foible::lab::arena::{
    Adjudication, Journal, Merged, Shard, Standings, StartingPoints, Tournament, in_order,
};
use foible::library::games::{label, open_input};
use foible::library::store::write_atomically;

use super::{Effort, LimitArgs, Progress, count, entrants};
use crate::output::Output;
use crate::view::{counted, standings};

#[derive(clap::Args)]
pub(crate) struct ArenaArgs {
    /// Two or more of BOT, BOT@RATING, uci:NAME (a registered engine) and uci:PROGRAM; or the files to merge
    #[arg(required = true, value_name = "PLAYER")]
    players: Vec<String>,
    /// Games for each pair; each opening is played with both colours
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = count)]
    games: usize,
    /// The first player meets each of the others, in place of a round robin
    #[arg(long, conflicts_with = "neighbours")]
    gauntlet: bool,
    /// Each player meets only the next N in the list, as on a ladder
    #[arg(long, alias = "neighbors", value_name = "N", value_parser = count)]
    neighbours: Option<usize>,
    /// Write the games here. If it holds part of the same run, the run resumes
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    /// "book" for three moves of the default book, "none", "chess960", or a file of PGN games
    /// or of EPD or FEN lines. With "book" or "none", a bot's own start or odds come first
    #[arg(long, value_name = "book|none|chess960|FILE", default_value = "book")]
    openings: String,
    /// A simulated clock, such as 1+0, 5d3 or 5b3; nobody waits for it
    #[arg(long, value_name = "CONTROL", default_value = "untimed")]
    time: String,
    /// Milliseconds that each move costs on that clock at the least
    #[arg(long, value_name = "MS", default_value_t = 50, value_parser = clap::value_parser!(u64).range(..=60_000))]
    lag: u64,
    /// End a game once Stockfish has long seen it as level, or one side this far ahead
    #[arg(long, value_name = "CENTIPAWNS", num_args = 0..=1, require_equals = true, default_missing_value = "900", value_parser = count)]
    adjudicate: Option<usize>,
    /// Play only this part of the games, such as 2/8
    #[arg(long, value_name = "I/N", requires_all = ["seed", "pgn"])]
    shard: Option<Shard>,
    /// Join the PGN files of a run's shards, and show the standings
    #[arg(long, conflicts_with_all = ["shard", "gauntlet", "neighbours", "seed", "games"])]
    merge: bool,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    limits: LimitArgs,
}

fn openings(choice: &str) -> Result<StartingPoints> {
    match choice {
        "book" => Ok(StartingPoints::Book),
        "none" => Ok(StartingPoints::None),
        CHESS960 => Ok(StartingPoints::Chess960),
        path => {
            let (_, input) = open_input(path.as_ref())?;
            let starts = Starts::read(input)
                .map_err(|cause| anyhow!("{}: {cause}", label(path.as_ref())))?;
            Ok(StartingPoints::Lines(starts))
        }
    }
}

pub(crate) async fn run(args: ArenaArgs, out: &mut Output) -> Result<()> {
    if args.merge {
        return merge(&args.players, args.pgn.as_deref(), out);
    }
    ensure!(
        args.players.len() >= 2,
        "a match needs two players; name one twice to have it play itself"
    );
    let (host, entrants) = entrants(&args.players, &args.limits)?;
    let pairs = match args.gauntlet {
        true => (1..entrants.len()).map(|other| [0, other]).collect(),
        false => Tournament::neighbours(entrants.len(), args.neighbours.unwrap_or(usize::MAX)),
    };
    let seed = args
        .effort
        .seed
        .map(Seed)
        .or_else(|| Journal::seed_in(args.pgn.as_ref()?))
        .unwrap_or_else(fresh_seed);
    let control = TimeControl::optional(&args.time)?;
    let event = Arc::new(Tournament {
        openings: openings(&args.openings)?,
        control,
        lag: Duration::from_millis(control.map_or(0, |_| args.lag)),
        adjudication: args.adjudicate.map(|winning| Adjudication {
            winning: winning as f64,
        }),
        ..Tournament::new(&host, entrants, pairs, args.games, seed)
    });
    out.notices(event.prepare().await?);

    let mut results = Standings::of(&event.entrants);
    let mut journal = match &args.pgn {
        Some(path) => Some(Journal::open(path, &event, &mut results).await?),
        None => None,
    };
    let done = journal
        .as_mut()
        .map(|journal| std::mem::take(&mut journal.done))
        .unwrap_or_default();
    out.notices((!done.is_empty()).then(|| {
        format!(
            "resuming after the {} games that the file holds",
            done.len()
        )
    }));
    let to_play = || {
        event.games().filter(|game| {
            !done.contains(game) && args.shard.is_none_or(|shard| shard.holds(*game))
        })
    };

    ensure!(
        !done.is_empty() || to_play().next().is_some(),
        "this shard has no games; give more games or fewer shards"
    );
    let progress = Progress::new(to_play().count(), out)?;
    in_order(
        to_play().map(|number| Arc::clone(&event).play(number)),
        args.effort.threads.count(),
        |played| {
            let played = played?;
            progress.step(&played.remarks.iter().collect::<Vec<_>>());
            results.add(&played.record);
            journal
                .as_mut()
                .map_or(Ok(()), |journal| journal.append(played.record))
        },
    )
    .await?;
    drop(progress);
    show(&results, Some(seed), out)
}

fn show(results: &Standings, seed: Option<Seed>, out: &mut Output) -> Result<()> {
    if results.games > 0 || out.json {
        out.result(
            &standings::json(results, seed),
            standings::text(results, seed),
        )?;
    }
    let faulted = counted(results.faulted, "game");
    ensure!(
        results.faulted == 0,
        "the results leave out {faulted} in which a plugin failed; PGN tags them ArenaFault"
    );
    Ok(())
}

fn merge(files: &[String], pgn: Option<&Path>, out: &mut Output) -> Result<()> {
    let paths: Vec<PathBuf> = files.iter().map(PathBuf::from).collect();
    let Merged {
        games,
        standings: results,
        missing,
    } = arena::merge(&paths)?;
    ensure!(!games.is_empty(), "these files hold no finished game");
    out.notices(
        (missing > 0)
            .then(|| format!("{missing} games are missing; is a shard left out or unfinished?")),
    );
    if let Some(path) = pgn {
        let whole: String = games.into_values().collect();
        let is_spare = !path.exists()
            || std::fs::read(path).is_ok_and(|old| old.is_empty() || old == whole.as_bytes());
        ensure!(
            is_spare || paths.iter().any(|merged| merged == path),
            "{} holds other games; merge it too, or name another file",
            path.display()
        );
        write_atomically(path, whole.as_bytes())?;
    }
    show(&results, Journal::seed_in(&paths[0]), out)
}
