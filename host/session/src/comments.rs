//! What the record says about moves, besides their times.

use foible_chess::History;
use foible_chess::pgn::Record;
use serde::{Deserialize, Serialize};

/// One state of one game. After a takeback the game has left it, and a redo brings it back.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Moment {
    pub plies: usize,
    fingerprint: u64,
}

impl Moment {
    pub(crate) fn after(history: &History, plies: usize) -> Self {
        Self {
            plies,
            fingerprint: history.fingerprint_after(plies),
        }
    }

    pub(crate) fn now(history: &History) -> Self {
        Self::after(history, history.plies())
    }

    /// How many plies ago it was, if the game has passed through it.
    pub(crate) fn plies_ago(self, history: &History) -> Option<usize> {
        let ago = history.plies().checked_sub(self.plies)?;
        (history.fingerprint_after(self.plies) == self.fingerprint).then_some(ago)
    }
}

#[derive(Default)]
pub(crate) struct Comments(Vec<(Moment, String)>);

impl Comments {
    pub(crate) fn read(record: &Record) -> Self {
        let notes = [&record.preface]
            .into_iter()
            .chain(&record.notes)
            .enumerate();
        let written = notes.filter(|(_, note)| !note.comment.is_empty());
        Self(
            written
                .map(|(plies, note)| (Moment::after(&record.history, plies), note.comment.clone()))
                .collect(),
        )
    }

    /// Adds a comment after the move that led to this moment, unless it is there already.
    pub(crate) fn add(&mut self, moment: Moment, text: &str) {
        // A reader would take it for a command, such as a clock's time.
        let text = text.replace(['{', '}'], "").replace("[%", "[ %");
        if !self
            .0
            .iter()
            .any(|(known, comment)| *known == moment && comment.contains(&text))
        {
            self.0.push((moment, text));
        }
    }

    pub(crate) fn write_into(&self, record: &mut Record) {
        for (moment, text) in self
            .0
            .iter()
            .filter(|(moment, _)| moment.plies_ago(&record.history).is_some())
        {
            let note = moment
                .plies
                .checked_sub(1)
                .map_or(&mut record.preface, |ply| &mut record.notes[ply]);
            note.comment = format!("{} {text}", note.comment).trim().to_owned();
        }
    }
}
