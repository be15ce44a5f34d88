//! A child process that cannot outlive this one.

use std::io;
use std::process::Stdio;

use foible_store::EngineEntry;
use tokio::process::{Child, ChildStdin, ChildStdout, Command};

/// Kills the child, and anything that it started, when dropped.
#[derive(Debug)]
pub(super) struct Leash(Child);

impl Leash {
    pub(super) fn id(&self) -> Option<u32> {
        self.0.id()
    }
}

#[cfg(unix)]
impl Drop for Leash {
    fn drop(&mut self) {
        use rustix::process::{Pid, Signal, kill_process_group};
        if let Some(group) = self.id().and_then(|id| Pid::from_raw(id.try_into().ok()?)) {
            // It fails only if the group is already gone.
            let _ = kill_process_group(group, Signal::KILL);
        }
    }
}

pub(super) async fn spawn(entry: &EngineEntry) -> io::Result<(Leash, ChildStdin, ChildStdout)> {
    let mut command = Command::new(&entry.program);
    command.args(&entry.args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).kill_on_drop(true);
    if let Some(folder) = entry.folder() {
        command.current_dir(folder);
    }
    // With a group of its own, Ctrl-C reaches only us and one signal ends a wrapper script too.
    #[cfg(unix)]
    command.process_group(0);
    #[cfg(windows)]
    command.creation_flags(0x0800_0000); // CREATE_NO_WINDOW

    let mut child = start(command).await?;
    let pipes = child.stdin.take().zip(child.stdout.take());
    let (input, output) = pipes.ok_or_else(|| io::Error::other("its pipes are missing"))?;
    Ok((Leash(child), input, output))
}

/// If this process is killed outright, an engine sees its input close and quits.
#[cfg(not(target_os = "linux"))]
async fn start(mut command: Command) -> io::Result<Child> {
    command.spawn()
}

/// Also has the kernel kill the child when this process dies, in case it ignores its input closing.
#[cfg(target_os = "linux")]
async fn start(mut command: Command) -> io::Result<Child> {
    use std::sync::{LazyLock, mpsc};

    use rustix::process::{Signal, set_parent_process_death_signal};

    // The signal comes when the spawning thread ends, so all children share one that never does.
    static PARENT: LazyLock<mpsc::Sender<Box<dyn FnOnce() + Send>>> = LazyLock::new(|| {
        let (sender, jobs) = mpsc::channel::<Box<dyn FnOnce() + Send>>();
        std::thread::spawn(move || jobs.into_iter().for_each(|job| job()));
        sender
    });

    #[allow(unsafe_code)]
    // SAFETY: the closure makes one system call and does not allocate or lock, as is required
    // between fork and exec.
    unsafe {
        command.pre_exec(|| Ok(set_parent_process_death_signal(Some(Signal::KILL))?));
    }
    let runtime = tokio::runtime::Handle::current();
    let (answer, spawned) = tokio::sync::oneshot::channel();
    let job = move || {
        let _context = runtime.enter();
        // If nobody waits any more, the child is dropped here and so killed.
        let _ = answer.send(command.spawn());
    };
    PARENT.send(Box::new(job)).map_err(|_| io::Error::other("the spawning thread is gone"))?;
    spawned.await.map_err(io::Error::other)?
}
