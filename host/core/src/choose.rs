//! A player's moves, and the memory that its plugins carry from one to the next.

use foible_chess::History;

use crate::contract::wit::Needs;
use crate::player::Memory;
use crate::turn::Turn;
use crate::{Answer, Decision, NoticeKind, Notices, PlayError, Player, Request};

impl Player {
    /// Loads the networks and starts the engines that the bot needs, so that its first move is quick.
    /// Fails when one is missing or broken and nothing can stand in for it.
    pub fn prepare(&self) -> Answer<'_, Notices> {
        Box::pin(async {
            let (start, request) = (History::default(), Request::default());
            Turn::new(self, &start, &request, Memory::new())?
                .prepare()
                .await
        })
    }

    /// Chooses a move for the side to move. A plugin's fault is in the trace, not an error.
    /// Fails when there is no legal move, or the source cannot be asked.
    pub fn choose<'a>(
        &'a mut self,
        history: &'a History,
        request: &'a Request,
    ) -> Answer<'a, Decision> {
        Box::pin(self.take_turn(history, request))
    }

    async fn take_turn(
        &mut self,
        history: &History,
        request: &Request,
    ) -> Result<Decision, PlayError> {
        let replay = self.memory_before(history, request).await?;
        // Memory from a cut replay or from a turn among only some moves would spoil later moves too.
        let is_faithful = !was_cut(&replay.notices) && request.only.is_empty();
        let (mut decision, memory) = Turn::new(self, history, request, replay.memory)?
            .decide()
            .await?;
        decision.notices.extend(replay.notices);
        if is_faithful {
            self.remember(history, memory);
        }
        Ok(decision)
    }

    /// How many of the steps must run to bring every memory up to date.
    fn steps_to_replay(&self) -> usize {
        let remembers = |step: &crate::Step| {
            !step.bypass && step.plugin.descriptor().needs.contains(Needs::MEMORY)
        };
        self.bot
            .steps
            .iter()
            .rposition(remembers)
            .map_or(0, |last| last + 1)
    }

    fn remember(&mut self, history: &History, memory: Memory) {
        if self.steps_to_replay() > 0 {
            self.remembered.resize(history.plies(), None);
            self.remembered.push(Some((history.fingerprint(), memory)));
        }
    }

    /// The memory after the bot's previous turn. Turns that this player did not see are replayed
    /// without clocks.
    async fn memory_before(
        &mut self,
        history: &History,
        request: &Request,
    ) -> Result<CaughtUp, PlayError> {
        let (steps, plies) = (self.steps_to_replay(), history.plies());
        if steps == 0 {
            return Ok(CaughtUp::default());
        }
        let known = (plies % 2..plies).step_by(2).rev().find_map(|ply| {
            let (fingerprint, memory) = self.remembered.get(ply)?.as_ref()?;
            (*fingerprint == history.fingerprint_after(ply)).then(|| (ply + 2, memory.clone()))
        });
        let (first_unseen, memory) = known.unwrap_or((plies % 2, Memory::new()));
        let mut replay = CaughtUp {
            memory,
            notices: Notices::new(),
        };
        if first_unseen < plies {
            let request = Request {
                limit: request.limit.halved(),
                memo: request.memo.clone(),
                ..Request::default()
            };
            let (mut earlier, mut fuel) = (history.prefix(first_unseen), 0);
            for pair in history.moves()[first_unseen..].chunks(2) {
                let mut turn = Turn::new(self, &earlier, &request, replay.memory)?;
                turn.trace.fuel = fuel;
                let raised;
                (replay.memory, raised, fuel) = turn.replay(steps).await?;
                replay.notices.extend(raised);
                // The next move takes the replay up from here.
                if was_cut(&replay.notices) {
                    break;
                }
                self.remember(&earlier, replay.memory.clone());
                pair.iter().for_each(|&mv| earlier.play(mv));
            }
        }
        Ok(replay)
    }
}

/// What replaying the unseen turns gave.
#[derive(Default)]
struct CaughtUp {
    memory: Memory,
    notices: Notices,
}

fn was_cut(notices: &Notices) -> bool {
    notices
        .iter()
        .any(|notice| notice.kind == NoticeKind::CutShort)
}
