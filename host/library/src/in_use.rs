//! One copy of each large thing that bots have loaded, however many of them name it.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError, Weak};

use sha2::{Digest, Sha256};

/// By content, so that an edited file is loaded anew.
pub(crate) struct InUse<T>(Mutex<HashMap<[u8; 32], Weak<T>>>);

impl<T> InUse<T> {
    pub(crate) fn new() -> Self {
        Self(Mutex::default())
    }

    pub(crate) fn get_or_load<E>(
        &self,
        content: &[u8],
        load: impl FnOnce() -> Result<T, E>,
    ) -> Result<Arc<T>, E> {
        let digest = Sha256::digest(content).into();
        let known = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(shared) = known().get(&digest).and_then(Weak::upgrade) {
            return Ok(shared);
        }
        let loaded = Arc::new(load()?);
        known().retain(|_, held| held.strong_count() > 0);
        known().insert(digest, Arc::downgrade(&loaded));
        Ok(loaded)
    }
}
