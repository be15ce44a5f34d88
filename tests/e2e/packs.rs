//! Installing, updating and removing packs.

use serde_json::{Value, json};

use crate::support::{Desk, assert_has, bot, chance_of, fixture, serve_folder};

/// Writes the folder `kit`, whose one bot has a strength that tells its versions apart.
pub(crate) fn write_kit(desk: &Desk, version: &str, strength: i32) {
    let manifest = json!({ "format": 1, "name": "kit", "version": version, "authors": [], "license": "GPL-3.0-or-later", "description": "Horses" });
    desk.write_json("kit/pack.json", &manifest);
    desk.write(
        "kit/plugins/forks.wasm",
        std::fs::read(fixture("released/cavalry.wasm")).unwrap(),
    );
    desk.write_json(
        "kit/bots/rider.json",
        &bot(json!({ "pipeline": [{ "use": "../plugins/forks.wasm#knight-forks", "strength": strength }] })),
    );
    desk.write("kit/portraits/rider.png", b"\x89PNG\r\n\x1a\n");
    desk.write("kit/books/lines.pgn", "1. e4 *");
}

fn publish(desk: &Desk, version: &str, strength: i32, signing: &[&str]) {
    write_kit(desk, version, strength);
    desk.run(&[&["pack", "build", "kit", "--out", "site"], signing].concat())
        .succeeded();
    desk.run(&["pack", "index", "site"]).succeeded();
}

fn strength(desk: &Desk, bot: &str) -> Value {
    desk.run(&["move", bot, "--json"]).succeeded().json()["steps"][0]["strength"].clone()
}

fn versions(desk: &Desk) -> Vec<String> {
    desk.run(&["pack", "list", "--json"])
        .succeeded()
        .json()
        .as_array()
        .unwrap()
        .iter()
        .map(|pack| pack["version"].as_str().unwrap().to_owned())
        .collect()
}

#[test]
fn the_first_releases_pack_and_component_still_load_and_play() {
    let desk = Desk::new();
    assert_has(
        &desk
            .run(&[
                "pack",
                "install",
                fixture("released/cavalry-1.0.0.foible").to_str().unwrap(),
            ])
            .succeeded()
            .out,
        &["signed by"],
    );
    desk.run(&[
        "check",
        "cavalry/lancer",
        "cavalry/sapper",
        "cavalry/hussar",
    ])
    .succeeded();
    for plugin in [
        "cavalry/knight-forks".to_owned(),
        format!(
            "{}#knight-forks",
            fixture("released/cavalry.wasm").display()
        ),
    ] {
        desk.write_json(
            "mine.json",
            &bot(json!({ "requires": { "cavalry": "1.0.0" }, "pipeline": [{ "use": plugin }] })),
        );
        let trace = desk
            .run(&[
                "move",
                "mine.json",
                "--fen",
                "r3k3/7p/8/3N4/8/8/7P/4K3 w - - 0 1",
                "--json",
            ])
            .succeeded()
            .json();
        assert!(
            trace["steps"][0]["values"]
                .as_array()
                .unwrap()
                .contains(&json!(1.0))
                && chance_of(&trace, "Nc7+") > 0.0
        );
    }
    assert_has(&desk.run(&["plugins"]).out, &["cavalry/pawn-storm"]);
    assert_has(
        &desk.run(&["bots"]).out,
        &["The pack cavalry 1.0.0", "cavalry/hussar"],
    );
}

#[test]
fn an_update_sits_beside_the_old_version_and_never_changes_a_saved_bot() {
    let (author, player) = (Desk::new(), Desk::new());
    publish(&author, "1.0.0", 1, &[]);
    player
        .run(&["pack", "add-index", &serve_folder(author.path("site"))])
        .succeeded();
    player.run(&["pack", "install", "kit"]).succeeded();
    player.write_json(
        "home/bots/mine.json",
        &json!({ "format": 1, "extends": "kit/rider" }),
    );
    assert_has(
        player.run(&["check", "mine"]).failure(),
        &["add \"requires\": {\"kit\": \"1.0.0\"}"],
    );
    player.write_json(
        "home/bots/mine.json",
        &json!({ "format": 1, "extends": "kit/rider", "requires": { "kit": "^1" } }),
    );
    assert_has(
        player.run(&["check", "mine"]).failure(),
        &["requires.kit", "exact version"],
    );
    player.write_json(
        "home/bots/mine.json",
        &json!({ "format": 1, "extends": "kit/rider", "requires": { "kit": "1.0.0" } }),
    );
    player.write(
        "copy.json",
        player.run(&["bots", "kit/rider"]).succeeded().out,
    );

    publish(&author, "1.10.0", 2, &[]);
    assert_has(
        &player.run(&["pack", "update"]).succeeded().out,
        &["Installed kit 1.10.0"],
    );
    assert_has(
        &player.run(&["pack", "update"]).succeeded().out,
        &["up to date"],
    );
    assert_eq!(
        ["mine", "copy.json", "kit@1.0.0/rider", "kit/rider"].map(|bot| strength(&player, bot)),
        [1.0, 1.0, 1.0, 2.0]
    );

    write_kit(&player, "1.0.0", 5);
    assert_has(
        player.run(&["pack", "install", "./kit"]).failure(),
        &["with other content"],
    );
    assert_has(
        player.run(&["pack", "remove", "kit@1.0.0"]).failure(),
        &["require it: mine"],
    );
    player
        .run(&["pack", "remove", "kit@1.0.0", "--force"])
        .succeeded();
    assert_eq!(versions(&player), ["1.10.0"]);
    assert_has(
        player.run(&["move", "mine"]).failure(),
        &["`foible pack install kit@1.0.0`"],
    );
}

#[test]
fn an_update_with_another_key_or_none_is_refused_unless_trusted() {
    let (author, impostor, player) = (Desk::new(), Desk::new(), Desk::new());
    let install = |from: &Desk, version: &str, flags: &[&str]| {
        player.run(
            &[
                &[
                    "pack",
                    "install",
                    from.path(&format!("site/kit-{version}.foible"))
                        .to_str()
                        .unwrap(),
                ],
                flags,
            ]
            .concat(),
        )
    };
    for version in ["1.0.0", "1.1.0"] {
        publish(&author, version, 1, &["--sign"]);
        install(&author, version, &[]).succeeded();
    }
    publish(&impostor, "2.0.0", 1, &["--sign"]);
    publish(&impostor, "3.0.0", 1, &[]);
    assert_has(
        install(&impostor, "2.0.0", &[]).failure(),
        &["different key", "--trust-new-key"],
    );
    assert_has(
        install(&impostor, "3.0.0", &[]).failure(),
        &["is not signed"],
    );
    install(&impostor, "2.0.0", &["--trust-new-key"]).succeeded();
    assert_eq!(versions(&player), ["1.0.0", "1.1.0", "2.0.0"]);
}

#[test]
fn installing_the_same_files_again_takes_their_signature_and_source() {
    let desk = Desk::new();
    write_kit(&desk, "1.0.0", 1);
    desk.run(&["pack", "install", "kit"]).succeeded();
    publish(&desk, "1.0.0", 1, &["--sign"]);
    desk.run(&["pack", "add-index", "site"]).succeeded();
    assert_has(
        &desk.run(&["pack", "install", "kit@1.0.0"]).succeeded().out,
        &["Already installed"],
    );
    let listed = desk.run(&["pack", "list", "--json"]).json();
    assert!(
        listed[0]["key"].is_string() && listed[0]["source"]["index"].is_string(),
        "{listed}"
    );
}

#[test]
fn a_manifest_as_people_save_it_reads_like_a_clean_one() {
    let desk = Desk::new();
    write_kit(&desk, "1.0.0", 1);
    let inspect = || {
        desk.run(&["pack", "inspect", "kit", "--json"])
            .succeeded()
            .out
    };
    let (expected, manifest) = (
        inspect(),
        std::fs::read(desk.path("kit/pack.json")).unwrap(),
    );
    let clean =
        serde_json::to_string_pretty(&serde_json::from_slice::<Value>(&manifest).unwrap()).unwrap();
    let pointed = clean.replace("\"format\": 1", "\"format\": 1.0");
    assert_ne!(pointed, clean);
    for variant in [
        format!("\u{feff}{}", clean.replace('\n', "\r\n")).into_bytes(),
        format!("\u{feff}{clean}")
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect(),
        format!("// Mine\n{}", clean.replace("\n}", ",\n}")).into_bytes(),
        pointed.into_bytes(),
    ] {
        desk.write("kit/pack.json", variant);
        assert_eq!(inspect(), expected);
    }
}

#[test]
fn an_indexs_text_stays_text() {
    let desk = Desk::new();
    publish(&desk, "1.0.0", 1, &[]);
    let index = std::fs::read_to_string(desk.path("site/index.json")).unwrap();
    desk.write("site/index.json", index.replace("Horses", "\\u009b31m"));
    desk.run(&["pack", "add-index", "site"]).succeeded();
    let (text, json) = (
        desk.run(&["pack", "search"]),
        desk.run(&["pack", "search", "--json"]),
    );
    assert!(
        !text.out.contains('\u{9b}')
            && !json.out.contains('\u{9b}')
            && json.json()[0]["description"] == "\u{9b}31m"
    );
}

#[test]
fn a_pack_installs_from_a_url_and_a_git_repository() {
    let (author, player) = (Desk::new(), Desk::new());
    publish(&author, "1.0.0", 1, &[]);
    let url = serve_folder(author.path("site"));
    player
        .run(&["pack", "install", &format!("{url}/kit-1.0.0.foible")])
        .succeeded();
    assert_has(
        player
            .run(&["pack", "install", &format!("{url}/absent.foible")])
            .failure(),
        &["404"],
    );

    let commit = |version| {
        write_kit(&author, version, 2);
        for words in [
            &["init", "-q"][..],
            &["add", "."],
            &[
                "-c",
                "user.name=test",
                "-c",
                "user.email=test@localhost",
                "commit",
                "-qm",
                "Release",
            ],
        ] {
            author.tool("kit", &[&["git"], words].concat()).succeeded();
        }
    };
    commit("1.1.0");
    player
        .run(&[
            "pack",
            "install",
            &format!("git+file://{}", author.path("kit").display()),
        ])
        .succeeded();
    commit("1.2.0");
    player.run(&["pack", "update", "kit"]).succeeded();
    assert_eq!(versions(&player), ["1.0.0", "1.1.0", "1.2.0"]);
    assert_has(
        player
            .run(&["pack", "install", "git+ext::touch ran"])
            .failure(),
        &["not allowed"],
    );
    assert!(!player.path("ran").exists());
}

#[test]
fn an_index_cannot_swap_a_pack_or_point_elsewhere() {
    let (author, player) = (Desk::new(), Desk::new());
    publish(&author, "1.0.0", 1, &[]);
    player
        .run(&["pack", "add-index", &serve_folder(author.path("site"))])
        .succeeded();
    assert_has(
        player.run(&["pack", "install", "kid"]).failure(),
        &["did you mean \"kit\"?"],
    );
    let honest: Value =
        serde_json::from_slice(&std::fs::read(author.path("site/index.json")).unwrap()).unwrap();
    for (key, value, cause) in [
        ("sha256", "00", "SHA-256"),
        ("version", "9.0.0", "not the pack"),
        ("file", "../kit.foible", "not valid"),
    ] {
        let mut index = honest.clone();
        index["packs"][0][key] = value.into();
        author.write_json("site/index.json", &index);
        assert_has(player.run(&["pack", "install", "kit"]).failure(), &[cause]);
    }
    assert!(versions(&player).is_empty());
}

#[test]
fn installs_that_are_killed_or_run_together_leave_every_pack_whole() {
    let desk = Desk::new();
    let files = [1, 2, 3, 4, 5].map(|minor| {
        publish(&desk, &format!("1.{minor}.0"), minor, &[]);
        format!("site/kit-1.{minor}.0.foible")
    });
    let together: Vec<_> = [0, 0, 1, 2]
        .map(|index| {
            desk.command(&["pack", "install", &files[index]])
                .spawn()
                .unwrap()
        })
        .into();
    assert!(
        together
            .into_iter()
            .all(|child| child.wait_with_output().unwrap().status.success())
    );

    // Killed the moment that it first touches the pack's folder.
    let mut doomed = desk
        .command(&["pack", "install", &files[3]])
        .spawn()
        .unwrap();
    while std::fs::read_dir(desk.path("home/packs/kit"))
        .unwrap()
        .count()
        == 6
        && doomed.try_wait().unwrap().is_none()
    {}
    doomed.kill().unwrap();
    doomed.wait().unwrap();
    assert_eq!(versions(&desk)[..3], ["1.1.0", "1.2.0", "1.3.0"]);
    files[3..]
        .iter()
        .for_each(|file| drop(desk.run(&["pack", "install", file]).succeeded()));
    assert_eq!(
        (versions(&desk).len(), strength(&desk, "kit@1.4.0/rider")),
        (5, json!(4.0))
    );
}

#[test]
fn a_name_means_the_indexs_pack_and_not_a_folder_that_lies_around() {
    let desk = Desk::new();
    publish(&desk, "1.0.0", 1, &["--sign"]);
    write_kit(&desk, "9.0.0", 5);
    desk.run(&["pack", "add-index", "site"]).succeeded();
    for command in ["inspect", "install"] {
        let run = desk.run(&["pack", command, "kit", "--json"]).succeeded();
        assert!(
            run.json()["version"] == "1.0.0" && run.json()["key"].is_string(),
            "{}",
            run.out
        );
        assert_has(&run.err, &["./kit"]);
    }
    assert_eq!(desk.ask("pack inspect ./kit")["version"], "9.0.0");
}
