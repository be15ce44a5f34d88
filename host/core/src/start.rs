//! The position that bots' files ask to start from.

use foible_chess::{FenError, History};
use shakmaty::{ByColor, Color};

use crate::Bot;
use crate::file::GameTerms;

/// Of two starts, White's counts. Each side gives its own odds.
pub(crate) fn start_of(terms: ByColor<Option<&GameTerms>>, luck: u64) -> Result<History, FenError> {
    let named = [terms.white, terms.black]
        .into_iter()
        .flatten()
        .find_map(|terms| terms.start.as_deref());
    let mut start = History::set_up(named.unwrap_or("startpos"), luck)?;
    for side in Color::ALL {
        start = start.giving(side, terms[side].map_or(&[], |terms| &terms.odds))?;
    }
    Ok(start)
}

/// None if neither bot has a start or odds of its own. `luck` picks a position of Chess960.
pub fn own_start(bots: ByColor<Option<&Bot>>, luck: u64) -> Option<History> {
    let terms = bots.map(|bot| {
        bot?.file
            .game
            .as_ref()
            .filter(|terms| terms.start.is_some() || !terms.odds.is_empty())
    });
    terms.white.or(terms.black)?;
    start_of(terms, luck).ok()
}

impl Bot {
    /// Where its game against a person starts, if that is not the usual position.
    pub fn own_start(&self, side: Color, luck: u64) -> Option<History> {
        own_start(
            ByColor::new_with(|seat| (seat == side).then_some(self)),
            luck,
        )
    }
}
