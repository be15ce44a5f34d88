//! Standard input, without blocking the runtime.

use std::io;
use std::io::Read;

use tokio::sync::mpsc;

const CHUNK: usize = 8192;

pub(crate) enum StandardInput {
    /// A GUI's pipe, watched by the runtime itself. Handing each command over from a second thread
    /// makes the scheduler move the work between cores, which slows a Maia move by a third.
    #[cfg(target_os = "linux")]
    Watched(tokio::io::unix::AsyncFd<io::Stdin>),
    /// A terminal, a file, or anything on another system. macOS would watch a file, and never report its end.
    Threaded(mpsc::Receiver<Vec<u8>>),
}

impl StandardInput {
    pub(crate) fn stdin() -> Self {
        #[cfg(target_os = "linux")]
        if let Some(watched) = watch_pipe() {
            return Self::Watched(watched);
        }
        let (sender, receiver) = mpsc::channel(16);
        std::thread::spawn(move || {
            let mut chunk = [0; CHUNK];
            while let Ok(length @ 1..) = io::stdin().read(&mut chunk)
                && sender.blocking_send(chunk[..length].to_vec()).is_ok()
            {}
        });
        Self::Threaded(receiver)
    }

    /// The next bytes, or `None` at the end. Cancelling the wait loses nothing.
    pub(crate) async fn read(&mut self) -> Option<Vec<u8>> {
        match self {
            Self::Threaded(receiver) => receiver.recv().await,
            #[cfg(target_os = "linux")]
            Self::Watched(pipe) => {
                let read = pipe
                    .async_io(tokio::io::Interest::READABLE, read_if_ready)
                    .await;
                read.ok().filter(|bytes| !bytes.is_empty())
            }
        }
    }
}

#[cfg(target_os = "linux")]
fn watch_pipe() -> Option<tokio::io::unix::AsyncFd<io::Stdin>> {
    let pipe = Some(io::stdin()).filter(|input| !io::IsTerminal::is_terminal(input))?;
    #[allow(unsafe_code)]
    // SAFETY: the descriptor of standard input never changes, and nothing here closes it.
    unsafe { tokio::io::unix::AsyncFd::register_with_interest(pipe, tokio::io::Interest::READABLE) }
        .ok()
}

/// Asks first, because making the pipe non-blocking would also change it for whoever shares it.
#[cfg(target_os = "linux")]
fn read_if_ready(pipe: &io::Stdin) -> io::Result<Vec<u8>> {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    use rustix::io::retry_on_intr;

    if retry_on_intr(|| {
        poll(
            &mut [PollFd::new(pipe, PollFlags::IN)],
            Some(&Timespec::default()),
        )
    })? == 0
    {
        return Err(io::ErrorKind::WouldBlock.into());
    }
    let mut chunk = [0; CHUNK];
    let length = retry_on_intr(|| rustix::io::read(pipe, &mut chunk))?;
    Ok(chunk[..length].to_vec())
}
