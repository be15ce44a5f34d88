use std::time::Duration;

use super::*;
use crate::pgn::Note;

const CLEAN: &str =
    "[Event \"One\"]\n[White \"Grün\"]\n\n1. e4 e5 2. Nf3 1-0\n\n[Event \"Two\"]\n\n1. d4 *\n";

fn read(bytes: impl AsRef<[u8]>) -> Vec<Result<Record, String>> {
    Reader::new(bytes.as_ref())
        .unwrap()
        .map(|game| game.map_err(|error| error.to_string()))
        .collect()
}

fn rewritten(bytes: impl AsRef<[u8]>) -> String {
    read(bytes)
        .into_iter()
        .map(|game| game.unwrap().to_string())
        .collect()
}

#[test]
fn ordinary_variations_of_a_file_read_like_the_clean_one() {
    let variants: [Vec<u8>; 8] = [
        CLEAN.replace('\n', "\r\n").into(),
        CLEAN.replace('\n', "\r").into(),
        CLEAN.replace("\n\n", " ").into(),
        CLEAN.replace("[Event", "\u{feff}[Event").into(),
        format!("My games {{ of 2024\n1. Introduction\n\n{CLEAN}\nThe end\n\x1a").into(),
        CLEAN
            .replace("1. e4 e5 2. Nf3 1-0", "1.e2-e4\n\n1... e5\n2.♘f3 1 – 0")
            .into(),
        CLEAN.chars().map(|c| c as u8).collect(),
        format!("\u{feff}{CLEAN}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect(),
    ];
    assert!(rewritten(CLEAN).contains("[White \"Grün\"]") && read(CLEAN).len() == 2);
    for (index, variant) in variants.iter().enumerate() {
        assert_eq!(rewritten(variant), rewritten(CLEAN), "variant {index}");
    }
}

#[test]
fn castling_with_zeros_is_written_back_with_letters() {
    let text = "[SetUp \"1\"] [FEN \"3k4/8/8/8/8/8/8/R3K3 w Q - 0 1\"]\n\n1. 0-0-0+ *";
    assert_eq!(
        crate::uci(read(text)[0].as_ref().unwrap().history.moves()[0]).to_string(),
        "e1c1"
    );
    assert!(rewritten(text).ends_with("\n1. O-O-O+ *\n\n"));
}

#[test]
fn a_bad_game_is_named_and_the_next_is_read() {
    for (bad, cause) in [
        ("1. d4 -- 2. e4 *", "game 1: the null move \"--\" at move 1"),
        (
            "[White \"A\"] [Black \"B\"] 1. d4 d5 2. Ke3 *",
            "game 1 (A - B): illegal move \"Ke3\" for White at move 2",
        ),
        ("1. e4 e5 2. Ke3", "illegal move \"Ke3\""),
        ("1. d4 d5 2. oops *", "at move 2, \"oops\" is not a move"),
        (
            "[Variant \"Atomic\"] 1. e4 *",
            "\"Atomic\" is not supported",
        ),
        ("1. e4 { and so", "never closed"),
        ("1. e4 ( 1. d4", "never closed"),
    ] {
        let games = read(format!("{bad}\n{CLEAN}"));
        assert!(games[0].as_ref().unwrap_err().contains(cause), "{games:?}");
        assert_eq!(games[2].as_ref().unwrap().number, 3);
    }
}

#[test]
fn clocks_and_comments_are_kept_apart() {
    let game = read("1. e4 {[%clk 1:02:03.5] best\nby test} e5 *")
        .remove(0)
        .unwrap();
    let clock = Some(Duration::from_millis(3_723_500));
    assert_eq!(
        game.notes[0],
        Note {
            clock,
            comment: "best by test".to_owned(),
            ..Note::default()
        }
    );
}

fn movetext(pgn: &str) -> String {
    read(pgn).remove(0).unwrap().movetext().replace('\n', " ")
}

#[test]
fn all_that_an_annotator_wrote_is_written_back() {
    let written = "1.e4!? e5 ({Or} 1...c5 2.Nf3 (2.c3?! {slow} d5) d6 $13) (1...Z0 2.d4 Ke3 {no} (2...a6)) ; aside\n2.Nf3 +- *";
    let expected = "1. e4 $5 e5 { aside } ( { Or } 1... c5 2. Nf3 ( 2. c3 $6 { slow } 2... d5 ) 2... d6 $13 ) \
        ( 1... -- 2. d4 { Ke3 no ( a6 ) } ) 2. Nf3 $18 *";
    assert_eq!(movetext(written), expected);
    assert_eq!(movetext(expected), expected);
}

#[test]
fn another_alphabet_is_used_if_it_alone_makes_the_game_legal() {
    // In English, with a capital for the file, Dxe4 would be the pawn's capture.
    assert_eq!(
        movetext("1. d3 e5 2. e3 e4 3. Dg4 Sf6 4. Dxe4+ *"),
        "1. d3 e5 2. e3 e4 3. Qg4 Nf6 4. Qxe4+ *"
    );
    assert_eq!(
        movetext("1. e4 e5 2. Cf3 Cc6 3. Fb5 Re7 *"),
        "1. e4 e5 2. Nf3 Nc6 3. Bb5 Ke7 *"
    );
    assert_eq!(movetext("1. E4 D5 2. EXD5 *"), "1. e4 d5 2. exd5 *");
    assert_eq!(
        movetext("[FEN \"7k/P7/8/8/8/8/8/K7 w - - 0 1\"] 1. a8=D+ *"),
        "1. a8=Q+ *"
    );

    let error = |pgn: &str| read(pgn).remove(0).unwrap_err();
    assert!(error("1. e4 e5 2. Se2 *").contains("could be German or Czech"));
    assert!(
        error("1. e4 e5 2. Sf3 Sc6 3. Lb6 *").contains("illegal move \"Lb6\" for White at move 3")
    );
}

#[test]
fn short_clocks_are_read_by_the_time_control_or_left_as_written() {
    let first_note = |control: &str| {
        read(format!(
            "[TimeControl \"{control}\"] 1. e4 {{[%clk 2:30]}} *"
        ))
        .remove(0)
        .unwrap()
        .notes
        .remove(0)
    };
    let seconds =
        ["40/9000:1800", "180+2"].map(|control| first_note(control).clock.unwrap().as_secs());
    assert_eq!(seconds, [9000, 150]);
    assert_eq!(
        first_note("?"),
        Note {
            comment: "[%clk 2:30]".to_owned(),
            ..Note::default()
        }
    );
}

#[test]
fn each_period_has_its_own_increment() {
    let moves = "1. e4 {[%clk 0:01:00]} e5 2. d4 {[%clk 0:11:00]} d5 3. c4 {[%clk 0:11:10]} *";
    let game = read(format!("[TimeControl \"2/60:600+30\"] {moves}"))
        .remove(0)
        .unwrap();
    assert_eq!(
        [game.time_taken(2), game.time_taken(4)],
        [None, Some(Duration::from_secs(20))]
    );
}

#[test]
fn joined_files_keep_their_own_encodings() {
    let marked = b"\xef\xbb\xbf[White \"R\xc3\xa9ti\"]\n\n1. e4 *\n";
    let cyrillic =
        b"[White \"\xc8\xe2\xe0\xed\xee\xe2\"]\n[Black \"\xcf\xe5\xf2\xf0\xee\xe2\"]\n\n1. e4 *\n";
    let games = read(
        [
            marked,
            marked,
            &b"[White \"Gr\xfcn\"]\n\n1. e4 *\n"[..],
            cyrillic,
        ]
        .concat(),
    );
    let names: Vec<_> = games
        .iter()
        .map(|game| game.as_ref().unwrap().tag("White").unwrap())
        .collect();
    assert_eq!(names, ["Réti", "Réti", "Grün", "Иванов"]);
}

#[test]
fn a_strangers_text_cannot_leave_its_tag_or_comment() {
    let mut game = read("1. e4 *").remove(0).unwrap();
    let name = "A \\\"] [Result \"0-1\"]\n1. d4 \\";
    game.set("White", name);
    game.notes[0].comment = "} e5 {".to_owned();
    let again = read(game.to_string()).remove(0).unwrap();
    assert_eq!(
        (again.tag("White"), again.result()),
        (Some(&*name.replace('\n', " ")), "*")
    );
    assert_eq!(again.history.plies(), 1);
}

#[test]
fn a_limit_on_the_whole_text_ends_the_reading() {
    let text = "1. e4 *\n".repeat(200);
    let games: Vec<_> = Reader::new(text.as_bytes())
        .unwrap()
        .at_most(1024)
        .collect();
    assert_eq!(games.len(), 129);
    assert!(
        games[128]
            .as_ref()
            .unwrap_err()
            .to_string()
            .contains("limit of 1 KiB")
    );
}
