//! The engine's view of each position of a game.

use foible_chess::pgn::Record;
use foible_chess::{Ending, History, Score};
use foible_core::{Limit, Line, PlayError, Search};
use foible_engines::uci::{EngineError, Pool};
use futures_util::{StreamExt, TryStreamExt, stream};
use shakmaty::{Move, Position};

use crate::review::Swing;

/// When the engine's own choice turns out this many points worse, the other moves get a second look.
const SECOND_LOOK: f64 = 2.0;
/// The least loss that `v2` calls an error.
const ERROR: f64 = 5.0;

pub(crate) struct Verdict {
    /// For the side to move.
    pub score: Score,
    /// The best move and what follows it; empty where the game is over.
    pub line: Vec<Move>,
}

impl From<&Line> for Verdict {
    fn from(line: &Line) -> Self {
        Self {
            score: line.score,
            line: [&[line.mv], line.continuation.as_slice()].concat(),
        }
    }
}

impl Verdict {
    /// What this says of the position that `mv` was played in.
    fn before(&self, mv: Move) -> Self {
        let swing = Swing {
            before: Score::Cp(0),
            reply: self.score,
        };
        Self {
            score: swing.after(),
            line: [&[mv], self.line.as_slice()].concat(),
        }
    }
}

/// The points that the move after one of the verdicts loses.
fn drop_at(verdicts: &[Verdict], index: usize) -> f64 {
    let (before, reply) = (verdicts[index].score, verdicts[index + 1].score);
    Swing { before, reply }.drop()
}

#[derive(Debug, thiserror::Error)]
pub enum ReviewError {
    #[error(transparent)]
    People(#[from] PlayError),
    #[error(transparent)]
    Engine(#[from] EngineError),
    #[error("the engine gave no score for {0}")]
    NoScore(String),
}

pub(crate) struct Analyst<'a> {
    pub stockfish: &'a Pool,
    pub search: Search,
    pub threads: usize,
    /// Whether a move that seems an error is held against the better one at the same depth.
    pub checks_errors: bool,
}

impl Analyst<'_> {
    pub(super) async fn best_among(
        &self,
        history: &History,
        moves: Vec<Move>,
    ) -> Result<Verdict, ReviewError> {
        let analysis = self
            .stockfish
            .search(
                history,
                &Search {
                    moves,
                    ..self.search.clone()
                },
                &Limit::default(),
            )
            .await?;
        let line = analysis.lines.first().filter(|_| !analysis.cut_short);
        line.map(Verdict::from)
            .ok_or_else(|| ReviewError::NoScore(history.fen()))
    }

    async fn verdict(
        &self,
        game: &History,
        ply: usize,
        was_won: bool,
    ) -> Result<Verdict, ReviewError> {
        let history = game.prefix(ply);
        // People play on past a draw that nobody claimed, so only the last position can be over.
        match history.ending().filter(|_| ply == game.plies()) {
            Some(Ending::Repetition | Ending::FiftyMoves) if was_won => {
                self.best_among(&history, Vec::new()).await
            }
            Some(Ending::Checkmate { .. }) => Ok(Verdict {
                score: Score::Mate(0),
                line: Vec::new(),
            }),
            Some(_) => Ok(Verdict {
                score: Score::Cp(0),
                line: Vec::new(),
            }),
            None => self.best_among(&history, Vec::new()).await,
        }
    }

    async fn best_alternative(
        &self,
        game: &History,
        ply: usize,
    ) -> Result<Option<Verdict>, ReviewError> {
        let mut others = game.position_after(ply).legal_moves().to_vec();
        others.retain(|&mv| mv != game.moves()[ply]);
        if others.is_empty() {
            Ok(None)
        } else {
            self.best_among(&game.prefix(ply), others).await.map(Some)
        }
    }

    /// The better of the move at `ply` and `other`, each scored from the position after it.
    async fn like_for_like(
        &self,
        game: &History,
        ply: usize,
        reply: &Verdict,
        other: Move,
    ) -> Result<Verdict, ReviewError> {
        let mut instead = game.prefix(ply);
        instead.play(other);
        let others_reply = self.verdict(&instead, ply + 1, false).await?;
        let (played, other) = (reply.before(game.moves()[ply]), others_reply.before(other));
        Ok(if other.score.centipawns() > played.score.centipawns() {
            other
        } else {
            played
        })
    }

    /// One verdict for the position after `from` plies, and one for after each later move. `progress` hears of each.
    ///
    /// Where the engine's own choice was played, the next position has seen further along the same
    /// line, so its score replaces the earlier one. The best move is thus never graded as an error.
    pub(crate) async fn game(
        &self,
        record: &Record,
        from: usize,
        progress: &(dyn Fn() + Sync),
    ) -> Result<Vec<Verdict>, ReviewError> {
        let (game, was_won) = (
            &record.history,
            record.white_score().is_some_and(|score| score != 0.5),
        );
        let look = |ply| async move {
            Ok::<_, ReviewError>((
                ply,
                self.verdict(game, ply, was_won)
                    .await
                    .inspect(|_| progress())?,
            ))
        };
        // Out of order, so that one slow position leaves no thread idle.
        let mut looks: Vec<(usize, Verdict)> = stream::iter(from..=game.plies())
            .map(look)
            .buffer_unordered(self.threads)
            .try_collect()
            .await?;
        looks.sort_by_key(|&(ply, _)| ply);
        let mut verdicts: Vec<Verdict> = looks.into_iter().map(|(_, verdict)| verdict).collect();

        for (index, &mv) in game.moves()[from..].iter().enumerate().rev() {
            if verdicts[index].line.first() == Some(&mv) {
                let played = verdicts[index + 1].before(mv);
                let alternative = if drop_at(&verdicts, index) >= SECOND_LOOK {
                    self.best_alternative(game, from + index).await?
                } else {
                    None
                };
                verdicts[index] = alternative
                    .filter(|other| other.score.centipawns() > played.score.centipawns())
                    .unwrap_or(played);
            }
            let other = verdicts[index]
                .line
                .first()
                .copied()
                .filter(|&other| other != mv);
            if let Some(other) =
                other.filter(|_| self.checks_errors && drop_at(&verdicts, index) >= ERROR)
            {
                verdicts[index] = self
                    .like_for_like(game, from + index, &verdicts[index + 1], other)
                    .await?;
            }
        }
        Ok(verdicts)
    }
}
