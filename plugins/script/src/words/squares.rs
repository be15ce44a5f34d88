//! Sides, pieces, squares and sets of squares.

use foible_sdk::prelude::*;
use rhai::{Array, Dynamic};

use super::Words;
use crate::playing;
use crate::values::{Fallible, fail};

const ROLES: [&str; 6] = ["pawn", "knight", "bishop", "rook", "queen", "king"];
const SETS: [(&str, Bitboard); 3] = [
    ("center", Bitboard::CENTER),
    ("light_squares", Bitboard::LIGHT_SQUARES),
    ("dark_squares", Bitboard::DARK_SQUARES),
];

/// The names of [`constant`]s, but for the squares'.
pub(crate) fn constant_names() -> impl Iterator<Item = &'static str> {
    ["us", "them"]
        .into_iter()
        .chain(ROLES)
        .chain(SETS.map(|(name, _)| name))
}

pub(crate) fn constant(name: &str) -> Option<Dynamic> {
    let role = || {
        ROLES
            .iter()
            .position(|&role| role == name)
            .map(|place| Dynamic::from(Role::ALL[place]))
    };
    let set = || {
        SETS.iter()
            .find(|(known, _)| *known == name)
            .map(|&(_, set)| Dynamic::from(set))
    };
    match name {
        "us" => Some(Dynamic::from(Us)),
        "them" => Some(Dynamic::from(Them)),
        _ => name
            .parse::<Square>()
            .ok()
            .map(Dynamic::from)
            .or_else(role)
            .or_else(set),
    }
}

fn files(letters: &str) -> Fallible<Bitboard> {
    let file = |letter| {
        File::from_char(letter)
            .ok_or_else(|| fail(format!("\"{letter}\" is no file; write them as in \"abh\"")))
    };
    letters.chars().try_fold(Bitboard::EMPTY, |all, letter| {
        Ok(all | Bitboard::from_file(file(letter)?))
    })
}

pub(crate) fn add_words(words: &mut Words) {
    words.topic("Sides, pieces and squares");
    words.mention("us", "The bot, whichever colour it has");
    words.mention("them", "Its opponent. `!side` is the other one");
    words.comparable(|side: Side| format!("{side:?}").to_lowercase());
    words.engine.register_fn("!", |side: Side| !side);
    ROLES
        .into_iter()
        .for_each(|role| words.mention(role, "A kind of piece"));
    words.comparable(|role: Role| ROLES[role as usize - 1].to_owned());
    words.function(
        "value(piece)",
        "In pawns: 1, 3, 3, 5 and 9; 0 for the king or for nothing",
        |role: Role| i64::from(value(role)),
    );
    words.engine.register_fn("value", |(): ()| 0_i64);

    words.mention(
        "e4",
        "A square, and so from a1 to h8. These are the same for both colours",
    );
    words.comparable(|square: Square| square.to_string());
    words.function(
        "square.file",
        "From 1 for a to 8 for h",
        |square: Square| i64::from(square.file().to_u32()) + 1,
    );
    words.function(
        "rank(side, square)",
        "From 1 to 8, counted from that side's own back rank",
        |side: Side, square: Square| -> Fallible<i64> {
            Ok(playing::turn()?.position.rank(side, square).into())
        },
    );
    words.function(
        "distance(square, square)",
        "In king's steps",
        |a: Square, b: Square| i64::from(a.distance(b)),
    );

    words.topic("Sets of squares");
    words.mention(
        "a & b",
        "The squares in both. `|` joins sets, `-` takes one away, and `!` gives the rest",
    );
    words
        .engine
        .register_fn("&", |a: Bitboard, b: Bitboard| a & b);
    words
        .engine
        .register_fn("|", |a: Bitboard, b: Bitboard| a | b);
    words
        .engine
        .register_fn("-", |a: Bitboard, b: Bitboard| a & !b);
    words.engine.register_fn("!", |squares: Bitboard| !squares);
    words.mention(
        "square in squares",
        "Whether it is one of them. `for square in squares` visits each",
    );
    words
        .engine
        .register_fn("contains", |squares: Bitboard, square: Square| {
            squares.contains(square)
        });
    words.engine.register_iterator::<Bitboard>();
    words.comparable(|squares: Bitboard| {
        squares
            .into_iter()
            .map(|square| square.to_string())
            .collect::<Vec<_>>()
            .join(" ")
    });
    words.function("squares.count", "How many", |squares: Bitboard| {
        squares.count() as i64
    });
    words.function(
        "squares.any",
        "Whether there is one",
        |squares: Bitboard| squares.any(),
    );
    words.function(
        "squares.list",
        "As a list, for `map` and `filter`",
        |squares: Bitboard| squares.into_iter().map(Dynamic::from).collect::<Array>(),
    );
    words.function(
        "files(letters)",
        "Whole files, such as files(\"ah\")",
        files,
    );
    words.function(
        "ranks(side, first, last)",
        "Whole ranks, counted from that side's own back rank",
        |side: Side, first: i64, last: i64| -> Fallible<Bitboard> {
            Ok(playing::turn()?
                .position
                .ranks(side, first.clamp(0, 9) as u32..=last.clamp(0, 9) as u32))
        },
    );
    words.mention("center", "d4, e4, d5 and e5");
    words.mention("light_squares", "All 32");
    words.mention("dark_squares", "All 32");
}
