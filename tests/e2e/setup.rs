//! `foible setup` and `foible doctor`. Downloads come from a server on loopback.

use crate::support::{Desk, assert_has, maia_folder, response, serve, stockfish};

fn installed(desk: &Desk) -> usize {
    std::fs::read_dir(desk.path("home/maia")).map_or(0, Iterator::count)
}

#[test]
#[cfg_attr(not(maia), ignore = "needs the Maia networks")]
fn networks_are_downloaded_through_a_redirect_and_only_once() {
    let desk = Desk::new().without_maia();
    let url = serve(|path| match path.strip_prefix("/release") {
        Some(file) => response(&format!("302 Found\r\nLocation: {file}"), 0, b""),
        None => std::fs::read(maia_folder().join(&path[1..]))
            .map(|body| response("200 OK", body.len(), &body))
            .unwrap(),
    });
    let run = desk
        .run(&["setup", "maia", "--from", &format!("{url}/release/")])
        .succeeded();
    assert!(run.out.contains("(9 new)") && run.err.contains("maia-1900.pb.gz"));
    assert_eq!(
        desk.run(&["move", "maia-raw", "--json"]).json()["source"]["name"],
        "maia-1500"
    );

    desk.write("home/maia/maia-1300.pb.gz", "damaged");
    let doctor = desk.run(&["doctor"]);
    assert!(doctor.code == Some(1) && doctor.out.contains("maia-1300.pb.gz is refused"));
    assert_has(
        &desk
            .run(&["setup", "maia", "--from", maia_folder().to_str().unwrap()])
            .succeeded()
            .out,
        &["(1 new)"],
    );
    assert_eq!(installed(&desk), 9);
    assert_has(&desk.run(&["doctor"]).succeeded().out, &["right checksums"]);
}

#[test]
fn a_failed_download_is_named_and_leaves_nothing() {
    let desk = Desk::new().without_maia();
    for (reply, cause) in [
        (response("404 Not Found", 0, b""), "404"),
        (response("200 OK", 5, b"wrong"), "official checksum"),
        (response("200 OK", 5000, b"cut off"), "--from FOLDER"),
        (
            response("200 OK", 9 << 20, &vec![0; 9 << 20]),
            "larger than 8 MiB",
        ),
    ] {
        let url = serve(move |_| reply.clone());
        assert_has(
            desk.run(&["setup", "maia", "--from", &url]).failure(),
            &["maia-1100.pb.gz", cause],
        );
    }
    assert_has(
        desk.run(&["setup", "maia", "--from", "nowhere"]).failure(),
        &["cannot read nowhere"],
    );
    assert_eq!(installed(&desk), 0);
}

#[test]
fn stockfish_can_be_registered_and_wrong_parts_are_refused() {
    let desk = Desk::new().with("FOIBLE_STOCKFISH", "");
    desk.write("notes.txt", "not a program");
    assert_has(
        desk.run(&["setup", "stockfish", "notes.txt"]).failure(),
        &["notes.txt is not a program"],
    );
    assert_has(
        desk.run(&["setup", "onnxruntime", "notes.txt"]).failure(),
        &["does not load", "onnxruntime"],
    );
    assert!(!desk.path("home/settings.json").exists());

    desk.run(&["setup", "stockfish", stockfish().to_str().unwrap()])
        .succeeded();
    assert_eq!(
        desk.run(&["doctor", "--locate", "stockfish"])
            .succeeded()
            .out
            .trim(),
        stockfish().to_str().unwrap()
    );
}

#[test]
fn doctor_says_what_is_missing_and_how_to_get_it() {
    let desk = Desk::new().without_maia();
    assert_has(
        &desk.run(&["doctor"]).succeeded().out,
        &["Stockfish", "`foible setup maia`", "the sandbox works"],
    );
    desk.run(&["doctor", "--locate", "maia"]).failure();

    let run = desk
        .with("FOIBLE_STOCKFISH", "absent")
        .run(&["doctor", "--json"]);
    assert_eq!(
        (run.code, &run.json()[1]["part"], &run.json()[1]["status"]),
        (Some(1), &"stockfish".into(), &"error".into())
    );
}

#[test]
fn a_maia3_model_over_1_gib_is_refused() {
    let desk = Desk::new().without_maia();
    std::fs::File::create(desk.path("big.onnx"))
        .unwrap()
        .set_len((1 << 30) + 1)
        .unwrap();
    assert_has(
        desk.run(&["setup", "maia-3", "big.onnx"]).failure(),
        &["limit of 1024 MiB"],
    );
}
