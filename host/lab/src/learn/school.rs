//! Play, study and refit. It stands in for retraining a network.

use std::collections::BTreeMap;
use std::sync::Arc;

use foible_chess::pgn::Record;
use foible_core::{Bot, Lesson, Lessons, Player, Request};
use foible_library::store::BotLedger;
use shakmaty::Color;

use crate::arena::{Entrant, Played, StartingPoints, Tally, Tournament, in_order};
use crate::learn::LearnError;
use crate::learn::choice::Choice;
use crate::learn::estimate::{Model, Parameter};
use crate::learn::study::{Finding, study};
use crate::measure::Bench;

/// A lesson bends a character and does not replace it.
const LARGEST_SHIFT: f64 = 1.5;
/// Corrections are moves that the bot did not choose, so they nearly always speak against its traits.
const SHIFT_SPREAD: f64 = 0.1;
/// The refit uses this many of the latest lessons.
const REFIT_LESSONS: usize = 500;

pub struct Studied {
    pub game: Record,
    pub findings: Vec<Finding>,
    /// Those of the findings that it did not know yet.
    pub new: usize,
}

pub struct Round {
    pub results: Tally,
    pub games: Vec<Studied>,
}

/// One bot's learning. Only its lessons are ever written, never its file.
pub struct School<'a> {
    pub bench: &'a Bench<'a>,
    pub bot: Arc<Bot>,
    /// From -100 to 100.
    pub psyche: f64,
}

impl School<'_> {
    pub fn ledger(&self) -> BotLedger<Lessons> {
        self.bench.host.lessons_of(&self.bot)
    }

    fn pupil(&self, lessons: Lessons) -> Player {
        let player = self
            .bench
            .host
            .player(Arc::clone(&self.bot), self.bench.seed);
        player.with_lessons(Arc::new(lessons))
    }

    /// Studies each game for the given sides. What it finds is stored before `take` hears of it.
    /// Fails when an engine fails, or the lessons cannot be stored.
    pub async fn study(
        &self,
        games: impl Iterator<Item = (Record, Vec<Color>)>,
        mut take: impl FnMut(Studied),
    ) -> Result<(), LearnError> {
        let (pupil, psyche) = (
            self.pupil(self.ledger().read()?).with_mood(self.psyche),
            self.psyche,
        );
        let job = |(game, sides): (Record, Vec<Color>)| {
            let pupil = pupil.clone();
            async move {
                study(pupil, &game, &sides, psyche)
                    .await
                    .map(|findings| (game, findings))
            }
        };
        in_order(games.map(job), self.bench.threads, |studied| {
            let (game, findings) = studied?;
            let lesson = |finding: &Finding| {
                let (before, error) = (
                    game.history.prefix(finding.ply),
                    game.history.moves()[finding.ply],
                );
                Lesson::new(&before, error, finding.correction, finding.drop)
            };
            let learn = |lessons: &mut Lessons| {
                findings
                    .iter()
                    .filter(|finding| lessons.add(lesson(finding)))
                    .count()
            };
            let new = if findings.is_empty() {
                0
            } else {
                self.ledger().update(learn)?
            };
            (self.bench.progress)(&[]);
            take(Studied {
                game,
                findings,
                new,
            });
            Ok(())
        })
        .await
    }

    /// Shifts the strengths in the bot's file toward the corrections that it now knows.
    pub async fn refit(&self) -> Result<Lessons, LearnError> {
        let is_trait = |&index: &usize| self.bot.steps[index].plugin.descriptor().kind.is_style();
        let traits: Arc<[usize]> = (0..self.bot.steps.len()).filter(is_trait).collect();
        let (known, mut choices) = (self.ledger().read()?, Vec::new());
        let job = |lesson: &Lesson| {
            let (mut untaught, traits, moves) = (
                self.pupil(Lessons::default()),
                Arc::clone(&traits),
                lesson.read(),
            );
            async move {
                let Some((history, _, correction)) = moves.filter(|_| !traits.is_empty()) else {
                    return Ok(None);
                };
                let decision = untaught
                    .choose(
                        &history,
                        &Request {
                            evaluate: true,
                            ..Request::default()
                        },
                    )
                    .await?;
                Ok::<_, LearnError>(Choice::observe(&decision, &traits, correction))
            }
        };
        let latest = known.lessons.iter().rev().take(REFIT_LESSONS);
        in_order(latest.map(job), self.bench.threads, |choice| {
            choice.map(|choice| choices.extend(choice))
        })
        .await?;

        let shift = Parameter::around(0.0, SHIFT_SPREAD, -LARGEST_SHIFT..=LARGEST_SHIFT);
        let mut model = Model {
            parameters: vec![shift; traits.len()],
            has_focus: false,
        };
        model.maximise(&choices);
        let shifts = traits
            .iter()
            .zip(&model.parameters)
            .map(|(&index, shift)| (&self.bot.steps[index].id, shift.value));
        let shifts: BTreeMap<String, f64> = shifts
            .map(|(id, shift)| (id.clone(), (shift * 100.0).round() / 100.0))
            .filter(|&(_, shift)| shift != 0.0)
            .collect();
        Ok(self
            .ledger()
            .update(|lessons| (lessons.shifts = shifts, lessons.clone()).1)?)
    }

    /// Plays with what it knows so far, and studies those games. The default opponent is plain Maia
    /// at its rating. Progress is heard twice for each game.
    /// Fails as [`study`](Self::study), and when either side cannot play.
    pub async fn play_and_study(
        &self,
        opponent: Option<Entrant>,
        games: usize,
        number: usize,
    ) -> Result<Round, LearnError> {
        let pupil = Entrant::new(self.bot.name(), self.pupil(self.ledger().read()?));
        let opponent =
            opponent.map_or_else(|| self.bench.plain_maia(self.bot.rating().round()), Ok)?;
        // Each round has its own seed, and so has each run of the loop over the same lessons.
        let seed = self
            .bench
            .seed
            .derive(format!("round {number} {}", pupil.player.fingerprint()));
        // The bots open for themselves, since openings are where positions recur.
        let event = Tournament {
            openings: StartingPoints::None,
            ..Tournament::new(
                &self.bench.host,
                vec![pupil, opponent],
                vec![[0, 1]],
                games,
                seed,
            )
        };
        let (mut round, mut played) = (
            Round {
                results: Tally::default(),
                games: Vec::new(),
            },
            Vec::new(),
        );
        let take = |game: &Played| {
            round.results.add(game.number, game.score(0));
            played.push((
                game.record.clone(),
                vec![Color::from_white(game.sides[0] == 0)],
            ));
        };
        self.bench.run(event, take).await?;
        self.study(played.into_iter(), |studied| round.games.push(studied))
            .await?;
        Ok(round)
    }
}
