//! Cuts lines of PGN into tokens.

use std::cell::LazyCell;
use std::collections::VecDeque;

#[derive(Debug, PartialEq)]
pub(crate) enum Token {
    Tag(String, String),
    Comment(String),
    /// A comment that ran into the next game or the end of the file.
    Unclosed,
    Open,
    Close,
    Move(String),
    /// A numeric annotation glyph, or the sign that stands for one.
    Glyph(u8),
    Result(&'static str),
}

#[derive(Default)]
pub(crate) struct Lexer {
    pub tokens: VecDeque<Token>,
    /// A comment that goes on from an earlier line.
    comment: Option<String>,
}

/// A tag pair at the start of `text`, and what follows it.
fn tag(text: &str) -> Option<(Token, &str)> {
    let inside = text.strip_prefix('[')?.trim_start();
    let (name, rest) =
        inside.split_at(inside.find(|c: char| !c.is_alphanumeric() && c != '_' && c != '-')?);
    let rest = rest
        .trim_start()
        .strip_prefix('"')
        .filter(|_| !name.is_empty())?;
    let (mut value, mut chars) = (String::new(), rest.chars());
    let trailing_space = LazyCell::new(|| rest.len() - rest.trim_end().len());
    let ends_line = |text: &str| text.starts_with("\"]") && text.len() == 2 + *trailing_space;
    while let Some(c) = chars.next() {
        let after = chars.as_str();
        match c {
            // Many programs leave a quotation mark or a final backslash in a value unescaped.
            '"' if after.trim_start().starts_with(']') => {
                return Some((Token::Tag(name.to_owned(), value), &after.trim_start()[1..]));
            }
            '\\' if after.starts_with(['"', '\\']) && !ends_line(after) => {
                value.extend(chars.next())
            }
            _ => value.push(c),
        }
    }
    Some((
        Token::Tag(
            name.to_owned(),
            value.trim_end().trim_end_matches([']', '"']).to_owned(),
        ),
        "",
    ))
}

/// The signs that annotators type, with their glyphs.
const SIGNS: [(&str, u8); 24] = [
    ("!", 1),
    ("?", 2),
    ("!!", 3),
    ("??", 4),
    ("!?", 5),
    ("?!", 6),
    ("□", 7),
    ("=", 10),
    ("∞", 13),
    ("~", 13),
    ("+=", 14),
    ("+/=", 14),
    ("⩲", 14),
    ("=+", 15),
    ("=/+", 15),
    ("⩱", 15),
    ("+/-", 16),
    ("±", 16),
    ("-/+", 17),
    ("∓", 17),
    ("+-", 18),
    ("-+", 19),
    ("???", 4),
    ("N", 146),
];
/// No way to write a result is longer, in bytes.
const LONGEST_RESULT: usize = 16;

fn plain_dashes(text: &str) -> String {
    text.replace(['–', '—', '‑', '−'], "-")
}

/// PGN's spelling of a result, given any of those that people use.
pub(crate) fn result_of(text: &str) -> Option<&'static str> {
    if text.len() > LONGEST_RESULT || text.starts_with(|first: char| first.is_ascii_alphabetic()) {
        return None;
    }
    let plain = plain_dashes(text)
        .replace(char::is_whitespace, "")
        .replace(',', ".");
    Some(
        match plain.replace('½', "1/2").replace("0.5", "1/2").as_str() {
            "1-0" | "1:0" | "+:-" => "1-0",
            "0-1" | "0:1" | "-:+" => "0-1",
            "1/2-1/2" | "1/2:1/2" | "1/2" | "=-=" => "1/2-1/2",
            "*" => "*",
            _ => return None,
        },
    )
}

fn glyph(sign: &str) -> Option<Token> {
    let number = sign
        .strip_prefix('$')
        .and_then(|number| number.parse().ok());
    number
        .or_else(|| Some(SIGNS.iter().find(|(known, _)| *known == sign)?.1))
        .map(Token::Glyph)
}

/// A word may hold a move's number, the move and a glyph, as `12...Nf6+?` does.
fn word(text: &str) -> [Option<Token>; 2] {
    if let Some(result) = result_of(text) {
        return [Some(Token::Result(result)), None];
    }
    let text = plain_dashes(text).replace('…', "...");
    let is_numbered = !text.starts_with("0-0") && text != "0000";
    let after_digits = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = if is_numbered {
        after_digits.trim_start_matches('.')
    } else {
        &text
    };
    let mv = rest
        .trim_end_matches("e.p.")
        .trim_end_matches(|c: char| !c.is_alphanumeric());
    match mv {
        "" if rest.starts_with("--") && !rest.contains('+') => {
            [Some(Token::Move("--".to_owned())), None]
        }
        "" | "N" | "ep" => [glyph(rest), None],
        _ if mv.starts_with('$') => [glyph(mv), None],
        _ => [
            Some(figurines(mv)),
            glyph(rest[mv.len()..].trim_start_matches(['+', '#'])),
        ],
    }
}

fn figurines(text: &str) -> Token {
    let letter = |c: char| {
        "♔♕♖♗♘♚♛♜♝♞"
            .chars()
            .position(|glyph| glyph == c)
            .map_or(c, |at| b"KQRBN"[at % 5].into())
    };
    Token::Move(text.chars().map(letter).collect())
}

impl Lexer {
    pub(crate) fn is_in_comment(&self) -> bool {
        self.comment.is_some()
    }

    pub(crate) fn abandon_comment(&mut self) {
        self.tokens
            .extend(self.comment.take().map(|_| Token::Unclosed));
    }

    pub(crate) fn feed(&mut self, line: &str) {
        if line.starts_with("[Event \"") {
            self.abandon_comment();
        } else if line.starts_with('%') && self.comment.is_none() {
            return;
        }
        let mut rest = line;
        loop {
            if let Some(mut comment) = self.comment.take() {
                let (inside, after) = rest
                    .split_once('}')
                    .map_or((rest, None), |(inside, after)| (inside, Some(after)));
                comment.push_str(inside);
                let Some(after) = after else {
                    return self.comment = Some(comment);
                };
                self.tokens.push_back(Token::Comment(comment));
                rest = after;
            }
            rest = rest.trim_start();
            let Some(first) = rest.chars().next() else {
                return;
            };
            // A result may have spaces in it, as "1 - 0" does.
            if let Some(result) = result_of(rest) {
                return self.tokens.push_back(Token::Result(result));
            }
            let after_first = &rest[first.len_utf8()..];
            let token;
            (token, rest) = match first {
                '{' => {
                    self.comment = Some(String::new());
                    (None, after_first)
                }
                ';' => (Some(Token::Comment(after_first.to_owned())), ""),
                '(' => (Some(Token::Open), after_first),
                ')' => (Some(Token::Close), after_first),
                '[' => match tag(rest) {
                    Some((tag, after)) => (Some(tag), after),
                    None => (None, rest.split_once(']').map_or("", |(_, after)| after)),
                },
                _ => {
                    let length =
                        after_first.find(|c: char| c.is_whitespace() || "{}()[;$".contains(c));
                    let (text, after) = rest
                        .split_at(length.map_or(rest.len(), |length| length + first.len_utf8()));
                    let [token, glyph] = word(text);
                    self.tokens.extend(token);
                    (glyph, after)
                }
            };
            self.tokens.extend(token);
        }
    }
}
