//! A site's networks, which are downloaded as they are first needed. It has no Maia-3.

use std::convert::Infallible;
use std::path::Path;

use foible_core::PlayError;
use foible_maia::{Network, Prediction, Ratings};
use foible_platform::assets;
use shakmaty::{Chess, Move};

pub(super) struct Maia3(Infallible);

impl Maia3 {
    pub(super) fn new(_library: Option<&Path>, _onnx: Vec<u8>) -> Result<Self, String> {
        Err("Maia-3 does not run in a browser".to_owned())
    }

    pub(super) fn predict(&self, _: &Chess, _: &[Move], _: Ratings) -> Result<Prediction, String> {
        match self.0 {}
    }
}

pub(super) fn is_available(path: &Path) -> bool {
    assets::is_within_reach(&path.to_string_lossy())
}

pub(super) async fn download(network: Network) -> Result<Vec<u8>, PlayError> {
    if network == Network::Maia3 {
        return Err(PlayError::NoNetwork {
            cause: "Maia-3 does not run in a browser".to_owned(),
            remedy: "an installed Foible can run it".to_owned(),
        });
    }
    // Nothing stands in for it, since the next try may work.
    let bytes = assets::fetch(&network.file_name()).await;
    bytes.map_err(PlayError::Failed)
}
