//! What a scene answers to a plugin's questions.

use crate::wire::{rounds, wit};
use crate::{Move, Score};

/// The moves that lead to a position, and a value for some of the moves there.
type Known<T> = (Vec<Move>, Vec<(Move, T)>);
#[derive(Clone, Debug, Default)]
pub(super) struct Answers {
    pub people: Vec<Known<f64>>,
    pub scores: Vec<Known<Score>>,
}

impl Answers {
    /// `shown` converts between the test's spelling of a move and the plugin's.
    pub(super) fn to(
        &self,
        question: rounds::Question,
        shown: impl Fn(Move) -> Move,
    ) -> rounds::Answer {
        let sent = |&mv: &Move| wit::Move::from(shown(mv));
        let is_here =
            |line: &[Move]| question.place == rounds::Place::Line(line.iter().map(sent).collect());
        let finding = match &question.topic {
            rounds::Topic::People(_) => {
                let known = self.people.iter().filter(|(line, _)| is_here(line));
                let chance = |(mv, probability): &(Move, f64)| rounds::Chance {
                    move_: sent(mv),
                    probability: *probability,
                };
                rounds::Finding::People(
                    known.flat_map(|(_, chances)| chances).map(chance).collect(),
                )
            }
            rounds::Topic::Scores(search) => {
                let known = self.scores.iter().filter(|(line, _)| is_here(line));
                let scored = |(mv, score): &(Move, Score)| rounds::ScoredMove {
                    move_: sent(mv),
                    score: match *score {
                        Score::Cp(cp) => wit::Score::Cp(cp),
                        Score::Mate(moves) => wit::Score::Mate(moves),
                    },
                    continuation: Vec::new(),
                };
                let lines = known.flat_map(|(_, scores)| scores).map(scored);
                let wanted = lines
                    .filter(|line| search.moves.is_empty() || search.moves.contains(&line.move_));
                rounds::Finding::Scores(wanted.take(search.lines.into()).collect())
            }
        };
        rounds::Answer { question, finding }
    }
}
