//! Fits the model of people's moves, and measures the tables that rest on it.
//! Each command writes into the source tree, so rebuild after it.

#![expect(clippy::print_stdout, reason = "it prints a report")]

mod bank;
mod examples;
mod gains;
mod train;

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Parser;
use foible::engines::cores;
use foible::lab::measure::Bench;
use foible::{Host, Seed};

#[derive(Parser)]
enum Command {
    /// Fit the model by maximum likelihood. A fifth of the games are held out, whole
    Model {
        /// Rated Lichess games
        #[arg(required = true)]
        games: Vec<PathBuf>,
        /// The most positions from each band of ratings
        #[arg(long, default_value_t = 70_000)]
        positions: usize,
        /// How many of those Stockfish also looks at, which takes four times as long
        #[arg(long, default_value_t = 25_000)]
        studied: usize,
    },
    /// Play and judge the games behind `rate --quick` and the probe of an unknown Stockfish
    Bank {
        /// The Stockfish programs whose scores are averaged
        #[arg(required = true)]
        judges: Vec<PathBuf>,
    },
    /// Measure on those games what each rung loses, and what floors and imitation gain
    Gains,
    /// Show what the probe finds with this Stockfish
    Probe,
}

fn in_source(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../../host")
        .join(path)
}

async fn model(bench: &Bench<'_>, games: &[PathBuf], counts: [usize; 2]) -> Result<()> {
    let examples = examples::gather(&bench.host, games, counts[0], counts[1]).await?;
    let mut net = train::train(&examples, |round, bits| {
        println!("round {round}: {bits:.4} bits a move");
    });
    let weights = net.parts().concat();
    let bytes: Vec<u8> = weights.into_iter().flat_map(f32::to_le_bytes).collect();
    Ok(std::fs::write(
        in_source("maia/src/people/weights.bin"),
        bytes,
    )?)
}

fn main() -> Result<()> {
    foible::start();
    let bench = Bench {
        host: Host::discover()?,
        seed: Seed(0),
        threads: cores(),
        progress: &|_| (),
    };
    tokio::runtime::Runtime::new()?.block_on(async {
        match Command::parse() {
            Command::Model {
                games,
                positions,
                studied,
            } => model(&bench, &games, [positions, studied]).await,
            Command::Bank { judges } => bank::write(&bench, judges).await,
            Command::Gains => gains::write(&bench).await,
            Command::Probe => {
                let stockfish = bench.host.engines.pool(&foible::bot::Engine::Stockfish)?;
                println!("{:?}", stockfish.probe().await?);
                Ok(())
            }
        }
    })
}
