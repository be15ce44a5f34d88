//! `foible move --batch`

use serde_json::Value;

use crate::support::{Desk, assert_has, chance_of, fixture};

fn batch(desk: &Desk, flags: &[&str], input: &str) -> (Option<i32>, Vec<Value>) {
    let run = desk.run_with_input(&[&["move", "stockfish", "--batch"], flags].concat(), input);
    let lines = run
        .out
        .lines()
        .map(|line| serde_json::from_str(line).unwrap());
    (run.code, lines.collect())
}

#[test]
fn each_way_to_write_a_position_gives_it() {
    let after = "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq -";
    let forms = [
        format!("\u{feff}{after} 0 2\r"),
        format!("# a remark\n\n{after} bm Nf3; fmvn 2;"),
        "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1 moves e2e4 e7e5".to_owned(),
        "e4 e5".to_owned(),
        "[White \"x\"] 1. e4 {best} (1. d4) e5 *".to_owned(),
        "[White \"x\"]\n[Result \"1-0\"]\n\n1. e4\ne5 1-0\n".to_owned(),
        "1. e4 e5".to_owned(),
    ];
    let (code, answers) = batch(&Desk::new(), &[], &forms.join("\n"));
    let lines: Vec<_> = answers
        .iter()
        .map(|answer| answer["line"].as_u64().unwrap())
        .collect();
    assert_eq!((code, lines), (Some(0), vec![1, 4, 5, 6, 7, 8, 14]));
    for answer in answers {
        assert_eq!(answer["fen"], format!("{after} 0 2"));
    }
}

#[test]
fn an_answer_is_that_of_a_single_move_on_any_number_of_threads() {
    let (desk, input) = (Desk::new(), "e4\nd4 d5\nc4\n".repeat(4));
    let [one, many] = ["1", "4"].map(|threads| {
        batch(
            &desk,
            &["--seed", "5", "--eval", "--threads", threads],
            &input,
        )
        .1
    });
    assert_eq!((one.len(), &one), (12, &many));
    let single = desk.ask("move stockfish --moves d4,d5 --seed 6");
    assert_eq!(
        [&one[1]["seed"], &one[1]["move"]],
        [&single["seed"], &single["move"]]
    );
    assert_eq!(one[1]["probabilities"]["c2c4"], chance_of(&single, "c4"));
    assert!(one[1]["evals"]["c2c4"]["cp"].is_i64());
}

#[test]
fn a_bad_line_gets_its_cause_and_the_others_their_moves() {
    let (desk, opera) = (
        Desk::new(),
        std::fs::read_to_string(fixture("opera.pgn")).unwrap(),
    );
    let (code, answers) = batch(
        &desk,
        &[],
        &format!("e5\n8/8/8/8/8/8/8/8 w - -\n{opera}\n1. e4 * 1. d4 *\ne4\n"),
    );
    for (answer, cause) in answers
        .iter()
        .zip(["e5", "king", "checkmate", "more than one game"])
    {
        assert_has(answer["error"].as_str().unwrap(), &[cause]);
    }
    assert!(code == Some(1) && answers[4]["move"].is_string());

    let endless = desk.write("endless", "e4 ".repeat(1 << 20));
    let mut command = desk.command(&["move", "stockfish", "--batch"]);
    let output = command
        .stdin(std::fs::File::open(endless).unwrap())
        .output()
        .unwrap();
    assert_has(
        &String::from_utf8_lossy(&output.stderr),
        &["line 1", "limit of 1 MiB"],
    );
}
