use std::rc::Rc;

use foible_sdk::testing::{Outcome, Scene};
use foible_sdk::{Plugin, Score};

use crate::script::Script;

fn plugin(text: &str) -> Plugin {
    let script = Script::load("trial", text).unwrap();
    script.check().unwrap();
    Rc::new(script).plugin()
}

fn run(scene: Scene, text: &str) -> Outcome {
    scene.run_both(|| plugin(text))
}

#[test]
fn parameters_and_constants_reach_every_function_and_closure() {
    let text = r#"
        number("far-rank", "Where it counts", 4, 1, 8);
        const SHARE = 1 / 2;
        fn is_far(square) { rank(us, square) >= far_rank }
        fn score(move) { [move.to].filter(|square| is_far(square) && move.piece == pawn).len * SHARE }
    "#;
    let outcome = run(Scene::start(), text);
    assert_eq!(["e4", "e3"].map(|mv| outcome.value(mv)), [0.5, 0.0]);
    assert_eq!(
        run(Scene::start().with("far-rank", 3.0), text).value("e3"),
        0.5
    );
}

#[test]
fn a_score_may_be_whole_a_flag_or_absent() {
    let text = "fn score(move) { if move.captures { -1 } else if move.checks { true } }";
    let outcome = run(Scene::start().moves("e4 d5"), text);
    assert_eq!(
        ["exd5", "Bb5+", "a3"].map(|mv| outcome.value(mv)),
        [-1.0, 1.0, 0.0]
    );
}

#[test]
fn a_rule_that_no_move_meets_changes_nothing() {
    let stage = "fn weigh(move) { if !move.captures { 0 } }";
    assert_eq!(run(Scene::start().moves("e4 d5"), stage).positive(), "e4d5");
    assert!((run(Scene::start(), stage).share("e4") - 0.05).abs() < 1e-12);
    assert_eq!(
        run(Scene::start(), "fn prior(move) { move.captures }").values,
        []
    );
}

#[test]
fn a_signal_remembers_until_it_says_otherwise() {
    let text = r#"
        fn update() {
            if their_last_move?.captures ?? false { remember("grudge", (recall("grudge") ?? 0) + signal("mood")) }
            publish("grudge", recall("grudge") ?? 0);
        }
    "#;
    let mut memory = Vec::new();
    for (moves, expected) in [
        ("", 0.0),
        ("e4 d5 exd5", 2.0),
        ("e4", 2.0),
        ("e4 d5 exd5", 4.0),
    ] {
        let outcome = run(
            Scene::start()
                .moves(moves)
                .signal("mood", 2.0)
                .memory(memory),
            text,
        );
        assert_eq!(outcome.signal("grudge"), Some(expected));
        memory = outcome.memory;
    }
}

#[test]
fn a_question_reads_as_a_plain_call_even_where_the_first_pass_fails() {
    let text = r#"
        fn score(move) {
            if move.prior == 0 { return; }
            let reply = people(move.after, 1200)[0];
            move.mark_trap([reply]);
            reply.chance * evaluate(reply.after) / 1000
        }
    "#;
    let scene = Scene::start()
        .priors(&[("e4", 1.0)])
        .people("e4", &[("f6", 0.5)]);
    let outcome = run(scene.scores("e4 f6", &[("d4", Score::Cp(200))]), text);
    assert_eq!((outcome.value("e4"), outcome.baits.len()), (0.1, 1));
}

#[test]
fn a_mistake_has_its_place_and_a_suggestion() {
    for (text, expected) in [
        (
            "fn score(move) {\n  move.captrues\n}",
            "line 2, column 8: there is no property \"captrues\"; did you mean \"captures\"?",
        ),
        (
            "fn score(move) { move.piece == knigth }",
            "column 32: there is no name \"knigth\"; did you mean \"knight\"?",
        ),
        (
            "fn score(move) { if false { position.atackers(us, e4) } }",
            "did you mean \"attackers\"?",
        ),
        (
            "fn score(move) { moves.some(|it| it.to == centre) }",
            "did you mean \"center\"?",
        ),
        ("fn score(move) { move.checks() }", "write move.checks"),
        (
            "fn score(move) { position.king }",
            "write position.king(side)",
        ),
        (
            "abuot(\"x\");",
            "line 1, column 1: there is no function \"abuot\" for that; did you mean \"about\"?",
        ),
        (
            "\nfn scoer(move) { 1 }",
            "line 2, column 4: a script needs one of the functions",
        ),
        ("fn score() { 1 }", "write fn score(move)"),
        ("def score(move):", "write fn score(move) {"),
        (
            "fn score(move) { move.checks and move.captures }",
            "write &&",
        ),
        ("about('hello there');", "double quotation marks"),
        ("fn score(move) { moves.length }", "write len"),
        (
            "flag(\"up-to\", \"U\", true); fn score(move) { up-to }",
            "write up_to",
        ),
        (
            "fn score(move) { 1 } fn update() {}",
            "both score and update",
        ),
        ("about(“Edgy”);", "straight quotation marks"),
        ("fn score(move) { 1 + }", "line 1, column 22"),
        ("fn score(move) { let x = 1; x /= 2; x }", "x = x / y"),
        (
            "number(\"p\", \"P\", 0, 1, 5); fn update() {}",
            "not within 1 to 5",
        ),
        (
            "fn update() { let name = \"mood\"; signal(name) }",
            "in quotation marks",
        ),
    ] {
        let mistake = Script::load("trial", text)
            .and_then(|script| script.check())
            .unwrap_err()
            .to_string();
        assert!(mistake.contains(expected), "{text}: {mistake}");
    }
}

#[test]
fn every_word_in_the_vocabulary_is_known_to_the_checker() {
    let words = crate::engine::vocabulary();
    for word in words
        .iter()
        .filter(|word| !word.usage.replace(", ", ",").contains(' '))
    {
        let (head, has_brackets) = (
            word.usage.split('(').next().unwrap(),
            word.usage.contains('('),
        );
        let expression = match head.split_once('.') {
            Some((_, name)) => format!("it.{name}"),
            None => head.to_owned(),
        };
        let text = format!(
            "fn score(it) {{ {expression}{} }}",
            if has_brackets { "(\"x\")" } else { "" }
        );
        let checked = Script::load("trial", &text).and_then(|script| script.check());
        assert!(checked.is_ok(), "{text}: {checked:?}");
    }
}

#[test]
fn text_names_a_piece_or_a_square() {
    let text = r#"
        choice("who", "Which piece", ["knight", "bishop"]);
        fn score(move) { move.piece == who && "c3" != move.to && move.captured != pawn }
    "#;
    let outcome = Scene::start().run(plugin(text));
    assert_eq!(outcome.positive(), "b1a3 g1f3 g1h3");
}
