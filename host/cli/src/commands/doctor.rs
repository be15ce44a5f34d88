//! `foible doctor`

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use foible_bot::Host;
use foible_engines::Limit;
use foible_engines::maia::{MAIA1_RATINGS, Maia, MaiaError, Network, Runtime};
use foible_engines::uci::{Pool, Search};
use foible_rules::History;
use serde::Serialize;

use crate::output::{BAD, GOOD, Output, WARNING};
use crate::view::table::Table;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Part {
    Home,
    Stockfish,
    Maia,
    Onnxruntime,
}

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Print only where one part is, and fail if it is missing
    #[arg(long, value_name = "PART")]
    locate: Option<Part>,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Health {
    Ok,
    /// Foible plays without it.
    Absent,
    Warning,
    Error,
}

type Finding = (Health, String);

pub(crate) async fn run(args: Args, out: &mut Output) -> Result<()> {
    let host = Host::discover()?;
    if let Some(part) = args.locate {
        let path =
            locate(&host, part).context("it is missing; `foible doctor` says how to get it")?.display().to_string();
        return Ok(out.result(&path.as_str().into(), &path)?);
    }
    let mut findings = vec![
        ("home".to_owned(), home(&host)),
        ("stockfish".to_owned(), stockfish(&host).await),
        ("maia".to_owned(), maia(&host.engines.maia)),
        ("maia-3".to_owned(), maia3(&host.engines.maia)),
        ("onnxruntime".to_owned(), runtime(&host.engines.maia)),
        ("plugins".to_owned(), plugins(&host)),
    ];
    for (name, pool) in &host.engines.registered {
        findings.push((format!("engine {name}"), engine(pool).await));
    }

    let (mut table, mut reports) = (Table::default(), Vec::new());
    for (part, (health, detail)) in findings {
        let (style, word) = match health {
            Health::Ok => (GOOD, "ok"),
            Health::Absent => (Default::default(), "absent"),
            Health::Warning => (WARNING, "warning"),
            Health::Error => (BAD, "error"),
        };
        if health == Health::Error {
            out.fail();
        }
        table.styled_row(style, [word, &part, &detail]);
        reports.push(serde_json::json!({ "part": part, "status": health, "detail": detail }));
    }
    Ok(out.result(&reports.into(), table)?)
}

fn locate(host: &Host, part: Part) -> Option<PathBuf> {
    let maia = &host.engines.maia;
    match part {
        Part::Home => Some(host.home.root().to_owned()),
        Part::Stockfish => host.engines.stockfish.as_ref().ok().map(|pool| pool.program().to_owned()),
        Part::Maia => missing_networks(maia).is_empty().then(|| maia.folder().to_owned()),
        Part::Onnxruntime => match maia.runtime() {
            Runtime::Onnx(library) => Some(library.clone()),
            Runtime::Embedded => None,
        },
    }
    .and_then(|path| std::path::absolute(path).ok())
}

fn home(host: &Host) -> Finding {
    let root = host.home.root();
    match std::fs::create_dir_all(root).and_then(|()| tempfile::tempfile_in(root)) {
        Ok(_) => (Health::Ok, root.display().to_string()),
        Err(cause) => (
            Health::Warning,
            format!("{} cannot be written: {cause}. FOIBLE_HOME picks another folder", root.display()),
        ),
    }
}

async fn engine(pool: &Pool) -> Finding {
    let (start, limit) = (History::default(), Limit::default().within(Duration::from_secs(60)));
    let tried = async {
        pool.search(&start, &Search::all_moves(1, 10_000), &limit).await?;
        pool.name().await
    };
    match tried.await {
        Ok(name) => (Health::Ok, format!("{name} at {}", pool.program().display())),
        Err(error) => (Health::Error, error.to_string()),
    }
}

async fn stockfish(host: &Host) -> Finding {
    let pool = match &host.engines.stockfish {
        Ok(pool) => pool,
        Err(missing) => return (Health::Error, missing.to_string()),
    };
    let fitted = &host.calibration.engine;
    let drift = format!("ratings were fitted with {fitted} and may be off; `foible calibrate` fits them again");
    match engine(pool).await {
        (Health::Ok, detail) if pool.name().await.is_ok_and(|name| name != fitted) => {
            (Health::Warning, format!("{detail}: {drift}"))
        }
        finding => finding,
    }
}

fn missing_networks(maia: &Maia) -> Vec<String> {
    MAIA1_RATINGS
        .map(Network::Maia1)
        .into_iter()
        .filter(|&network| !maia.path(network).exists())
        .map(Network::name)
        .collect()
}

fn maia(maia: &Maia) -> Finding {
    let (folder, networks) = (maia.folder().display(), MAIA1_RATINGS.map(Network::Maia1));
    if let Some(refusal) = networks
        .iter()
        .find_map(|&network| maia.load(network).err().filter(|error| matches!(error, MaiaError::Refused { .. })))
    {
        return (Health::Error, refusal.to_string());
    }
    let missing = missing_networks(maia);
    let altered = networks.into_iter().find(|&network| !foible_setup::is_official(maia, network));
    let problem = match (missing.len(), altered) {
        (0, None) => return (Health::Ok, format!("all nine networks in {folder}, with the right checksums")),
        (0, Some(network)) => format!("{} does not have the official checksum", maia.path(network).display()),
        (9, _) => format!("no networks in {folder}, so Stockfish stands in for Maia"),
        _ => format!("{folder} lacks {}, for which Stockfish stands in", missing.join(", ")),
    };
    (Health::Warning, format!("{problem}. Run `foible setup maia`"))
}

fn maia3(maia: &Maia) -> Finding {
    match maia.load(Network::Maia3) {
        Ok(()) => (Health::Ok, maia.path(Network::Maia3).display().to_string()),
        Err(MaiaError::Missing { .. }) => {
            (Health::Absent, "optional; `foible setup maia-3 FILE` installs a model".to_owned())
        }
        Err(refusal) => (Health::Error, refusal.to_string()),
    }
}

fn runtime(maia: &Maia) -> Finding {
    match (maia.runtime(), maia.runtime_problem()) {
        (Runtime::Onnx(library), _) => (Health::Ok, library.display().to_string()),
        (_, Some(problem)) => (Health::Warning, problem.to_owned()),
        (_, None) => (Health::Absent, "optional; `foible setup onnxruntime` makes Maia-3 faster".to_owned()),
    }
}

fn plugins(host: &Host) -> Finding {
    let cached = host.plugins.sandbox().is_ok_and(|sandbox| sandbox.cache_hits().is_some());
    match host.plugins.built_in() {
        Ok(plugins) if cached => (Health::Ok, format!("{} built in, and the sandbox works", plugins.len())),
        Ok(_) => (
            Health::Warning,
            format!("compiled at every start, because {} cannot be written", host.home.compiled_plugins().display()),
        ),
        Err(error) => (Health::Error, error.to_string()),
    }
}
