//! What is wrong with a script, where, and in an author's words.

use std::fmt;

use rhai::{EvalAltResult, LexError, ParseError, ParseErrorType, Position};

use crate::habits;
use crate::values::in_words;
use crate::words::{Word, name_in};

#[derive(Debug)]
pub(crate) struct Mistake {
    pub line: u32,
    pub column: u32,
    pub message: String,
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "line {}, column {}: {}",
            self.line, self.column, self.message
        )
    }
}

/// The known name that is most likely meant, as the end of a message.
pub(crate) fn suggestion<'a>(wrong: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let wrong = wrong.to_lowercase();
    let closeness = |name: &str| {
        let overlaps =
            wrong.len().min(name.len()) >= 4 && (name.contains(&wrong) || wrong.contains(name));
        let similarity = strsim::normalized_damerau_levenshtein(&wrong, &name.to_lowercase());
        if overlaps {
            0.6 + 0.4 * similarity
        } else {
            similarity
        }
    };
    let close = known
        .into_iter()
        .map(|name| (name, closeness(name)))
        .filter(|&(_, closeness)| closeness >= 0.5);
    let nearest = close.min_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(b.0)));
    nearest.map_or(String::new(), |(name, _)| {
        format!("; did you mean \"{name}\"?")
    })
}

/// How the vocabulary writes a name, as the end of a message.
pub(crate) fn usage_of(name: &str, words: &[Word]) -> Option<String> {
    let usages: Vec<&str> = words
        .iter()
        .map(|word| word.usage)
        .filter(|usage| name_in(usage) == name)
        .collect();
    (!usages.is_empty()).then(|| format!("; write {}", usages.join(" or ")))
}

fn uncapitalised(message: impl ToString) -> String {
    let mut message = message.to_string();
    if let Some(first) = message.get_mut(..1) {
        first.make_ascii_lowercase();
    }
    message
}

/// From Rhai's signature of a call that nothing fits, such as `+ ((), f64)`.
fn misfit(signature: &str, words: &[Word]) -> String {
    let (name, kinds) = signature.split_once(" (").unwrap_or((signature, ")"));
    let kinds = kinds
        .strip_suffix(')')
        .unwrap_or(kinds)
        .split(", ")
        .filter(|kind| !kind.is_empty());
    let kinds: Vec<&str> = kinds.map(in_words).collect();
    let advice = match usage_of(name, words) {
        _ if kinds.contains(&"nothing") => {
            "; give a value that may be missing a default, as in move.loss ?? 0".to_owned()
        }
        Some(usage) => usage,
        None if name.starts_with(char::is_alphabetic) => {
            return format!(
                "there is no function \"{name}\" for that{}",
                suggestion(name, words.iter().map(|word| name_in(word.usage)))
            );
        }
        None => String::new(),
    };
    let given = if kinds.is_empty() {
        "no argument".to_owned()
    } else {
        kinds.join(" and ")
    };
    format!("\"{name}\" does not take {given}{advice}")
}

impl Mistake {
    pub(crate) fn at(place: Position, message: impl Into<String>) -> Self {
        let [line, column] =
            [place.line(), place.position()].map(|number| number.unwrap_or(1) as u32);
        Self {
            line,
            column,
            message: message.into(),
        }
    }

    pub(crate) fn unreadable(ParseError(error, place): ParseError, script: &str) -> Self {
        let line = place
            .line()
            .and_then(|number| script.lines().nth(number - 1));
        let message = match *error {
            ParseErrorType::BadInput(LexError::UnexpectedInput(text))
                if text.contains(['“', '”', '„']) =>
            {
                "use straight quotation marks".to_owned()
            }
            ParseErrorType::Reserved(symbol) | ParseErrorType::UnknownOperator(symbol)
                if symbol == "/=" =>
            {
                "write x = x / y in place of x /= y".to_owned()
            }
            other => uncapitalised(other) + habits::in_line(line.unwrap_or_default()).as_str(),
        };
        Self::at(place, message)
    }

    /// `otherwise` is the place for an error that has none.
    pub(crate) fn running(mut error: EvalAltResult, otherwise: Position, words: &[Word]) -> Self {
        let place = Some(error.take_position())
            .filter(|place| !place.is_none())
            .unwrap_or(otherwise);
        let message = match error {
            EvalAltResult::ErrorInFunctionCall(_, _, inner, _) => {
                return Self::running(*inner, place, words);
            }
            EvalAltResult::ErrorFunctionNotFound(signature, _) => misfit(&signature, words),
            EvalAltResult::ErrorRuntime(thrown, _) => thrown.to_string(),
            EvalAltResult::ErrorVariableNotFound(name, _) => {
                format!(
                    "there is no name \"{name}\" here; the game and the parameters are known only inside a function"
                )
            }
            EvalAltResult::ErrorStackOverflow(_) => {
                "its calls nest too deeply; does a function call itself for ever?".to_owned()
            }
            EvalAltResult::ErrorMismatchDataType(wanted, found, _) => {
                format!("expected {}, not {}", in_words(&wanted), in_words(&found))
            }
            // Such as "Unknown property 'to' - a getter is not registered for type '()'".
            EvalAltResult::ErrorDotExpr(text, _) => {
                match text.split('\'').collect::<Vec<_>>()[..] {
                    [_, name, _, "()", _] => format!(
                        "this is nothing, so it has no \"{name}\"; write ?.{name} if it may be missing"
                    ),
                    [_, name, _, kind, _] => format!(
                        "{} has no \"{name}\"{}",
                        in_words(kind),
                        usage_of(name, words).unwrap_or_default()
                    ),
                    _ => uncapitalised(text),
                }
            }
            other => uncapitalised(other),
        };
        Self::at(place, message)
    }
}
