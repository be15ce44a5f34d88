//! The engine's view of each position of a game.

use foible_engines::Limit;
use foible_engines::uci::{Line, Pool, Search};
use foible_rules::{History, Score};
use futures_util::{StreamExt, TryStreamExt, stream};
use shakmaty::{Move, Position};

use crate::{ReviewError, Swing};

/// When the engine's own choice turns out this many points worse, the other moves get a second look.
const SECOND_LOOK: f64 = 2.0;

pub(crate) struct Verdict {
    /// For the side to move.
    pub score: Score,
    /// The best move and what follows it; empty where the game is over.
    pub line: Vec<Move>,
}

impl From<&Line> for Verdict {
    fn from(line: &Line) -> Self {
        Self { score: line.score, line: [&[line.mv], line.continuation.as_slice()].concat() }
    }
}

pub(crate) struct Analyst<'a> {
    pub stockfish: &'a Pool,
    pub search: Search,
    pub threads: usize,
}

impl Analyst<'_> {
    async fn best_among(&self, history: &History, moves: Vec<Move>) -> Result<Verdict, ReviewError> {
        let analysis =
            self.stockfish.search(history, &Search { moves, ..self.search.clone() }, &Limit::default()).await?;
        let line = analysis.lines.first().filter(|_| !analysis.cut_short);
        line.map(Verdict::from).ok_or_else(|| ReviewError::NoScore(history.fen()))
    }

    async fn verdict(&self, game: &History, ply: usize) -> Result<Verdict, ReviewError> {
        let history = game.prefix(ply);
        // People play on past a draw that nobody claimed, so only the last position can be over.
        match history.ending().filter(|_| ply == game.plies()) {
            Some(_) if history.position().is_checkmate() => Ok(Verdict { score: Score::Mate(0), line: Vec::new() }),
            Some(_) => Ok(Verdict { score: Score::Cp(0), line: Vec::new() }),
            None => self.best_among(&history, Vec::new()).await,
        }
    }

    /// One verdict for the start and one for after each move. `progress` hears of each.
    ///
    /// Where the engine's own choice was played, the next position has seen further along the same
    /// line, so its score replaces the earlier one. The best move is thus never graded as an error.
    pub(crate) async fn game(&self, game: &History, progress: &(dyn Fn() + Sync)) -> Result<Vec<Verdict>, ReviewError> {
        let first_look = |ply| async move { self.verdict(game, ply).await.inspect(|_| progress()) };
        let mut verdicts = self.for_each(0..=game.plies(), first_look).await?;

        let was_chosen = |ply: usize, verdicts: &[Verdict]| verdicts[ply].line.first() == Some(&game.moves()[ply]);
        let swing =
            |ply: usize, verdicts: &[Verdict]| Swing { before: verdicts[ply].score, reply: verdicts[ply + 1].score };
        let doubted: Vec<bool> = (0..game.plies())
            .map(|ply| was_chosen(ply, &verdicts) && swing(ply, &verdicts).drop() >= SECOND_LOOK)
            .collect();
        let doubted = &doubted;
        let second_look = |ply: usize| async move {
            let mut others = game.position_after(ply).legal_moves().to_vec();
            others.retain(|&mv| doubted[ply] && mv != game.moves()[ply]);
            if others.is_empty() { Ok(None) } else { self.best_among(&game.prefix(ply), others).await.map(Some) }
        };
        let alternatives = self.for_each(0..game.plies(), second_look).await?;

        for (ply, alternative) in alternatives.into_iter().enumerate().rev() {
            if was_chosen(ply, &verdicts) {
                let score = swing(ply, &verdicts).after();
                let played =
                    Verdict { score, line: [&[game.moves()[ply]], verdicts[ply + 1].line.as_slice()].concat() };
                verdicts[ply] =
                    alternative.filter(|other| other.score.centipawns() > score.centipawns()).unwrap_or(played);
            }
        }
        Ok(verdicts)
    }

    /// Keeps every thread busy, however slow one ply is, and gives the results in order.
    async fn for_each<T, F: Future<Output = Result<T, ReviewError>>>(
        &self,
        plies: impl Iterator<Item = usize>,
        job: impl Fn(usize) -> F,
    ) -> Result<Vec<T>, ReviewError> {
        let numbered = |ply: usize| {
            let job = job(ply);
            async move { Ok::<_, ReviewError>((ply, job.await?)) }
        };
        let mut results: Vec<(usize, T)> =
            stream::iter(plies).map(numbered).buffer_unordered(self.threads).try_collect().await?;
        results.sort_by_key(|&(ply, _)| ply);
        Ok(results.into_iter().map(|(_, result)| result).collect())
    }
}
