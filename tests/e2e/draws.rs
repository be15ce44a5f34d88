//! Draw offers, resignation and swindles.

use foible::Event;
use foible::bot::{Clocks, Request, Seed};
use foible::chess::Ending;
use foible::session::{Outcome, Session};
use serde_json::{Value, json};
use shakmaty::ByColor;
use shakmaty::Color::{Black, White};

use crate::support::{
    Desk, against, assert_has, bot, bots_move, decide, fen, game, simulated, spelt, unsaved,
};

const LEVEL: &str = "8/5pk1/6p1/r7/3R4/6P1/5PK1/8 w - - 4 45";
const WHITE_WINS: &str = "6k1/5ppp/8/8/8/8/Q4PPP/3R2K1 b - - 0 40";
const PAWN_UP: &str = "rnbqkbnr/ppp1pppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

fn with_draws(draws: Value) -> Value {
    bot(json!({ "draws": draws }))
}

#[tokio::test]
async fn it_accepts_by_the_margin_and_the_clocks() {
    let desk = Desk::new();
    let host = desk.host();
    let accepts = async |draws: Value, position: &str, side, [own, opponent]: [Option<f64>; 2]| {
        let request = Request {
            clocks: Clocks {
                own,
                opponent,
                ..Clocks::default()
            },
            ..Request::default()
        };
        desk.player(&host, &with_draws(draws), 1)
            .accepts_draw(&fen(position), side, &request)
            .await
    };
    let (exact, untimed) = (json!({ "accept": {}, "blur": false }), [None, None]);
    assert!(
        accepts(exact.clone(), LEVEL, White, untimed).await
            && !accepts(json!({}), LEVEL, White, untimed).await
    );
    assert!(
        accepts(exact.clone(), WHITE_WINS, Black, untimed).await
            && !accepts(exact.clone(), WHITE_WINS, White, untimed).await
    );
    assert!(
        !accepts(exact.clone(), LEVEL, White, [Some(60.0), Some(5.0)]).await,
        "the opponent is flagging"
    );
    assert!(
        !accepts(exact.clone(), PAWN_UP, White, untimed).await
            && accepts(exact, PAWN_UP, White, [Some(5.0), Some(60.0)]).await
    );
}

#[tokio::test]
async fn a_weak_bot_misjudges_more_often() {
    let desk = Desk::new();
    let player = desk.player(
        &desk.host(),
        &with_draws(json!({ "accept": { "margin": 100 } })),
        0,
    );
    let mut refusals = [0, 0];
    for seed in 0..30 {
        for (count, rating) in refusals.iter_mut().zip([600.0, 2600.0]) {
            let player = player
                .clone()
                .with_seed(Seed(seed))
                .with_rating(Some(rating));
            *count += u32::from(
                !player
                    .accepts_draw(&fen(LEVEL), White, &Request::default())
                    .await,
            );
        }
    }
    assert!(refusals[0] >= 6 && refusals[1] == 0, "{refusals:?}");
}

#[tokio::test]
async fn offers_are_spaced_lapse_with_a_move_and_can_be_accepted() {
    let desk = Desk::new();
    let host = desk.host();
    let eager = json!({ "offer": { "within": 10_000, "from-move": 5 } });
    let table = |other: Value| {
        let seats = ByColor {
            white: desk.player(&host, &with_draws(eager.clone()), 1),
            black: desk.player(&host, &with_draws(other), 1),
        };
        unsaved(Session::between(
            game(""),
            seats,
            simulated("untimed"),
            Default::default(),
        ))
    };
    let (mut declined, mut offers) = (table(json!({})), Vec::new());
    while declined.session().history().plies() < 44 && declined.session().outcome().is_none() {
        bots_move(&mut declined).await;
        offers.extend(
            declined
                .session()
                .draw_offer()
                .map(|_| declined.session().history().plies()),
        );
    }
    assert!(
        offers.len() >= 2
            && offers[0] >= 9
            && offers.windows(2).all(|pair| pair[1] - pair[0] >= 12),
        "{offers:?}"
    );

    let mut agreed = table(json!({ "accept": { "margin": 10_000 } }));
    while agreed.session().outcome().is_none() {
        agreed.let_bot_move().await.unwrap();
    }
    assert_eq!(
        (
            agreed.session().outcome(),
            agreed.session().history().plies()
        ),
        (Some(Outcome::Agreement), offers[0])
    );
}

#[tokio::test]
async fn it_resigns_only_after_being_lost_for_a_while() {
    let desk = Desk::new();
    let player = desk.player(
        &desk.host(),
        &with_draws(json!({ "resign": { "behind": 400, "turns": 2 } })),
        1,
    );
    let mut game = against(
        player,
        Black,
        fen("4k3/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b KQ - 0 20"),
        "untimed",
    );
    bots_move(&mut game).await;
    game.send(Event::Move("a3".into())).await.unwrap();
    assert!(
        game.let_bot_move()
            .await
            .unwrap()
            .iter()
            .any(|action| matches!(action, foible::Action::Resign))
    );
    assert_eq!(
        game.session().outcome(),
        Some(Outcome::Resignation { winner: White })
    );
}

#[tokio::test]
async fn a_swindler_gives_up_its_last_piece_for_stalemate_past_the_floor() {
    let desk = Desk::new();
    let host = desk.host();
    // After Rg1+ or Ra2 and the like, a capture is stalemate. The king can also walk away and win.
    let lost = |number: u32| fen(&format!("7k/5Q2/8/8/8/1R6/r7/6K1 b - - 0 {number}"));
    let swindler = bot(json!({ "floor": 0, "draws": { "swindle": {} } }));
    let decision = decide(&mut desk.player(&host, &swindler, 1), &lost(60)).await;
    assert_eq!(decision.exemption_name(), Some("swindle"));
    assert_eq!(spelt(&decision), "a2g2");
    assert_eq!(
        lost(60).with_moves("Rg2+ Kxg2").unwrap().ending(),
        Some(Ending::Stalemate)
    );
    for position in [lost(20), fen(LEVEL)] {
        assert_eq!(
            decide(&mut desk.player(&host, &swindler, 1), &position)
                .await
                .exemption,
            None
        );
    }
}

#[test]
fn a_person_offers_a_draw_in_the_terminal() {
    let desk = Desk::new();
    let file = desk.write_json(
        "bot.json",
        &with_draws(json!({ "accept": {}, "blur": false })),
    );
    let out = |position, color| {
        desk.run_with_input(
            &["play", &file, "--fen", position, "--color", color],
            "draw\n",
        )
        .succeeded()
        .out
    };
    assert_has(&out(LEVEL, "white"), &["Draw by agreement. 1/2-1/2"]);
    assert_has(&out(WHITE_WINS, "black"), &["Test declines."]);
}
