//! Streams games from a file.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use foible_rules::{History, parse_move};
use foible_text::excerpt;
use shakmaty::{Chess, Position};

use crate::lines::{Lines, MAX_GAME_BYTES};
use crate::tokens::{Lexer, Token};
use crate::{Note, Record, Sideline};

const MAX_PLIES: usize = 6000;
const MAX_NESTING: usize = 100;
const NULL_MOVES: [&str; 4] = ["--", "Z0", "0000", "null"];

/// A game that cannot be read. The games after it still can, unless the input itself failed.
#[derive(Debug, thiserror::Error)]
#[error("game {number}{players}: {cause}")]
pub struct GameError {
    pub number: usize,
    players: String,
    cause: String,
}

pub struct Reader<'a> {
    /// None once the input has ended or failed.
    lines: Option<Lines<'a>>,
    lexer: Lexer,
    games: usize,
}

impl<'a> Reader<'a> {
    /// # Errors
    ///
    /// When the input cannot be read.
    pub fn new(input: impl Read + Send + 'a) -> io::Result<Self> {
        Ok(Self { lines: Some(Lines::new(Box::new(input))?), lexer: Lexer::default(), games: 0 })
    }

    /// Ends with an error after this many bytes of text, however small they were packed.
    pub fn at_most(mut self, bytes: usize) -> Self {
        self.lines.iter_mut().for_each(|lines| lines.limit = bytes);
        self
    }

    /// Reads a file, or standard input for `-`.
    ///
    /// # Errors
    ///
    /// When it cannot be read, with its path.
    pub fn open(path: &Path) -> io::Result<Self> {
        let opened = if path == "-" { Self::new(io::stdin()) } else { File::open(path).and_then(Self::new) };
        opened.map_err(|cause| io::Error::new(cause.kind(), format!("cannot read {}: {cause}", path.display())))
    }

    /// The tokens of one game: up to its result, or to the tags of the next.
    fn next_tokens(&mut self) -> io::Result<Vec<Token>> {
        let (mut tokens, mut bytes, mut in_moves, mut depth) = (Vec::new(), 0, false, 0usize);
        loop {
            let Some(token) = self.lexer.tokens.pop_front() else {
                let Some(mut lines) = self.lines.take() else { return Ok(tokens) };
                match lines.next()? {
                    Some(line) if tokens.is_empty() && !self.lexer.is_in_comment() && is_prose(&line) => {}
                    Some(line) => {
                        bytes += line.len();
                        self.lexer.feed(&line);
                    }
                    None => {
                        self.lexer.abandon_comment();
                        continue;
                    }
                }
                if bytes > MAX_GAME_BYTES {
                    return Err(io::Error::new(io::ErrorKind::InvalidData, "it is longer than 4 MiB"));
                }
                self.lines = Some(lines);
                continue;
            };
            let has_tag = |name: &str| tokens.iter().any(|old| matches!(old, Token::Tag(known, _) if known == name));
            match &token {
                Token::Tag(name, _) if in_moves || name == "Event" && has_tag(name) => {
                    self.lexer.tokens.push_front(token);
                    return Ok(tokens);
                }
                Token::Move(_) | Token::Unclosed => in_moves = true,
                Token::Open => depth += 1,
                Token::Close => depth = depth.saturating_sub(1),
                _ => {}
            }
            let ends = depth == 0 && matches!(token, Token::Result(_));
            tokens.push(token);
            if ends {
                return Ok(tokens);
            }
        }
    }
}

/// Whether a line between games is a heading or a remark.
fn is_prose(line: &str) -> bool {
    let first = line.split_whitespace().next().unwrap_or_default();
    !first.starts_with(['[', '{', '1']) && parse_move(&Chess::default(), first).is_err()
}

/// Whether it starts with something that is spelt like a move, and ends with a result.
fn is_unmistakable(tokens: &[Token]) -> bool {
    let is_move = matches!(tokens.first(), Some(Token::Move(text)) if text.parse::<shakmaty::san::San>().is_ok());
    is_move && matches!(tokens.last(), Some(Token::Result(_)))
}

impl Iterator for Reader<'_> {
    type Item = Result<Record, GameError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let mut record = Record { number: self.games + 1, ..Record::default() };
            let read = match self.next_tokens() {
                Ok(tokens) if tokens.is_empty() => return None,
                Ok(tokens) => {
                    let is_game = is_unmistakable(&tokens);
                    let read = fill(&mut record, tokens);
                    // A remark that happened to start like a game.
                    if !is_game && record.history.plies() == 0 && record.tags.keys().all(|name| name == "Result") {
                        continue;
                    }
                    read
                }
                Err(cause) => Err(format!("the rest of the file cannot be read: {cause}")),
            };
            self.games += 1;
            let names = record.tag("White").zip(record.tag("Black"));
            let players = names.map(|(white, black)| format!(" ({} - {})", excerpt(white, 40), excerpt(black, 40)));
            let failure = |cause| GameError { number: self.games, players: players.unwrap_or_default(), cause };
            return Some(read.map(|()| record).map_err(failure));
        }
    }
}

fn fill(record: &mut Record, tokens: Vec<Token>) -> Result<(), String> {
    let (tags, movetext): (Vec<_>, Vec<_>) = tokens.into_iter().partition(|token| matches!(token, Token::Tag(..)));
    for tag in tags {
        if let Token::Tag(name, value) = tag {
            record.tags.insert(name, value);
        }
    }
    let standard = ["standard", "chess", "normal", "from position"];
    if let Some(variant) = record.tag("Variant").filter(|name| !standard.contains(&name.to_lowercase().as_str())) {
        return Err(format!("the variant \"{}\" is not supported", excerpt(variant, 40)));
    }
    if let Some(fen) = record.tag("FEN") {
        record.history = History::from_fen(fen).map_err(|error| error.to_string())?;
    }

    let mut tokens = movetext.into_iter();
    while let Some(token) = tokens.next() {
        let (position, plies) = (record.history.position(), record.history.plies());
        match token {
            Token::Move(text) if NULL_MOVES.contains(&text.as_str()) => {
                return Err(format!("the null move \"{text}\" at move {} is not legal chess", position.fullmoves()));
            }
            Token::Move(_) if plies == MAX_PLIES => return Err(format!("it has more than {MAX_PLIES} plies")),
            Token::Move(text) => {
                let mv = parse_move(position, &text).map_err(|error| match error {
                    foible_rules::MoveError::Illegal { .. } => error.to_string(),
                    _ => format!("at move {}, {error}", position.fullmoves()),
                })?;
                record.history.play(mv);
                record.notes.push(Note::default());
            }
            Token::Comment(text) => record.notes.last_mut().unwrap_or(&mut record.preface).add_comment(&text),
            Token::Open => {
                let start = plies.checked_sub(1).map(|ply| record.history.position_after(ply).clone());
                read_sideline(start, &mut tokens, &mut record.sidelines, 1)?;
            }
            Token::Unclosed => return Err(format!("the comment at move {} is never closed", position.fullmoves())),
            Token::Result(result) if record.result() == "*" => record.set("Result", result),
            _ => {}
        }
    }
    Ok(())
}

/// Reads to the closing bracket. A variation is only commentary, so a bad move just ends it.
fn read_sideline(
    start: Option<Chess>,
    tokens: &mut impl Iterator<Item = Token>,
    sidelines: &mut Vec<Sideline>,
    depth: usize,
) -> Result<(), String> {
    if depth > MAX_NESTING {
        return Err(format!("its variations are nested more than {MAX_NESTING} deep"));
    }
    let (mut position, mut previous, mut moves) = (start.clone(), None, Vec::new());
    loop {
        match tokens.next().ok_or("a variation is never closed")? {
            Token::Move(text) => {
                previous = position.take();
                if let Some(before) = &previous
                    && let Ok(mv) = parse_move(before, &text)
                {
                    position = before.clone().play(mv).ok();
                    moves.push(mv);
                }
            }
            Token::Open => read_sideline(previous.clone(), tokens, sidelines, depth + 1)?,
            Token::Close => break,
            _ => {}
        }
    }
    sidelines.extend(start.filter(|_| !moves.is_empty()).map(|start| Sideline { start, moves }));
    Ok(())
}

#[cfg(test)]
mod tests;
