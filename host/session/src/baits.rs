//! Traps and tactics: what became of each, and its marks in the record.

use foible_chess::san;
use foible_core::{BaitKind, Decision};
use shakmaty::Color;

use crate::Session;
use crate::comments::Moment;
use crate::talk::LaidBait;

impl Session {
    /// Once the decision's move is on the board.
    pub(crate) fn lay_bait(&mut self, side: Color, decision: &Decision) {
        let Some(bait) = &decision.bait else { return };
        let replies = bait
            .replies
            .iter()
            .map(|&reply| san(self.history.position(), reply))
            .collect();
        self.talk[side].bait = Some(LaidBait {
            laid: Moment::now(&self.history),
            kind: bait.kind,
            replies,
        });
    }

    /// The bait that the last move has answered, and whether that was one of its replies.
    fn answered_bait(&self, side: Color) -> Option<(&LaidBait, bool)> {
        let bait = self.talk[side].bait.as_ref()?;
        let reply = self
            .last_move()
            .filter(|_| bait.laid.plies_ago(&self.history) == Some(1))?;
        Some((bait, bait.replies.contains(&reply)))
    }

    /// In SAN.
    pub(crate) fn last_move(&self) -> Option<String> {
        let ply = self.history.plies().checked_sub(1)?;
        Some(san(
            self.history.position_after(ply),
            self.history.moves()[ply],
        ))
    }

    /// The event that the last move is for a bot's bait, and a tactic's solution.
    pub(crate) fn bait_event(&self, side: Color) -> Option<(&'static str, Option<String>)> {
        let (bait, is_taken) = self.answered_bait(side)?;
        match bait.kind {
            BaitKind::Trap => is_taken.then_some(("trap-sprung", None)),
            BaitKind::Tactic if is_taken => Some(("tactic-found", self.last_move())),
            BaitKind::Tactic => Some(("tactic-missed", bait.replies.first().cloned())),
        }
    }

    /// Nothing is marked while the opponent can still find it, since the record can be read at any time.
    pub(crate) fn mark_baits(&mut self) {
        let now = Moment::now(&self.history);
        for side in Color::ALL {
            let Some(bait) = &self.talk[side].bait else {
                continue;
            };
            let is_taken = self.answered_bait(side).map(|(_, is_taken)| is_taken);
            let is_settled = is_taken.is_some() || bait.laid == now && self.outcome().is_some();
            let (at_bait, at_reply) = match (bait.kind, is_taken) {
                (BaitKind::Trap, Some(true)) => ("Sets a trap.".to_owned(), Some("Falls into it.")),
                (BaitKind::Tactic, _) if is_settled => {
                    let verdict =
                        is_taken.map(|is_found| if is_found { "Finds it." } else { "Misses it." });
                    (
                        format!("Leaves a tactic: {}.", bait.replies.join(" or ")),
                        verdict,
                    )
                }
                _ => continue,
            };
            self.comments.add(bait.laid, &at_bait);
            at_reply
                .into_iter()
                .for_each(|verdict| self.comments.add(now, verdict));
        }
    }
}
