//! Whom a bot will not play, for good or for now.

use std::collections::HashMap;
use std::time::Duration;

use tokio::time::Instant;

use crate::events::{Id, User};

/// A game that starts this long after the last one against its opponent is no rematch.
const FRESH_START: Duration = Duration::from_secs(3600);

#[derive(Default)]
pub(crate) struct RecentOpponents {
    /// How many games each has had in a row, and when the last began.
    recent: HashMap<Id, (u32, Instant)>,
    /// Until when Lichess allows no more games against bots.
    no_bots_until: Option<Instant>,
}

impl RecentOpponents {
    pub(crate) fn note_game(&mut self, opponent: &Id, now: Instant) {
        self.recent.retain(|_, (_, last)| now < *last + FRESH_START);
        let (games, last) = self.recent.entry(opponent.clone()).or_insert((0, now));
        (*games, *last) = (*games + 1, now);
    }

    /// Whether one more game against them would pass the limit on rematches.
    pub(crate) fn has_had_enough(
        &self,
        opponent: &Id,
        most_rematches: Option<u32>,
        now: Instant,
    ) -> bool {
        let games = self
            .recent
            .get(opponent)
            .filter(|(_, last)| now < *last + FRESH_START);
        games
            .zip(most_rematches)
            .is_some_and(|(&(games, _), most)| games > most)
    }

    /// All who have had enough.
    pub(crate) fn sated(
        &self,
        most_rematches: Option<u32>,
        now: Instant,
    ) -> impl Iterator<Item = &Id> {
        self.recent
            .keys()
            .filter(move |id| self.has_had_enough(id, most_rematches, now))
    }

    pub(crate) fn pause_bots(&mut self, until: Instant) {
        self.no_bots_until = Some(until);
    }

    pub(crate) fn may_play_bots(&self, now: Instant) -> bool {
        self.no_bots_until.is_none_or(|until| now >= until)
    }

    pub(crate) fn must_wait(&self, user: &User, most_rematches: Option<u32>, now: Instant) -> bool {
        let has_had_enough = user
            .id
            .as_ref()
            .is_some_and(|id| self.has_had_enough(id, most_rematches, now));
        has_had_enough || user.is_bot() && !self.may_play_bots(now)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rematches_run_out_and_come_back_after_an_hour() {
        let (mut opponents, now) = (RecentOpponents::default(), Instant::now());
        let [keen, other] = ["keen", "other"].map(|name| Id::try_from(name.to_owned()).unwrap());
        let refusals = [(); 3].map(|()| {
            let is_refused = opponents.has_had_enough(&keen, Some(1), now);
            opponents.note_game(&keen, now);
            is_refused
        });
        assert_eq!(refusals, [false, false, true]);
        assert!(
            !opponents.has_had_enough(&other, Some(0), now)
                && !opponents.has_had_enough(&keen, None, now)
        );
        assert!(!opponents.has_had_enough(&keen, Some(1), now + FRESH_START));
    }
}
