//! `foible lichess`, against a mock of the site.

mod challenges;
pub(crate) mod mock;
pub(crate) mod online;
mod starts;
pub(crate) mod table;
mod voice;

use std::sync::mpsc::channel;

use foible::library::games::read_games;
use serde_json::json;
use shakmaty::Color;
use shakmaty::Color::{Black, White};

use self::mock::FAULTS;
use self::online::{Online, TOKEN, log, own_bot, set_up};
use self::table::{Fault, Table};
use crate::support::{Desk, assert_has, files_under, response, serve};

fn sitting(id: &str, from: usize) -> Table {
    Table::new(id, Black).with(|table| (table.sits_from, table.seconds) = (from, 600))
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
#[cfg_attr(not(maia), ignore = "needs the Maia networks")]
async fn twenty_games_at_once_survive_every_fault() {
    let (mock, desk) = set_up().await;
    let hasty = json!({
        "format": 1,
        "extends": "firebrand",
        "premoves": {},
        "signals": [{ "id": "timing", "use": "fixed-time", "with": { "seconds": 0.3 } }],
    });
    desk.write_json("hasty.json", &hasty);
    desk.write("second.token", "lip_secondbot\r\n");
    mock.site().failures = vec![429, 503];
    let online = Online::start(
        &desk,
        &["hasty.json", "hasty.json=second.token", "--max-games", "10"],
    );
    mock.until("both listen", |site| site.events.len() == 2)
        .await;
    mock.site().failures = vec![502, 429];
    for number in 0..20 {
        mock.challenge(
            Table::new(&format!("game{number}"), Color::from_white(number % 2 == 0)).with(
                |table| {
                    table.account = ["foiblebot", "secondbot"][number / 10].to_owned();
                    table.faults = vec![
                        (3, FAULTS[number % FAULTS.len()]),
                        (5, FAULTS[(number + 5) % FAULTS.len()]),
                    ];
                    table
                        .faults
                        .extend((number == 7).then_some((8, Fault::Leaves)));
                    (table.seconds, table.sits_from) = (90, 0);
                },
            ),
        );
    }
    mock.until("all have begun", |site| {
        site.tables.values().all(|table| table.status == "started")
    })
    .await;
    mock.site()
        .tables
        .values_mut()
        .for_each(|table| table.sits_from = usize::MAX);
    mock.site()
        .tell("foiblebot", &json!({ "type": "somethingNew" }));
    mock.site().events.clear();
    mock.until("all are over", |site| {
        site.tables
            .values()
            .all(|table| !["challenge", "started"].contains(&table.status))
    })
    .await;
    println!("peak memory: {:?} MB", online.peak_megabytes());
    online.interrupt();
    online.exits_cleanly().await;

    let (site, mut premoves) = (mock.site(), 0);
    assert_eq!(site.tables["game7"].status, "timeout");
    for table in site.tables.values() {
        assert!(
            ["mate", "draw", "timeout"].contains(&table.status),
            "{} {}\n{}",
            table.id,
            table.status,
            log(&desk)
        );
        assert_eq!(
            (&table.wrong_moves, &table.faults),
            (&vec![], &vec![]),
            "{}",
            table.id
        );
        let saved =
            read_games(&desk.path(&format!("home/lichess/{}/{}.pgn", table.account, table.id)));
        let saved = saved.unwrap().next().unwrap().unwrap();
        let counts = saved
            .tag(table.side.fold_wb("WhitePremoves", "BlackPremoves"))
            .unwrap();
        premoves += usize::from(!counts.contains(" 0 fired"));
        assert_eq!(saved.history.moves(), table.history.moves());
        assert_eq!(
            saved.white_score(),
            Some(table.winner.map_or(0.5, |winner| winner.is_white().into()))
        );
    }
    assert!(premoves > 0);
    let mut written = files_under(&desk.path("home"))
        .into_iter()
        .chain([desk.path("log")]);
    assert!(
        written
            .all(|path| !String::from_utf8_lossy(&std::fs::read(path).unwrap()).contains("lip_"))
    );
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
async fn the_slowest_bot_hurries_on_a_short_clock_and_a_flag_frees_its_place() {
    let (mock, desk) = set_up().await;
    mock.site().latency = std::time::Duration::from_millis(150);
    // Were one of its pauses not cut, the wait below would run out.
    let name = own_bot(
        &desk,
        json!({ "signals": [{ "use": crate::support::rogue("impostor"), "with": { "signal": "think-time", "value": 300 } }] }),
    );
    let _online = Online::start(&desk, &[name, "--max-games", "1"]);
    mock.challenge(Table::new("fast", White).with(|table| {
        (table.seconds, table.faults, table.sits_from) = (30, vec![(2, Fault::Unanswered)], 5);
    }));
    mock.until("it has made three moves", |site| {
        site.table("fast").moves_taken == 3
    })
    .await;
    assert_has(&log(&desk), &["no answer came in"]);

    // From here no move is answered, and the flag falls while one is on its way.
    (mock.site().table("fast").faults) = vec![(0, Fault::Unanswered); 9];
    mock.site().table("fast").sits_from = usize::MAX;
    mock.until("a move is on its way", |site| {
        site.table("fast").faults.len() < 9
    })
    .await;
    mock.site().table("fast").end("outoftime", Some(Black));
    mock.until("it has noticed", |_| {
        log(&desk).contains("lost (outoftime)")
    })
    .await;
    assert!(mock.site().table("fast").wrong_moves.is_empty());

    // The place is free a moment after that line.
    for attempt in 0.. {
        if challenges::is_accepted(&mock, sitting(&format!("next{attempt}"), 0)).await {
            break;
        }
        assert!(attempt < 100, "its place stays taken");
    }
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
async fn a_dropped_and_then_a_silent_stream_cost_no_move_and_repeat_none() {
    let (mock, desk) = set_up().await;
    let name = own_bot(
        &desk,
        json!({ "openings": { "white": { "repertoire": [{ "moves": "e4" }] } } }),
    );
    let _online = Online::start(&desk, &[name]);
    mock.challenge(Table::new("game", White).with(|table| {
        (table.seconds, table.script, table.sits_from) = (30, vec!["e7e5"], 3);
        table.faults = vec![(2, Fault::Drop), (2, Fault::MuteStream)];
    }));
    mock.until("its second move", |site| {
        site.table("game").history.plies() == 3
    })
    .await;
    mock.site().table("game").end("resign", Some(White));
    mock.until("it has noticed", |_| log(&desk).contains("won (resign)"))
        .await;
    assert_has(
        &log(&desk),
        &[
            "the stream ended; connecting again",
            "the stream fell silent; connecting again",
        ],
    );
    let table = &mock.site().tables["game"];
    assert_eq!((table.moves_taken, table.wrong_moves.len()), (2, 0));
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
async fn challenges_get_their_reasons_and_ctrl_c_finishes_the_running_game() {
    let (mock, desk) = set_up().await;
    let online = Online::start(
        &desk,
        &[
            own_bot(&desk, json!({})),
            "--speeds",
            "rapid",
            "--max-games",
            "2",
        ],
    );
    mock.challenge(Table::new("bullet", White));
    mock.challenge(sitting("atomic", 0).with(|table| table.variant = "atomic"));
    mock.challenge(sitting("rated", 0).with(|table| table.rated = true));
    mock.challenge(sitting("running", 2));
    mock.until("it has moved", |site| {
        site.table("running").history.plies() == 2
    })
    .await;
    online.interrupt();
    mock.until("it is stopping", |_| {
        log(&desk).contains("finishing the running games")
    })
    .await;
    mock.challenge(sitting("late", 0));
    mock.until("all are answered", |site| site.posted("/decline") == 4)
        .await;
    assert_has(
        &mock.site().posts.join("\n"),
        &[
            "bullet/decline reason=tooFast",
            "atomic/decline reason=variant",
            "rated/decline reason=casual",
            "late/decline reason=later",
        ],
    );

    mock.site().table("running").sits_from = 4;
    mock.until("it moves on", |site| {
        site.table("running").history.plies() == 4
    })
    .await;
    mock.site().table("running").end("resign", Some(Black));
    online.exits_cleanly().await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
async fn it_keeps_its_character_through_a_restart() {
    let (mock, desk) = set_up().await;
    let draws = json!({ "accept": { "margin": 10_000, "from-move": 4 }, "offer": { "within": 10_000, "from-move": 1 } });
    let keys = json!({
        "description": "Polite.",
        "draws": draws,
        "mood": { "follows": "budget" },
        "pipeline": [{ "use": "trade" }],
    });
    let args = [
        own_bot(&desk, keys),
        "--match-rating",
        "--greeting",
        "Hello {opponent} & co, {bot} here",
    ];
    let online = Online::start(&desk, &args);
    mock.challenge(sitting("game", 4));
    let (plies, posted) = (
        async |plies| {
            mock.until("its move", |site| {
                site.table("game").history.plies() == plies
            })
            .await
        },
        async |part: &str, count| mock.until(part, |site| site.posted(part) == count).await,
    );
    let ask = |change: fn(&mut Table)| {
        let mut site = mock.site();
        change(site.table("game"));
        // An offer stays in every line until it is answered.
        (0..2).for_each(|_| site.table("game").send_state());
    };
    plies(4).await;
    for (username, text) in [
        ("foiblebot", "!help"),
        ("Guest", "!STYLE "),
        ("Guest", "!mood"),
    ] {
        mock.site().table("game").send(
            &json!({ "type": "chatLine", "room": "spectator", "username": username, "text": text }),
        );
    }
    posted("/chat", 3).await;
    assert_has(
        &mock.site().posts.join("\n"),
        &[
            "room=player&text=Hello+Guest+%26+co%2C+Test+here",
            "room=spectator&text=Test+%28trade+%2B3%29.+Polite.",
            "set+to+1234",
        ],
    );
    ask(|table| table.offers_draw = true);
    posted("draw/no", 1).await;

    drop(online);
    mock.site().table("game").sits_from = 10;
    let online = Online::start(&desk, &args);
    plies(10).await;
    ask(|table| table.offers_draw = true);
    mock.until("a draw", |site| site.table("game").status == "draw")
        .await;
    online.interrupt();
    online.exits_cleanly().await;
    let mut site = mock.site();
    assert_eq!(
        (site.posted("Hello"), site.table("game").wrong_moves.len()),
        (1, 0)
    );
    assert_eq!(
        desk.run(&["mood", "mine", "--json"]).json()[0]["mood"],
        50.0
    );
    assert_has(
        &std::fs::read_to_string(desk.path("home/lichess/foiblebot/game.pgn")).unwrap(),
        &["[BlackElo \"1234\"]", "1/2-1/2", "[%clk"],
    );
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
async fn it_offers_draws_resigns_and_challenges_a_bot_near_its_rating_when_idle() {
    let (mock, desk) = set_up().await;
    let draws = json!({ "offer": { "within": 10_000, "from-move": 1 }, "resign": { "behind": 0, "turns": 1, "from-move": 10 }, "blur": false });
    let name = own_bot(
        &desk,
        json!({ "draws": draws, "pipeline": [{ "use": "eval-band", "with": { "of": "eval", "min": -900, "max": -300 } }], "rating": 200 }),
    );
    let _online = Online::start(
        &desk,
        &[
            name,
            "--challenge-bots",
            "3+2",
            "--idle",
            "1",
            "--max-rating",
            "2000",
        ],
    );
    mock.until("a challenge", |site| site.posted("/api/challenge/") == 1)
        .await;
    assert_eq!(
        mock.site().posts,
        ["foiblebot /api/challenge/near clock.limit=180&clock.increment=2&rated=false"]
    );
    mock.challenge(sitting("game", usize::MAX));
    mock.until("it is over", |site| site.table("game").winner.is_some())
        .await;
    let mut site = mock.site();
    assert_eq!(
        (
            site.table("game").status,
            site.table("game").was_offered_a_draw
        ),
        ("resign", true)
    );
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
async fn a_bad_token_or_account_says_what_to_do_and_an_upgrade_asks_first() {
    let (mock, desk) = set_up().await;
    let name = own_bot(&desk, json!({}));
    let [wrong, person] =
        ["wrong", "person"].map(|account| desk.write(account, format!("lip_{account}")));
    let refused = desk.run(&["lichess", &format!("{name}={wrong}")]);
    assert_has(
        refused.failure(),
        &["bot:play", "foible setup lichess-token"],
    );
    let pasted = desk.run(&["lichess", &format!("{name}=lip_wrong")]);
    assert!(!refused.err.contains("lip_wrong") && !pasted.failure().contains("lip_wrong"));
    assert_has(
        desk.run(&["lichess", &format!("{name}={person}")])
            .failure(),
        &["not a bot account", "lichess-upgrade"],
    );
    assert_has(
        desk.run(&["lichess", name, name]).failure(),
        &["cannot share"],
    );

    let upgrade =
        |answer: &str| desk.run_with_input(&["lichess-upgrade", "--token-file", &person], answer);
    assert_has(
        upgrade("yes\n").failure(),
        &["for ever", "nothing was changed"],
    );
    assert!(!mock.site().is_upgraded);
    upgrade("Person\n").succeeded();
    assert!(mock.site().is_upgraded);
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
async fn chat_is_cut_and_rationed_and_an_endless_line_drops_the_stream() {
    let (mock, desk) = set_up().await;
    let greeting = "x".repeat(141);
    let online = Online::start(&desk, &[own_bot(&desk, json!({})), "--greeting", &greeting]);
    mock.challenge(sitting("game", 2));
    mock.until("it has moved", |site| {
        site.table("game").history.plies() == 2
    })
    .await;
    for _ in 0..4 {
        let line =
            json!({ "type": "chatLine", "room": "player", "username": "Guest", "text": "!help" });
        mock.site().table("game").send(&line);
    }
    mock.until("it has answered", |site| site.posted("/chat") >= 4)
        .await;
    mock.site().events["foiblebot"]
        .send("x".repeat(2 << 20))
        .unwrap();
    mock.until("it has dropped the stream", |_| {
        log(&desk).contains("longer than 1 MiB; connecting again")
    })
    .await;
    mock.site().table("game").end("resign", Some(Black));
    online.interrupt();
    online.exits_cleanly().await;
    let site = mock.site();
    assert_eq!(
        [
            site.posted(&greeting[1..]),
            site.posted(&greeting),
            site.posted("Foible+bot")
        ],
        [1, 0, 3]
    );
}

#[test]
fn it_gives_up_on_an_oversized_account_and_on_a_refused_stream() {
    for (padding, path, tries, cause) in [
        (1, "/api/account", 5, "larger than 4 MiB"),
        (0, "/api/stream/event", 4, "404"),
    ] {
        let account = json!({ "id": "foiblebot", "title": "BOT" }).to_string();
        let account = " ".repeat((4 << 20) + padding - account.len()) + &account;
        let (sender, asked) = channel::<String>();
        let url = serve(move |path| {
            sender.send(path.to_owned()).unwrap();
            match path {
                "/api/account" => response("200 OK", account.len(), account.as_bytes()),
                _ => response("404 Not Found", 0, b""),
            }
        });
        let desk = Desk::new()
            .with("FOIBLE_LICHESS_URL", url)
            .with("FOIBLE_LICHESS_TOKEN", TOKEN);
        assert_has(
            desk.run(&["lichess", own_bot(&desk, json!({}))]).failure(),
            &[cause],
        );
        assert_eq!(
            asked.try_iter().filter(|request| request == path).count(),
            tries
        );
    }
}
