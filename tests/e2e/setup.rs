//! `foible setup` and `foible doctor`. Downloads come from a server on loopback.

use std::io::{Cursor, Write};

use foible::bot::pack::sha256;
use foible::library::setup::{Checksum, PublishedFile, install_stockfish, stockfish_archive};
use foible::library::store::Home;
use foible::setup::register_stockfish;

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

/// As Stockfish's releases are laid out, around this machine's own program.
fn release_of_stockfish(name: &str) -> Vec<u8> {
    let program = std::fs::read(stockfish()).unwrap();
    let files = [
        ("stockfish/Copying.txt", &b"GPL"[..]),
        ("stockfish/stockfish-any.exe", &program),
    ];
    if name.ends_with(".zip") {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        let options = zip::write::SimpleFileOptions::default()
            .compression_method(zip::CompressionMethod::Stored);
        for (path, bytes) in files {
            zip.start_file(path, options).unwrap();
            zip.write_all(bytes).unwrap();
        }
        return zip.finish().unwrap().into_inner();
    }
    let mut tar = tar::Builder::new(flate2::write::GzEncoder::new(
        Vec::new(),
        flate2::Compression::none(),
    ));
    for (path, bytes) in files {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        tar.append_data(&mut header, path.trim_end_matches(".exe"), bytes)
            .unwrap();
    }
    tar.into_inner().unwrap().finish().unwrap()
}

#[tokio::test]
async fn stockfish_is_taken_from_either_kind_of_archive_and_plays() {
    for name in ["stockfish-any.tar.gz", "stockfish-any.zip"] {
        let (desk, archive) = (
            Desk::new().with("FOIBLE_STOCKFISH", ""),
            release_of_stockfish(name),
        );
        let (hash, home) = (sha256(&archive), Home::at(desk.path("home")));
        let url = serve(move |_| response("200 OK", archive.len(), &archive));
        let published = PublishedFile {
            name,
            checksum: Checksum::Sha256(&hash),
        };
        let program = install_stockfish(&home, published, &url.as_str().into(), |_| ())
            .await
            .unwrap();
        // Another test's fork may hold it open for writing for a moment.
        crate::support::eventually("it starts", || {
            std::process::Command::new(&program)
                .arg("quit")
                .output()
                .is_ok()
        });
        register_stockfish(&home, &program).await.unwrap();
        assert_eq!(
            desk.run(&["doctor", "--locate", "stockfish"])
                .succeeded()
                .out
                .trim(),
            program.to_str().unwrap()
        );
        desk.run(&["move", "stockfish"]).succeeded();
    }
}

#[test]
fn a_stockfish_that_is_not_the_official_one_is_not_installed() {
    let (desk, archive) = (Desk::new(), stockfish_archive().unwrap());
    assert!(matches!(archive.checksum, Checksum::Sha256(hash) if hash.len() == 64));
    let url = serve(|_| response("200 OK", 5, b"wrong"));
    assert_has(
        desk.run(&["setup", "stockfish", "--from", &url]).failure(),
        &[archive.name, "official checksum"],
    );
    assert!(!desk.path("home/stockfish").exists() && !desk.path("home/settings.json").exists());
}

#[test]
#[cfg_attr(not(onnxruntime), ignore = "needs ONNX Runtime")]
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
