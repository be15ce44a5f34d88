//! Stockfish and other UCI engines as processes, and the Maia networks on disk.

mod deadline;
mod engines;
mod machine;
pub mod maia;
mod missing;
pub mod uci;

pub use deadline::{expiry, limit_of, stopwatch};
pub use engines::Engines;
pub use machine::{cores, memory};
pub use missing::StockfishMissing;
pub use uci::EngineEntry;
