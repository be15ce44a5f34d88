//! A repertoire of traps, and finding openings and packs by any word.

use foible::{Action, Event};
use serde_json::{Value, json};
use shakmaty::Color::Black;

use crate::support::{Desk, against, assert_has, bot, bots_move, game, serve_folder};

const SHILLING: &str = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Nd4 4. Nxe5? (4. Nxd4 exd4) 4... Qg5 5. Nxf7 Qxg2 6. Rf1 Qxe4+ 7. Be2 Nf3# 0-1";

fn beginner_with_traps(desk: &Desk, pgn: &str) -> Value {
    desk.write("traps.pgn", pgn);
    let voice = json!({ "lines": { "trap-sprung": ["Got you."] } });
    bot(json!({ "rating": 400, "floor": 50, "openings": { "traps": "traps.pgn" }, "voice": voice }))
}

#[tokio::test]
async fn a_beginner_steers_toward_its_trap_and_punishes_it_to_the_end() {
    let desk = Desk::new();
    let host = desk.host();
    for seed in 0..3 {
        let player = desk.player(&host, &beginner_with_traps(&desk, SHILLING), seed);
        let mut table = against(player, Black, game("e4"), "none");
        bots_move(&mut table).await;
        let mut said = Vec::new();
        for mv in ["Nf3", "Bc4", "Nxe5", "Nxf7", "Rf1", "Be2"] {
            table.send(Event::Move(mv.to_owned())).await.unwrap();
            for action in table.let_bot_move().await.unwrap() {
                if let Action::Speak { line, .. } = action {
                    said.push(line);
                }
            }
        }
        assert_eq!(said, ["Got you."]);
        let pgn = table.session().record().to_string().replace('\n', " ");
        assert_has(&pgn, &["Sets a trap.", "Falls into it.", "Nf3#"]);
    }
}

#[test]
fn a_file_with_no_marked_error_is_refused() {
    let desk = Desk::new();
    desk.write_json("bot.json", &beginner_with_traps(&desk, "1. e4 e5 *"));
    assert_has(
        desk.run(&["check", "bot.json"]).failure(),
        &["traps.pgn", "holds no trap"],
    );
}

#[test]
fn an_opening_is_found_by_any_word_and_a_pack_by_its_bots() {
    let desk = Desk::new();
    assert_has(
        &desk.run(&["openings", "trap"]).succeeded().out,
        &["Lasker Trap", "Noah's Ark Trap"],
    );

    desk.run(&["pack", "new", "kit"]).succeeded();
    desk.write_json("kit/bots/first.json", &bot(json!({ "name": "Marmalade" })));
    desk.run(&["pack", "build", "kit", "--sign", "--out", "site"])
        .succeeded();
    desk.run(&["pack", "index", "site"]).succeeded();
    desk.run(&["pack", "add-index", &serve_folder(desk.path("site"))])
        .succeeded();
    assert_has(
        &desk.run(&["pack", "search", "marmal"]).succeeded().out,
        &["kit  0.1.0"],
    );
}
