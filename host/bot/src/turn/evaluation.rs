//! Stockfish as the judge of moves.

use std::sync::Arc;
use std::time::Instant;

use foible_engines::Limit;
use foible_engines::uci::{Analysis, EngineError, Failure, Pool, Search};
use foible_rules::{History, Score};
use shakmaty::{Move, Position};

use super::Turn;
use crate::memo::{Key, key};
use crate::{NoticeKind, PlayError};

/// Bounds a search in positions where even a few plies explode, such as with many queens.
const NODES_AT_DEPTH_FIVE: u64 = 200_000;
/// Up to this depth, the extra plies of an endgame get no more nodes than at depth five.
const CHEAP_ENDGAME_DEPTH: u32 = 10;
const REHEARSAL_DEPTH: u32 = 5;
const MOST_NODES: u64 = 50_000_000;

/// The searches made on this turn, so that none is made twice.
#[derive(Default)]
pub(super) struct Searches {
    done: Vec<(Key, Arc<Analysis>)>,
    /// Once Stockfish has failed for good, this turn does not wait for it again.
    judge_failed: bool,
    /// Stockfish's view of this turn's candidates, under the current settings.
    pub evaluation: Option<Arc<Evaluation>>,
}

pub(super) struct Evaluation {
    pub analysis: Arc<Analysis>,
    /// By candidate; none for a move that the engine had no time for.
    pub scores: Vec<Option<Score>>,
}

impl Searches {
    fn find(&self, key: &Key) -> Option<Arc<Analysis>> {
        self.done.iter().find(|(known, _)| known == key).map(|(_, analysis)| Arc::clone(analysis))
    }
}

pub(super) fn nodes_for(depth: u32) -> u64 {
    (NODES_AT_DEPTH_FIVE << (depth.saturating_sub(5) / 2).min(16)).min(MOST_NODES)
}

/// Each move's centipawns below the source's most likely move.
pub(super) fn losses(scores: &[Option<Score>], likeliest: usize) -> Vec<Option<f64>> {
    scores.iter().map(|&score| Some(scores[likeliest]?.centipawns() - score?.centipawns())).collect()
}

impl Turn<'_> {
    /// A search within the bot's caps.
    pub(super) fn capped(&self, search: Search) -> Search {
        let deepest = if self.player.is_rehearsing { REHEARSAL_DEPTH } else { u32::MAX };
        let (depth, nodes) =
            (self.settings.depth.unwrap_or(u32::MAX).min(deepest), self.settings.nodes.unwrap_or(u64::MAX));
        Search { depth: search.depth.min(depth), nodes: search.nodes.min(nodes), ..search }
    }

    /// The `searchmoves` for this turn's candidates: none when every legal move is one.
    pub(super) fn restriction(&self) -> Vec<Move> {
        if self.request.only.is_empty() { Vec::new() } else { self.moves.clone() }
    }

    /// A search to about `depth`. With few men, so shallow a search misses forks and sees no way to
    /// mate, so it goes on deeper for as long as that is cheap.
    pub(super) fn search_to(&self, depth: u32, lines: usize, moves: Vec<Move>) -> Search {
        let cheap = nodes_for(if depth <= CHEAP_ENDGAME_DEPTH { 0 } else { depth });
        let (depth, nodes) = match self.history.position().board().occupied().count() {
            ..=4 => (depth + 6, cheap),
            5..=7 => (depth + 6, cheap / 5),
            _ => (depth, nodes_for(depth)),
        };
        self.capped(Search { moves, lines, depth, nodes, skill: None })
    }

    pub(super) fn evaluation_search(&self, moves: Vec<Move>) -> Search {
        self.search_to(self.settings.eval_depth, usize::MAX, moves)
    }

    pub(super) async fn search(
        &mut self,
        pool: &Pool,
        history: &History,
        search: &Search,
        limit: &Limit,
    ) -> Result<Arc<Analysis>, EngineError> {
        let key = key(pool, history, search);
        if let Some(analysis) = self.searches.find(&key) {
            return Ok(analysis);
        }
        let memo = self.request.memo.as_deref();
        if let Some(analysis) = memo.and_then(|memo| memo.recall(pool, history, search)) {
            self.searches.done.push((key, Arc::clone(&analysis)));
            return Ok(analysis);
        }
        let started = Instant::now();
        let result = pool.search(history, search, limit).await;
        self.engine_time += started.elapsed();
        if result.as_ref().map_or_else(|_| limit.has_expired(), |analysis| analysis.cut_short) {
            self.notify(NoticeKind::CutShort, "the clock cut a search short, so this move may not be repeatable");
        }
        let analysis = Arc::new(result?);
        memo.inspect(|memo| memo.keep(pool, history, search, &analysis));
        self.searches.done.push((key, Arc::clone(&analysis)));
        Ok(analysis)
    }

    /// Asks for an evaluation that the move can do without: a failure becomes a notice.
    pub(super) async fn consult_stockfish(&mut self, history: &History, search: &Search) -> Option<Arc<Analysis>> {
        if self.searches.judge_failed {
            return None;
        }
        let result = match &self.player.host.engines.stockfish {
            Ok(pool) => self.search(pool, history, search, &self.limit.clone()).await.map_err(PlayError::from),
            Err(missing) => Err(missing.clone().into()),
        };
        match &result {
            Ok(_) | Err(PlayError::Engine(EngineError { failure: Failure::NotReady, .. })) => {}
            Err(error) => {
                self.searches.judge_failed = true;
                self.notify(
                    NoticeKind::NoEvaluation,
                    format!("no move gets style, and a floor lets only the likeliest through: {error}"),
                );
            }
        }
        result.ok()
    }

    pub(super) async fn evaluation(&mut self) -> Option<Arc<Evaluation>> {
        if self.searches.evaluation.is_none() {
            let analysis = self.consult_stockfish(self.history, &self.evaluation_search(self.restriction())).await?;
            if analysis.lines.len() < self.moves.len() && !analysis.cut_short {
                self.notify(
                    NoticeKind::NoEvaluation,
                    "the search ran out of nodes (search.nodes) before it had evaluated every move; the rest get no style and pass no floor",
                );
            }
            self.searches.evaluation = Some(Arc::new(Evaluation { scores: self.scores_in(&analysis), analysis }));
        }
        self.searches.evaluation.clone()
    }

    /// The evaluation, if it takes no further search. The source's own search may have been the same one.
    pub(super) async fn free_evaluation(&mut self) -> Option<Arc<Evaluation>> {
        let pool = self.player.host.engines.stockfish.as_ref().ok().filter(|_| !self.searches.done.is_empty())?;
        self.searches.find(&key(pool, self.history, &self.evaluation_search(self.restriction())))?;
        self.evaluation().await
    }

    pub(super) fn scores_in(&self, analysis: &Analysis) -> Vec<Option<Score>> {
        self.moves.iter().map(|&mv| Some(analysis.line(mv)?.score)).collect()
    }

    pub(super) fn scores_or_blanks(&self, evaluation: Option<&Evaluation>) -> Vec<Option<Score>> {
        evaluation.map_or_else(|| vec![None; self.moves.len()], |evaluation| evaluation.scores.clone())
    }

    pub(super) async fn losses(&mut self) -> Result<Vec<Option<f64>>, PlayError> {
        let likeliest = self.prior().await?.likeliest;
        let evaluation = self.evaluation().await;
        Ok(losses(&self.scores_or_blanks(evaluation.as_deref()), likeliest))
    }
}
