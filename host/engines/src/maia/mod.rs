//! The Maia networks in a folder. Maia-1 runs on Foible's own kernels, and Maia-3 on ONNX Runtime.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod onnx;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

#[cfg(target_family = "wasm")]
use browser::{Maia3, is_available};
use foible_chess::History;
use foible_core::PlayError;
use foible_maia::people::{NETWORKS, STUDY_NETWORKS};
use foible_maia::{MAIA1_RATINGS, MAX_MAIA1_BYTES, Maia1, Network, Prediction, Ratings};
#[cfg(not(target_family = "wasm"))]
use foible_platform::files::is_file as is_available;
use foible_platform::files::read_limited;
#[cfg(not(target_family = "wasm"))]
use onnx::Maia3;
#[cfg(not(target_family = "wasm"))]
pub use onnx::check_onnx_runtime;
use shakmaty::Move;

pub const MAX_MAIA3_BYTES: usize = 1 << 30;
const GET_RUNTIME: &str = "`foible setup onnxruntime` installs it";

#[derive(Debug, thiserror::Error)]
pub enum MaiaError {
    #[error("the network {} is missing; `{}` installs it", path.display(), network.how_to_get())]
    Missing { network: Network, path: PathBuf },
    #[error("{0}; {GET_RUNTIME}")]
    NoRuntime(String),
    #[error("the network {} is refused: {cause}; `{}` replaces it", path.display(), network.how_to_get())]
    Refused {
        network: Network,
        path: PathBuf,
        cause: String,
    },
}

impl From<MaiaError> for PlayError {
    fn from(error: MaiaError) -> Self {
        let (cause, remedy) = match error {
            MaiaError::Missing {
                network: Network::Maia3,
                ..
            } => (
                "Maia-3 is not installed".to_owned(),
                "`foible setup maia-3 FILE` installs it",
            ),
            MaiaError::Missing { path, .. } => {
                let folder = path.parent().unwrap_or(&path).display();
                (
                    format!("Maia's networks are missing from {folder}"),
                    "`foible setup maia` gets them",
                )
            }
            MaiaError::NoRuntime(cause) => (cause, GET_RUNTIME),
            refusal @ MaiaError::Refused { .. } => return Self::Failed(refusal.to_string()),
        };
        Self::NoNetwork {
            cause,
            remedy: remedy.to_owned(),
        }
    }
}

fn refused(network: Network, path: &Path, cause: impl ToString) -> MaiaError {
    MaiaError::Refused {
        network,
        path: path.to_owned(),
        cause: cause.to_string(),
    }
}

enum Loaded {
    Maia1(Maia1),
    Maia3(Maia3),
}

impl Loaded {
    fn predict(
        &self,
        history: &History,
        moves: &[Move],
        ratings: Ratings,
    ) -> Result<Prediction, String> {
        match self {
            Self::Maia1(network) => network.predict(history, moves),
            Self::Maia3(network) => network.predict(history.position(), moves, ratings),
        }
    }
}

/// Each network is loaded on first use, and then shared between threads.
pub struct Maia {
    folder: PathBuf,
    onnx_runtime: Option<PathBuf>,
    loaded: Mutex<HashMap<Network, Arc<Loaded>>>,
}

impl Maia {
    pub fn new(folder: PathBuf, onnx_runtime: Option<PathBuf>) -> Self {
        Self {
            folder,
            onnx_runtime,
            loaded: Mutex::default(),
        }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// The library that Maia-3 would run on.
    pub fn onnx_runtime(&self) -> Option<&Path> {
        self.onnx_runtime.as_deref()
    }

    pub fn path(&self, network: Network) -> PathBuf {
        self.folder.join(network.file_name())
    }

    /// Whether all nine networks are there.
    pub fn has_maia1(&self) -> bool {
        self.has(&MAIA1_RATINGS)
    }

    /// Whether those that the whole model of people needs are there.
    pub fn has_people(&self) -> bool {
        self.has(&NETWORKS) && self.has(&STUDY_NETWORKS)
    }

    fn has(&self, ratings: &[u16]) -> bool {
        ratings
            .iter()
            .all(|&rating| is_available(&self.path(Network::Maia1(rating))))
    }

    /// Loads a network ahead of its first use.
    pub fn load(&self, network: Network) -> Result<(), MaiaError> {
        self.model(network).map(drop)
    }

    /// Checks that a file would load as `network`.
    pub fn verify(&self, network: Network, path: &Path) -> Result<(), MaiaError> {
        self.read(network, path).map(drop)
    }

    fn loaded(&self) -> MutexGuard<'_, HashMap<Network, Arc<Loaded>>> {
        self.loaded.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[cfg(target_family = "wasm")]
    pub(crate) async fn download(&self, network: Network) -> Result<(), PlayError> {
        if !self.loaded().contains_key(&network) {
            let bytes = browser::download(network).await?;
            let model = self.parse(network, &self.path(network), bytes)?;
            self.loaded().insert(network, Arc::new(model));
        }
        Ok(())
    }

    fn model(&self, network: Network) -> Result<Arc<Loaded>, MaiaError> {
        if let Some(model) = self.loaded().get(&network) {
            return Ok(Arc::clone(model));
        }
        let path = self.path(network);
        if !path.exists() {
            return Err(MaiaError::Missing { network, path });
        }
        let model = Arc::new(self.read(network, &path)?);
        Ok(Arc::clone(self.loaded().entry(network).or_insert(model)))
    }

    fn read(&self, network: Network, path: &Path) -> Result<Loaded, MaiaError> {
        let limit = match network {
            Network::Maia1(_) => MAX_MAIA1_BYTES,
            Network::Maia3 => MAX_MAIA3_BYTES,
        };
        let bytes = read_limited(path, limit).map_err(|cause| refused(network, path, cause))?;
        self.parse(network, path, bytes)
    }

    fn parse(&self, network: Network, path: &Path, bytes: Vec<u8>) -> Result<Loaded, MaiaError> {
        let refuse = |cause| refused(network, path, cause);
        let model = match network {
            Network::Maia1(_) => Loaded::Maia1(Maia1::from_file(&bytes).map_err(refuse)?),
            Network::Maia3 => {
                let model = Maia3::new(self.onnx_runtime(), bytes);
                Loaded::Maia3(model.map_err(MaiaError::NoRuntime)?)
            }
        };
        // A trial run shows a wrong shape now, not in the middle of a game.
        let (start, ratings) = (
            History::default(),
            Ratings {
                own: 1500.0,
                opponent: 1500.0,
            },
        );
        model
            .predict(&start, &start.legal_moves(), ratings)
            .map_err(refuse)?;
        Ok(model)
    }

    /// One forward pass, with the softmax taken over `moves`, which must be legal.
    pub fn predict(
        &self,
        network: Network,
        history: &History,
        moves: &[Move],
        ratings: Ratings,
    ) -> Result<Prediction, MaiaError> {
        let prediction = self.model(network)?.predict(history, moves, ratings);
        prediction.map_err(|cause| refused(network, &self.path(network), cause))
    }
}
