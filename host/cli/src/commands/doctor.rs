//! `foible doctor`

use std::path::PathBuf;

use anyhow::{Context, Result};
use foible::Host;
use foible::doctor::{Health, diagnose};
use foible::engines::maia::check_onnx_runtime;

use crate::output::{BAD, GOOD, Output, WARNING};
use crate::view::table::TextTable;

#[derive(Clone, Copy, clap::ValueEnum)]
enum LocatedPart {
    Home,
    Stockfish,
    Maia,
    Onnxruntime,
}

#[derive(clap::Args)]
pub(crate) struct DoctorArgs {
    /// Print only where one part is, and fail if it is missing
    #[arg(long, value_name = "PART")]
    locate: Option<LocatedPart>,
}

pub(crate) async fn run(args: DoctorArgs, out: &mut Output) -> Result<()> {
    let host = Host::discover()?;
    if let Some(part) = args.locate {
        let path =
            locate(&host, part).context("it is missing; `foible doctor` says how to get it")?;
        let path = path.display().to_string();
        return Ok(out.result(&path, &path)?);
    }

    let diagnoses = diagnose(&host).await;
    let mut table = TextTable::default();
    for diagnosis in &diagnoses {
        let (style, word) = match diagnosis.status {
            Health::Ok => (GOOD, "ok"),
            Health::Absent => (Default::default(), "absent"),
            Health::Warning => (WARNING, "warning"),
            Health::Error => (BAD, "error"),
        };
        if diagnosis.status == Health::Error {
            out.fail();
        }
        table.styled_row(style, [word, &diagnosis.part, &diagnosis.detail]);
    }
    Ok(out.result(&diagnoses, table)?)
}

fn locate(host: &Host, part: LocatedPart) -> Option<PathBuf> {
    let maia = &host.engines.maia;
    let path = match part {
        LocatedPart::Home => host.home.root(),
        LocatedPart::Stockfish => host.engines.stockfish.as_ref().ok()?.program(),
        LocatedPart::Maia => maia.has_maia1().then(|| maia.folder())?,
        LocatedPart::Onnxruntime => maia
            .onnx_runtime()
            .filter(|library| check_onnx_runtime(library).is_ok())?,
    };
    std::path::absolute(path).ok()
}
