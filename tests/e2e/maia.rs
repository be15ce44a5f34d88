//! The networks on our kernels and on ONNX Runtime.

use std::collections::HashMap;

use foible::chess::{History, uci};
use foible::engines::maia::Maia;
use foible::library::store::env_path;
use foible::maia::{MAIA1_RATINGS, Network, Ratings};
use serde_json::{Value, json};

use crate::support::onnx::{Attribute, Graph};
use crate::support::{Desk, assert_has, bot, fen, fixture, maia_folder};

const RATINGS: Ratings = Ratings {
    own: 1500.0,
    opponent: 1500.0,
};

fn policy(
    maia: &Maia,
    network: Network,
    history: &History,
    ratings: Ratings,
) -> (HashMap<String, f64>, [f64; 3]) {
    let moves = history.legal_moves();
    let prediction = maia.predict(network, history, &moves, ratings).unwrap();
    (
        moves
            .into_iter()
            .map(|mv| uci(mv).to_string())
            .zip(prediction.policy)
            .collect(),
        prediction.outcome,
    )
}

#[test]
#[cfg_attr(not(maia), ignore = "needs the Maia networks")]
fn the_kernels_match_lc0() {
    let maia = Maia::new(maia_folder(), None);
    MAIA1_RATINGS
        .into_iter()
        .for_each(|rating| maia.load(Network::Maia1(rating)).unwrap());

    let vectors = std::fs::read_to_string(fixture("maia1-policy.jsonl")).unwrap();
    let mut worst: f64 = 0.0;
    for line in vectors.lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let moves: Vec<&str> = case["moves"]
            .as_array()
            .unwrap()
            .iter()
            .filter_map(Value::as_str)
            .collect();
        let history = fen(case["start_fen"].as_str().unwrap())
            .with_moves(&moves.join(" "))
            .unwrap();
        let network = Network::Maia1(case["net"].as_str().unwrap()[5..].parse().unwrap());
        let (policy, outcome) = policy(&maia, network, &history, RATINGS);

        assert_eq!(policy.len(), case["policy"].as_object().unwrap().len());
        let moves = policy.iter().map(|(mv, ours)| (ours, &case["policy"][mv]));
        for (ours, theirs) in moves.chain(outcome.iter().zip(case["wdl"].as_array().unwrap())) {
            let error = (ours - theirs.as_f64().unwrap()).abs();
            assert!(
                error < 1e-3,
                "{} {}: {ours} against {theirs}",
                case["net"],
                case["tag"]
            );
            worst = worst.max(error);
        }
    }
    assert_eq!(vectors.lines().count(), 150);
    eprintln!("largest error: {worst:.1e}");
}

#[test]
#[cfg_attr(not(maia), ignore = "needs the Maia networks")]
fn a_truncated_network_is_refused_by_name() {
    let desk = Desk::new().without_maia();
    let whole = std::fs::read(maia_folder().join("maia-1500.pb.gz")).unwrap();
    for length in [0, 1000, whole.len() - 4] {
        desk.write("home/maia/maia-1500.pb.gz", &whole[..length]);
        assert_has(
            desk.run(&["move", "maia-raw"]).failure(),
            &["maia-1500.pb.gz", "truncated"],
        );
    }
}

#[test]
#[cfg_attr(not(maia), ignore = "needs the Maia networks")]
fn with_a_broken_onnx_runtime_maia1_stands_in_for_maia3() {
    let desk = Desk::new().without_maia();
    desk.write(
        "home/maia/maia-1500.pb.gz",
        std::fs::read(maia_folder().join("maia-1500.pb.gz")).unwrap(),
    );
    desk.write("home/maia/maia3_simplified.onnx", tiny_maia3(12));
    let library = desk.write("libonnxruntime.so", "not a library");
    let desk = desk.with("ORT_DYLIB_PATH", library);
    assert_eq!(
        desk.run(&["move", "maia-raw", "--json"]).succeeded().err,
        "",
        "the kernels have no use for it"
    );

    desk.write_json(
        "bot.json",
        &bot(json!({ "source": { "use": "maia", "model": "maia-3", "calibrate": false } })),
    );
    let run = desk.run(&["move", "bot.json", "--json"]).succeeded();
    assert_eq!(run.json()["source"]["name"], "maia-1500");
    assert_has(
        &run.err,
        &[
            "libonnxruntime.so",
            "Maia-1 stands in",
            "foible setup onnxruntime",
        ],
    );
}

/// A model of Maia-3's shape. Three tokens each raise one move, and each rating raises one outcome.
fn tiny_maia3(token_width: usize) -> Vec<u8> {
    let (e1, a7, b8, e4, e2) = (4, 48, 57, 28, 12);
    let links = [
        (12 * e1 + 5, 64 * e1 + 6),      // our king on e1: e1g1
        (12 * b8 + 6 + 1, 4096 + 4 + 3), // their knight on b8: a7xb8=N
        (12 * e2, 64 * e2 + e4),         // our pawn on e2: e2e4
        (12 * a7, 4096),                 // our pawn on a7: a8=Q
    ];
    let mut graph = Graph::default();
    let tokens = graph.input("tokens", &[1, 64, token_width]);
    let (own, opponent) = (graph.input("elo_self", &[1]), graph.input("elo_oppo", &[1]));
    let (mut select, mut spread) = (
        vec![0.0; 64 * token_width * links.len()],
        vec![0.0; links.len() * 4352],
    );
    for (link, (token, mv)) in links.into_iter().enumerate() {
        select[token * links.len() + link] = 1.0;
        spread[link * 4352 + mv] = link as f32 + 1.0;
    }
    let (select, spread) = (
        graph.constant(&[64 * token_width, links.len()], &select),
        graph.constant(&[links.len(), 4352], &spread),
    );
    let flat = graph.apply_with("Flatten", &[&tokens], vec![Attribute::integer("axis", 1)]);
    let hidden = graph.apply("MatMul", &[&flat, &select]);
    graph.apply("MatMul", &[&hidden, &spread]);
    graph.output_last("logits_move", &[1, 4352]);

    let (win, loss) = (
        graph.constant(&[1, 3], &[0.0, 0.0, 0.001]),
        graph.constant(&[1, 3], &[0.001, 0.0, 0.0]),
    );
    let (win, loss) = (
        graph.apply("Mul", &[&own, &win]),
        graph.apply("Mul", &[&opponent, &loss]),
    );
    graph.apply("Add", &[&win, &loss]);
    graph.output_last("logits_value", &[1, 3]);
    graph.finish()
}

#[test]
#[cfg_attr(not(onnxruntime), ignore = "needs ONNX Runtime")]
fn maia3_follows_its_contract() {
    let desk = Desk::new();
    desk.write("maia3_simplified.onnx", tiny_maia3(12));
    let maia = Maia::new(desk.path(""), env_path("ORT_DYLIB_PATH"));
    for (position, plain, raised) in [
        (
            "1n5k/P7/8/8/8/8/4P2P/4K2R w K - 0 1",
            "e2e3",
            ["e1g1", "a7b8n", "e2e4", "a7a8q"],
        ),
        (
            "4k2r/4p2p/8/8/8/8/p7/1N5K b k - 0 1",
            "e7e6",
            ["e8g8", "a2b1n", "e7e5", "a2a1q"],
        ),
    ] {
        let (policy, [win, draw, loss]) = policy(
            &maia,
            Network::Maia3,
            &fen(position),
            Ratings {
                own: 2000.0,
                opponent: 1000.0,
            },
        );
        let logits = raised.map(|mv| (policy[mv] / policy[plain]).ln().round());
        assert_eq!(logits, [1.0, 2.0, 3.0, 4.0], "{position}");
        assert_eq!(
            [(win / draw).ln().round(), (loss / draw).ln().round()],
            [2.0, 1.0]
        );
    }
    let wide = desk.write("wide.onnx", tiny_maia3(96));
    assert_has(
        &maia
            .verify(Network::Maia3, wide.as_ref())
            .unwrap_err()
            .to_string(),
        &["tokens [N,64,12]"],
    );
}

#[test]
#[cfg_attr(not(onnxruntime), ignore = "needs ONNX Runtime")]
fn a_supplied_maia3_is_installed_and_played() {
    let desk = Desk::new().without_maia();
    desk.write("junk.onnx", "junk");
    assert_has(
        desk.run(&["setup", "maia-3", "junk.onnx"]).failure(),
        &["junk.onnx is refused"],
    );
    desk.write("model.onnx", tiny_maia3(12));
    desk.run(&["setup", "maia-3", "model.onnx"]).succeeded();

    desk.write_json(
        "bot.json",
        &bot(json!({ "source": { "use": "maia", "model": "maia-3" } })),
    );
    let decision = desk.run(&["move", "bot.json", "--json"]).succeeded().json();
    let e4 = decision["candidates"]
        .as_array()
        .unwrap()
        .iter()
        .find(|candidate| candidate["san"] == "e4")
        .unwrap();
    assert_eq!(decision["source"]["name"], "maia-3");
    assert!((e4["prior"].as_f64().unwrap() - 3f64.exp() / (3f64.exp() + 19.0)).abs() < 1e-6);
}

#[tokio::test]
#[cfg_attr(not(onnxruntime), ignore = "needs ONNX Runtime")]
async fn maia3_is_downloaded_if_it_has_the_hash_that_git_gives_it() {
    use foible::library::setup::{Checksum, MAIA3_MODEL, PublishedFile, download_maia3};

    let (desk, model) = (Desk::new().without_maia(), tiny_maia3(12));
    let blob = desk.tool(
        ".",
        &["git", "hash-object", &desk.write("tiny.onnx", &model)],
    );
    let url =
        crate::support::serve(move |_| crate::support::response("200 OK", model.len(), &model));
    assert_has(
        desk.run(&["setup", "maia-3", "--from", &url]).failure(),
        &["maia3_simplified.onnx", "official checksum"],
    );

    let maia = Maia::new(desk.path("home/maia"), env_path("ORT_DYLIB_PATH"));
    let published = PublishedFile {
        checksum: Checksum::GitBlob(blob.out.trim()),
        ..MAIA3_MODEL
    };
    for source in [url.as_str(), "it is not asked again"] {
        download_maia3(&maia, published, &source.into(), |_| ())
            .await
            .unwrap();
    }
    assert_has(&desk.run(&["doctor"]).out, &["ok       maia-3"]);
}
