//! Tries a bot's plugins on sample positions, which finds what reading its file cannot.

use std::sync::Arc;

use foible_chess::History;
use indexmap::IndexMap;
use shakmaty::Position;

use crate::bot::{Slot, SlotSource, Tuning};
use crate::voice::{EVENTS, Occasion};
use crate::{Bot, Clocks, Notice, NoticeKind, Notices, PlayError, Player, Problem, Request, Seed};

/// Both colours, every phase, castling, en passant, promotion, check, a forced move and a mate in one.
const SAMPLES: [(&str, &str); 8] = [
    (
        "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
        "",
    ),
    (
        "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
        "e4 e5 Nf3 Nc6 Bc4",
    ),
    (
        "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 24",
        "a4",
    ),
    (
        "r4rk1/pp3ppp/2n1b3/q2p4/3P4/2NB1N2/PP3PPP/R2Q1RK1 w - - 0 25",
        "Bxh7+",
    ),
    ("1n2k3/P7/8/8/8/8/5p2/3K4 w - - 0 50", ""),
    ("6k1/5ppp/8/8/8/8/Q4PPP/1r4K1 w - - 0 40", ""),
    ("6k1/5ppp/8/8/8/8/r4PPP/6K1 b - - 0 40", ""),
    ("8/5pk1/6p1/8/3R4/6P1/r4PK1/8 w - - 4 45", ""),
];

/// The faults that the bot's steps show, one per step, and what was noticed on the way. Every gate
/// is held open, so that a step is tried even if these positions would not reach it.
pub async fn rehearse(backend: Arc<crate::Backend>, bot: Arc<Bot>) -> (Vec<Problem>, Notices) {
    let mut player = Player::new(backend, Arc::clone(&bot), Seed(0));
    player.is_rehearsing = true;
    let mut notices = match player.prepare().await {
        Ok(notices) => notices,
        Err(error) => return (vec![unplayable(&bot, &error)], Notices::new()),
    };
    let mut faults = vec![None; bot.steps.len()];
    let (mut problems, mut voice_fault) = (Vec::new(), None);
    notices.extend(powerless_limits(&bot));
    for (index, (fen, moves)) in SAMPLES.into_iter().enumerate() {
        let history = History::from_fen(fen)
            .ok()
            .and_then(|start| start.with_moves(moves).ok())
            .expect("the samples are legal");
        let seconds = (index % 2 == 1).then_some(10.0);
        let clocks = Clocks {
            own: seconds,
            opponent: seconds,
            start: seconds,
            increment: seconds,
            opponent_think_time: seconds,
        };
        match player
            .choose(
                &history,
                &Request {
                    clocks,
                    ..Request::default()
                },
            )
            .await
        {
            Ok(decision) => {
                for (fault, step) in faults.iter_mut().zip(&decision.steps) {
                    *fault = fault
                        .take()
                        .or_else(|| Some(format!("{} (in {})", step.fault()?, history.fen())));
                }
                if voice_fault.is_none() {
                    voice_fault = try_voice(&player, &history, &decision.signals).await;
                }
                notices.extend(decision.notices);
            }
            Err(error) => {
                problems.push(unplayable(&bot, &error));
                break;
            }
        }
    }
    let located = faults
        .into_iter()
        .zip(&bot.steps)
        .filter_map(|(fault, step)| {
            Some(Problem {
                message: fault?,
                ..step.place.clone()
            })
        });
    problems.extend(located.chain(voice_fault));
    (problems, notices)
}

async fn try_voice(
    player: &Player,
    history: &History,
    signals: &IndexMap<String, f64>,
) -> Option<Problem> {
    let voice = player.bot.voice.as_ref()?;
    for (event, _) in EVENTS {
        let details = ["move", "best"]
            .map(|name| (name.to_owned(), "Nf3".to_owned()))
            .into();
        let occasion = Occasion {
            history,
            side: history.position().turn(),
            signals,
            details,
        };
        if let Err(message) = player.speak(&[event], occasion, Vec::new()).await {
            return Some(Problem {
                message: format!("{message} (at {event})"),
                ..voice.step.place.clone()
            });
        }
    }
    None
}

/// Loss is measured from the source's likeliest move, so a source that gives only one is never overruled.
fn powerless_limits(bot: &Bot) -> Option<Notice> {
    let gives_one_move = |slot: &Slot| match &slot.source {
        SlotSource::Maia(_) | SlotSource::Network(_) | SlotSource::Plugin(_) => false,
        SlotSource::Stockfish { skill } => skill.is_some() || slot.tuning == Tuning::Raw,
        SlotSource::Uci(_) => slot.tuning == Tuning::Raw,
    };
    let has_limits = bot.floor.is_some()
        || bot
            .steps
            .iter()
            .any(|step| step.plugin.descriptor().kind.is_style());
    let message = format!(
        "{}: this source gives a single move, which no floor, attractor or metric can change",
        bot.id
    );
    (has_limits && bot.slots.iter().any(gives_one_move)).then_some(Notice {
        kind: NoticeKind::NoEffect,
        message,
    })
}

fn unplayable(bot: &Bot, error: &PlayError) -> Problem {
    Problem {
        message: format!("it cannot play on this machine: {error}"),
        ..bot.source_place.clone()
    }
}
