//! Answers plugins' questions.

use foible_chess::History;
use shakmaty::Move;

use super::state::Turn;
use crate::contract::Adviser;
use crate::{Line, NoticeKind, Pending, Search};

impl Adviser for Turn<'_> {
    fn people<'a>(
        &'a mut self,
        game: &'a History,
        rating: Option<f64>,
    ) -> Pending<'a, Vec<(Move, f64)>> {
        Box::pin(async move {
            if self.limit.has_expired() {
                self.notify(NoticeKind::CutShort, "the clock left no time for a plugin's questions, so this move may not be repeatable");
                return Vec::new();
            }
            let started = self.elapsed();
            let chances = self.player.predict_person(game, rating).await;
            self.trace.engine_time += self.elapsed().saturating_sub(started);
            chances.unwrap_or_default()
        })
    }

    fn scores<'a>(&'a mut self, game: &'a History, search: Search) -> Pending<'a, Vec<Line>> {
        Box::pin(async move {
            let analysis = self.consult_stockfish(game, &self.capped(search)).await;
            analysis
                .map(|analysis| analysis.lines.clone())
                .unwrap_or_default()
        })
    }
}
