//! Repertoires and offline books.

use std::collections::{HashMap, HashSet};

use foible::bot::{Exemption, Seed};
use foible::chess::History;
use serde_json::{Value, json};

use crate::support::{Desk, Gui, assert_has, bot, chance_of, decide, fen, game, player, spelt};

const START_KEY: u64 = 0x463b_9618_1691_fc9c;

fn with_books(books: Value) -> Value {
    bot(json!({ "openings": { "books": books } }))
}

/// A Polyglot entry, put together without Foible's help.
fn entry(key: u64, from: u16, to: u16, weight: u16) -> Vec<u8> {
    [
        &key.to_be_bytes()[..],
        &(from << 6 | to).to_be_bytes(),
        &weight.to_be_bytes(),
        &[0; 4],
    ]
    .concat()
}

fn key(history: &History) -> u64 {
    use shakmaty::Position;
    history
        .position()
        .zobrist_hash::<shakmaty::zobrist::Zobrist64>(shakmaty::EnPassantMode::PseudoLegal)
        .0
}

#[tokio::test]
async fn a_polyglot_rook_move_is_not_castling_and_castling_is() {
    let desk = Desk::new();
    let (rook, italian) = (
        fen("6k1/8/8/8/8/8/8/4R1K1 w - - 0 1"),
        game("e4 e5 Nf3 Nc6 Bc4 Bc5"),
    );
    // The last two are illegal and weightless.
    let mut entries = [
        entry(key(&rook), 4, 0, 1),
        entry(key(&italian), 4, 7, 1),
        entry(key(&rook), 0, 63, 99),
        entry(key(&rook), 4, 12, 0),
    ];
    entries.sort();
    desk.write("book.bin", entries.concat());
    let player = desk.player(&desk.host(), &with_books(json!([{ "use": "book.bin" }])), 0);
    for seed in 0..10 {
        let mut player = player.clone().with_seed(Seed(seed));
        assert_eq!(
            [
                spelt(&decide(&mut player, &rook).await),
                spelt(&decide(&mut player, &italian).await)
            ],
            ["e1a1", "e1g1"]
        );
    }
}

#[tokio::test]
async fn a_repertoire_is_drawn_by_weight_once_a_game() {
    let desk = Desk::new();
    let white = json!([{ "name": "King's Gambit", "weight": 6 }, { "moves": "e4 e5 Nc3", "weight": 3 }, { "weight": 1 }]);
    let black = json!([{ "eco": "B10-B19", "weight": 100 }, { "name": "Dutch" }]);
    let openings =
        json!({ "books": [], "white": { "repertoire": white }, "black": { "repertoire": black } });
    let player = desk.player(
        &desk.host(),
        &bot(json!({ "openings": openings, "search": { "depth": 1 } })),
        0,
    );
    let mut counts: HashMap<String, u32> = HashMap::new();
    for seed in 0..400 {
        let mut player = player.clone().with_seed(Seed(seed));
        let (first, second) = (
            decide(&mut player, &game("")).await,
            decide(&mut player, &game("e4 e5")).await,
        );
        assert_eq!(first.source.name, second.source.name);
        *counts
            .entry(
                second
                    .exemption
                    .map_or("none".to_owned(), |_| spelt(&second)),
            )
            .or_default() += 1;
    }
    assert!(
        [("f2f4", 240), ("b1c3", 120), ("none", 40)]
            .iter()
            .all(|(mv, share)| counts[*mv].abs_diff(*share) < 30),
        "{counts:?}"
    );

    // A line that does not fit the opponent's move gives way to one that does.
    let mut player = player.with_seed(Seed(1));
    assert_eq!(spelt(&decide(&mut player, &game("e4")).await), "c7c6");
    assert_eq!(decide(&mut player, &game("a3")).await.exemption, None);
}

#[tokio::test]
async fn a_line_survives_a_transposition_and_ends_at_the_depth() {
    let desk = Desk::new();
    let black = json!({ "depth": 3, "repertoire": [{ "moves": "d4 Nf6 c4 e6 Nc3 Bb4 e3 h5" }] });
    let mut player = desk.player(
        &desk.host(),
        &bot(json!({ "floor": 0, "openings": { "black": black } })),
        0,
    );
    assert_eq!(
        spelt(&decide(&mut player, &game("c4 e6 Nc3 Nf6 d4")).await),
        "f8b4"
    );
    assert_eq!(
        decide(&mut player, &game("d4 Nf6 c4 e6 Nc3 Bb4 e3"))
            .await
            .exemption,
        None
    );
    assert_eq!(
        decide(&mut player, &game("")).await.exemption,
        None,
        "White has no openings"
    );
}

#[tokio::test]
async fn the_default_book_varies_with_the_seed_and_beginners_go_without() {
    let host = Desk::new().host();
    let mut replies = HashSet::new();
    for seed in 0..30 {
        let decision = decide(&mut player(&host, "sparring-partner", seed), &game("e4")).await;
        assert_eq!(decision.exemption, Some(Exemption::Book));
        replies.insert(spelt(&decision));
    }
    assert!(replies.len() >= 4, "{replies:?}");
    let mut beginner = player(&host, "sparring-partner", 0).with_rating(Some(800.0));
    assert_eq!(decide(&mut beginner, &game("e4")).await.exemption, None);
}

#[test]
fn a_book_from_pgn_is_picked_from_in_three_ways_and_escapes_the_floor() {
    let desk = Desk::new();
    desk.write(
        "games.pgn",
        "1. e4 * 1. e4 * 1. e4 * 1. g4 * 1. Nf3 * 1. Ke2 *",
    );
    let made = desk
        .run(&["book", "games.pgn", "-o", "made.bin"])
        .succeeded();
    assert_has(&made.out, &["3 moves from 5 games"]);
    let trace = |book: Value| {
        let pipeline = json!([{ "use": "require", "with": { "piece": "knight" } }]);
        let file = desk.write_json(
            "bot.json",
            &bot(json!({ "floor": 0, "pipeline": pipeline, "openings": { "books": [book] } })),
        );
        desk.run(&["move", &file, "--json"]).succeeded().json()
    };
    for file in ["games.pgn", "made.bin"] {
        let varied = trace(json!({ "use": file }));
        assert_eq!(
            ["e4", "g4", "d4"].map(|mv| chance_of(&varied, mv)),
            [0.6, 0.2, 0.0]
        );
        assert_eq!(
            [
                &varied["exempt"],
                &varied["source"]["use"],
                &varied["steps"][0]["status"]
            ],
            ["book", "book", "idle"]
        );
    }
    assert_eq!(
        chance_of(
            &trace(json!({ "use": "made.bin", "pick": "main-line" })),
            "e4"
        ),
        1.0
    );
    assert_eq!(
        chance_of(&trace(json!({ "use": "made.bin", "min-games": 2 })), "e4"),
        1.0
    );
    assert_eq!(
        chance_of(
            &trace(json!({ "use": "made.bin", "pick": "styled" })),
            "Nf3"
        ),
        1.0
    );
    assert_has(
        desk.run(&["book", "games.pgn", "-o", "games.pgn"])
            .failure(),
        &["must end in .bin"],
    );
}

#[test]
fn a_corrupt_book_is_named_and_the_next_one_plays() {
    let desk = Desk::new();
    desk.write("broken.bin", "not a book");
    let file = desk.write_json(
        "bot.json",
        &with_books(json!([{ "use": "broken.bin" }, { "use": "default" }])),
    );
    let run = desk.run(&["move", &file, "--json"]).succeeded();
    assert_eq!(
        run.err.matches("broken.bin is left out").count(),
        1,
        "{}",
        run.err
    );
    assert_eq!(run.json()["source"]["name"], "the default book");
}

#[test]
fn wrong_openings_are_explained() {
    let desk = Desk::new();
    let repertoire =
        json!([{ "name": "Sicillian Defense" }, { "eco": "Z9" }, { "moves": "e4 e4" }]);
    let books =
        json!([{ "use": "master" }, { "use": "absent.bin" }, { "use": "default", "modern": true }]);
    let file = desk.write_json(
        "bot.json",
        &bot(json!({ "openings": { "books": books, "black": { "repertoire": repertoire } } })),
    );
    assert_has(
        desk.run(&["check", &file]).failure(),
        &[
            "repertoire[0].name: no opening \"Sicillian Defense\"; did you mean \"Sicilian Defense\"?",
            "no ECO code \"Z9\"",
            "illegal move \"e4\" for Black",
            "did you mean \"masters\"?",
            "there is no file",
            "\"modern\" belongs to",
        ],
    );
    assert_has(
        &desk.run(&["openings", "najdorf"]).succeeded().out,
        &["B90", "5. Nc3 a6"],
    );
}

#[test]
fn a_gui_finds_the_book_beside_the_bot_and_must_ask_for_its_move() {
    let desk = Desk::new();
    desk.write("My Bots/Café.bin", entry(START_KEY, 6, 23, 1));
    desk.write_json(
        "My Bots/Café player.json",
        &with_books(json!([{ "use": "Café.bin" }])),
    );
    let mut gui = Gui::launch(&desk, &[]);
    gui.ask(
        "setoption name Bot value My Bots/Café player.json\nisready",
        "readyok",
    );
    let mut early = gui.ask("position startpos\ngo infinite", "info depth");
    early.extend(gui.ask("isready", "readyok"));
    assert!(
        !early.iter().any(|line| line.starts_with("bestmove")),
        "{early:?}"
    );
    assert_eq!(gui.best_move("stop"), "g1h3");
}

#[test]
fn a_pgn_book_knows_the_answer_to_an_error_and_never_plays_it() {
    let desk = Desk::new();
    let study = "1. e4 e5 2. Nf3 Nc6 (2... f6? 3. Nxe5) (2... Qf6 $4) (2... d6?!) *\n\n1. e4 e5 2. Nf3 f6 3. Nxe5 fxe5 *";
    desk.write("traps.pgn", study);
    desk.write_json("bot.json", &with_books(json!([{ "use": "traps.pgn" }])));
    let trace = desk.ask("move bot.json --moves e4,e5,Nf3");
    assert_eq!(
        ["Nc6", "d6", "f6", "Qf6"].map(|mv| chance_of(&trace, mv)),
        [0.5, 0.5, 0.0, 0.0]
    );
    assert_eq!(
        chance_of(&desk.ask("move bot.json --moves e4,e5,Nf3,f6"), "Nxe5"),
        1.0
    );
}

#[test]
fn a_packs_book_works_for_its_bots_and_for_yours() {
    let desk = Desk::new();
    desk.run(&["pack", "new", "kit"]).succeeded();
    desk.write("kit/books/edge.pgn", "1. h4 *");
    desk.write_json(
        "kit/bots/edgy.json",
        &with_books(json!([{ "use": "../books/edge.pgn" }])),
    );
    desk.run(&["pack", "install", "kit"]).succeeded();
    let copy = desk.write("copy.json", desk.run(&["bots", "kit/edgy"]).succeeded().out);
    for reference in ["kit/edgy", &copy] {
        assert_eq!(
            desk.run(&["move", reference, "--json"]).json()["move"],
            "h2h4"
        );
    }
}
