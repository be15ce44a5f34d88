//! Compiles a stranger's component in a process of its own first.
//!
//! Neither fuel nor a store's limits bound the compiler, and a thread cannot be stopped. A process
//! can. One that finishes leaves the code in the cache, or without a cache has at least shown that
//! compiling it again is safe.

use std::io;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use foible_chess::text::read_at_most;
use foible_core::contract::limits;
use sha2::{Digest, Sha256};
use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

use super::Sandbox;
use crate::LoadError;

/// The command with which a program runs [`Trial::serve`]. The limits and the cache's folder follow it.
pub const TRIAL_COMMAND: &str = "compile-plugin";
const TOO_SLOW: i32 = 70;
const TOO_LARGE: i32 = 71;
/// On Windows each look lists every process, and that time counts against the limit.
const WATCH_INTERVAL: Duration = Duration::from_millis(if cfg!(windows) { 50 } else { 10 });

#[derive(Clone, Debug)]
pub struct Trial {
    /// A `foible` program.
    pub program: PathBuf,
    pub seconds: u64,
    pub bytes: u64,
}

impl Trial {
    pub fn by(program: PathBuf) -> Self {
        Self {
            program,
            seconds: limits::COMPILE_SECONDS,
            bytes: limits::COMPILE_BYTES,
        }
    }

    /// Fails when compiling the component passes a limit or crashes. Any other fault in it is left to be found.
    pub fn run(&self, component: &[u8], cache_folder: &Path) -> Result<(), LoadError> {
        // Another release has another compiler.
        let digest = Sha256::new()
            .chain_update(env!("CARGO_PKG_VERSION"))
            .chain_update(component)
            .finalize();
        let passed = cache_folder.join(format!("{digest:x}.passed"));
        if passed.exists() {
            return Ok(());
        }

        let cannot_start =
            |cause: io::Error| LoadError::Engine(format!("{}: {cause}", self.program.display()));
        let mut command = Command::new(&self.program);
        command
            .args([
                TRIAL_COMMAND,
                &self.seconds.to_string(),
                &self.bytes.to_string(),
            ])
            .arg(cache_folder);
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        // Under a GUI there is no console to share, so Windows would open one.
        #[cfg(windows)]
        std::os::windows::process::CommandExt::creation_flags(&mut command, 0x0800_0000); // CREATE_NO_WINDOW
        let mut child = command.spawn().map_err(cannot_start)?;
        // If it has ended early, its status says why.
        let _ = child
            .stdin
            .take()
            .map(|mut input| input.write_all(component));
        let status = child.wait().map_err(cannot_start)?;

        match status.code() {
            Some(0) => {
                // Without the mark, it is only tried again.
                let _ = std::fs::write(passed, "");
                Ok(())
            }
            Some(TOO_SLOW) => Err(LoadError::Compile(format!(
                "takes more than {} s of processor time",
                self.seconds
            ))),
            Some(TOO_LARGE) => Err(LoadError::Compile(format!(
                "takes more than {} MiB of memory",
                self.bytes >> 20
            ))),
            _ => Err(LoadError::Compile(format!(
                "crashed, or ran out of memory ({status})"
            ))),
        }
    }

    /// The other process's side. It watches itself, so the limits hold even if its parent is killed.
    /// Fails when standard input cannot be read.
    pub fn serve(seconds: u64, bytes: u64, cache_folder: &Path) -> io::Result<()> {
        let component = read_at_most(io::stdin(), limits::FILE_BYTES)?;
        std::thread::spawn(move || watch(seconds, bytes));
        // What is wrong with it, the parent will find and say.
        drop(Sandbox::new(Some(cache_folder)).and_then(|sandbox| sandbox.compile(&component)));
        Ok(())
    }
}

fn watch(seconds: u64, bytes: u64) {
    let (mut system, own) = (System::new(), Pid::from_u32(std::process::id()));
    loop {
        let wanted = ProcessRefreshKind::nothing().with_cpu().with_memory();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[own]), false, wanted);
        match system.process(own) {
            Some(process) if process.memory() > bytes => std::process::exit(TOO_LARGE),
            Some(process) if process.accumulated_cpu_time() > 1000 * seconds => {
                std::process::exit(TOO_SLOW)
            }
            _ => std::thread::sleep(WATCH_INTERVAL),
        }
    }
}
