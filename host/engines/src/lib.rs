//! Stockfish, other UCI engines and the Maia networks.

mod discovery;
mod limit;
mod machine;
pub mod maia;
pub mod uci;

use std::collections::BTreeMap;

pub use discovery::{EngineMissing, StockfishMissing, find_engine, find_onnx_runtime, find_stockfish, maia_folder};
use foible_store::{Home, Settings};
pub use limit::{Limit, Stopper};
pub use machine::{cores, memory};

use crate::maia::{Maia, Runtime};
use crate::uci::Pool;

/// Every engine that this machine offers. Nothing starts or loads until it is first used.
pub struct Engines {
    pub stockfish: Result<Pool, StockfishMissing>,
    /// The user's other engines, by their registered names.
    pub registered: BTreeMap<String, Pool>,
    pub maia: Maia,
}

impl Engines {
    pub fn discover(home: &Home, settings: &Settings) -> Self {
        let runtime = find_onnx_runtime(home, settings).map_or(Runtime::Embedded, Runtime::Onnx);
        let maia = Maia::new(maia_folder(home), runtime);
        let refuses_kernels = std::env::var_os("FOIBLE_MAIA_KERNELS").is_some_and(|value| value == "off");
        Self {
            stockfish: find_stockfish(settings).map(Pool::stockfish),
            registered: settings.engines.iter().map(|(name, entry)| (name.clone(), Pool::new(entry.clone()))).collect(),
            maia: if refuses_kernels { maia.without_kernels() } else { maia },
        }
    }
}
