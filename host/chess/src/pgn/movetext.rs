//! Plays out a game's tokens.

use shakmaty::{Chess, Position};

use crate::pgn::alphabets::Alphabet;
use crate::pgn::note::append_words;
use crate::pgn::tokens::Token;
use crate::pgn::{Note, Record, Variation, note};
use crate::{History, MAX_PLIES, MoveError};

const MAX_NESTING: usize = 100;
const NULL_MOVES: [&str; 4] = ["--", "Z0", "0000", "null"];

type TokensLeft<'a> = std::slice::Iter<'a, Token>;

/// The main line, as far as one alphabet can read it.
struct Reading {
    alphabet: Alphabet,
    history: History,
    failure: Option<String>,
}

impl Reading {
    fn new(alphabet: Alphabet, start: &History, moves: &[&str]) -> Self {
        let mut history = start.clone();
        let failure = moves
            .iter()
            .try_for_each(|text| play(&mut history, &alphabet, text))
            .err();
        Self {
            alphabet,
            history,
            failure,
        }
    }
}

fn play(history: &mut History, alphabet: &Alphabet, text: &str) -> Result<(), String> {
    let number = history.position().fullmoves();
    if NULL_MOVES.contains(&text) {
        return Err(format!(
            "the null move \"{text}\" at move {number} is not legal chess"
        ));
    }
    let mv = alphabet
        .parse(history.position(), text)
        .map_err(|error| match error {
            MoveError::Illegal { .. } => error.to_string(),
            _ => format!("at move {number}, {error}"),
        })?;
    history.play(mv);
    Ok(())
}

fn main_line(tokens: &[Token]) -> Vec<&str> {
    let (mut moves, mut depth) = (Vec::new(), 0usize);
    for token in tokens {
        match token {
            Token::Open => depth += 1,
            Token::Close => depth = depth.saturating_sub(1),
            Token::Move(text) if depth == 0 => moves.push(text.as_str()),
            _ => {}
        }
    }
    moves
}

/// PGN is in English, so another alphabet counts only if English fails and no third one disagrees.
/// If none reads every move, the one that got furthest says best what is wrong.
fn choose_reading(start: &History, moves: &[&str]) -> Reading {
    let english = Reading::new(Alphabet::ENGLISH, start, moves);
    if english.failure.is_none() {
        return english;
    }
    let (mut found, mut furthest): (Option<Reading>, _) = (None, english);
    for reading in Alphabet::OTHERS
        .into_iter()
        .map(|alphabet| Reading::new(alphabet, start, moves))
    {
        match (&reading.failure, &found) {
            (None, None) => found = Some(reading),
            (None, Some(first)) if first.history.moves() != reading.history.moves() => {
                let [one, other] = [first, &reading].map(|reading| reading.alphabet.language);
                let doubt = format!(
                    "its piece letters could be {one} or {other}, which give different games; write K, Q, R, B and N"
                );
                return Reading {
                    failure: Some(doubt),
                    ..reading
                };
            }
            (Some(_), _) if reading.history.plies() > furthest.history.plies() => {
                furthest = reading
            }
            _ => {}
        }
    }
    found.unwrap_or(furthest)
}

/// Gives a record that has its tags and its start its moves, with all that is said about them.
pub(crate) fn fill(record: &mut Record, tokens: &[Token]) -> Result<(), String> {
    let moves = main_line(tokens);
    if moves.len() > MAX_PLIES {
        return Err(format!("it has more than {MAX_PLIES} plies"));
    }
    let Reading {
        alphabet,
        history,
        failure,
    } = choose_reading(&record.history, &moves);
    record.history = history;
    failure.map_or(Ok(()), Err)?;

    let mut tokens = tokens.iter();
    while let Some(token) = tokens.next() {
        let plies = record.notes.len();
        let note = record.notes.last_mut().unwrap_or(&mut record.preface);
        match token {
            Token::Move(_) => record.notes.push(Note::default()),
            Token::Comment(text) => append_words(&mut note.comment, text),
            Token::Glyph(glyph) => note.glyphs.push(*glyph),
            Token::Open if plies == 0 => append_words(
                &mut note.comment,
                &format!("( {} )", as_written(&mut tokens)?),
            ),
            Token::Open => {
                let start = record.history.position_after(plies - 1);
                note.variations
                    .push(read_variation(start, &alphabet, &mut tokens, 1)?);
            }
            Token::Unclosed => {
                let number = record.history.position_after(plies).fullmoves();
                return Err(format!("the comment at move {number} is never closed"));
            }
            Token::Result(result) if record.result() == "*" => record.set("Result", result),
            _ => {}
        }
    }
    record.read_times();
    Ok(())
}

/// Reads to the closing bracket. A variation is only commentary, so a bad move does not spoil the game.
fn read_variation(
    start: &Chess,
    alphabet: &Alphabet,
    tokens: &mut TokensLeft,
    depth: usize,
) -> Result<Variation, String> {
    if depth > MAX_NESTING {
        return Err(format!(
            "its variations are nested more than {MAX_NESTING} deep"
        ));
    }
    let (mut variation, mut previous, mut position) =
        (Variation::default(), start.clone(), start.clone());
    loop {
        let from_here = tokens.clone();
        match (
            tokens.next().ok_or(UNCLOSED_VARIATION)?,
            variation.moves.last_mut(),
        ) {
            (Token::Close, _) => return Ok(variation),
            (Token::Comment(text), Some((_, note))) => append_words(&mut note.comment, text),
            (Token::Comment(text), None) => append_words(&mut variation.preface, text),
            (Token::Glyph(glyph), Some((_, note))) => note.glyphs.push(*glyph),
            (Token::Open, Some((_, note))) => {
                note.variations
                    .push(read_variation(&previous, alphabet, tokens, depth + 1)?)
            }
            (Token::Open, None) => append_words(
                &mut variation.preface,
                &format!("( {} )", as_written(tokens)?),
            ),
            (Token::Move(text), _) => {
                let is_null = NULL_MOVES.contains(&text.as_str());
                let mv = if is_null {
                    Some(None)
                } else {
                    alphabet.parse(&position, text).ok().map(Some)
                };
                let Some((mv, next)) = mv.and_then(|mv| Some((mv, note::after(&position, mv)?)))
                else {
                    *tokens = from_here;
                    return Ok(Variation {
                        unplayable: as_written(tokens)?,
                        ..variation
                    });
                };
                variation.moves.push((mv, Note::default()));
                previous = std::mem::replace(&mut position, next);
            }
            _ => {}
        }
    }
}

const UNCLOSED_VARIATION: &str = "a variation is never closed";

/// The text up to the closing bracket.
fn as_written(tokens: &mut TokensLeft) -> Result<String, String> {
    let (mut text, mut depth) = (String::new(), 0);
    loop {
        match tokens.next().ok_or(UNCLOSED_VARIATION)? {
            Token::Close if depth == 0 => return Ok(text),
            Token::Close => {
                depth -= 1;
                append_words(&mut text, ")");
            }
            Token::Open => {
                depth += 1;
                append_words(&mut text, "(");
            }
            Token::Move(words) | Token::Comment(words) => append_words(&mut text, words),
            Token::Glyph(glyph) => append_words(&mut text, &format!("${glyph}")),
            _ => {}
        }
    }
}
