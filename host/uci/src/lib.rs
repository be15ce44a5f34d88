//! Foible as a UCI engine.

mod command;
mod inbox;
mod input;
mod mood;
mod options;
mod position;
mod report;
mod session;
mod timing;
mod watch;

use std::io;

pub use command::{Command, Go};
pub use options::Options;
pub use position::Board;

/// Speaks UCI on standard input and output until `quit` or the end of input. Nothing is loaded
/// before `uciok`, so a wrong `bot` is reported through the protocol.
///
/// # Errors
///
/// When standard output fails.
pub async fn serve(bot: Option<String>) -> io::Result<()> {
    session::Session::new(bot).run(inbox::Inbox::from_stdin()).await
}
