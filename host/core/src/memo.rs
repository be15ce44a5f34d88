//! Searches that outlive a turn, for a caller who asks about one position again and again.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use foible_chess::History;

use crate::{Analysis, Engine, Search};

const CAPACITY: usize = 512;

/// The engine, the game's fingerprint and the request.
pub(crate) type SearchKey = (Engine, u64, Search);

pub(crate) fn key(engine: &Engine, history: &History, search: &Search) -> SearchKey {
    // Asking for more lines than there are moves is the same request however many more.
    let available = if search.moves.is_empty() {
        history.legal_moves().len()
    } else {
        search.moves.len()
    };
    let search = Search {
        lines: search.lines.min(available),
        ..search.clone()
    };
    (engine.clone(), history.fingerprint(), search)
}

/// The latest searches that would come out the same again.
#[derive(Debug, Default)]
pub struct SearchMemo(Mutex<VecDeque<(SearchKey, Arc<Analysis>)>>);

impl SearchMemo {
    fn entries(&self) -> MutexGuard<'_, VecDeque<(SearchKey, Arc<Analysis>)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn recall(
        &self,
        engine: &Engine,
        history: &History,
        search: &Search,
    ) -> Option<Arc<Analysis>> {
        let key = key(engine, history, search);
        self.entries()
            .iter()
            .find(|(known, _)| *known == key)
            .map(|(_, analysis)| Arc::clone(analysis))
    }

    pub fn keep(
        &self,
        engine: &Engine,
        history: &History,
        search: &Search,
        analysis: &Arc<Analysis>,
    ) {
        if !analysis.cut_short && search.skill.is_none() {
            let mut entries = self.entries();
            entries.truncate(CAPACITY - 1);
            entries.push_front((key(engine, history, search), Arc::clone(analysis)));
        }
    }
}
