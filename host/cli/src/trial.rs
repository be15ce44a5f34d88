//! This program is also the process in which a stranger's plugin is first compiled.

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use foible_sandbox::{TRIAL_COMMAND, Trial};

#[derive(Parser)]
struct Args {
    seconds: u64,
    bytes: u64,
    cache_folder: PathBuf,
}

/// It is no command for people, so it stays out of the help and the completions.
pub(crate) fn serve_if_asked() -> Option<ExitCode> {
    let mut words = std::env::args_os().skip(1).peekable();
    words.peek().filter(|&word| word == TRIAL_COMMAND)?;
    let args = Args::parse_from(words);
    Some(Trial::serve(args.seconds, args.bytes, &args.cache_folder).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS))
}

pub(crate) fn use_this_program() {
    // On Linux this name works even after an update has replaced the file.
    let running = Some(PathBuf::from("/proc/self/exe")).filter(|path| path.exists());
    let program = running.or_else(|| std::env::current_exe().ok());
    foible_bot::bound_compiling_with(program.unwrap_or_else(|| "foible".into()));
}
