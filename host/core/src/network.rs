//! A network that comes with a bot, such as a personal Maia.

use foible_chess::History;
use foible_maia::{Maia1, Prediction};
use sha2::{Digest, Sha256};
use shakmaty::Move;

use crate::PlayError;

pub struct OwnNetwork {
    pub(crate) name: String,
    pub(crate) digest: [u8; 32],
    maia: Maia1,
}

impl OwnNetwork {
    /// Fails with why the file is not a working network of Maia-1's shape.
    pub fn read(name: &str, bytes: &[u8]) -> Result<Self, String> {
        let (maia, start) = (Maia1::from_file(bytes)?, History::default());
        maia.predict(&start, &start.legal_moves())?;
        Ok(Self {
            name: foible_chess::text::excerpt(name, 80),
            digest: Sha256::digest(bytes).into(),
            maia,
        })
    }

    pub(crate) fn predict(&self, game: &History, moves: &[Move]) -> Result<Prediction, PlayError> {
        let refused = |cause| format!("the network {} is refused: {cause}", self.name);
        let prediction = self.maia.predict(game, moves);
        prediction.map_err(|cause| PlayError::Failed(refused(cause)))
    }
}
