//! A bot's voice in the chat.

use serde_json::json;

use super::{Online, own_bot, set_up, sitting};

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
async fn a_line_is_never_a_command_and_the_opponent_can_mute_it_past_a_restart() {
    let (mock, desk) = set_up().await;
    let lines = json!({ "start": ["/w hi&room=spectator"], "my-move": ["Mine."] });
    let voice = json!({ "lines": lines, "with": { "gap": 0, "chatter": 1, "repeats": true } });
    let args = [own_bot(&desk, json!({ "voice": voice }))];
    let online = Online::start(&desk, &args);
    mock.challenge(sitting("game", 2));
    mock.until("it has spoken", |site| site.posted("text=Mine.") == 1)
        .await;
    assert_eq!(
        mock.site()
            .posted("room=player&text=w+hi%26room%3Dspectator"),
        1
    );

    let order =
        json!({ "type": "chatLine", "room": "player", "username": "Guest", "text": "!mute" });
    mock.site().table("game").send(&order);
    mock.until("it agrees", |site| site.posted("keep+quiet") == 1)
        .await;
    mock.site().table("game").sits_from = 6;
    mock.until("it has moved on", |site| {
        site.table("game").moves_taken == 3
    })
    .await;
    let aside = desk.path("home/lichess/foiblebot/game.json");
    let is_stored =
        || std::fs::read_to_string(&aside).is_ok_and(|text| text.contains("\"is_muted\": true"));
    mock.until("that is stored", |_| is_stored()).await;

    drop(online);
    mock.site().table("game").sits_from = 10;
    let _online = Online::start(&desk, &args);
    mock.until("it is back", |site| site.table("game").moves_taken == 5)
        .await;
    assert_eq!(mock.site().posted("text=Mine."), 1);
    mock.site()
        .table("game")
        .end("resign", Some(shakmaty::Color::Black));
    mock.until("only the PGN is left", |_| !aside.exists())
        .await;
}
