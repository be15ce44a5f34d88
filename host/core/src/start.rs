//! The position that bots' files ask to start from.

use foible_chess::History;
use shakmaty::{ByColor, Color};

use crate::Bot;
use crate::file::GameTerms;

/// Of two starts, White's counts. Each side gives its own odds.
/// Fails with why no game can be played from there.
pub(crate) fn start_of(terms: ByColor<Option<&GameTerms>>, luck: u64) -> Result<History, String> {
    let named = [terms.white, terms.black]
        .into_iter()
        .flatten()
        .find_map(|terms| terms.start.as_deref());
    let mut start = History::set_up(named.unwrap_or("startpos"), luck);
    for side in Color::ALL {
        let odds = terms[side].map_or(&[][..], |terms| &terms.odds);
        start = start.and_then(|start| start.giving(side, odds));
    }
    let start = start.map_err(|error| error.to_string())?;
    match start.ending() {
        Some(ending) => Err(format!("that game is over already, by {ending}")),
        None => Ok(start),
    }
}

/// None if neither bot has a start or odds of its own. `luck` picks a position of Chess960.
/// Fails when one's start and the other's odds leave no game.
pub fn own_start(bots: ByColor<Option<&Bot>>, luck: u64) -> Result<Option<History>, String> {
    let terms = bots.map(|bot| {
        bot?.file
            .game
            .as_ref()
            .filter(|terms| terms.start.is_some() || !terms.odds.is_empty())
    });
    let start = terms.white.or(terms.black).map(|_| start_of(terms, luck));
    let clash = |cause| format!("the two bots' start and odds do not go together: {cause}");
    start.transpose().map_err(clash)
}

impl Bot {
    /// Where its game against a person starts, if that is not the usual position.
    pub fn own_start(&self, side: Color, luck: u64) -> Option<History> {
        let alone = ByColor::new_with(|seat| (seat == side).then_some(self));
        // It was checked when the bot was loaded.
        own_start(alone, luck).ok()?
    }
}
