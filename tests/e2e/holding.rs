//! Holding strength never makes a move much likelier than people find it.

use serde_json::{Value, json};

use crate::support::{Desk, chance_of};

const THREATENS_MATE: &str = "e4,e5,Qh5,Nc6,Bc4";

/// The probabilities before and after `hold-strength`.
fn around_holding(trace: &Value) -> [Vec<f64>; 2] {
    let steps = trace["steps"].as_array().unwrap();
    let place = steps
        .iter()
        .position(|step| step["use"] == "hold-strength")
        .unwrap();
    assert_eq!(steps[place]["status"], "ran");
    [place - 1, place]
        .map(|step| serde_json::from_value(steps[step]["probabilities"].clone()).unwrap())
}

#[test]
#[cfg_attr(not(maia), ignore = "needs the Maia networks")]
fn with_every_slider_at_zero_it_changes_nothing() {
    let desk = Desk::new();
    let no_conviction = json!([{ "id": "top-choice", "with": { "share": 0 } }]);
    desk.write_json(
        "plain.json",
        &json!({ "format": 1, "extends": "standard", "pipeline": no_conviction }),
    );
    for (rating, error) in [(1200, "d5"), (800, "Ke7")] {
        let trace = |bot: &str| {
            desk.ask(&format!(
                "move {bot} --rating {rating} --moves {THREATENS_MATE} --seed 1"
            ))
        };
        let [before, after] = around_holding(&trace("plain.json"));
        assert!(
            before
                .iter()
                .zip(after)
                .all(|(before, after)| (before - after).abs() < 1e-9)
        );
        assert!(chance_of(&trace("standard"), error) < 0.04, "{error}");
    }
}

#[test]
#[cfg_attr(not(maia), ignore = "needs the Maia networks")]
fn whatever_the_style_no_probability_changes_by_more_than_a_factor_of_two() {
    let (desk, mut largest) = (Desk::new(), 1.0f64);
    for temperature in [0.3, 4.0] {
        let pipeline = json!([{ "id": "attacker", "strength": 5 }, { "id": "temperature", "with": { "temperature": temperature } }]);
        desk.write_json(
            "bot.json",
            &json!({ "format": 1, "extends": "standard", "openings": null, "pipeline": pipeline }),
        );
        for moves in [
            THREATENS_MATE,
            "d4,d5,c4,e6,Nc3,Nf6,Bg5",
            "e4,e5,Nf3,Nc6,Bc4,Nf6,Ng5",
        ] {
            let [before, after] =
                around_holding(&desk.ask(&format!("move bot.json --rating 900 --moves {moves}")));
            let ratios = before
                .iter()
                .zip(after)
                .filter(|(before, _)| **before > 0.0)
                .map(|(before, after)| after / before);
            largest = ratios.fold(largest, |largest, ratio| {
                largest.max(ratio).max(1.0 / ratio)
            });
        }
    }
    assert!((largest - 2.0).abs() < 1e-6, "{largest}");
}
