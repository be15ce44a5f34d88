//! The lines that an engine sends.

use foible_chess::Score;
use shakmaty::uci::UciMove;

#[derive(Debug, PartialEq)]
pub enum EngineReply {
    Name(String),
    Option {
        name: String,
        max: Option<i64>,
    },
    UciOk,
    ReadyOk,
    Info(Info),
    BestMove(String),
    /// Anything else, which still shows that the engine is alive.
    Other,
}

/// An `info` line with a score and a variation.
#[derive(Clone, Debug, PartialEq)]
pub struct Info {
    pub depth: u32,
    /// Its place among the MultiPV lines, from 1.
    pub rank: usize,
    pub score: Score,
    /// False for a lower or upper bound.
    pub exact: bool,
    pub nodes: u64,
    /// The variation, not yet checked for legality.
    pub first_move: UciMove,
    pub continuation: Vec<UciMove>,
}

impl EngineReply {
    pub fn parse(line: &str) -> Self {
        let mut words = line.split_ascii_whitespace();
        let reply = match words.next() {
            Some("info") => parse_info(line).map(Self::Info),
            Some("bestmove") => Some(Self::BestMove(words.next().unwrap_or_default().to_owned())),
            Some("readyok") => Some(Self::ReadyOk),
            Some("uciok") => Some(Self::UciOk),
            Some("id") if words.next() == Some("name") => {
                Some(Self::Name(words.collect::<Vec<_>>().join(" ")))
            }
            Some("option") if words.next() == Some("name") => {
                let name = words
                    .by_ref()
                    .take_while(|&word| word != "type")
                    .collect::<Vec<_>>()
                    .join(" ");
                let max = words
                    .skip_while(|&word| word != "max")
                    .nth(1)
                    .and_then(|max| max.parse().ok());
                Some(Self::Option { name, max })
            }
            _ => None,
        };
        reply.unwrap_or(Self::Other)
    }
}

fn parse_info(line: &str) -> Option<Info> {
    let (mut depth, mut rank, mut nodes, mut score, mut exact) = (0, 1, 0, None, true);
    let mut variation = Vec::new();
    let mut words = line.split_ascii_whitespace().peekable();
    while let Some(word) = words.next() {
        match word {
            "string" => break,
            "depth" => depth = words.next()?.parse().ok()?,
            "multipv" => rank = words.next()?.parse().ok()?,
            "nodes" => nodes = words.next()?.parse().ok()?,
            "cp" => score = Some(Score::Cp(words.next()?.parse().ok()?)),
            "mate" => score = Some(Score::Mate(words.next()?.parse().ok()?)),
            "lowerbound" | "upperbound" => exact = false,
            "pv" => variation.extend(std::iter::from_fn(|| {
                words.next_if_map(|word| word.parse::<UciMove>().or(Err(word)))
            })),
            _ => {}
        }
    }
    let first_move = (!variation.is_empty()).then(|| variation.remove(0))?;
    Some(Info {
        depth,
        rank,
        score: score?,
        exact,
        nodes,
        first_move,
        continuation: variation,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fields_may_come_in_any_order() {
        let expected = Info {
            depth: 7,
            rank: 2,
            score: Score::Mate(-3),
            exact: false,
            nodes: 90,
            first_move: "e2e4".parse().unwrap(),
            continuation: vec!["e7e5".parse().unwrap()],
        };
        for line in [
            "info depth 7 seldepth 9 multipv 2 score mate -3 upperbound nodes 90 nps 1 pv e2e4 e7e5\r",
            "  info pv e2e4  e7e5 nodes 90 score mate -3 upperbound multipv 2 depth 7",
        ] {
            assert_eq!(
                EngineReply::parse(line),
                EngineReply::Info(expected.clone())
            );
        }
    }

    #[test]
    fn options_keep_their_spaces() {
        let reply = EngineReply::parse("option name Skill Level type spin default 20 min 0 max 20");
        assert_eq!(
            reply,
            EngineReply::Option {
                name: "Skill Level".into(),
                max: Some(20)
            }
        );
    }

    #[test]
    fn malformed_lines_are_only_signs_of_life() {
        for line in [
            "",
            "info",
            "info depth",
            "info depth x score cp 1 pv e2e4",
            "info score cp 99999999999 pv e2e4",
            "info depth 0 score mate 0",
            "info score cp 1 pv",
            "info string score cp 1 pv e2e4",
            "option",
        ] {
            assert_eq!(EngineReply::parse(line), EngineReply::Other, "{line}");
        }
    }
}
