//! Streams games from a file.

use std::io;
use std::io::Read;

use shakmaty::Chess;

use crate::parse_move;
use crate::pgn::lines::{Lines, MAX_GAME_BYTES};
use crate::pgn::tokens::{Lexer, Token, result_of};
use crate::pgn::{Record, input, movetext};
use crate::text::excerpt;

/// The `Result` tag of a game that both sides forfeited.
const DOUBLE_FORFEIT: &str = "0-0";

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
    pub fn new(input: impl Read + Send + 'a) -> io::Result<Self> {
        let lines = Lines::new(input::pgn_text(Box::new(input))?);
        Ok(Self {
            lines: Some(lines),
            lexer: Lexer::default(),
            games: 0,
        })
    }

    /// Ends with an error after this many bytes of text, however small they were packed.
    pub fn at_most(mut self, bytes: usize) -> Self {
        self.lines.iter_mut().for_each(|lines| lines.limit = bytes);
        self
    }

    /// The tokens of one game: up to its result, or to the tags of the next.
    fn next_tokens(&mut self) -> io::Result<Vec<Token>> {
        let (mut tokens, mut bytes, mut in_moves, mut depth) = (Vec::new(), 0, false, 0usize);
        loop {
            let Some(token) = self.lexer.tokens.pop_front() else {
                let Some(mut lines) = self.lines.take() else {
                    return Ok(tokens);
                };
                match lines.next()? {
                    Some(line)
                        if tokens.is_empty() && !self.lexer.is_in_comment() && is_prose(&line) => {}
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
                    return Err(io::Error::new(
                        io::ErrorKind::InvalidData,
                        "it is longer than 4 MiB",
                    ));
                }
                self.lines = Some(lines);
                continue;
            };
            let has_tag = |name: &str| {
                tokens
                    .iter()
                    .any(|old| matches!(old, Token::Tag(known, _) if known == name))
            };
            match &token {
                Token::Tag(name, _) if in_moves || name == "Event" && has_tag(name) => {
                    self.lexer.tokens.push_front(token);
                    return Ok(tokens);
                }
                Token::Move(_) | Token::Unclosed => in_moves = true,
                Token::Glyph(_) if !in_moves => continue,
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
            let mut record = Record {
                number: self.games + 1,
                ..Record::default()
            };
            let read = match self.next_tokens() {
                Ok(tokens) if tokens.is_empty() => return None,
                Ok(tokens) => {
                    let is_game = is_unmistakable(&tokens);
                    let read = self.fill(&mut record, tokens);
                    // A remark that happened to start like a game.
                    if !is_game
                        && record.history.plies() == 0
                        && record.tags.keys().all(|name| name == "Result")
                    {
                        continue;
                    }
                    read
                }
                Err(cause) => Err(format!("the rest of the file cannot be read: {cause}")),
            };
            self.games += 1;
            let names = record.tag("White").zip(record.tag("Black"));
            let players = names.map(|(white, black)| {
                format!(" ({} - {})", excerpt(white, 40), excerpt(black, 40))
            });
            let failure = |cause| GameError {
                number: self.games,
                players: players.unwrap_or_default(),
                cause,
            };
            return Some(read.map(|()| record).map_err(failure));
        }
    }
}

impl Reader<'_> {
    fn fill(&self, record: &mut Record, tokens: Vec<Token>) -> Result<(), String> {
        let mut moves = Vec::new();
        for token in tokens {
            match token {
                Token::Tag(name, value) => drop(record.tags.insert(name, value)),
                token => moves.push(token),
            }
        }
        match record.tag("Result").map(str::trim) {
            Some(DOUBLE_FORFEIT) => drop_final_zeros(&mut moves),
            // A forfeit. Among the moves, these signs are an evaluation.
            Some("+/-" | "+-") => record.set("Result", "1-0"),
            Some("-/+" | "-+") => record.set("Result", "0-1"),
            written => written
                .and_then(result_of)
                .into_iter()
                .for_each(|result| record.set("Result", result)),
        }

        record.history = record.start(record.tag("FEN"))?;
        if record.history.is_chess960() {
            record.set("Variant", "Chess960");
        }
        movetext::fill(record, &moves)
    }
}

/// The result of a double forfeit is spelt like castling.
fn drop_final_zeros(tokens: &mut Vec<Token>) {
    let last = tokens
        .iter()
        .rposition(|token| matches!(token, Token::Move(_) | Token::Result(_)));
    if let Some(last) = last.filter(|&last| tokens[last] == Token::Move(DOUBLE_FORFEIT.to_owned()))
    {
        tokens.remove(last);
    }
}

#[cfg(test)]
mod tests;
