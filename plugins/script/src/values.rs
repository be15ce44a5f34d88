//! The values that a script handles, besides Rhai's own and the SDK's small ones.

use std::cell::OnceCell;
use std::rc::Rc;

use foible_sdk::{Candidate, Move, Position, Score, Turn};
use rhai::{Array, Dynamic, EvalAltResult};

pub(crate) type Fallible<T> = Result<T, Box<EvalAltResult>>;

pub(crate) fn fail(message: impl Into<String>) -> Box<EvalAltResult> {
    message.into().into()
}

/// A whole number, a fraction, or true and false as 1 and 0.
pub(crate) fn number(value: &Dynamic) -> Fallible<f64> {
    let whole = || value.as_int().map(|whole| whole as f64);
    let number = value
        .as_float()
        .or_else(|_| whole())
        .or_else(|_| value.as_bool().map(f64::from));
    number.map_err(|kind| fail(format!("expected a number, not {}", in_words(kind))))
}

/// Rhai's `()` for a value that is missing.
pub(crate) fn optional(value: Option<impl Clone + 'static>) -> Dynamic {
    value.map_or(Dynamic::UNIT, Dynamic::from)
}

/// A type's name as an author would say it.
pub(crate) fn in_words(kind: &str) -> &str {
    match kind
        .trim_start_matches("&mut ")
        .trim_end_matches('>')
        .rsplit("::")
        .next()
        .unwrap_or(kind)
    {
        "()" => "nothing",
        "i64" | "f64" => "a number",
        "bool" => "true or false",
        "array" => "a list",
        "map" => "a map",
        "Square" => "a square",
        "Bitboard" => "a set of squares",
        "Role" => "a piece",
        "Side" => "a side",
        "Pawns" => "a pawn structure",
        "Position" => "a position",
        "Play" => "a move",
        "Event" => "an event",
        text if text.to_lowercase().contains("string") => "text",
        other => other,
    }
}

/// A move with the position that it is made in: a candidate, a reply, or one of a line.
pub(crate) struct Play {
    pub mv: Move,
    pub before: Rc<Position>,
    after: OnceCell<Rc<Position>>,
    candidate: Option<(Rc<Turn>, usize)>,
    pub chance: Option<f64>,
    pub eval: Option<Score>,
    pub continuation: Vec<Move>,
}

impl Play {
    pub(crate) fn new(before: &Rc<Position>, mv: Move) -> Self {
        Self {
            mv,
            before: Rc::clone(before),
            after: OnceCell::new(),
            candidate: None,
            chance: None,
            eval: None,
            continuation: Vec::new(),
        }
    }

    pub(crate) fn candidates(turn: &Rc<Turn>) -> Array {
        let before = Rc::new(turn.position.clone());
        let play = |candidate: &Candidate| Self {
            after: Rc::new(candidate.after.clone()).into(),
            candidate: Some((Rc::clone(turn), candidate.index)),
            eval: candidate.eval,
            continuation: candidate.line.clone(),
            ..Self::new(&before, candidate.mv)
        };
        turn.candidates.iter().map(play).map(Self::value).collect()
    }

    /// Moves that follow one another from a position.
    pub(crate) fn line(start: &Rc<Position>, moves: &[Move]) -> Array {
        let mut position = Rc::clone(start);
        let next = |&mv: &Move| {
            let play = Self::new(&position, mv);
            position = Rc::clone(play.after());
            play.value()
        };
        moves.iter().map(next).collect()
    }

    pub(crate) fn with_chance(self, chance: f64) -> Self {
        Self {
            chance: Some(chance),
            ..self
        }
    }

    pub(crate) fn with_line(self, eval: Score, continuation: Vec<Move>) -> Self {
        Self {
            eval: Some(eval),
            continuation,
            ..self
        }
    }

    pub(crate) fn value(self) -> Dynamic {
        Dynamic::from(Rc::new(self))
    }

    pub(crate) fn after(&self) -> &Rc<Position> {
        self.after
            .get_or_init(|| Rc::new(self.before.after(self.mv)))
    }

    pub(crate) fn candidate(&self) -> Fallible<&Candidate> {
        let candidate = self
            .candidate
            .as_ref()
            .map(|(turn, index)| &turn.candidates[*index]);
        candidate.ok_or_else(|| fail("only the bot's own moves in this position have that"))
    }

    pub(crate) fn checks(&self) -> bool {
        self.after().in_check(self.after().to_move())
    }

    pub(crate) fn leaves_no_move(&self) -> bool {
        match &self.candidate {
            Some((turn, index)) => {
                turn.candidates[*index].mates || turn.candidates[*index].stalemates
            }
            None => self.after().legal_moves().is_empty(),
        }
    }
}

pub(crate) fn moves_in(list: &Array) -> Fallible<Vec<Move>> {
    let read = |item: &Dynamic| {
        let play = item.read_lock::<Rc<Play>>().map(|play| play.mv);
        play.ok_or_else(|| {
            fail(format!(
                "expected a list of moves, not one with {}",
                in_words(item.type_name())
            ))
        })
    };
    list.iter().map(read).collect()
}
