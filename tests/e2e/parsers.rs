//! A quick, seeded share of what `./x fuzz` does for minutes.

use std::panic::catch_unwind;

use foible_parsers::PARSERS;
use rand::prelude::*;

const ODDITIES: [&str; 12] = [
    "-1",
    "0",
    "1e308",
    "99999999999999999999",
    "null",
    "[]",
    "{}",
    "\"\"",
    "\u{1b}",
    "é",
    "\n",
    "\0",
];

fn is_in_a_word(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || b".-".contains(byte)
}

fn mutate(random: &mut SmallRng, input: &mut Vec<u8>) {
    let at = random.random_range(0..input.len());
    let start = at
        - input[..at]
            .iter()
            .rev()
            .take_while(|byte| is_in_a_word(byte))
            .count();
    let word = start
        ..at + input[at..]
            .iter()
            .take_while(|byte| is_in_a_word(byte))
            .count();
    let piece = at..input.len().min(at + random.random_range(1..40));
    match random.random_range(0..6) {
        0 => input[at] ^= 1 << random.random_range(0..8),
        1 => input.truncate(at + 1),
        2 => drop(input.splice(piece, [b' '])),
        3 => {
            let (place, copy) = (random.random_range(0..input.len()), input[piece].to_vec());
            input.splice(place..place, copy);
        }
        _ => drop(input.splice(word, ODDITIES.into_iter().choose(random).unwrap().bytes())),
    }
}

fn withstands(name: &str, cases: usize) {
    let parser = PARSERS.iter().find(|parser| parser.name == name).unwrap();
    let (samples, mut random) = ((parser.samples)(), SmallRng::seed_from_u64(10));
    assert!(
        samples.iter().all(|sample| (parser.read)(sample)),
        "a sample is refused"
    );
    let mut accepted = 0;
    for _ in 0..cases {
        let mut input = samples.iter().choose(&mut random).unwrap().clone();
        (0..random.random_range(1..4)).for_each(|_| mutate(&mut random, &mut input));
        let outcome = catch_unwind(|| (parser.read)(&input));
        accepted += usize::from(outcome.unwrap_or_else(|_| panic!("on {}", input.escape_ascii())));
    }
    assert!(
        0 < accepted && accepted < cases,
        "the cases prove too little: {accepted} of {cases} were accepted"
    );
}

#[test]
fn uci_in_both_directions() {
    withstands("uci-commands", 3000);
    withstands("uci-replies", 3000);
}

#[test]
fn bot_files_of_both_kinds() {
    withstands("bot-files", 1500);
    withstands("blundermind", 500);
}

#[test]
fn pgn_packs_and_books() {
    withstands("pgn", 2000);
    withstands("packs", 1000);
    withstands("polyglot", 500);
}

#[test]
#[cfg_attr(not(maia), ignore = "needs the Maia networks")]
fn networks() {
    withstands("networks", 60);
}
