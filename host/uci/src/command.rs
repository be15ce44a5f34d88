//! The lines that a GUI sends.

#[derive(Clone, Debug, PartialEq)]
pub enum UciCommand {
    Uci,
    IsReady,
    NewGame,
    SetOption {
        name: String,
        value: String,
    },
    /// Everything after the word `position`.
    Position(String),
    Go(GoCommand),
    Stop,
    PonderHit,
    /// Foible's own: asks for the game so far.
    Pgn,
    Quit,
}

/// Times are in seconds. `depth`, `nodes` and `mate` are read past: a bot's strength is its file's.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct GoCommand {
    pub clocks: shakmaty::ByColor<Option<f64>>,
    pub increments: shakmaty::ByColor<Option<f64>>,
    pub moves_to_go: Option<f64>,
    pub move_time: Option<f64>,
    pub infinite: bool,
    pub ponder: bool,
    pub search_moves: Vec<String>,
}

/// The first word and the rest, without the space around either.
pub(crate) fn split_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    text.split_once(char::is_whitespace)
        .map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

/// The text before and after a keyword, with the spacing inside each kept.
pub(crate) fn split_at_keyword<'a>(text: &'a str, keyword: &str) -> (&'a str, &'a str) {
    let mut remaining = text.trim();
    while !remaining.is_empty() {
        let (word, rest) = split_word(remaining);
        if word == keyword {
            return (
                text.trim()
                    .strip_suffix(remaining)
                    .unwrap_or_default()
                    .trim_end(),
                rest,
            );
        }
        remaining = rest;
    }
    (text.trim(), "")
}

impl UciCommand {
    /// Unknown words before a command are skipped, as the protocol asks.
    pub fn parse(mut line: &str) -> Option<Self> {
        loop {
            let (word, rest) = split_word(line);
            return Some(match word {
                "" => return None,
                "uci" => Self::Uci,
                "isready" => Self::IsReady,
                "ucinewgame" => Self::NewGame,
                "setoption" => {
                    let (name, value) = split_at_keyword(split_at_keyword(rest, "name").1, "value");
                    Self::SetOption {
                        name: name.split_whitespace().collect::<Vec<_>>().join(" "),
                        value: value.to_owned(),
                    }
                }
                "position" => Self::Position(rest.to_owned()),
                "go" => Self::Go(GoCommand::parse(rest)),
                "stop" => Self::Stop,
                "ponderhit" => Self::PonderHit,
                "pgn" => Self::Pgn,
                "quit" => Self::Quit,
                _ => {
                    line = rest;
                    continue;
                }
            });
        }
    }
}

impl GoCommand {
    fn parse(text: &str) -> Self {
        let mut go = Self::default();
        let mut words = text.split_whitespace().peekable();
        while let Some(word) = words.next() {
            let number = words
                .peek()
                .and_then(|next| next.parse::<f64>().ok())
                .filter(|number| number.is_finite());
            let seconds = number.map(|milliseconds| milliseconds.clamp(-1e12, 1e12) / 1000.0);
            match word {
                "wtime" => go.clocks.white = seconds,
                "btime" => go.clocks.black = seconds,
                "winc" => go.increments.white = seconds,
                "binc" => go.increments.black = seconds,
                "movestogo" => go.moves_to_go = number,
                "movetime" => go.move_time = seconds,
                "infinite" => go.infinite = true,
                "ponder" => go.ponder = true,
                "searchmoves" => {
                    while let Some(mv) =
                        words.next_if(|next| next.as_bytes().get(1).is_some_and(u8::is_ascii_digit))
                    {
                        go.search_moves.push(mv.to_owned());
                    }
                }
                _ => {}
            }
        }
        go
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn option_names_and_values_may_hold_spaces() {
        let option = |name: &str, value: &str| {
            Some(UciCommand::SetOption {
                name: name.into(),
                value: value.into(),
            })
        };
        assert_eq!(
            UciCommand::parse("setoption name Human  Timing value false\r"),
            option("Human Timing", "false")
        );
        assert_eq!(
            UciCommand::parse("setoption name Bot value My  Bots/a value.json"),
            option("Bot", "My  Bots/a value.json")
        );
        assert_eq!(
            UciCommand::parse("setoption name Clear Hash"),
            option("Clear Hash", "")
        );
        assert_eq!(UciCommand::parse("setoption"), option("", ""));
    }

    #[test]
    fn go_takes_fields_in_any_order_and_survives_bad_ones() {
        let Some(UciCommand::Go(go)) = UciCommand::parse(
            "go searchmoves e2e4 0000 btime -900 winc nan wtime movetime 50 depth",
        ) else {
            panic!("not a go");
        };
        assert_eq!(
            (go.clocks.white, go.clocks.black, go.increments.white),
            (None, Some(-0.9), None)
        );
        assert_eq!(
            (go.move_time, go.search_moves),
            (Some(0.05), vec!["e2e4".to_owned(), "0000".to_owned()])
        );
    }

    #[test]
    fn unknown_words_are_skipped() {
        assert_eq!(
            UciCommand::parse("joho\tisready"),
            Some(UciCommand::IsReady)
        );
        assert_eq!(UciCommand::parse("xboard"), None);
        assert_eq!(UciCommand::parse(" \u{a0} "), None);
    }
}
