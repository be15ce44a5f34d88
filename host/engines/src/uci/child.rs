//! A child process that cannot outlive this one.

use std::io;
use std::process::Stdio;
use std::time::{Duration, Instant};

use tokio::process::{Child, Command};
pub(super) use tokio::process::{ChildStdin, ChildStdout};

use super::EngineEntry;

/// How long an engine may take to quit once its input has closed.
const QUIT_GRACE: Duration = Duration::from_millis(250);

/// Ends the child, and anything that it started, when dropped. Its input must be dropped first.
#[derive(Debug)]
pub(super) struct ChildGuard {
    child: Child,
    id: Option<u32>,
    #[cfg(windows)]
    _job: Option<std::os::windows::io::OwnedHandle>,
}

impl ChildGuard {
    pub(super) fn id(&self) -> Option<u32> {
        self.id
    }
}

impl Drop for ChildGuard {
    fn drop(&mut self) {
        // Stockfish 18 keeps its network in shared memory, which it frees only if it quits by itself.
        let deadline = Instant::now() + QUIT_GRACE;
        while matches!(self.child.try_wait(), Ok(None)) && Instant::now() < deadline {
            std::thread::sleep(Duration::from_millis(1));
        }
        #[cfg(unix)]
        if let Some(group) = self
            .id
            .and_then(|id| rustix::process::Pid::from_raw(id.try_into().ok()?))
        {
            // It fails only if the group is already gone.
            let _ = rustix::process::kill_process_group(group, rustix::process::Signal::KILL);
        }
    }
}

pub(super) async fn spawn(
    entry: &EngineEntry,
    is_stockfish: bool,
) -> io::Result<(ChildGuard, ChildStdin, ChildStdout)> {
    let mut command = Command::new(&entry.program);
    command
        .args(&entry.args)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .kill_on_drop(true);
    if let Some(folder) = entry.folder() {
        command.current_dir(folder);
    }
    // With a group of its own, Ctrl-C reaches only us and one signal ends a wrapper script too.
    #[cfg(unix)]
    command.process_group(0);
    #[cfg(windows)]
    command.creation_flags(0x0800_0000); // CREATE_NO_WINDOW

    let mut child = start(command, is_stockfish).await?;
    let pipes = child.stdin.take().zip(child.stdout.take());
    let (input, output) = pipes.ok_or_else(|| io::Error::other("its pipes are missing"))?;
    Ok((
        ChildGuard {
            id: child.id(),
            #[cfg(windows)]
            _job: job_for(&child),
            child,
        },
        input,
        output,
    ))
}

/// Windows ends a job's processes when its handle closes, even if this process is killed outright.
/// Where none can be made, the engine still runs.
#[cfg(windows)]
#[allow(unsafe_code)]
fn job_for(child: &Child) -> Option<std::os::windows::io::OwnedHandle> {
    use std::os::windows::io::{AsRawHandle, HandleOrNull, OwnedHandle};
    use std::ptr::{from_ref, null};

    use windows_sys::Win32::System::JobObjects::{
        AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
        JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectExtendedLimitInformation,
        SetInformationJobObject,
    };

    let process = child.raw_handle()?;
    let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
    // SAFETY: both arguments may be null. The result is null, or a handle that nothing else owns.
    let job = unsafe { HandleOrNull::from_raw_handle(CreateJobObjectW(null(), null())) };
    let job = OwnedHandle::try_from(job).ok()?;
    // SAFETY: both handles are open, and the limits have the type and size that their class asks for.
    let has_joined = unsafe {
        SetInformationJobObject(
            job.as_raw_handle(),
            JobObjectExtendedLimitInformation,
            from_ref(&limits).cast(),
            size_of_val(&limits) as u32,
        ) != 0
            && AssignProcessToJobObject(job.as_raw_handle(), process) != 0
    };
    has_joined.then_some(job)
}

/// If this process is killed outright, an engine sees its input close and quits.
#[cfg(not(target_os = "linux"))]
async fn start(mut command: Command, _is_stockfish: bool) -> io::Result<Child> {
    command.spawn()
}

/// Also has the kernel kill the child when this process dies, in case it ignores its input closing.
#[cfg(target_os = "linux")]
async fn start(mut command: Command, is_stockfish: bool) -> io::Result<Child> {
    use std::sync::{LazyLock, mpsc};

    use rustix::process::{Signal, set_parent_process_death_signal};

    // The signal comes when the spawning thread ends, so all children share one that never does.
    static PARENT: LazyLock<mpsc::Sender<Box<dyn FnOnce() + Send>>> = LazyLock::new(|| {
        let (sender, jobs) = mpsc::channel::<Box<dyn FnOnce() + Send>>();
        std::thread::spawn(move || jobs.into_iter().for_each(|job| job()));
        sender
    });

    // Stockfish tidies up on this signal and ends. Another engine might ignore it.
    let signal = if is_stockfish {
        Signal::TERM
    } else {
        Signal::KILL
    };
    #[allow(unsafe_code)]
    // SAFETY: the closure makes one system call and does not allocate or lock, as is required
    // between fork and exec.
    unsafe {
        command.pre_exec(move || Ok(set_parent_process_death_signal(Some(signal))?));
    }
    let runtime = tokio::runtime::Handle::current();
    let (answer, spawned) = tokio::sync::oneshot::channel();
    let job = move || {
        let _context = runtime.enter();
        // If nobody waits any more, the child is dropped here and so killed.
        let _ = answer.send(command.spawn());
    };
    PARENT
        .send(Box::new(job))
        .map_err(|_| io::Error::other("the spawning thread is gone"))?;
    spawned.await.map_err(io::Error::other)?
}
