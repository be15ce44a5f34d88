//! What a bot carries from event to event, for its voice and for the record.

use foible_core::BaitKind;
use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::comments::Moment;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct LaidBait {
    /// Just after the bot's move.
    pub laid: Moment,
    pub kind: BaitKind,
    /// In SAN.
    pub replies: Vec<String>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Talk {
    pub bait: Option<LaidBait>,
    /// Its voice's.
    pub memory: Vec<u8>,
    pub lines_said: usize,
    pub latest: Option<(Moment, String)>,
    pub is_silenced: bool,
    pub has_greeted: bool,
    /// The opponent's move that it has last had its say on.
    pub answered: Option<Moment>,
    /// The ending that it has had its say on.
    pub parted: Option<Moment>,
    /// Its winning chance just after its last move.
    pub expected: Option<(Moment, f64)>,
    /// Its mood when that last swung.
    pub mood: Option<f64>,
    /// Whether its own clock and the opponent's have been under pressure.
    pub low_clocks: [bool; 2],
    /// Of its latest decision.
    #[serde(skip)]
    pub signals: IndexMap<String, f64>,
}
