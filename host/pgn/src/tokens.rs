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
    let (name, rest) = inside.split_at(inside.find(|c: char| !c.is_alphanumeric() && c != '_' && c != '-')?);
    let rest = rest.trim_start().strip_prefix('"').filter(|_| !name.is_empty())?;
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
            '\\' if after.starts_with(['"', '\\']) && !ends_line(after) => value.extend(chars.next()),
            _ => value.push(c),
        }
    }
    Some((Token::Tag(name.to_owned(), value.trim_end().trim_end_matches([']', '"']).to_owned()), ""))
}

fn word(text: &str) -> Option<Token> {
    let text = text.replace(['–', '—', '‑', '−'], "-").replace('…', "...");
    let result = match text.as_str() {
        "1-0" => "1-0",
        "0-1" => "0-1",
        "1/2-1/2" | "½-½" | "1/2" => "1/2-1/2",
        "*" => "*",
        _ => {
            let after_digits = text.trim_start_matches(|c: char| c.is_ascii_digit());
            let numbered = !text.starts_with("0-0") && text != "0000";
            let bare = if numbered { after_digits.trim_start_matches('.') } else { &text };
            let bare = bare.trim_end_matches("e.p.").trim_end_matches(|c: char| !c.is_alphanumeric());
            let is_annotation = bare.is_empty() || bare.starts_with('$') || bare == "N" || bare == "ep";
            let is_null = text.ends_with("--") && bare.is_empty() && !text.contains('+');
            return if is_null {
                Some(Token::Move("--".to_owned()))
            } else {
                (!is_annotation).then(|| figurines(bare))
            };
        }
    };
    Some(Token::Result(result))
}

fn figurines(text: &str) -> Token {
    let letter = |c: char| "♔♕♖♗♘♚♛♜♝♞".chars().position(|glyph| glyph == c).map_or(c, |at| b"KQRBN"[at % 5].into());
    Token::Move(text.chars().map(letter).collect())
}

impl Lexer {
    pub(crate) fn is_in_comment(&self) -> bool {
        self.comment.is_some()
    }

    pub(crate) fn abandon_comment(&mut self) {
        self.tokens.extend(self.comment.take().map(|_| Token::Unclosed));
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
                let (inside, after) =
                    rest.split_once('}').map_or((rest, None), |(inside, after)| (inside, Some(after)));
                comment.push_str(inside);
                let Some(after) = after else { return self.comment = Some(comment) };
                self.tokens.push_back(Token::Comment(comment));
                rest = after;
            }
            rest = rest.trim_start();
            let Some(first) = rest.chars().next().filter(|&first| first != ';') else { return };
            let after_first = &rest[first.len_utf8()..];
            let token;
            (token, rest) = match first {
                '{' => {
                    self.comment = Some(String::new());
                    (None, after_first)
                }
                '(' => (Some(Token::Open), after_first),
                ')' => (Some(Token::Close), after_first),
                '[' => match tag(rest) {
                    Some((tag, after)) => (Some(tag), after),
                    None => (None, rest.split_once(']').map_or("", |(_, after)| after)),
                },
                _ => {
                    let length = after_first.find(|c: char| c.is_whitespace() || "{}()[;$".contains(c));
                    let (text, after) = rest.split_at(length.map_or(rest.len(), |length| length + first.len_utf8()));
                    (word(text), after)
                }
            };
            self.tokens.extend(token);
        }
    }
}
