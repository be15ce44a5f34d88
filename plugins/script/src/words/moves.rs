//! What a script can ask of a move.

use std::rc::Rc;

use foible_sdk::Score;
use foible_sdk::shakmaty::san::SanPlus;
use rhai::Dynamic;

use super::Words;
use crate::values::{Fallible, Play, optional};

type Property = (&'static str, &'static str, fn(&Play) -> Fallible<Dynamic>);

fn give(value: impl Clone + 'static) -> Fallible<Dynamic> {
    Ok(Dynamic::from(value))
}

fn san(play: &Play) -> Option<String> {
    let chess = play.before.to_chess(play.before.to_move())?;
    let legal = foible_sdk::shakmaty::Position::legal_moves(&chess);
    let mv = legal.into_iter().find(|&mv| play.mv == mv.into())?;
    Some(SanPlus::from_move(chess, mv).to_string())
}

fn exchange(play: &Play) -> i64 {
    (play.mv.gain() - play.after().exchange(play.after().to_move(), play.mv.to)).into()
}

fn net_material(play: &Play) -> i64 {
    let mates = play.checks() && play.leaves_no_move();
    let at_risk = if mates {
        0
    } else {
        play.after().at_risk(play.before.to_move())
    };
    (play.mv.gain() - at_risk).into()
}

const PROPERTIES: &[Property] = &[
    ("move.from", "Where the piece starts", |play| {
        give(play.mv.from)
    }),
    (
        "move.to",
        "Where it ends. For castling, where the king ends",
        |play| give(play.mv.to),
    ),
    ("move.piece", "What moves", |play| give(play.mv.role)),
    ("move.captures", "Whether it takes something", |play| {
        give(play.mv.capture.is_some())
    }),
    ("move.captured", "What it takes, or nothing", |play| {
        Ok(optional(play.mv.capture))
    }),
    (
        "move.promotion",
        "What the pawn becomes, or nothing",
        |play| Ok(optional(play.mv.promotion)),
    ),
    ("move.castles", "Whether it castles", |play| {
        give(play.mv.castles)
    }),
    (
        "move.en_passant",
        "Whether it captures en passant",
        |play| give(play.mv.en_passant),
    ),
    ("move.checks", "Whether it gives check", |play| {
        give(play.checks())
    }),
    ("move.mates", "Whether it gives checkmate", |play| {
        give(play.checks() && play.leaves_no_move())
    }),
    ("move.stalemates", "Whether it gives stalemate", |play| {
        give(!play.checks() && play.leaves_no_move())
    }),
    ("move.san", "Such as \"Nf3\"", |play| {
        Ok(optional(san(play)))
    }),
    ("move.before", "The position that it is made in", |play| {
        give(Rc::clone(&play.before))
    }),
    ("move.after", "The position after it", |play| {
        give(Rc::clone(play.after()))
    }),
    (
        "move.settled",
        "The position once the captures on its square have run out",
        |play| give(Rc::new(play.after().settled(play.mv.to))),
    ),
    (
        "move.gain",
        "The pawns' worth that it takes or promotes, before any reply",
        |play| give(i64::from(play.mv.gain())),
    ),
    (
        "move.exchange",
        "What it nets once the captures on its square have run out; negative for a sacrifice",
        |play| give(exchange(play)),
    ),
    (
        "move.net_material",
        "The same, but the other side may strike at any piece",
        |play| give(net_material(play)),
    ),
    (
        "move.prior",
        "The source's probability of one of the bot's moves",
        |play| give(play.candidate()?.prior),
    ),
    (
        "move.weight",
        "Its weight, as the previous step left it",
        |play| give(play.candidate()?.weight),
    ),
    (
        "move.past_floor",
        "Whether the bot's floor forbids it",
        |play| give(play.candidate()?.past_floor),
    ),
    (
        "move.repetitions",
        "How often the position after it has occurred",
        |play| give(i64::from(play.candidate()?.repetitions)),
    ),
    (
        "move.loss",
        "Centipawns below the source's likeliest move, or nothing",
        |play| Ok(optional(play.candidate()?.loss)),
    ),
    (
        "move.centipawns",
        "Stockfish's score for the bot, or nothing. Mate in n is 10000 - n",
        |play| Ok(optional(play.eval.map(Score::centipawns))),
    ),
    (
        "move.line",
        "A list of the moves that Stockfish expects after it",
        |play| give(Play::line(play.after(), &play.continuation)),
    ),
    (
        "move.chance",
        "For a move from `people`: how likely it is, from 0 to 1",
        |play| Ok(optional(play.chance)),
    ),
];

pub(crate) fn add_words(words: &mut Words) {
    words.topic("Moves");
    for &(usage, meaning, answer) in PROPERTIES {
        words.function(usage, meaning, move |play: Rc<Play>| answer(&play));
    }
    let text = |play: Rc<Play>| san(&play).unwrap_or_default();
    words
        .engine
        .register_fn("to_string", text)
        .register_fn("to_debug", text);
    words
        .engine
        .register_fn("==", |a: Rc<Play>, b: Rc<Play>| a.mv == b.mv);
    words
        .engine
        .register_fn("!=", |a: Rc<Play>, b: Rc<Play>| a.mv != b.mv);
}
