//! Searches that outlive a turn, for a caller who asks about one position again and again.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use foible_engines::uci::{Analysis, Pool, Search};
use foible_rules::History;

const CAPACITY: usize = 512;

/// The pool's address, the game's fingerprint and the request.
pub(crate) type Key = (usize, u64, Search);

pub(crate) fn key(pool: &Pool, history: &History, search: &Search) -> Key {
    // Asking for more lines than there are moves is the same request however many more.
    let available = if search.moves.is_empty() { history.legal_moves().len() } else { search.moves.len() };
    (
        std::ptr::from_ref(pool).addr(),
        history.fingerprint(),
        Search { lines: search.lines.min(available), ..search.clone() },
    )
}

/// The latest searches that would come out the same again.
#[derive(Debug, Default)]
pub struct SearchMemo(Mutex<VecDeque<(Key, Arc<Analysis>)>>);

impl SearchMemo {
    fn entries(&self) -> MutexGuard<'_, VecDeque<(Key, Arc<Analysis>)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn recall(&self, pool: &Pool, history: &History, search: &Search) -> Option<Arc<Analysis>> {
        let key = key(pool, history, search);
        self.entries().iter().find(|(known, _)| *known == key).map(|(_, analysis)| Arc::clone(analysis))
    }

    pub fn keep(&self, pool: &Pool, history: &History, search: &Search, analysis: &Arc<Analysis>) {
        if !analysis.cut_short && search.skill.is_none() {
            let mut entries = self.entries();
            entries.truncate(CAPACITY - 1);
            entries.push_front((key(pool, history, search), Arc::clone(analysis)));
        }
    }
}
