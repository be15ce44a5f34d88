use std::io::Write;
use std::time::Duration;

use super::*;

const CLEAN: &str = "[Event \"One\"]\n[White \"Grün\"]\n\n1. e4 e5 2. Nf3 1-0\n\n[Event \"Two\"]\n\n1. d4 *\n";

fn read(bytes: impl AsRef<[u8]>) -> Vec<Result<Record, String>> {
    Reader::new(bytes.as_ref()).unwrap().map(|game| game.map_err(|error| error.to_string())).collect()
}

fn rewritten(bytes: impl AsRef<[u8]>) -> String {
    read(bytes).into_iter().map(|game| game.unwrap().to_string()).collect()
}

#[test]
fn ordinary_variations_of_a_file_read_like_the_clean_one() {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    gzip.write_all(CLEAN.as_bytes()).unwrap();
    let variants: [Vec<u8>; 10] = [
        CLEAN.replace('\n', "\r\n").into(),
        CLEAN.replace('\n', "\r").into(),
        CLEAN.replace("\n\n", " ").into(),
        CLEAN.replace("[Event", "\u{feff}[Event").into(),
        format!("My games {{ of 2024\n1. Introduction\n\n{CLEAN}\nThe end\n\x1a").into(),
        CLEAN.replace("1. e4 e5 2. Nf3", "1.e4!? $1\n\n1... e5 (1... Z0 2. d4 (2. c4)) ; aside\n2.♘f3 +-").into(),
        CLEAN.chars().map(|c| c as u8).collect(),
        format!("\u{feff}{CLEAN}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        CLEAN.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        gzip.finish().unwrap(),
    ];
    assert!(rewritten(CLEAN).contains("[White \"Grün\"]") && read(CLEAN).len() == 2);
    for (index, variant) in variants.iter().enumerate() {
        assert_eq!(rewritten(variant), rewritten(CLEAN), "variant {index}");
    }
}

#[test]
fn castling_with_zeros_is_written_back_with_letters() {
    let text = "[SetUp \"1\"] [FEN \"3k4/8/8/8/8/8/8/R3K3 w Q - 0 1\"]\n\n1. 0-0-0+ *";
    assert_eq!(foible_rules::uci(read(text)[0].as_ref().unwrap().history.moves()[0]).to_string(), "e1c1");
    assert!(rewritten(text).ends_with("\n1. O-O-O+ *\n\n"));
}

#[test]
fn a_bad_game_is_named_and_the_next_is_read() {
    for (bad, cause) in [
        ("1. d4 -- 2. e4 *", "game 1: the null move \"--\" at move 1"),
        ("[White \"A\"] [Black \"B\"] 1. d4 d5 2. Ke3 *", "game 1 (A - B): illegal move \"Ke3\" for White at move 2"),
        ("1. d4 d5 2. oops *", "at move 2, \"oops\" is not a move"),
        ("[Variant \"Atomic\"] 1. e4 *", "\"Atomic\" is not supported"),
        ("1. e4 { and so", "never closed"),
        ("1. e4 ( 1. d4", "never closed"),
    ] {
        let games = read(format!("{bad}\n{CLEAN}"));
        assert!(games[0].as_ref().unwrap_err().contains(cause), "{games:?}");
        assert_eq!(games[2].as_ref().unwrap().number, 3);
    }
}

#[test]
fn clocks_comments_and_sidelines_are_kept_apart() {
    let game = read("1. e4 {[%clk 1:02:03.5] best\nby test} e5 (1... c5 2. Nf3 (2. c3 d5) d6) *").remove(0).unwrap();
    let clock = Some(Duration::from_millis(3_723_500));
    assert_eq!(game.notes[0], Note { clock, comment: "best by test".to_owned(), ..Note::default() });
    assert_eq!(game.sidelines.iter().map(|line| line.moves.len()).collect::<Vec<_>>(), [2, 3]);
}

#[test]
fn a_strangers_text_cannot_leave_its_tag_or_comment() {
    let mut game = read("1. e4 *").remove(0).unwrap();
    let name = "A \\\"] [Result \"0-1\"]\n1. d4 \\";
    game.set("White", name);
    game.notes[0].comment = "} e5 {".to_owned();
    let again = read(game.to_string()).remove(0).unwrap();
    assert_eq!((again.tag("White"), again.result()), (Some(&*name.replace('\n', " ")), "*"));
    assert_eq!(again.history.plies(), 1);
}

#[test]
fn a_limit_on_the_whole_text_ends_the_reading() {
    let text = "1. e4 *\n".repeat(200);
    let games: Vec<_> = Reader::new(text.as_bytes()).unwrap().at_most(1024).collect();
    assert_eq!(games.len(), 129);
    assert!(games[128].as_ref().unwrap_err().to_string().contains("limit of 1 KiB"));
}
