//! Built-in bots keep the promises in their descriptions.

use foible::bot::{Candidate, Clocks, Decision, Request, Seed};
use foible::chess::{History, san};
use rand::prelude::*;
use serde_json::json;

use crate::support::{Desk, decide, fen, game, player, random_game, spelt};

fn chance(decision: &Decision, wanted: impl Fn(&Candidate, &str) -> bool) -> f64 {
    let matching = decision
        .candidates
        .iter()
        .filter(|candidate| wanted(candidate, &san(&decision.position, candidate.mv)));
    matching.map(|candidate| candidate.probability).sum()
}

#[tokio::test]
async fn spite_check_checks_whenever_its_floor_allows() {
    let (host, mut random) = (Desk::new().host(), SmallRng::seed_from_u64(7));
    let (mut bot, mut chances) = (player(&host, "spite-check", 1), 0);
    for _ in 0..50 {
        let decision = decide(&mut bot, &random_game(&mut random, 100)).await;
        let checks =
            |candidate: &Candidate| san(&decision.position, candidate.mv).ends_with(['+', '#']);
        if decision
            .candidates
            .iter()
            .any(|candidate| checks(candidate) && !candidate.past_floor)
        {
            assert!(chance(&decision, |candidate, _| checks(candidate)) > 0.999_999);
            chances += 1;
        }
    }
    assert!(chances >= 10);

    let perpetual = fen("6k1/6p1/8/7Q/8/8/5PPP/6K1 w - - 0 1")
        .with_moves("Qe8+ Kh7 Qh5+ Kg8 Qe8+ Kh7 Qh5+ Kg8")
        .unwrap();
    assert_eq!(
        chance(&decide(&mut bot, &perpetual).await, |_, san| san == "Qe8+"),
        0.0
    );
}

#[tokio::test]
async fn the_hoarder_declines_even_a_winning_sacrifice() {
    let host = Desk::new().host();
    for (history, sacrifice) in [
        (fen("r6k/6pp/7N/8/8/1Q6/8/6K1 w - - 0 1"), "Qg8+"),
        (game("e4 e5"), "f4"),
        (game("e4 e5 Bc4 Nc6"), "Bxf7+"),
    ] {
        assert_eq!(
            chance(
                &decide(&mut player(&host, "the-hoarder", 1), &history).await,
                |_, san| san == sacrifice
            ),
            0.0
        );
    }
}

#[tokio::test]
async fn attacky_takes_a_free_rook() {
    let host = Desk::new().host();
    for history in [game("g3 b6 Bg2 h6"), game("e4 h5 d4 Rh6 Nf3 Rg6 Nc3 Rg5")] {
        let decision = decide(&mut player(&host, "attacky-mctackerson", 1), &history).await;
        assert!(
            chance(&decision, |candidate, _| candidate.mv.capture()
                == Some(shakmaty::Role::Rook))
                > 0.999_999
        );
    }
}

#[tokio::test]
async fn clock_watcher_attacks_when_behind_on_time() {
    let (host, history) = (Desk::new().host(), game("e4 e5 Nf3 Nc6 Bc4 Nf6"));
    let bot = host
        .parse_bot(
            "bot",
            br#"{"format": 1, "extends": "clock-watcher", "openings": null}"#,
        )
        .unwrap();
    let mut attacking = Vec::new();
    for (own, opponent) in [(100.0, 300.0), (200.0, 200.0), (300.0, 100.0)] {
        let request = Request {
            clocks: Clocks {
                own: Some(own),
                opponent: Some(opponent),
                ..Clocks::default()
            },
            ..Request::default()
        };
        let decision = host
            .player(bot.clone(), Seed(1))
            .choose(&history, &request)
            .await
            .unwrap();
        attacking.push(chance(&decision, |_, san| ["Ng5", "d4"].contains(&san)));
    }
    assert!(
        attacking[0] > attacking[1] + 0.1 && attacking[1] > attacking[2] + 0.1,
        "{attacking:?}"
    );
}

#[tokio::test]
async fn gambito_follows_the_catalogue_and_chaos_the_engine() {
    let host = Desk::new().host();
    let bot = host
        .parse_bot(
            "bot",
            br#"{"format": 1, "extends": "gambit-specialist", "openings": null}"#,
        )
        .unwrap();
    let decision = decide(
        &mut host.player(bot, Seed(1)),
        &game("e4 e5 Nf3 Nc6 Bc4 Bc5"),
    )
    .await;
    let scores = |id: &str| {
        &decision
            .steps
            .iter()
            .find(|step| step.id == id)
            .unwrap()
            .values
    };
    let index = |wanted: &str| {
        decision
            .candidates
            .iter()
            .position(|candidate| san(&decision.position, candidate.mv) == wanted)
            .unwrap()
    };
    assert_eq!(
        (
            scores("gambito")[index("b4")],
            scores("gambito")[index("a3")]
        ),
        (1.0, 0.0)
    );
    assert_eq!(
        scores("chaos")
            .iter()
            .filter(|&&score| score != 0.0)
            .count(),
        8
    );
}

#[tokio::test]
async fn the_four_modes_act_and_fall_back_to_normal_play() {
    let host = Desk::new().host();
    let played =
        async |id: &str, history: &History| decide(&mut player(&host, id, 1), history).await;
    let middlegame = game("e4 e5 Nf3 Nc6 Bc4 Nf6");
    assert_eq!(
        played("copycat", &middlegame).await.mv().role(),
        shakmaty::Role::Knight
    );
    assert!(
        played("capture-chaser", &middlegame)
            .await
            .mv()
            .is_capture()
    );
    let (sabotage, steering) = (
        played("saboteur", &middlegame).await,
        played("drawfish", &middlegame).await,
    );
    assert!(sabotage.candidates[sabotage.chosen].loss >= Some(300.0));
    let distances = steering
        .candidates
        .iter()
        .map(|candidate| candidate.eval.unwrap().centipawns().abs());
    assert_eq!(
        distances.clone().nth(steering.chosen),
        distances.reduce(f64::min)
    );

    // No capture, no queen to move, no blunder, and no way back to equality.
    let hopeless = fen("7k/8/8/8/8/8/q7/7K b - - 0 1")
        .with_moves("Qa3")
        .unwrap();
    for id in ["copycat", "capture-chaser", "saboteur", "drawfish"] {
        let decision = played(id, &hopeless).await;
        let mode = decision
            .steps
            .iter()
            .position(|step| step.id == "mode")
            .unwrap();
        assert!(
            decision.steps[mode]
                .probabilities
                .iter()
                .all(|&share| share > 0.0),
            "{id}"
        );
    }
}

#[tokio::test]
async fn the_sparring_partner_repeats_itself_within_a_game_and_is_stockfish_at_3600() {
    let host = Desk::new().host();
    let mut firsts = std::collections::HashSet::new();
    for seed in 0..8 {
        let mut bot = player(&host, "sparring-partner", seed);
        let first = spelt(&decide(&mut bot, &game("a3 a6")).await);
        assert_eq!(
            spelt(&decide(&mut bot, &game("a3 a6 Nf3 Nf6 Ng1 Ng8")).await),
            first
        );
        firsts.insert(first);
    }
    assert!(firsts.len() >= 3);

    let history = game("e4 e5 Nf3 Nc6 Bc4 Nd4");
    let strongest = decide(
        &mut player(&host, "sparring-partner", 1).with_rating(Some(3600.0)),
        &history,
    )
    .await;
    assert_eq!(
        strongest.mv(),
        decide(&mut player(&host, "fullfish", 1), &history)
            .await
            .mv()
    );
}

#[tokio::test]
async fn ratings_change_in_play() {
    let desk = Desk::new();
    let (host, history) = (desk.host(), game("e4 d5 exd5 Qxd5 Nc3 Qe5+ Qe2 Qxe2+"));
    let rating = async |id: &str, history: &History| {
        let file = json!({ "format": 1, "extends": id, "search": { "depth": 5 } });
        decide(&mut desk.player(&host, &file, 1), history)
            .await
            .source
            .rating
            .round()
    };
    for (id, expected) in [
        ("tiredfish", 3400.0),
        ("panicfish", 3000.0),
        ("smartin", 650.0),
        ("hungry-martin", 1250.0),
        ("evil-martin", 250.0),
    ] {
        assert_eq!(rating(id, &history).await, expected, "{id}");
    }
    let (blundered, punished) = (
        game("e4 e5 Qh5 Nc6 Qxf7+"),
        game("e4 e5 Qh5 Nc6 Qxf7+ Kxf7 Bc4+ Ke8 Bf7+ Kxf7"),
    );
    assert_eq!(rating("evil-martin", &punished).await, 3000.0);
    assert!(
        rating("punishing-martin", &blundered).await >= 450.0
            && rating("tiltfish", &punished).await <= 3500.0
    );
}
