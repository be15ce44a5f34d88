//! An engine as the source of priors.

use std::sync::Arc;
use std::time::Duration;

use foible_chess::Score;

use super::evaluation::nodes_for;
use super::state::{Prior, Turn};
use crate::calibration::Ladder;
use crate::file::SourceKind;
use crate::{Analysis, Engine, Limit, NoticeKind, PlayError, Search, SourceTrace, bot};

/// How long the one-ply search may take that still finds a move when the clock allows no other.
const LAST_RESORT: Duration = Duration::from_secs(1);

fn kind_of(engine: &Engine) -> SourceKind {
    if *engine == Engine::Stockfish {
        SourceKind::Stockfish
    } else {
        SourceKind::Uci
    }
}

/// e^(−tilt · cost) for each move that has a score.
fn tilt_factors(scores: &[Option<Score>], tilt: f64) -> Vec<f64> {
    let best = scores
        .iter()
        .flatten()
        .copied()
        .max_by(|a, b| a.centipawns().total_cmp(&b.centipawns()));
    let factor = |score: &Option<Score>| {
        score.zip(best).map_or(0.0, |(score, best)| {
            (-tilt * score.cost_against(best)).exp()
        })
    };
    scores.iter().map(factor).collect()
}

impl Turn<'_> {
    pub(super) async fn ask_engine(
        &mut self,
        engine: Engine,
        calibrate: bool,
    ) -> Result<Prior, PlayError> {
        let (skill, rating) = (self.settings.skill, self.settings.slot_rating);
        let samples = calibrate && skill.is_none();
        let mut asked = bot::RATING.max;
        if samples {
            asked = self.rating_after_floor(Ladder::Stockfish);
        }
        // The top rung stays the engine's best, whichever engine that is.
        if samples && engine == Engine::Stockfish && asked < bot::RATING.max {
            asked = self.for_this_engine(Ladder::Stockfish, asked).await;
        }
        let rung = self.player.backend.calibration.engine(asked);
        let rung_depth = self.seed.round("depth", rung.depth);
        let search = if samples {
            self.search_to(rung_depth, rung.lines, self.restriction())
        } else {
            // Stockfish makes its handicapped choice at depth skill + 1, and ignores any deeper result.
            let handicapped = skill
                .filter(|&skill| skill < 20)
                .map(|skill| u32::from(skill) + 1);
            let depth = handicapped.or(self.settings.depth).unwrap_or(rung_depth);
            let nodes = self.settings.nodes.unwrap_or(nodes_for(depth));
            self.capped(Search {
                moves: self.restriction(),
                lines: 1,
                depth,
                nodes,
                skill,
            })
        };
        if skill.is_some_and(|skill| skill < 20) {
            self.notify(
                NoticeKind::NotRepeatable,
                "Stockfish's own Skill Level is seeded by the clock, so games do not repeat",
            );
        }

        let kind = kind_of(&engine);
        let Some((engine, analysis)) = self.search_or_substitute(engine, search).await? else {
            self.notify(
                NoticeKind::Fallback,
                "no engine answered, so any legal move may be played",
            );
            let trace = SourceTrace {
                kind,
                name: "nothing".to_owned(),
                rating,
            };
            return Ok(Prior::new(&vec![1.0; self.moves.len()], trace));
        };
        let mut weights = tilt_factors(&self.scores_in(&analysis), rung.tilt);
        if !samples || weights.iter().filter(|&&weight| weight > 0.0).count() <= 1 {
            // An engine that ignores searchmoves may choose none of them.
            let obeyed = self.moves.contains(&analysis.choice);
            weights = self
                .moves
                .iter()
                .map(|&mv| f64::from(mv == analysis.choice || !obeyed))
                .collect();
        }
        let name = self.player.backend.source.start(&engine).await?;
        let trace = SourceTrace {
            kind: kind_of(&engine),
            name,
            rating,
        };
        Ok(Prior {
            analysis: Some(analysis),
            ..Prior::new(&weights, trace)
        })
    }

    /// A game must go on, so Stockfish stands in for an engine that fails, and a one-ply search for
    /// one that there is no time for.
    async fn search_or_substitute(
        &mut self,
        engine: Engine,
        search: Search,
    ) -> Result<Option<(Engine, Arc<Analysis>)>, PlayError> {
        let error = match self.ask_source(&engine, &search, self.limit.clone()).await {
            Ok(analysis) => return Ok(Some((engine, analysis))),
            Err(error @ (PlayError::NoStockfish(_) | PlayError::Unregistered(_))) => {
                return Err(error);
            }
            Err(error) => error,
        };

        let never_asked = matches!(error, PlayError::NotReady(_));
        for substitute in never_asked
            .then(|| engine.clone())
            .into_iter()
            .chain([Engine::Stockfish])
        {
            if !never_asked || substitute != engine {
                self.notify(
                    NoticeKind::Fallback,
                    format!("{error}, so Stockfish is asked afresh"),
                );
            }
            let (depth, limit) = match self.limit.has_expired() {
                true => (
                    1,
                    Limit::default().within(LAST_RESORT, self.player.backend.stopwatch),
                ),
                false => (search.depth, self.limit.clone()),
            };
            if let Ok(analysis) = self
                .ask_source(
                    &substitute,
                    &Search {
                        depth,
                        ..search.clone()
                    },
                    limit,
                )
                .await
            {
                return Ok(Some((substitute, analysis)));
            }
        }
        Ok(None)
    }

    async fn ask_source(
        &mut self,
        engine: &Engine,
        search: &Search,
        limit: Limit,
    ) -> Result<Arc<Analysis>, PlayError> {
        let fresh = self
            .player
            .backend
            .source
            .search(engine, self.history, search, &limit);
        self.search_once((engine, self.history, search), &limit, fresh)
            .await
    }
}
