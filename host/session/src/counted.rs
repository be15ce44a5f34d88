//! Keeps one game from counting twice, when a crash comes between counting it and saying so.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

const REMEMBERED: usize = 32;

/// The ids of the latest games that have counted.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Counted(VecDeque<String>);

impl Counted {
    /// Says whether it is new.
    pub(crate) fn add(&mut self, id: &str) -> bool {
        let is_new = !self.0.iter().any(|known| known == id);
        if is_new {
            self.0.truncate(REMEMBERED - 1);
            self.0.push_front(id.to_owned());
        }
        is_new
    }
}
