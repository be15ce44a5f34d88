//! Fits and checks the model of the `human-time` plugin. Every fifth game is left out of the fit.

#![expect(clippy::print_stdout, reason = "it prints a report")]

mod check;
mod samples;
mod train;

use std::path::PathBuf;

use anyhow::Result;
use clap::Parser;
use foible::Host;
use foible::maia::{Network, Ratings};

use crate::samples::Sample;

#[derive(Parser)]
enum Command {
    /// Write the plugin's weights; then run `./x plugins`
    Fit {
        /// Lichess games with clocks
        games: PathBuf,
    },
    /// Measure the built-in plugin, in the sandbox, on the games that the fit left out
    Check { games: PathBuf },
}

fn example(host: &Host, sample: &Sample) -> Result<train::Example> {
    let (history, ratings) = (
        sample.history(),
        Ratings {
            own: sample.rating,
            opponent: sample.rating,
        },
    );
    let network = Network::nearest_maia1(sample.rating);
    Ok(sample.example(
        &host
            .engines
            .maia
            .predict(network, &history, &history.legal_moves(), ratings)?
            .policy,
    ))
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let host = Host::discover()?;
    match Command::parse() {
        Command::Fit { games } => {
            let (fitted, _) = samples::read(&games)?;
            let examples = fitted
                .iter()
                .map(|sample| example(&host, sample))
                .collect::<Result<Vec<_>>>()?;
            let bytes: Vec<u8> = train::train(examples)
                .into_iter()
                .flat_map(f32::to_le_bytes)
                .collect();
            let path = concat!(
                env!("CARGO_MANIFEST_DIR"),
                "/../../plugins/timing/src/human/weights.bin"
            );
            println!("fitted to {} moves", fitted.len());
            Ok(std::fs::write(path, bytes)?)
        }
        Command::Check { games } => check::report(host, samples::read(&games)?).await,
    }
}
