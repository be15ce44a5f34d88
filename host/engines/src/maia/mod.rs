//! The Maia networks, which predict the moves that people play.

mod graph;
mod maia1;
mod maia3;
pub mod onnx;
mod runtime;
mod unpack;
mod weights;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use foible_kernels::{Logits, Maia1};
use foible_rules::History;
pub use runtime::Runtime;
use runtime::{Backend, Model};
use shakmaty::Move;

/// The ratings of the nine Maia-1 networks.
pub const MAIA1_RATINGS: [u16; 9] = [1100, 1200, 1300, 1400, 1500, 1600, 1700, 1800, 1900];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Network {
    /// One of [`MAIA1_RATINGS`].
    Maia1(u16),
    /// The one network that takes both players' ratings as input.
    Maia3,
}

impl Network {
    pub fn nearest_maia1(rating: f64) -> Self {
        Self::Maia1(Self::nearest_maia1_rating(rating))
    }

    pub fn nearest_maia1_rating(rating: f64) -> u16 {
        (rating / 100.0).round().clamp(11.0, 19.0) as u16 * 100
    }

    pub fn name(self) -> String {
        match self {
            Self::Maia1(rating) => format!("maia-{rating}"),
            Self::Maia3 => "maia-3".to_owned(),
        }
    }

    pub fn file_name(self) -> String {
        match self {
            Self::Maia1(_) => format!("{}.pb.gz", self.name()),
            Self::Maia3 => "maia3_simplified.onnx".to_owned(),
        }
    }

    fn how_to_get(self) -> &'static str {
        if self == Self::Maia3 { "foible setup maia-3 FILE" } else { "foible setup maia" }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum MaiaError {
    #[error("the network {} is missing; `{}` installs it", path.display(), network.how_to_get())]
    Missing { network: Network, path: PathBuf },
    #[error("the network {} is refused: {cause}; `{}` replaces it", path.display(), network.how_to_get())]
    Refused { network: Network, path: PathBuf, cause: String },
}

/// Both players' ratings. Only Maia-3 reads them.
#[derive(Clone, Copy, Debug)]
pub struct Ratings {
    pub own: f64,
    pub opponent: f64,
}

#[derive(Clone, Debug)]
pub struct Prediction {
    /// The probability of each of the moves asked about. They sum to 1.
    pub policy: Vec<f64>,
    /// Win, draw and loss for the side to move.
    pub outcome: [f64; 3],
}

enum Loaded {
    Kernels(Box<Maia1>),
    Maia1Graph(Model),
    Maia3(Model),
}

/// The networks in one folder, each loaded on first use and then shared between threads.
pub struct Maia {
    folder: PathBuf,
    runtime: Runtime,
    has_kernels: bool,
    backend: OnceLock<(Backend, Option<String>)>,
    loaded: Mutex<HashMap<Network, Arc<Loaded>>>,
}

impl Maia {
    /// Maia-1 runs on our own kernels, and Maia-3 on `runtime`.
    pub fn new(folder: PathBuf, runtime: Runtime) -> Self {
        Self { folder, runtime, has_kernels: true, backend: OnceLock::new(), loaded: Mutex::default() }
    }

    /// The same networks, with Maia-1 on the runtime too.
    pub fn without_kernels(&self) -> Self {
        Self { has_kernels: false, ..Self::new(self.folder.clone(), self.runtime.clone()) }
    }

    pub fn runs_on_kernels(&self, network: Network) -> bool {
        self.has_kernels && network != Network::Maia3
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn path(&self, network: Network) -> PathBuf {
        self.folder.join(network.file_name())
    }

    /// Whether all nine networks are there.
    pub fn has_maia1(&self) -> bool {
        MAIA1_RATINGS.iter().all(|&rating| self.path(Network::Maia1(rating)).exists())
    }

    fn backend(&self) -> &(Backend, Option<String>) {
        self.backend.get_or_init(|| match self.runtime.open() {
            Ok(backend) => (backend, None),
            Err(cause) => (Backend::Embedded, Some(format!("{cause}; the slower embedded runtime stands in"))),
        })
    }

    /// The runtime that is really in use.
    pub fn runtime(&self) -> &Runtime {
        if matches!(self.backend().0, Backend::Embedded) { &Runtime::Embedded } else { &self.runtime }
    }

    /// Why the ONNX Runtime that was found is not in use.
    pub fn runtime_problem(&self) -> Option<&str> {
        self.backend().1.as_deref()
    }

    /// Loads a network ahead of its first use.
    ///
    /// # Errors
    ///
    /// When its file is missing, damaged or of another architecture.
    pub fn load(&self, network: Network) -> Result<(), MaiaError> {
        self.model(network).map(drop)
    }

    /// Checks that a file would load as `network`.
    ///
    /// # Errors
    ///
    /// With the reason that it would not.
    pub fn verify(&self, network: Network, path: &Path) -> Result<(), String> {
        self.read(network, path).map(drop)
    }

    fn model(&self, network: Network) -> Result<Arc<Loaded>, MaiaError> {
        let loaded = || self.loaded.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(model) = loaded().get(&network) {
            return Ok(Arc::clone(model));
        }
        let path = self.path(network);
        if !path.exists() {
            return Err(MaiaError::Missing { network, path });
        }
        let model = self.read(network, &path).map_err(|cause| MaiaError::Refused { network, path, cause })?;
        Ok(Arc::clone(loaded().entry(network).or_insert(Arc::new(model))))
    }

    fn read(&self, network: Network, path: &Path) -> Result<Loaded, String> {
        let limit = if network == Network::Maia3 { 1 << 30 } else { weights::MAX_BYTES };
        let bytes = foible_text::read_limited(path, limit).map_err(|cause| cause.to_string())?;
        let layers = || unpack::layers(&weights::decode(&bytes)?);
        let model = match network {
            _ if self.runs_on_kernels(network) => Loaded::Kernels(Box::new(Maia1::new(layers()?))),
            Network::Maia1(_) => Loaded::Maia1Graph(Model::new(self.backend().0.clone(), graph::build(&layers()?))),
            Network::Maia3 => Loaded::Maia3(Model::new(self.backend().0.clone(), bytes)),
        };
        // A trial run shows a wrong shape now, not in the middle of a game.
        let (start, ratings) = (History::default(), Ratings { own: 1500.0, opponent: 1500.0 });
        run(&model, &start, &start.legal_moves(), ratings)?;
        Ok(model)
    }

    /// One forward pass, with the softmax taken over `moves`, which must be legal.
    ///
    /// # Errors
    ///
    /// As [`load`](Self::load).
    pub fn predict(
        &self,
        network: Network,
        history: &History,
        moves: &[Move],
        ratings: Ratings,
    ) -> Result<Prediction, MaiaError> {
        let prediction = run(&*self.model(network)?, history, moves, ratings);
        prediction.map_err(|cause| MaiaError::Refused { network, path: self.path(network), cause })
    }
}

fn run(model: &Loaded, history: &History, moves: &[Move], ratings: Ratings) -> Result<Prediction, String> {
    let Logits { moves: move_logits, outcome: outcome_logits } = match model {
        Loaded::Kernels(network) => maia1::kernel_logits(network, history, moves),
        Loaded::Maia1Graph(model) => maia1::graph_logits(model, history, moves)?,
        Loaded::Maia3(model) => maia3::logits(model, history.position(), moves, ratings)?,
    };
    if !move_logits.iter().chain(&outcome_logits).all(|logit| logit.is_finite()) {
        return Err("it gives numbers that are not finite".to_owned());
    }
    let outcome = softmax(&outcome_logits);
    Ok(Prediction { policy: softmax(&move_logits), outcome: [outcome[0], outcome[1], outcome[2]] })
}

fn softmax(logits: &[f32]) -> Vec<f64> {
    let top = f64::from(logits.iter().copied().fold(f32::MIN, f32::max));
    let weights: Vec<f64> = logits.iter().map(|&logit| (f64::from(logit) - top).exp()).collect();
    let total: f64 = weights.iter().sum();
    weights.into_iter().map(|weight| weight / total).collect()
}
