//! Varied turns for a plugin to be tried on, each with its mirror image.
//!
//! Priors, evaluations and signals are made up, so that no engine is needed and both colours get
//! exactly the same ones.

use foible_chess::{History, parse_uci, uci};
use foible_core::Seed;
use foible_core::contract::wit::{Descriptor, Domain, Needs, Value};
use foible_core::contract::{wire, wit};
use shakmaty::fen::Fen;
use shakmaty::{EnPassantMode, Move, Position};

/// Games are played out from each of these: castling, en passant, promotions, forced moves, mates.
const STARTS: [&str; 8] = [
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
    "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 12",
    "r1bq1rk1/pp2bppp/2n1pn2/3p4/2PP4/2N2N2/PP2BPPP/R1BQ1RK1 b - - 0 9",
    "rnbqkb1r/pp2pppp/5n2/2ppP3/8/5N2/PPPP1PPP/RNBQKB1R w KQkq d6 0 4",
    "1n2k3/P5P1/8/8/8/8/1p3p2/3K4 w - - 0 50",
    "6k1/5ppp/8/8/8/8/Q4PPP/1r4K1 w - - 0 40",
    "7k/8/5K2/8/8/8/8/6Q1 w - - 0 60",
    "8/5pk1/6p1/8/3R4/6P1/r4PK1/8 w - - 4 45",
];
const POSITIONS: usize = 300;
/// What follows a move in a search to the usual depth.
const LINE_PLIES: usize = 4;

pub(crate) struct Case {
    pub history: History,
    /// In the order of the candidates.
    pub moves: Vec<Move>,
    pub turn: wit::Turn,
    pub candidates: Vec<wit::Candidate>,
    /// Every third case has random parameters and strength instead.
    pub has_defaults: bool,
    /// The bot's previous turn, for a plugin whose memory should come from it.
    pub earlier: Option<Box<Case>>,
}

fn games() -> Vec<History> {
    let mut games = Vec::new();
    for (number, start) in STARTS.into_iter().cycle().enumerate() {
        let mut game = History::from_fen(start).expect("the starts are legal");
        while game.plies() <= 36 && game.ending().is_none() {
            // Each start once as it is, and then every third ply, so that the colours alternate.
            if game.plies().is_multiple_of(3) && (game.plies() > 0 || number < STARTS.len()) {
                games.push(game.clone());
            }
            let moves = game.legal_moves();
            let weights: Vec<f64> = moves
                .iter()
                .map(|mv| {
                    if mv.is_capture() || mv.is_castle() {
                        4.0
                    } else {
                        1.0
                    }
                })
                .collect();
            game.play(
                moves[Seed(game.fingerprint())
                    .derive(number.to_string())
                    .draw("move", &weights)],
            );
        }
        if games.len() >= POSITIONS {
            break;
        }
    }
    games.truncate(POSITIONS);
    games
}

fn mirrored(game: &History) -> Option<History> {
    let start = Fen::try_from_setup(
        game.position_after(0)
            .to_setup(EnPassantMode::Legal)
            .into_mirrored(),
    )
    .ok()?;
    let mut mirror = History::from_fen(&start.to_string()).ok()?;
    for &mv in game.moves() {
        mirror.play(parse_uci(
            mirror.position(),
            &uci(mv).to_mirrored().to_string(),
        )?);
    }
    Some(mirror)
}

pub(crate) fn pairs(plugin: &Descriptor) -> impl Iterator<Item = [Case; 2]> {
    games()
        .into_iter()
        .enumerate()
        .filter_map(move |(number, game)| {
            let (mirror, move_number) = (mirrored(&game)?, game.position().fullmoves().get());
            Some(
                [game, mirror]
                    .map(|history| with_earlier_turn(plugin, history, number, move_number)),
            )
        })
}

fn with_earlier_turn(
    plugin: &Descriptor,
    history: History,
    number: usize,
    move_number: u32,
) -> Case {
    let now = case(plugin, history, number, move_number);
    let ([.., played, reply], true) = (now.history.moves(), plugin.needs.contains(Needs::MEMORY))
    else {
        return now;
    };
    let mut earlier = case(
        plugin,
        now.history.prefix(now.history.plies() - 2),
        number,
        move_number.max(2) - 1,
    );
    // The engine's line foresees the game, so that a plan made from it can be followed.
    let next = now
        .candidates
        .iter()
        .max_by(|a, b| a.prior.total_cmp(&b.prior))
        .map(|candidate| candidate.move_);
    if let Some((line, _)) = earlier
        .turn
        .lines
        .iter_mut()
        .zip(&earlier.moves)
        .find(|(_, mv)| *mv == played)
    {
        *line = [wire::chess_move(*reply)].into_iter().chain(next).collect();
    }
    Case {
        earlier: Some(Box::new(earlier)),
        ..now
    }
}

fn param(domain: &Domain, chance: Option<f64>) -> Value {
    // Stretched, so that both ends of a range come up often.
    let between = |min: f64, max: f64, chance: f64| {
        (min + (max - min) * (1.4 * chance - 0.2)).clamp(min, max)
    };
    match (domain, chance) {
        (Domain::Number(range), _) => Value::Number(chance.map_or(range.default, |chance| {
            between(range.min, range.max, chance)
        })),
        (Domain::Integer(range), _) => Value::Integer(chance.map_or(range.default, |chance| {
            between(range.min as f64, range.max as f64, chance) as i64
        })),
        (Domain::Flag(default), _) => Value::Flag(chance.map_or(*default, |chance| chance < 0.5)),
        (Domain::Choice(choice), Some(chance)) => {
            Value::Text(choice.options[(chance * choice.options.len() as f64) as usize].clone())
        }
        (Domain::Choice(wit::Choice { default, .. }) | Domain::Text(default), _) => {
            Value::Text(default.clone())
        }
    }
}

/// A plausible value; or none, now and then, for a signal that can lack one.
fn signal(name: &str, seed: Seed, move_number: u32) -> Option<f64> {
    let (low, high, certain) = match name {
        "rating" => (400.0, 3000.0, true),
        "move-number" => (move_number.into(), move_number.into(), true),
        "phase" => (0.0, 2.99, true),
        "rating-offset" => (-300.0, 100.0, true),
        "budget" | "officers" => (0.0, 14.0, true),
        "eval" => (-600.0, 600.0, false),
        "psyche" => (-100.0, 100.0, false),
        _ => (0.0, 100.0, false),
    };
    let value = low + (high - low) * seed.uniform(name);
    (certain || seed.derive(name).uniform("present") < 0.8).then_some(value.floor())
}

fn case(plugin: &Descriptor, history: History, number: usize, move_number: u32) -> Case {
    let (seed, has_defaults, moves) = (Seed(number as u64), number % 3 != 2, history.legal_moves());
    let is_white = history.position().turn().is_white();
    let chance = |purpose: &str, mv: Move| {
        seed.derive(purpose).uniform(
            &(if is_white {
                uci(mv)
            } else {
                uci(mv).to_mirrored()
            })
            .to_string(),
        )
    };
    let chances = |purpose: &str| {
        moves
            .iter()
            .map(|&mv| chance(purpose, mv))
            .collect::<Vec<f64>>()
    };
    let priors: Vec<f64> = chances("prior")
        .into_iter()
        .map(|chance| chance.powi(4))
        .collect();
    // As if earlier steps had been at work.
    let styled: Vec<f64> = priors
        .iter()
        .zip(chances("style"))
        .map(|(prior, chance)| prior * (0.5 + chance))
        .collect();
    let [total, styled_total] = [&priors, &styled].map(|weights| weights.iter().sum::<f64>());
    // By rank, so that no two moves tie.
    let (merits, best) = (
        chances("eval"),
        (1200.0 * seed.uniform("eval")) as i32 - 500,
    );
    let eval = |index: usize| {
        best - 25
            * merits
                .iter()
                .filter(|&&merit| merit > merits[index])
                .count() as i32
    };
    let likeliest = (0..moves.len())
        .max_by(|&a, &b| priors[a].total_cmp(&priors[b]))
        .unwrap_or(0);

    let is_evaluated = plugin.needs.contains(Needs::EVAL) && number % 10 != 9;
    let candidate = |(index, &mv): (usize, &Move)| wit::Candidate {
        prior: priors[index] / total,
        weight: styled[index] / styled_total,
        eval: is_evaluated.then(|| wit::Score::Cp(eval(index))),
        loss: is_evaluated.then(|| f64::from(eval(likeliest) - eval(index))),
        ..wire::candidate(&history, mv)
    };
    let shown = if plugin.takes_candidates() {
        moves.as_slice()
    } else {
        &[]
    };
    let wanted = |need| shown.iter().filter(move |_| plugin.needs.contains(need));
    let hidden = if plugin.needs.contains(Needs::HISTORY) {
        0
    } else {
        history.plies().saturating_sub(8)
    };
    // Mirrored, the other colour would have started, which shifts the move number.
    let board = |position: &shakmaty::Chess| wit::Board {
        fullmoves: move_number,
        ..wire::board(position)
    };
    let turn = wit::Turn {
        board: board(history.position()),
        start: wire::board(history.position_after(0)),
        plies: history.plies() as u32,
        history: history.moves()[hidden..]
            .iter()
            .copied()
            .map(wire::chess_move)
            .collect(),
        signals: plugin
            .reads
            .iter()
            .map(|name| signal(name, seed, move_number))
            .collect(),
        facts: plugin
            .facts
            .iter()
            .map(|name| fact(name, &chances(name)))
            .collect(),
        boards: wanted(Needs::BOARDS)
            .map(|&mv| board(&wire::after(&history, mv)))
            .collect(),
        lines: wanted(Needs::LINES)
            .map(|&mv| line(wire::after(&history, mv), is_white, seed))
            .collect(),
        params: plugin
            .params
            .iter()
            .map(|declared| {
                param(
                    &declared.domain,
                    (!has_defaults).then(|| seed.uniform(&declared.name)),
                )
            })
            .collect(),
        strength: f64::from(plugin.takes_strength())
            * if has_defaults {
                5.0
            } else {
                10.0 * seed.uniform("strength") - 5.0
            },
        memory: Vec::new(),
        game_seed: seed.derive("game").0,
        seed: seed.derive("turn").0,
    };
    Case {
        candidates: shown.iter().enumerate().map(candidate).collect(),
        history,
        moves,
        turn,
        has_defaults,
        earlier: None,
    }
}

/// A legal continuation, the same for both colours, which favours captures as an engine's does.
fn line(mut position: shakmaty::Chess, is_white: bool, seed: Seed) -> Vec<wit::Move> {
    let spelt = |mv: Move| {
        if is_white {
            uci(mv)
        } else {
            uci(mv).to_mirrored()
        }
        .to_string()
    };
    let mut line = Vec::new();
    while line.len() < LINE_PLIES {
        let mut moves = position.legal_moves();
        moves.sort_by_cached_key(|&mv| spelt(mv));
        let weights: Vec<f64> = moves
            .iter()
            .map(|mv| if mv.is_capture() { 6.0 } else { 1.0 })
            .collect();
        let Some(&mv) =
            moves.get(seed.draw(&format!("line {} {}", line.len(), moves.len()), &weights))
        else {
            break;
        };
        line.push(wire::chess_move(mv));
        position.play_unchecked(mv);
    }
    line
}

/// Plausible values, given a chance for each move. As in play, an unknown fact has none.
fn fact(name: &str, chances: &[f64]) -> Vec<Option<f64>> {
    let total: f64 = chances.iter().map(|chance| chance.powi(4)).sum();
    let value = |&chance: &f64| match name {
        "human-policy" => Some(chance.powi(4) / total),
        "sharpness" => (chance < 0.4).then_some(500.0 * chance),
        "trap" => (chance < 0.4).then_some(chance),
        "named-opening" => Some((chance < 0.3).into()),
        "gambit" => Some(if chance < 0.3 {
            1.0 / (1.0 + (10.0 * chance).floor())
        } else {
            0.0
        }),
        _ => None,
    };
    chances.iter().map(value).collect()
}
