//! What is installed and working, and how to mend the rest.

use std::time::Duration;

use foible_chess::History;
use foible_core::Search;
use foible_core::calibration::{Gains, Ladder};
use foible_engines::limit_of;
use foible_engines::maia::{Maia, MaiaError, check_onnx_runtime};
use foible_engines::uci::Pool;
use foible_library::Host;
use foible_library::setup::is_official;
use foible_maia::{MAIA1_RATINGS, Network};
use serde::Serialize;

/// How one part is doing.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Health {
    /// It works.
    Ok,
    /// Foible plays without it.
    Absent,
    /// Foible plays, but not as it should.
    Warning,
    /// It is broken.
    Error,
}

/// One line of `foible doctor`.
#[derive(Serialize)]
pub struct Diagnosis {
    /// Such as "stockfish" or "engine leela".
    pub part: String,
    /// How it is doing.
    pub status: Health,
    /// Where it is, or how to mend it.
    pub detail: String,
}

type Checkup = (Health, String);

/// Tries each part.
pub async fn diagnose(host: &Host) -> Vec<Diagnosis> {
    let mut checkups = vec![
        ("home".to_owned(), home(host)),
        ("stockfish".to_owned(), stockfish(host).await),
        ("maia".to_owned(), maia(&host.engines.maia)),
        ("maia-3".to_owned(), maia3(&host.engines.maia)),
        ("onnxruntime".to_owned(), runtime(&host.engines.maia)),
        ("plugins".to_owned(), plugins(host)),
    ];
    for (name, pool) in &host.engines.registered {
        checkups.push((format!("engine {name}"), engine(pool).await));
    }
    checkups
        .into_iter()
        .map(|(part, (status, detail))| Diagnosis {
            part,
            status,
            detail,
        })
        .collect()
}

fn home(host: &Host) -> Checkup {
    let root = host.home.root();
    match std::fs::create_dir_all(root).and_then(|()| tempfile::tempfile_in(root)) {
        Ok(_) => (Health::Ok, root.display().to_string()),
        Err(cause) => (
            Health::Warning,
            format!(
                "{} cannot be written: {cause}. FOIBLE_HOME picks another folder",
                root.display()
            ),
        ),
    }
}

async fn engine(pool: &Pool) -> Checkup {
    let (start, limit) = (History::default(), limit_of(Duration::from_secs(60)));
    let tried = async {
        pool.search(&start, &Search::all_moves(1, 10_000), &limit)
            .await?;
        pool.name().await
    };
    match tried.await {
        Ok(name) => (
            Health::Ok,
            format!("{name} at {}", pool.program().display()),
        ),
        Err(error) => (Health::Error, error.to_string()),
    }
}

async fn stockfish(host: &Host) -> Checkup {
    let pool = match &host.engines.stockfish {
        Ok(pool) => pool,
        Err(missing) => return (Health::Error, missing.to_string()),
    };
    let (health, detail) = engine(pool).await;
    let fitted = &host.backend.calibration.engine;
    let (Health::Ok, Ok(name)) = (health, pool.name().await) else {
        return (health, detail);
    };
    if name != fitted && Gains::of_engine(fitted).is_none() {
        let advice = "run `foible calibrate` again, or delete calibration.json";
        return (
            Health::Warning,
            format!("{detail}: your ratings were fitted with {fitted}; {advice}"),
        );
    }
    if name == fitted || Gains::of_engine(name).is_some() {
        return (health, detail);
    }
    let lead = pool.lead_over(fitted).await.unwrap_or_default();
    let lead = lead.at(Ladder::Maia, 2400.0);
    let finding = format!("a quick test puts it {lead:+.0} Elo from {fitted} at 2400");
    let advice = "which labels allow for; `foible calibrate` measures that by games";
    (health, format!("{detail}: {finding}, {advice}"))
}

fn missing_networks(maia: &Maia) -> Vec<String> {
    MAIA1_RATINGS
        .map(Network::Maia1)
        .into_iter()
        .filter(|&network| !maia.path(network).exists())
        .map(Network::name)
        .collect()
}

fn maia(maia: &Maia) -> Checkup {
    let (folder, networks) = (maia.folder().display(), MAIA1_RATINGS.map(Network::Maia1));
    if let Some(refusal) = networks.iter().find_map(|&network| {
        maia.load(network)
            .err()
            .filter(|error| matches!(error, MaiaError::Refused { .. }))
    }) {
        return (Health::Error, refusal.to_string());
    }
    let missing = missing_networks(maia);
    let altered = networks
        .into_iter()
        .find(|&network| !is_official(maia, network));
    let problem = match (missing.len(), altered) {
        (0, None) => {
            return (
                Health::Ok,
                format!("all nine networks in {folder}, with the right checksums"),
            );
        }
        (0, Some(network)) => format!(
            "{} does not have the official checksum",
            maia.path(network).display()
        ),
        (9, _) => format!("no networks in {folder}, so Stockfish stands in for Maia"),
        _ => format!(
            "{folder} lacks {}, for which Stockfish stands in",
            missing.join(", ")
        ),
    };
    (
        Health::Warning,
        format!("{problem}. Run `foible setup maia`"),
    )
}

fn maia3(maia: &Maia) -> Checkup {
    match maia.load(Network::Maia3) {
        Ok(()) => (Health::Ok, maia.path(Network::Maia3).display().to_string()),
        Err(MaiaError::Missing { .. }) => (
            Health::Absent,
            "optional; `foible setup --maia3` gets it".to_owned(),
        ),
        Err(refusal) => (Health::Error, refusal.to_string()),
    }
}

fn runtime(maia: &Maia) -> Checkup {
    let Some(library) = maia.onnx_runtime() else {
        return (Health::Absent, "only Maia-3 needs it".to_owned());
    };
    match check_onnx_runtime(library) {
        Ok(()) => (Health::Ok, library.display().to_string()),
        Err(problem) => (Health::Warning, problem),
    }
}

fn plugins(host: &Host) -> Checkup {
    let cached = host
        .plugins
        .sandbox()
        .is_ok_and(|sandbox| sandbox.cache_hits().is_some());
    match host.plugins.built_in() {
        Ok(plugins) if cached => (
            Health::Ok,
            format!("{} built in, and the sandbox works", plugins.len()),
        ),
        Ok(_) => (
            Health::Warning,
            format!(
                "compiled at every start, because {} cannot be written",
                host.home.compiled_plugins().display()
            ),
        ),
        Err(error) => (Health::Error, error.to_string()),
    }
}
