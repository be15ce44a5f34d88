//! Foible as a UCI engine.

mod command;
mod engine;
mod game;
mod inbox;
mod input;
mod options;
mod position;
mod report;
mod timing;
mod watch;

use std::io;

pub use command::{GoCommand, UciCommand};
pub use options::UciOptions;
pub use position::GuiPosition;

/// Speaks UCI on standard input and output until `quit` or the end of input. Nothing is loaded
/// before `uciok`, so a wrong `bot` is reported through the protocol.
/// Fails when standard output fails.
pub async fn serve(bot: Option<String>) -> io::Result<()> {
    engine::UciEngine::new(bot)
        .run(inbox::Inbox::from_stdin())
        .await
}
