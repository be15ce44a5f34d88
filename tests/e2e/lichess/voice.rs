//! A bot's voice in the chat.

use serde_json::json;

use super::{Online, own_bot, set_up, sitting};

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
async fn a_line_is_never_a_command_and_the_opponent_can_mute_it() {
    let (mock, desk) = set_up().await;
    let lines = json!({ "start": ["/w hi&room=spectator"], "my-move": ["Mine."] });
    let voice = json!({ "lines": lines, "with": { "gap": 0, "chatter": 1, "repeats": true } });
    let _online = Online::start(&desk, &[own_bot(&desk, json!({ "voice": voice }))]);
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
    assert_eq!(mock.site().posted("text=Mine."), 1);
}
