//! Stockfish as the judge of moves.

use std::sync::Arc;

use foible_chess::{History, Score};

use shakmaty::{Move, Position};

use super::state::{Evaluation, Turn};
use crate::bot::SlotSource;
use crate::memo::{SearchKey, key};
use crate::{Analysis, Answer, Engine, Limit, NoticeKind, PlayError, Search, Step, appraisal};

/// Bounds a search in positions where even a few plies explode, such as with many queens.
const NODES_AT_DEPTH_FIVE: u64 = 200_000;
/// Up to this depth, the extra plies of an endgame get no more nodes than at depth five.
const CHEAP_ENDGAME_DEPTH: u32 = 10;
const FEW_PIECES: usize = 7;
const REHEARSAL_DEPTH: u32 = 5;
const MOST_NODES: u64 = 50_000_000;

pub(super) fn nodes_for(depth: u32) -> u64 {
    (NODES_AT_DEPTH_FIVE << (depth.saturating_sub(5) / 2).min(16)).min(MOST_NODES)
}

/// Each move's centipawns below the source's most likely move.
pub(super) fn losses(scores: &[Option<Score>], likeliest: usize) -> Vec<Option<f64>> {
    scores
        .iter()
        .map(|&score| Some(scores[likeliest]?.centipawns() - score?.centipawns()))
        .collect()
}

fn is_crowded(history: &History) -> bool {
    history.position().board().occupied().count() > FEW_PIECES
}

impl Turn<'_> {
    /// A search within the bot's caps.
    pub(super) fn capped(&self, search: Search) -> Search {
        let deepest = if self.player.is_rehearsing {
            REHEARSAL_DEPTH
        } else {
            u32::MAX
        };
        let (depth, nodes) = (
            self.settings.depth.unwrap_or(u32::MAX).min(deepest),
            self.settings.nodes.unwrap_or(u64::MAX),
        );
        Search {
            depth: search.depth.min(depth),
            nodes: search.nodes.min(nodes),
            ..search
        }
    }

    /// The `searchmoves` for this turn's candidates: none when every legal move is one.
    pub(super) fn restriction(&self) -> Vec<Move> {
        if self.request.only.is_empty() {
            Vec::new()
        } else {
            self.moves.clone()
        }
    }

    /// A search to about `depth`. With few pieces, so shallow a search misses forks and sees no way to
    /// mate, so it goes on deeper for as long as that is cheap.
    pub(super) fn search_to(&self, depth: u32, lines: usize, moves: Vec<Move>) -> Search {
        let cheap = nodes_for(if depth <= CHEAP_ENDGAME_DEPTH {
            0
        } else {
            depth
        });
        let (depth, nodes) = match self.history.position().board().occupied().count() {
            ..=4 => (depth + 6, cheap),
            5..=FEW_PIECES => (depth + 6, cheap / 5),
            _ => (depth, nodes_for(depth)),
        };
        self.capped(Search {
            moves,
            lines,
            depth,
            nodes,
            skill: None,
        })
    }

    pub(super) fn evaluation_search(&self, moves: Vec<Move>) -> Search {
        self.search_to(self.settings.eval_depth, usize::MAX, moves)
    }

    fn done(&self, key: &SearchKey) -> Option<Arc<Analysis>> {
        let (_, analysis) = self.cache.searches.iter().find(|(known, _)| known == key)?;
        Some(Arc::clone(analysis))
    }

    /// The result of a search, from this turn, from the caller's memo, or else by awaiting `fresh`.
    pub(super) async fn search_once(
        &mut self,
        (engine, history, search): (&Engine, &History, &Search),
        limit: &Limit,
        fresh: Answer<'_, Analysis>,
    ) -> Result<Arc<Analysis>, PlayError> {
        let key = key(engine, history, search);
        if let Some(analysis) = self.done(&key) {
            return Ok(analysis);
        }
        let memo = self.request.memo.as_deref();
        if let Some(analysis) = memo.and_then(|memo| memo.recall(engine, history, search)) {
            self.cache.searches.push((key, Arc::clone(&analysis)));
            return Ok(analysis);
        }

        let started = self.elapsed();
        let result = fresh.await;
        self.trace.engine_time += self.elapsed().saturating_sub(started);
        if result
            .as_ref()
            .map_or_else(|_| limit.has_expired(), |analysis| analysis.cut_short)
        {
            self.notify(
                NoticeKind::CutShort,
                "the clock cut a search short, so this move may not be repeatable",
            );
        }
        let analysis = Arc::new(result?);
        if let Some(memo) = memo {
            memo.keep(engine, history, search, &analysis);
        }
        self.cache.searches.push((key, Arc::clone(&analysis)));
        Ok(analysis)
    }

    async fn ask_oracle(
        &mut self,
        history: &History,
        search: &Search,
    ) -> Result<Arc<Analysis>, PlayError> {
        let limit = self.limit.clone();
        let fresh = self.player.backend.oracle.score(history, search, &limit);
        self.search_once((&Engine::Stockfish, history, search), &limit, fresh)
            .await
    }

    /// Asks for an evaluation that the move can do without: a failure becomes a notice.
    pub(super) async fn consult_stockfish(
        &mut self,
        history: &History,
        search: &Search,
    ) -> Option<Arc<Analysis>> {
        if self.cache.judge_failed {
            return None;
        }
        let result = self.ask_oracle(history, search).await;
        result.map_err(|error| self.do_without(&error)).ok()
    }

    /// The same, for this turn's position and within the bot's caps.
    pub(super) async fn consult_capped(&mut self, search: Search) -> Option<Arc<Analysis>> {
        self.consult_stockfish(self.history, &self.capped(search))
            .await
    }

    pub(super) fn do_without(&mut self, error: &PlayError) {
        if !matches!(error, PlayError::NotReady(_)) {
            self.cache.judge_failed = true;
            let loss =
                "no move gets style or calculation, and a floor lets only the likeliest through";
            self.notify(NoticeKind::NoEvaluation, format!("{loss}: {error}"));
        }
    }

    /// The move does not need it, so a Stockfish that is not installed is worth no notice.
    pub(super) async fn evaluate_for_the_trace(&mut self) {
        if self.cache.evaluation.is_some() || self.cache.judge_failed {
            return;
        }
        let search = match self.favours_likely_moves() {
            true => self.capped(appraisal::glance(self.restriction())),
            false => self.evaluation_search(self.restriction()),
        };
        if self.search_if_installed(&search).await {
            self.evaluation().await;
        }
    }

    /// Says whether the search is now in the cache.
    async fn search_if_installed(&mut self, search: &Search) -> bool {
        let result = self.ask_oracle(self.history, search).await;
        match &result {
            Ok(_) | Err(PlayError::NoStockfish(_)) => {}
            Err(error) => self.do_without(error),
        }
        result.is_ok()
    }

    /// Makes the evaluation's first search ahead of time, if a floor or a style is going to ask for it.
    pub(super) async fn glance_ahead(&mut self) {
        let always_pushes = |step: &Step| {
            step.plugin.descriptor().kind.is_style()
                && step.gates.is_empty()
                && !step.bypass
                && step
                    .strength_at_rest()
                    .is_some_and(|strength| strength != 0.0)
        };
        let has_style = self.settings.budget > 0.0 && self.bot.steps.iter().any(always_pushes);
        let will_ask =
            (has_style || self.settings.floor.is_some()) && !self.skips_pipeline && !self.is_replay;
        if will_ask && self.favours_likely_moves() && !self.cache.judge_failed {
            let search = self.capped(appraisal::glance(self.restriction()));
            self.search_if_installed(&search).await;
        }
    }

    /// An engine's or a plugin's likely moves come from the evaluation, and with few pieces every
    /// move can be searched deeply.
    fn favours_likely_moves(&self) -> bool {
        let caps = self.bot.file.search.as_ref();
        let judges_every_move =
            |step: &Step| !step.bypass && step.plugin.descriptor().judges_every_move();
        matches!(
            self.slot().source,
            SlotSource::Maia(_) | SlotSource::Network(_)
        ) && caps.is_none_or(|caps| caps.eval_depth.is_none())
            && is_crowded(self.history)
            && !self.bot.steps.iter().any(judges_every_move)
    }

    /// The source's own search of its likely moves, if that will do for the evaluation.
    fn sources_closer_look(&self) -> Option<Arc<Analysis>> {
        let prior = self.cache.prior.as_ref()?;
        let search = prior.closer_look.clone()?;
        let has_likeliest = search.line(self.moves[prior.likeliest]).is_some();
        (search.depth >= appraisal::CLOSER_DEPTH && has_likeliest).then_some(search)
    }

    pub(super) fn cautious(&self, glance: &Analysis) -> Vec<Score> {
        let sight = self.cache.sight.as_ref().map(|(_, sight)| &**sight);
        appraisal::cautious(self.history.position(), sight, glance)
    }

    async fn appraise(&mut self) -> Option<Arc<Analysis>> {
        if !self.favours_likely_moves() {
            let search = self.evaluation_search(self.restriction());
            return self.consult_stockfish(self.history, &search).await;
        }
        let prior = Box::pin(self.prior()).await.ok()?;
        let glance = self
            .consult_capped(appraisal::glance(self.restriction()))
            .await?;
        let search = appraisal::closer_look(&self.moves, &prior.probabilities);
        let closer_look = match self.sources_closer_look() {
            None => self.consult_capped(search).await,
            done => done,
        };
        let cautious = self.cautious(&glance);
        let mut merged = appraisal::merge(&cautious, &glance, closer_look.as_deref());
        if let Some(closer_look) = &closer_look {
            appraisal::heed_warning(&mut merged, &glance, closer_look);
        }
        Some(Arc::new(merged))
    }

    pub(super) async fn evaluation(&mut self) -> Option<Arc<Evaluation>> {
        if self.cache.evaluation.is_none() {
            let analysis = self.appraise().await?;
            if analysis.lines.len() < self.moves.len() && !analysis.cut_short {
                self.notify(
                    NoticeKind::NoEvaluation,
                    "the search ran out of nodes (search.nodes) before it had evaluated every move; the rest get no style and pass no floor",
                );
            }
            self.cache.evaluation = Some(Arc::new(Evaluation {
                scores: self.scores_in(&analysis),
                analysis,
            }));
        }
        self.cache.evaluation.clone()
    }

    /// The evaluation, if it takes no further search. The source's own may have been enough.
    pub(super) async fn free_evaluation(&mut self) -> Option<Arc<Evaluation>> {
        if self.cache.evaluation.is_none() {
            if self.cache.searches.is_empty() {
                return None;
            } else if self.favours_likely_moves() {
                self.sources_closer_look()?;
            } else {
                let search = self.evaluation_search(self.restriction());
                self.done(&key(&Engine::Stockfish, self.history, &search))?;
            }
        }
        self.evaluation().await
    }

    pub(super) fn scores_in(&self, analysis: &Analysis) -> Vec<Option<Score>> {
        self.moves
            .iter()
            .map(|&mv| Some(analysis.line(mv)?.score))
            .collect()
    }

    pub(super) fn scores_or_blanks(&self, evaluation: Option<&Evaluation>) -> Vec<Option<Score>> {
        evaluation.map_or_else(
            || vec![None; self.moves.len()],
            |evaluation| evaluation.scores.clone(),
        )
    }

    pub(super) async fn losses(&mut self) -> Result<Vec<Option<f64>>, PlayError> {
        let likeliest = self.prior().await?.likeliest;
        let evaluation = self.evaluation().await;
        Ok(losses(
            &self.scores_or_blanks(evaluation.as_deref()),
            likeliest,
        ))
    }
}
