//! Links, and Blundermind's files, read as if they were bot files.

use foible_chess::text::decode;
use serde_json::Value as Json;

use super::{Node, Origin, Place, Problem, link, readable};
use crate::blundermind;
use crate::blundermind::{is_link, read_link};

/// The Foible bot that a Blundermind file or link stands for, and notes on what differs.
/// Fails when it is neither.
pub fn import(label: &str, bytes: &[u8]) -> Result<(Json, Vec<String>), Problem> {
    let (text, refuse) = (decode(bytes), |error| Problem::new(label, None, "", error));
    let file = match is_link(&text) {
        true => read_link(&text).map_err(refuse)?,
        false => Node::parse(bytes, Origin::new(label.to_owned(), Place::Nowhere))?.read()?,
    };
    if Json::get(&file, "format").is_some() {
        return Err(Problem::new(
            label,
            None,
            "",
            "this is a Foible bot already",
        ));
    }
    blundermind::import(&file)
        .map(|imported| (imported.bot, imported.notes))
        .map_err(refuse)
}

impl Node {
    /// Reads a bot file or a link, of either kind.
    pub fn parse_bot(bytes: &[u8], origin: Origin) -> Result<Self, Problem> {
        let label = origin.label.clone();
        let (text, refuse) = (decode(bytes), |error| Problem::new(&label, None, "", error));
        if link::holds_a_bot(&text) {
            let json = link::read(&text).map_err(refuse)?;
            // It is a stranger's, so it names no file, even if it was saved in one.
            let mut document = Self::parse(&json, Origin::new(label, Place::Nowhere))?;
            super::tidy::tidy(&mut document);
            return Ok(document);
        }
        if !is_link(&text) {
            let mut document = Self::parse(bytes, origin)?;
            if !blundermind::recognises(|key| document.get(key).is_some()) {
                super::tidy::tidy(&mut document);
                return Ok(document);
            }
        }
        let (bot, notes) = import(&label, bytes)?;
        let origin = Origin {
            import_notes: notes.len(),
            ..Origin::new(format!("{label} (imported)"), Place::Nowhere)
        };
        Self::parse(readable(&bot).as_bytes(), origin)
    }
}
