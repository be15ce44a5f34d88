//! Looking ahead. While a question is open it gets a stand-in, and the host runs the script again.

use std::rc::Rc;

use foible_sdk::{Chance, Position, Search};
use rhai::{Array, Dynamic};

use super::Words;
use crate::playing;
use crate::values::{Fallible, Play, fail, moves_in, number, optional};

const DEPTH: i64 = 5;

fn chances(position: &Rc<Position>, chances: Vec<Chance>) -> Array {
    let play = |chance: Chance| {
        Play::new(position, chance.mv)
            .with_chance(chance.probability)
            .value()
    };
    chances.into_iter().map(play).collect()
}

fn search_to(depth: i64) -> Fallible<Search> {
    match depth {
        1..=16 => Ok(Search::depth(depth as u8)),
        _ => Err(fail(format!("a depth is from 1 to 16, not {depth}"))),
    }
}

fn best_moves(position: Rc<Position>, count: i64, depth: i64) -> Fallible<Array> {
    let lines = playing::turn()?.scores(
        &position,
        search_to(depth)?.lines(count.clamp(1, 255) as u8),
    );
    let plays = lines
        .into_iter()
        .map(|line| Play::new(&position, line.mv).with_line(line.score, line.continuation));
    Ok(plays.map(Play::value).collect())
}

fn evaluate(position: Rc<Position>, depth: i64) -> Fallible<Dynamic> {
    let turn = playing::turn()?;
    if position.legal_moves().is_empty() {
        let loser = position.to_move();
        let mate = if loser == foible_sdk::Side::Us {
            -10_000.0
        } else {
            10_000.0
        };
        return Ok(Dynamic::from(if position.in_check(loser) {
            mate
        } else {
            0.0
        }));
    }
    let best = turn
        .scores(&position, search_to(depth)?)
        .first()
        .map(|line| line.score.centipawns());
    // A number lets the script go on, and so ask its other questions in the same round.
    Ok(optional(best.or(turn.is_waiting().then_some(0.0))))
}

pub(crate) fn add_words(words: &mut Words) {
    words.topic("Looking ahead");
    words.function(
        "people(position, rating)",
        "A list of the moves with their `chance` at that rating, the likeliest first",
        |position: Rc<Position>, rating: Dynamic| -> Fallible<Array> {
            Ok(chances(
                &position,
                playing::turn()?.people(&position, number(&rating)?),
            ))
        },
    );
    words.function(
        "people(position)",
        "The same at the opponent's rating, or else the bot's",
        |position: Rc<Position>| -> Fallible<Array> {
            Ok(chances(&position, playing::turn()?.replies(&position)))
        },
    );
    words.function(
        "evaluate(position, depth)",
        "Stockfish's centipawns for the bot, or nothing without an engine",
        evaluate,
    );
    words.function(
        "evaluate(position)",
        "The same at depth 5",
        |position: Rc<Position>| evaluate(position, DEPTH),
    );
    words.function(
        "best_moves(position, count, depth)",
        "A list of the best moves for the side to move, each with its `centipawns` and `line`",
        best_moves,
    );
    words.function(
        "best_moves(position, count)",
        "The same at depth 5",
        |position: Rc<Position>, count: i64| best_moves(position, count, DEPTH),
    );
    words.function(
        "move.mark_trap(replies)",
        "Says that it sets a trap, which this list of replies would spring",
        |play: Rc<Play>, replies: Array| -> Fallible<()> {
            playing::turn()?.mark_trap(play.candidate()?, moves_in(&replies)?);
            Ok(())
        },
    );
    words.function(
        "move.mark_tactic(replies)",
        "Says that it leaves a tactic, which this list of replies would find",
        |play: Rc<Play>, replies: Array| -> Fallible<()> {
            playing::turn()?.mark_tactic(play.candidate()?, moves_in(&replies)?);
            Ok(())
        },
    );
}
