//! Checks plugins' questions, counts them against a move's allowance, and has them answered.

use foible_chess::History;
use shakmaty::{Color, Move, Position};

use super::wit::rounds::{Answer, Chance, Finding, Place, Question, ScoredMove, Topic};
use super::{limits, wire};
use crate::{Line, Pending, Search};

/// Whoever answers. Either list may be empty. There is always a legal move.
pub trait Adviser: Send {
    /// With no rating, for the bot's opponent.
    fn people<'a>(
        &'a mut self,
        game: &'a History,
        rating: Option<f64>,
    ) -> Pending<'a, Vec<(Move, f64)>>;

    fn scores<'a>(&'a mut self, game: &'a History, search: Search) -> Pending<'a, Vec<Line>>;
}

pub(super) struct NoAdviser;

impl Adviser for NoAdviser {
    fn people<'a>(&'a mut self, _: &'a History, _: Option<f64>) -> Pending<'a, Vec<(Move, f64)>> {
        Box::pin(async { Vec::new() })
    }

    fn scores<'a>(&'a mut self, _: &'a History, _: Search) -> Pending<'a, Vec<Line>> {
        Box::pin(async { Vec::new() })
    }
}

/// A question that has been checked.
enum Errand {
    People(History, Option<f64>),
    Scores(History, Search),
}

fn game_at(place: &Place, history: &History) -> Result<History, String> {
    match place {
        Place::Setup(board) => {
            wire::set_up(board).ok_or_else(|| "about a position that is not legal".to_owned())
        }
        Place::Line(moves) if moves.len() > limits::LINE_PLIES => Err(format!(
            "about a line of more than {} plies",
            limits::LINE_PLIES
        )),
        Place::Line(moves) => {
            let mut game = history.clone();
            for mv in moves {
                game.play(
                    wire::legal(game.position(), mv).ok_or("about a line with an illegal move")?,
                );
            }
            Ok(game)
        }
    }
}

impl Errand {
    fn of(question: &Question, history: &History) -> Result<Self, String> {
        let game = game_at(&question.place, history)?;
        match &question.topic {
            Topic::People(Some(rating)) if !rating.is_finite() => {
                Err(format!("about people rated {rating}"))
            }
            Topic::People(rating) => Ok(Self::People(game, *rating)),
            Topic::Scores(search) if !(1..=limits::SEARCH_DEPTH).contains(&search.depth) => {
                Err(format!(
                    "for a depth of {}, outside 1 to {}",
                    search.depth,
                    limits::SEARCH_DEPTH
                ))
            }
            Topic::Scores(search) if search.lines == 0 || search.nodes == 0 => {
                Err("for a search with no lines or no nodes".to_owned())
            }
            Topic::Scores(search) => {
                let search = Search {
                    moves: wire::all_legal(game.position(), &search.moves)
                        .ok_or("for the score of an illegal move")?,
                    lines: search.lines.into(),
                    depth: search.depth.into(),
                    nodes: search.nodes.into(),
                    skill: None,
                };
                Ok(Self::Scores(game, search))
            }
        }
    }

    async fn finding(self, bot: Color, adviser: &mut dyn Adviser) -> Finding {
        match self {
            Self::People(game, _) if game.position().legal_moves().is_empty() => {
                Finding::People(Vec::new())
            }
            Self::Scores(game, _) if game.position().legal_moves().is_empty() => {
                Finding::Scores(Vec::new())
            }
            Self::People(game, rating) => {
                let mut chances = adviser.people(&game, rating).await;
                chances.sort_by(|a, b| b.1.total_cmp(&a.1));
                let chance = |(mv, probability)| Chance {
                    move_: wire::chess_move(mv),
                    probability,
                };
                Finding::People(chances.into_iter().map(chance).collect())
            }
            Self::Scores(game, search) => {
                let scored = |line: Line| ScoredMove {
                    move_: wire::chess_move(line.mv),
                    score: wire::score(if game.position().turn() == bot {
                        line.score
                    } else {
                        -line.score
                    }),
                    continuation: line
                        .continuation
                        .into_iter()
                        .map(wire::chess_move)
                        .collect(),
                };
                Finding::Scores(
                    adviser
                        .scores(&game, search)
                        .await
                        .into_iter()
                        .map(scored)
                        .collect(),
                )
            }
        }
    }
}

/// What one move has asked, with the findings that still hold.
#[derive(Default)]
pub(super) struct Allowance(Vec<(Question, Option<Finding>)>);

fn check_total<'a>(questions: impl Iterator<Item = &'a Question>) -> Result<(), String> {
    let (mut people, mut searches, mut nodes) = (0, 0, 0);
    for question in questions {
        match &question.topic {
            Topic::People(_) => people += 1,
            Topic::Scores(search) => {
                (searches, nodes) = (searches + 1, nodes + u64::from(search.nodes))
            }
        }
    }
    let passed = if people > limits::PEOPLE_QUESTIONS {
        format!("{} questions about people", limits::PEOPLE_QUESTIONS)
    } else if searches > limits::SEARCHES {
        format!("{} searches", limits::SEARCHES)
    } else if nodes > limits::SEARCH_NODES {
        format!("{} nodes", limits::SEARCH_NODES)
    } else {
        return Ok(());
    };
    Err(format!("for more than a move's allowance of {passed}"))
}

impl Allowance {
    fn place_of(&self, question: &Question) -> Option<usize> {
        self.0.iter().position(|(known, _)| known == question)
    }

    /// Adds to `answers`, or says what is wrong, to follow "asked". A batch that is refused costs nothing.
    pub(super) async fn answer(
        &mut self,
        questions: Vec<Question>,
        answers: &mut Vec<Answer>,
        history: &History,
        adviser: &mut dyn Adviser,
    ) -> Result<(), String> {
        let mut open: Vec<(Question, Errand)> = Vec::new();
        for question in questions {
            let mut earlier = answers
                .iter()
                .map(|answer| &answer.question)
                .chain(open.iter().map(|(known, _)| known));
            if earlier.all(|known| *known != question) {
                let errand = Errand::of(&question, history)?;
                open.push((question, errand));
                let new = open
                    .iter()
                    .map(|(question, _)| question)
                    .filter(|question| self.place_of(question).is_none());
                check_total(self.0.iter().map(|(known, _)| known).chain(new))?;
            }
        }
        if open.is_empty() {
            return Err("only what had been answered already".to_owned());
        }

        for (question, errand) in open {
            let place = self.place_of(&question).unwrap_or_else(|| {
                self.0.push((question.clone(), None));
                self.0.len() - 1
            });
            let finding = match self.0[place].1.clone() {
                Some(finding) => finding,
                None => errand.finding(history.position().turn(), adviser).await,
            };
            self.0[place].1 = Some(finding.clone());
            answers.push(Answer { question, finding });
        }
        Ok(())
    }

    pub(super) fn forget_answers(&mut self) {
        self.0.iter_mut().for_each(|(_, finding)| *finding = None);
    }
}
