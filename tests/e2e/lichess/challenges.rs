//! Whom a bot plays, and when.

use serde_json::json;
use shakmaty::Color::Black;

use super::mock::Mock;
use super::table::Table;
use super::{Online, log, own_bot, set_up, sitting};
use crate::support::assert_has;

pub(super) async fn is_accepted(mock: &Mock, table: Table) -> bool {
    let id = table.id.clone();
    mock.challenge(table);
    mock.until("it answers", |site| site.table(&id).status != "challenge")
        .await;
    mock.site().table(&id).status == "started"
}

fn from(name: &str, title: Option<&str>, id: &str) -> Table {
    sitting(id, 0).with(|table| table.guest = json!({ "id": name, "name": name, "title": title }))
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
async fn the_daily_limit_stops_games_against_bots_and_nothing_else() {
    let (mock, desk) = set_up().await;
    mock.site().has_reached_daily_limit = true;
    let args = [
        own_bot(&desk, json!({})),
        "--challenge-bots",
        "0+5",
        "--idle",
        "1",
        "--greeting",
        "Hello",
    ];
    let _online = Online::start(&desk, &args);
    mock.until("it is told", |_| {
        log(&desk).contains("for another 120 minutes")
    })
    .await;

    assert!(!is_accepted(&mock, from("engine", Some("BOT"), "bots")).await);
    assert!(is_accepted(&mock, from("guest", None, "people")).await);
    // Chat is the first thing that a wait for every request would drop.
    mock.until("it greets", |site| site.posted("text=Hello") == 1)
        .await;
    assert_eq!(mock.site().posted("clock.limit=0&clock.increment=5"), 1);
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
async fn a_clock_that_lichess_would_refuse_is_refused_at_the_start() {
    let (_mock, desk) = set_up().await;
    for (control, cause) in [("2.5+0", "whole minutes"), ("0.25+0", "under 30 seconds")] {
        assert_has(
            desk.run(&["lichess", "stockfish", "--challenge-bots", control])
                .failure(),
            &[cause],
        );
    }
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
async fn blocked_users_and_endless_rematches_are_declined_and_rated_games_are_a_choice() {
    let (mock, desk) = set_up().await;
    desk.write("blocked.txt", "\u{feff}# Abusive\r\n@Troll  # again\r\n");
    let flags = [
        "--block",
        "Pest",
        "--block-list",
        "blocked.txt",
        "--max-rematches",
        "1",
        "--mode",
        "both",
    ];
    let _online = Online::start(&desk, &[&[own_bot(&desk, json!({}))][..], &flags].concat());
    for (number, (name, expected)) in [
        ("pest", false),
        ("troll", false),
        ("keen", true),
        ("keen", true),
        ("keen", false),
        ("other", true),
    ]
    .into_iter()
    .enumerate()
    {
        let table = from(name, None, &format!("game{number}")).with(|table| table.rated = true);
        assert_eq!(is_accepted(&mock, table).await, expected, "{number}");
    }
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
async fn a_correspondence_game_holds_neither_a_place_nor_the_exit() {
    let (mock, desk) = set_up().await;
    let args = [
        own_bot(&desk, json!({})),
        "--speeds",
        "rapid,correspondence",
        "--max-games",
        "1",
    ];
    let online = Online::start(&desk, &args);
    assert!(is_accepted(&mock, sitting("days", 2).with(|table| table.seconds = 0)).await);
    mock.until("it has moved", |site| {
        site.table("days").history.plies() == 2
    })
    .await;
    assert!(is_accepted(&mock, sitting("rapid", 2)).await);
    mock.until("it has moved there too", |site| {
        site.table("rapid").history.plies() == 2
    })
    .await;

    mock.site().table("rapid").end("resign", Some(Black));
    online.interrupt();
    online.exits_cleanly().await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
async fn a_game_that_ends_on_a_full_disk_is_saved_once_there_is_room() {
    let (mock, desk) = set_up().await;
    let blockers = ["home/lichess", "home/moods"].map(|folder| desk.write(folder, ""));
    let _online = Online::start(&desk, &[own_bot(&desk, json!({ "mood": {} }))]);
    mock.challenge(sitting("game", 2));
    mock.until("it has moved", |site| {
        site.table("game").history.plies() == 2
    })
    .await;
    mock.site().table("game").end("resign", Some(Black));
    mock.until("it has noticed", |_| log(&desk).contains("won (resign)"))
        .await;

    blockers
        .iter()
        .for_each(|blocker| std::fs::remove_file(blocker).unwrap());
    mock.until("both are saved", |_| log(&desk).contains("is saved now"))
        .await;
    assert_has(&desk.read("home/lichess/foiblebot/game.pgn"), &["0-1"]);
    assert_eq!(desk.ask("mood mine")[0]["mood"], 20.0);
}
