//! A program that uses Foible is also the process in which a stranger's plugin is first compiled.

use std::ffi::OsString;
use std::path::PathBuf;

use foible_library::bound_compiling_with;
use foible_sandbox::{TRIAL_COMMAND, Trial};

/// Call it first in `main`. Without it, nothing bounds the time and memory that compiling a
/// stranger's plugin takes.
///
/// Such a plugin is first compiled in a new process of the same program. There, this function does
/// that work and exits.
pub fn start() {
    let words: Vec<OsString> = std::env::args_os().skip(1).collect();
    if let [command, seconds, bytes, cache] = words.as_slice()
        && command == TRIAL_COMMAND
    {
        let number = |word: &OsString| word.to_str()?.parse().ok();
        let served = number(seconds)
            .zip(number(bytes))
            .map(|(seconds, bytes)| Trial::serve(seconds, bytes, cache.as_ref()));
        std::process::exit(i32::from(!matches!(served, Some(Ok(())))));
    }
    // On Linux this name works even after an update has replaced the file.
    let running = Some(PathBuf::from("/proc/self/exe")).filter(|path| path.exists());
    let program = running.or_else(|| std::env::current_exe().ok());
    bound_compiling_with(program.unwrap_or_else(|| "foible".into()));
}
