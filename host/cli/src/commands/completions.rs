//! `foible completions`

use anyhow::Result;
use clap_complete::Shell;
use serde::Serialize;

use crate::output::Output;

#[derive(Serialize)]
struct Completions<'a> {
    shell: String,
    script: &'a str,
}

pub(crate) fn run(shell: Shell, mut command: clap::Command, out: &Output) -> Result<()> {
    // The generator panics if its output fails, as when a reader stops early.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "foible", &mut script);
    let script = String::from_utf8_lossy(&script);
    Ok(out.result(
        &Completions {
            shell: shell.to_string(),
            script: &script,
        },
        script.trim_end(),
    )?)
}
