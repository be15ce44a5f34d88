//! Stockfish in a worker of its own, behind pipes like a child process's.

use std::io;

use foible_platform::{assets, message_of, tasks};
use send_wrapper::SendWrapper;
use tokio::io::{AsyncBufReadExt, AsyncWriteExt, BufReader, DuplexStream, duplex};
use wasm_bindgen::prelude::*;

use super::EngineEntry;

const PIPE_BYTES: usize = 64 << 10;

#[wasm_bindgen(raw_module = "../stockfish")]
extern "C" {
    #[derive(Clone, Debug)]
    type Stockfish;
    #[wasm_bindgen(constructor, catch)]
    fn new(script: &[u8], module: &[u8]) -> Result<Stockfish, JsValue>;
    #[wasm_bindgen(method)]
    fn send(this: &Stockfish, line: &str);
    /// All the lines that have come, or no string once it has ended.
    #[wasm_bindgen(method)]
    async fn receive(this: &Stockfish) -> JsValue;
    #[wasm_bindgen(method)]
    fn end(this: &Stockfish);
}

pub(super) type ChildStdin = DuplexStream;
pub(super) type ChildStdout = DuplexStream;

/// Ends the worker when dropped.
#[derive(Debug)]
pub(super) struct ChildGuard(SendWrapper<Stockfish>);

impl ChildGuard {
    pub(super) fn id(&self) -> Option<u32> {
        None
    }
}

impl Drop for ChildGuard {
    fn drop(&mut self) {
        self.0.end();
    }
}

async fn pass_commands(commands: DuplexStream, engine: Stockfish) {
    let mut lines = BufReader::new(commands).lines();
    while let Ok(Some(line)) = lines.next_line().await {
        engine.send(&line);
    }
}

async fn pass_replies(engine: Stockfish, mut replies: DuplexStream) {
    while let Some(lines) = engine.receive().await.as_string()
        && replies.write_all(lines.as_bytes()).await.is_ok()
    {}
}

/// A site has only the one engine.
pub(super) async fn spawn(
    _: &EngineEntry,
    _is_stockfish: bool,
) -> io::Result<(ChildGuard, ChildStdin, ChildStdout)> {
    let files = tokio::try_join!(
        assets::fetch("stockfish.js"),
        assets::fetch("stockfish.wasm")
    );
    let (script, module) = files.map_err(io::Error::other)?;
    let engine = Stockfish::new(&script, &module).map_err(message_of);
    let engine = engine.map_err(io::Error::other)?;
    let ((input, commands), (replies, output)) = (duplex(PIPE_BYTES), duplex(PIPE_BYTES));
    tasks::spawn(pass_commands(commands, engine.clone()));
    tasks::spawn(pass_replies(engine.clone(), replies));
    Ok((ChildGuard(SendWrapper::new(engine)), input, output))
}
