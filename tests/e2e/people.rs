//! The model of people as a source, and the search that judges its moves.

use foible::Request;
use serde_json::{Value, json};

use crate::support::{Desk, assert_has, bot, chance_of, decide, fen, game, player};

const KNIGHT_ODDS: &str = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/R1BQKBNR w KQkq - 0 1";
/// Black must see that Qxf7 is mate.
const SCHOLARS_THREAT: &str = "e4,e5,Bc4,Nc6,Qh5";

fn trace(desk: &Desk, keys: Value, flags: &[&str]) -> Value {
    let mut file = json!({ "format": 1, "extends": "maia", "name": "Test" });
    file.as_object_mut()
        .unwrap()
        .extend(keys.as_object().unwrap().clone());
    let path = desk.write_json("test.json", &file);
    desk.run(&[&["move", &path, "--json"], flags].concat())
        .succeeded()
        .json()
}

#[test]
#[cfg_attr(not(maia), ignore = "needs the Maia networks")]
fn beginners_allow_mate_in_one_and_masters_all_but_never() {
    let desk = Desk::new();
    let allows_mate = |bot: &str, rating: u32| {
        let trace = desk.ask(&format!(
            "move {bot} --rating {rating} --moves {SCHOLARS_THREAT}"
        ));
        1.0 - ["g6", "Qe7", "Qf6", "Nh6", "d5"]
            .map(|san| chance_of(&trace, san))
            .iter()
            .sum::<f64>()
    };
    let chances = [2600, 2000, 1400, 800, 400].map(|rating| allows_mate("maia", rating));
    assert!(
        chances.is_sorted() && chances[0] < 0.002 && chances[3] > 0.05,
        "{chances:?}"
    );
    assert!(desk.ask("move standard")["floor"].is_null());
}

#[tokio::test]
#[cfg_attr(not(maia), ignore = "needs the Maia networks")]
async fn at_the_top_no_plausible_move_gets_zero() {
    let (desk, position) = (Desk::new(), game("d4 Nf6 c4 e6 Nc3 Bb4 e3 O-O Bd3 d5 Nf3"));
    let host = desk.host();
    let at = |id, rating| player(&host, id, 1).with_rating(Some(rating));
    let strong = decide(&mut at("maia", 2800.0), &position).await;
    let raw = decide(&mut at("maia-raw", 1900.0), &position).await;
    for (strong, raw) in strong.candidates.iter().zip(&raw.candidates) {
        assert!(strong.probability > if raw.prior > 0.02 { 2e-5 } else { 0.0 });
    }
    assert!(strong.depth >= 7 && strong.notices.is_empty());
}

#[tokio::test]
#[cfg_attr(not(maia), ignore = "needs the Maia networks")]
async fn only_an_imitation_minds_the_clock() {
    let (desk, position) = (Desk::new(), game("d4 Nf6 c4 e6 Nc3 Bb4 e3 O-O Bd3 d5 Nf3"));
    let host = desk.host();
    for imitate in [false, true] {
        let file = bot(json!({ "source": { "use": "maia", "imitate": imitate } }));
        let (mut player, mut request) = (desk.player(&host, &file, 1), Request::default());
        let calm = player.choose(&position, &request).await.unwrap();
        (request.clocks.start, request.clocks.own) = (Some(180.0), Some(4.0));
        request.clocks.opponent = Some(90.0);
        let rushed = player.choose(&position, &request).await.unwrap();
        assert_eq!(calm.signals["entropy"] < rushed.signals["entropy"], imitate);
    }
    let both = bot(json!({ "source": { "use": "maia", "imitate": true, "calibrate": false } }));
    assert_has(
        desk.run(&["check", &desk.write_json("both.json", &both)])
            .failure(),
        &["source.imitate", "model of people"],
    );
}

#[test]
#[cfg_attr(not(maia), ignore = "needs the Maia networks")]
fn without_stockfish_every_rating_plays_and_says_what_it_lacks() {
    let desk = Desk::new().with("FOIBLE_STOCKFISH", "nowhere");
    for rating in ["800", "2400"] {
        let run = desk.run(&["move", "maia", "--rating", rating]).succeeded();
        assert_has(&run.err, &["no move gets style or calculation", "nowhere"]);
    }
    assert_has(
        desk.run(&["rate", "maia@2400", "--quick"]).failure(),
        &["nothing is measured"],
    );
}

#[tokio::test]
#[cfg_attr(not(maia), ignore = "needs the Maia networks")]
async fn at_knight_odds_a_floor_bans_no_natural_first_move() {
    let desk = Desk::new();
    let file = bot(json!({ "source": { "use": "maia" }, "floor": 150 }));
    let decision = decide(&mut desk.player(&desk.host(), &file, 1), &fen(KNIGHT_ODDS)).await;
    let likely = decision.candidates.iter().filter(|one| one.prior > 0.03);
    let losses: Vec<f64> = likely.map(|one| one.loss.unwrap()).collect();
    assert!(
        losses.len() >= 3 && losses.iter().all(|loss| loss.abs() < 120.0),
        "{losses:?}"
    );
}

#[test]
#[cfg_attr(not(maia), ignore = "needs the Maia networks")]
fn a_floor_is_paid_for_by_a_weaker_source_or_else_is_said_to_be_too_tight() {
    let (desk, moves) = (Desk::new(), ["--moves", "e4,e5,Nf3,Nc6,Bc4,h6"]);
    let floored = trace(&desk, json!({ "rating": 1000, "floor": 300 }), &moves);
    let price = floored["floor"]["price"].as_f64().unwrap();
    let weaker = trace(&desk, json!({ "rating": 1000.0 - price }), &moves);
    assert!(price > 100.0 && floored["notices"] == json!([]));
    assert_eq!(floored["signals"]["entropy"], weaker["signals"]["entropy"]);

    // A budget that follows the evaluation has the priors worked out before the floor is known.
    let budget = json!({ "by": "eval", "points": [[0, 100], [100, 100]] });
    let early = trace(
        &desk,
        json!({ "rating": 1000, "floor": 300, "budget": budget }),
        &moves,
    );
    assert_eq!(early["floor"]["price"], price);

    let tight = trace(&desk, json!({ "rating": 400, "floor": 0 }), &moves);
    assert_has(
        &tight["notices"].to_string(),
        &["so tight a floor", "no weaker than"],
    );
}
