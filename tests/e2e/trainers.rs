//! `trapper`, `coach` and `mirror`.

use foible::{Action, Event, chess};
use serde_json::{Value, json};
use shakmaty::Color::White;

use crate::support::{Desk, Site, against, assert_has, bots_move, chance_of, game};

const MIDDLEGAME: &str = "e4 e5 Nf3 Nc6 Bc4 Bc5 d3 Nf6 Nc3 d6 Bg5 h6";

fn eager_coach(difficulty: &str) -> Value {
    let step = json!({ "use": "coach", "with": { "every": 0, "difficulty": difficulty } });
    json!({ "format": 1, "extends": "coach", "overrides": [step] })
}

#[test]
#[cfg_attr(not(maia), ignore = "needs the Maia networks")]
fn trapper_moves_its_probability_to_where_people_go_wrong() {
    let desk = Desk::new();
    let words = [
        "move",
        "trapper",
        "--moves",
        "e4 e5 Nf3 Nc6 Bc4 Nf6",
        "--json",
    ];
    let trace = desk.run(&words).succeeded().json();
    let steps = trace["steps"].as_array().unwrap();
    let traps = &steps.iter().find(|step| step["id"] == "trapper").unwrap()["facts"]["trap"];
    let expected = |key: &str| -> f64 {
        let moves = trace["candidates"].as_array().unwrap().iter();
        let risks = moves.zip(traps.as_array().unwrap());
        risks
            .map(|(mv, trap)| mv[key].as_f64().unwrap() * trap.as_f64().unwrap_or(0.0))
            .sum()
    };
    assert!(expected("probability") > 1.5 * expected("prior"), "{traps}");
    assert!(chance_of(&trace, "Bxf7+") < 0.02);
}

#[tokio::test]
#[cfg_attr(not(maia), ignore = "needs the Maia networks")]
async fn coach_says_whether_its_tactic_was_found_and_marks_it_only_afterwards() {
    let desk = Desk::new();
    let host = desk.host();
    for (finds, mark) in [(true, "Finds it."), (false, "Misses it.")] {
        let player = desk.player(&host, &eager_coach("easy"), 1);
        let mut table = against(player, White, game(MIDDLEGAME), "none");
        let (gift, _) = bots_move(&mut table).await;
        let solution = gift.decision.bait.unwrap().replies[0];
        assert!(!table.session().record().to_string().contains("tactic:"));

        let history = table.session().history().clone();
        let reply = history
            .legal_moves()
            .into_iter()
            .find(|&mv| (mv == solution) == finds);
        table
            .send(Event::Move(chess::uci(reply.unwrap()).to_string()))
            .await
            .unwrap();
        let solution = chess::san(history.position(), solution);
        let actions = table.let_bot_move().await.unwrap();
        let names_it = |action: &Action| matches!(action, Action::Speak { line, .. } if line.contains(&solution));
        assert!(actions.iter().any(names_it));
        let pgn = table.session().record().to_string().replace('\n', " ");
        assert_has(&pgn, &[&format!("Leaves a tactic: {solution}."), mark]);
    }
}

#[test]
#[cfg_attr(not(maia), ignore = "needs the Maia networks")]
fn its_mind_keeps_the_coachs_reasons_until_you_have_replied() {
    let site = Site::open(&Desk::new(), &[]);
    let order = json!({ "bot": eager_coach("easy"), "moves": MIDDLEGAME, "color": "black", "hurry": true, "seed": 1 });
    let table = site.ask("POST /api/games", order);
    let state = site.until(&table, |state| state["legal"][0].is_string());
    assert_eq!(state["secret"], true);
    assert!(!state.to_string().to_lowercase().contains("leaves a tactic"));
    let replied = site.play(&table, state["legal"][0].as_str().unwrap());
    assert_has(&replied["thoughts"].to_string(), &["leaves a tactic"]);
}

#[test]
#[cfg_attr(not(maia), ignore = "needs the Maia networks")]
fn mirror_ends_up_weaker_against_a_beginner_than_against_a_master() {
    let desk = Desk::new();
    let rating_after = |opponent: u32| {
        let pgn = format!("{opponent}.pgn");
        desk.ask(&format!(
            "arena mirror maia@{opponent} --games 2 --openings none --seed 3 --pgn {pgn}"
        ));
        let text = desk.read(&pgn);
        let record = chess::pgn::Reader::new(text.as_bytes())
            .unwrap()
            .next()
            .unwrap()
            .unwrap();
        let plies = (record.history.plies() - 1).min(50) / 2 * 2;
        let moves = record.history.moves()[..plies]
            .iter()
            .map(|&mv| chess::uci(mv).to_string());
        let moves = moves.collect::<Vec<_>>().join(" ");
        let trace = desk
            .run(&["move", "mirror", "--moves", &moves, "--json"])
            .succeeded()
            .json();
        trace["signals"]["mirror"].as_f64().unwrap()
    };
    let [beginner, master] = [600, 2400].map(rating_after);
    assert!(
        beginner < -100.0 && master > beginner + 400.0,
        "{beginner} {master}"
    );
}
