//! Reviews one game.

use foible_chess::pgn::Record;
use foible_chess::{Score, san, uci};
use foible_core::{Engine, Oracle, PlayError};
use foible_engines::uci::Pool;
use foible_engines::{Engines, cores};
use foible_maia::people::Person;
use shakmaty::{ByColor, Chess, Color, Move, Position};

use super::ReviewError;
use crate::measure::clocks_before;
use crate::review::analysis::{Analyst, Verdict};
use crate::review::policy::hundredths;
use crate::review::{
    GameReview, Human, Method, MoveReview, PlayerReview, Policy, Swing, Tier, accuracy,
};

const UNKNOWN_RATING: f64 = 1500.0;
const BETTER_LINE_PLIES: usize = 8;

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
        let analyst = Analyst {
            stockfish: self.stockfish,
            search: self.tier.search(),
            threads: self.threads,
        };
        let verdicts = analyst.game(game, progress).await?;
        let swings: Vec<Swing> = verdicts
            .windows(2)
            .map(|pair| Swing {
                before: pair[0].score,
                reply: pair[1].score,
            })
            .collect();
        let mut moves = Vec::new();
        for (ply, verdict) in verdicts.iter().enumerate().take(swings.len()) {
            moves.push(self.judge(game, ply, &swings, verdict).await?);
        }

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

    fn rating(&self, game: &Record, side: Color) -> f64 {
        self.ratings[side]
            .or(game.rating(side))
            .unwrap_or(UNKNOWN_RATING)
    }

    async fn judge(
        &self,
        game: &Record,
        ply: usize,
        swings: &[Swing],
        verdict: &Verdict,
    ) -> Result<MoveReview, PlayError> {
        let (position, mv, swing) = (
            game.history.position_after(ply),
            game.history.moves()[ply],
            swings[ply],
        );
        let grade = self
            .policy
            .grade(swing, ply.checked_sub(1).map(|previous| swings[previous]));
        let (best, rating) = (verdict.line[0], self.rating(game, position.turn()));
        let mut human = None;
        // Maia has seen only standard chess.
        if let Some(oracle) = self
            .people
            .filter(|_| grade.is_error() && !game.history.is_chess960())
        {
            let (history, pace) = (game.history.prefix(ply), clocks_before(game, ply).pace());
            human = Some(Human::ask(oracle, &history, Person { rating, pace }, [mv, best]).await?);
        }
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
