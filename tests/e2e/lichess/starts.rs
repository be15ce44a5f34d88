//! Chess960 and odds on Lichess.

use serde_json::json;
use shakmaty::Color::{Black, White};

use super::challenges::is_accepted;
use super::table::Table;
use super::{Online, own_bot, set_up};
use crate::starts::{CASTLES_AT_ONCE, castler};
use crate::support::fen;

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
async fn it_castles_in_chess960() {
    let (mock, desk) = set_up().await;
    let _online = Online::start(&desk, &[own_bot(&desk, castler(json!({})))]);
    mock.challenge(Table::new("shuffled", White).with(|table| {
        (table.variant, table.history) = ("chess960", fen(CASTLES_AT_ONCE));
    }));
    mock.until("it has moved twice", |site| {
        site.table("shuffled").moves_taken >= 2
    })
    .await;
    assert!(mock.site().table("shuffled").history.moves()[0].is_castle());
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
async fn a_bot_that_gives_odds_accepts_only_its_own_game() {
    let (mock, desk) = set_up().await;
    let giver = own_bot(&desk, json!({ "game": { "odds": ["queen"] } }));
    let _online = Online::start(&desk, &[giver]);
    let at_odds = |id, side| {
        let start = fen("rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1");
        Table::new(id, side).with(|table| (table.variant, table.history) = ("fromPosition", start))
    };
    assert!(!is_accepted(&mock, Table::new("level", Black)).await);
    assert!(!is_accepted(&mock, at_odds("reversed", White)).await);
    assert!(is_accepted(&mock, at_odds("odds", Black)).await);
    mock.until("it has moved", |site| site.table("odds").moves_taken >= 1)
        .await;
}
