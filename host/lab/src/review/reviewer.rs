//! Reviews one game.

use foible_chess::pgn::{Note, Record};
use foible_chess::{GamePhase, History, Score, san, uci};
use foible_core::{Engine, Oracle, PlayError};
use foible_engines::uci::Pool;
use foible_engines::{Engines, cores};
use foible_maia::people::Person;
use futures_util::{StreamExt, TryStreamExt, stream};
use shakmaty::{ByColor, Chess, Color, Move, Position};

use super::ReviewError;
use super::human::Crowd;
use super::motif::motif;
use crate::measure::clocks_before;
use crate::review::analysis::{Analyst, Verdict};
use crate::review::policy::hundredths;
use crate::review::{
    GameReview, Grade, Method, MoveReview, PlayerReview, Policy, Swing, Tier, accuracy, win_chance,
};

const UNKNOWN_RATING: f64 = 1500.0;
const BETTER_LINE_PLIES: usize = 8;
/// A best move is rare if at most this share of people find it, and their usual moves all lose this many points.
const RARE: (f64, f64) = (0.15, 5.0);

pub struct Reviewer<'a> {
    pub stockfish: &'a Pool,
    /// Without it, a review does not say what people do.
    pub people: Option<&'a dyn Oracle>,
    pub policy: Policy,
    pub tier: Tier,
    /// In place of the ratings in the games' tags.
    pub ratings: ByColor<Option<f64>>,
    pub threads: usize,
}

impl<'a> Reviewer<'a> {
    /// With the default policy, on all cores, as deep as suits this machine.
    pub fn new(engines: &'a Engines) -> Result<Self, PlayError> {
        Ok(Self {
            stockfish: engines.pool(&Engine::Stockfish)?,
            people: engines.maia.has_people().then_some(engines),
            policy: Policy::default(),
            tier: Tier::for_this_machine(),
            ratings: ByColor::default(),
            threads: cores(),
        })
    }
}

fn spelt(start: &Chess, line: &[Move]) -> Vec<String> {
    let mut position = start.clone();
    let spell = |&mv: &Move| (san(&position, mv), position.play_unchecked(mv)).0;
    line.iter().take(BETTER_LINE_PLIES).map(spell).collect()
}

fn swings(verdicts: &[Verdict]) -> Vec<Swing> {
    let swing = |pair: &[Verdict]| Swing {
        before: pair[0].score,
        reply: pair[1].score,
    };
    verdicts.windows(2).map(swing).collect()
}

fn clock_left(game: &Record, ply: usize) -> Option<f64> {
    let clocks = clocks_before(game, ply);
    let start = clocks.start.filter(|&start| start > 0.0)?;
    Some(hundredths(clocks.own? / start))
}

impl Reviewer<'_> {
    /// Fails when the engine does not start.
    pub async fn method(&self) -> Result<Method, ReviewError> {
        Ok(Method {
            policy: self.policy.to_string(),
            tier: self.tier,
            engine: self.stockfish.name().await?.to_owned(),
        })
    }

    /// `progress` is called once for each position, of which there is one more than there are moves.
    /// Fails when the engine keeps failing, or a network is damaged.
    pub async fn review(
        &self,
        game: &Record,
        progress: &(dyn Fn() + Sync),
    ) -> Result<GameReview, ReviewError> {
        let verdicts = self.analyst().game(game, 0, progress).await?;
        let swings = swings(&verdicts);
        let judge = |ply: usize| {
            let previous = ply.checked_sub(1).map(|previous| swings[previous]);
            self.judge(game, ply, &verdicts[ply..], previous)
        };
        let judged = stream::iter(0..swings.len()).map(judge);
        let moves: Vec<MoveReview> = judged.buffered(self.threads).try_collect().await?;

        let [white, black] =
            [Color::White, Color::Black].map(|side| self.sum_up(game, side, &moves, &swings));
        Ok(GameReview {
            number: game.number,
            tags: game.tags.clone(),
            fen: game.history.start_fen(),
            white,
            black,
            moves,
        })
    }

    /// Grades one move, as if a game had ended with it.
    pub async fn attempt(&self, before: &History, mv: Move) -> Result<MoveReview, ReviewError> {
        let mut history = before.clone();
        history.play(mv);
        let game = Record {
            notes: vec![Note::default(); history.plies()],
            history,
            ..Record::default()
        };
        let verdicts = self.analyst().game(&game, before.plies(), &|| ()).await?;
        self.judge(&game, before.plies(), &verdicts, None).await
    }

    fn analyst(&self) -> Analyst<'_> {
        Analyst {
            stockfish: self.stockfish,
            search: self.tier.search(),
            checks_errors: self.policy == Policy::V2,
            threads: self.threads,
        }
    }

    fn rating(&self, game: &Record, side: Color) -> f64 {
        self.ratings[side]
            .or(game.rating(side))
            .unwrap_or(UNKNOWN_RATING)
    }

    async fn crowd(&self, game: &Record, ply: usize) -> Result<Option<Crowd>, PlayError> {
        // Maia has seen only standard chess.
        let Some(oracle) = self.people.filter(|_| !game.history.is_chess960()) else {
            return Ok(None);
        };
        let person = Person {
            rating: self.rating(game, game.history.position_after(ply).turn()),
            pace: clocks_before(game, ply).pace(),
        };
        let history = game.history.prefix(ply);
        Crowd::ask(oracle, &history, person).await.map(Some)
    }

    /// The share of people who find a best move, if they are few and the others pay for it.
    async fn rarity(
        &self,
        game: &Record,
        ply: usize,
        swing: Swing,
    ) -> Result<Option<f64>, ReviewError> {
        let (mv, crowd) = (game.history.moves()[ply], self.crowd(game, ply).await?);
        let Some(crowd) = crowd.filter(|crowd| crowd.share(mv) <= RARE.0) else {
            return Ok(None);
        };
        let mut usual = crowd.usual_moves();
        usual.retain(|&other| other != mv);
        let theirs = self
            .analyst()
            .best_among(&game.history.prefix(ply), usual)
            .await?;
        Ok((swing.win_after() - win_chance(theirs.score) >= RARE.1).then(|| crowd.share(mv)))
    }

    /// `verdicts` start with those before and after the move.
    async fn judge(
        &self,
        game: &Record,
        ply: usize,
        verdicts: &[Verdict],
        previous: Option<Swing>,
    ) -> Result<MoveReview, ReviewError> {
        let (position, mv) = (game.history.position_after(ply), game.history.moves()[ply]);
        let (verdict, reply, swing) = (&verdicts[0], &verdicts[1], swings(&verdicts[..2])[0]);
        let (grade, best) = (
            self.policy.grade(position, mv, swing, previous),
            verdict.line[0],
        );
        let (mut human, mut rare) = (None, None);
        if grade.is_error() {
            let crowd = self.crowd(game, ply).await?;
            human = crowd.map(|crowd| crowd.on_error(position, [mv, best]));
        } else if grade == Grade::Best && self.policy == Policy::V2 {
            rare = self.rarity(game, ply, swing).await?;
        }
        let motif = || motif(position, swing, mv, [&reply.line, &verdict.line]).to_owned();
        Ok(MoveReview {
            number: position.fullmoves().get(),
            white: position.turn().is_white(),
            san: san(position, mv),
            uci: uci(mv).to_string(),
            grade,
            win_before: swing.win_before(),
            win_after: swing.win_after(),
            eval: Some(position.turn().fold_wb(-swing.reply, swing.reply))
                .filter(|&eval| eval != Score::Mate(0)),
            best: uci(best).to_string(),
            line: if grade.is_error() {
                spelt(position, &verdict.line)
            } else {
                Vec::new()
            },
            human,
            motif: grade.is_error().then(motif),
            rare,
            phase: Some(GamePhase::of(position)),
            clock_left: clock_left(game, ply),
            is_given: ply < game.given_plies(),
        })
    }

    fn sum_up(
        &self,
        game: &Record,
        side: Color,
        moves: &[MoveReview],
        swings: &[Swing],
    ) -> PlayerReview {
        let plies: Vec<usize> = (0..moves.len())
            .filter(|&ply| moves[ply].white == side.is_white())
            .collect();
        let mean = |part: fn(Swing) -> f64| {
            (!plies.is_empty()).then(|| {
                plies.iter().map(|&ply| part(swings[ply])).sum::<f64>() / plies.len() as f64
            })
        };
        let count = |&grade| {
            (
                grade,
                plies
                    .iter()
                    .filter(|&&ply| moves[ply].grade == grade)
                    .count(),
            )
        };
        PlayerReview {
            name: game
                .player(side)
                .unwrap_or(side.fold_wb("White", "Black"))
                .to_owned(),
            rating: self.rating(game, side),
            accuracy: accuracy::of_game(swings, &plies).map(hundredths),
            average_loss: mean(Swing::centipawn_loss).map(f64::round),
            average_drop: mean(Swing::drop).map(hundredths),
            grades: self.policy.grades().iter().map(count).collect(),
        }
    }
}
