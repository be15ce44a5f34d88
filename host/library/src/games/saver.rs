//! Carries out a session's `Save` and `Count`, again and again if the disk is full.

use std::time::Duration;

use foible_chess::pgn::Record;
use foible_session::{Action, GameResult, Session};

use super::archive::{CONTINUES, SavedGame};
use super::stakes::Stakes;
use crate::store::StoreError;

/// How soon to try again what could not be saved.
pub const SAVE_AGAIN: Duration = Duration::from_secs(2);

pub struct GameSaver {
    pub saved: SavedGame,
    pub stakes: Stakes,
    /// The first result, with the id of the game that had it.
    result: Option<(String, GameResult)>,
    /// What has yet to reach the disk: this game, and any finished one that it was taken back from.
    unsaved: Vec<(SavedGame, Record)>,
    /// Whether what was last saved is a finished game.
    saved_an_ending: bool,
    /// The finished game that this one was taken back from.
    continues: Option<String>,
}

impl GameSaver {
    /// `saved` may hold an earlier state of the session's game.
    pub fn new(saved: SavedGame, stakes: Stakes, session: &Session) -> Self {
        let continues = saved
            .read()
            .ok()
            .and_then(|record| Some(record.tag(CONTINUES)?.to_owned()));
        let saved_an_ending = session.outcome().is_some();
        Self {
            saved,
            stakes,
            result: None,
            unsaved: Vec::new(),
            saved_an_ending,
            continues,
        }
    }

    /// Takes note of what there is to [save](Self::save).
    pub fn heed(&mut self, session: &Session, actions: &[Action], now: Duration) {
        for action in actions {
            match action {
                Action::Save => self.note_record(session, now),
                Action::Count(result) => self.result = Some((self.saved.id.clone(), *result)),
                _ => {}
            }
        }
    }

    fn note_record(&mut self, session: &Session, now: Duration) {
        let is_over = session.outcome().is_some();
        // A result has counted, so it stays in the history. Play after a takeback is another game.
        if self.saved_an_ending && !is_over {
            self.continues = Some(self.saved.id.clone());
            self.saved = self.saved.next_to(now);
        }
        self.saved_an_ending = is_over;

        let mut record = session.record();
        if let Some(id) = &self.continues {
            record.set(CONTINUES, id);
        }
        self.unsaved.retain(|(saved, _)| saved.id != self.saved.id);
        self.unsaved.push((self.saved.clone(), record));
    }

    /// Play can go on whatever fails, so the failures are only given back.
    pub fn save(&mut self, now: Duration) -> Vec<StoreError> {
        let mut failures = Vec::new();
        self.unsaved.retain(|(saved, record)| {
            saved
                .write(record)
                .map_err(|error| failures.push(error))
                .is_err()
        });
        if let Some((id, result)) = &self.result {
            failures.extend(self.stakes.settle(Some(id), *result, now));
        }
        failures
    }

    /// Whether [`save`](Self::save) has nothing left to try.
    pub fn is_saved(&self) -> bool {
        self.unsaved.is_empty() && (self.result.is_none() || self.stakes.are_settled())
    }
}
