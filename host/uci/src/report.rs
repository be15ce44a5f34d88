//! The lines that this engine sends.

use std::cmp::Ordering;
use std::fmt::Display;
use std::io;
use std::io::Write;
use std::time::Duration;

use foible::bot::{Candidate, Decision};
use foible::chess::{Ending, History, Score};
use foible::text::printable;
use shakmaty::Move;

use crate::UciOptions;

/// Writes lines in one piece. Whatever text they hold, each stays one line.
pub(crate) fn send<S: AsRef<str>>(lines: impl IntoIterator<Item = S>) -> io::Result<()> {
    let text: String = lines
        .into_iter()
        .map(|line| printable(line.as_ref()) + "\n")
        .collect();
    let mut output = io::stdout().lock();
    output.write_all(text.as_bytes())?;
    output.flush()
}

pub(crate) fn error_lines(error: impl Display) -> Vec<String> {
    error
        .to_string()
        .lines()
        .map(|line| format!("info string error: {line}"))
        .collect()
}

pub(crate) fn send_error(error: impl Display) -> io::Result<()> {
    send(error_lines(error))
}

/// Thousandths of a win, a draw and a loss, by the model behind Stockfish 15.1's centipawns: with
/// 100 of them, it wins half of its games against itself.
fn wdl(score: Score) -> [i32; 3] {
    let thousandths =
        |centipawns: f64| (1000.0 / (1.0 + ((100.0 - centipawns) / 18.3).exp())).round() as i32;
    let [win, loss] = [score, -score].map(|score| thousandths(score.centipawns()));
    [win, 1000 - win - loss, loss]
}

/// The `info` lines for a decision: of its move, or under `MultiPV` of its likeliest moves.
pub(crate) fn info(
    decision: &Decision,
    history: &History,
    elapsed: Duration,
    options: &UciOptions,
) -> Vec<String> {
    let outlook = decision.outlook.unwrap_or(Score::Cp(0));
    let line = |rank: usize, score: Score, first: Move, rest: &[Move]| {
        let (spelt, variation) = score_and_variation(history, score, first, rest);
        let [win, draw, loss] = wdl(score);
        let wdl = if options.shows_wdl {
            format!(" wdl {win} {draw} {loss}")
        } else {
            String::new()
        };
        // At depth 0, cutechess restarts its count for adjudication.
        let depth = decision.depth.max(1);
        format!(
            "info depth {depth} multipv {rank} score {spelt}{wdl} time {} pv{variation}",
            elapsed.as_millis()
        )
    };
    if options.lines == 1 {
        return vec![line(1, outlook, decision.mv(), &decision.continuation)];
    }

    let likelihood = |candidate: &Candidate| {
        (
            candidate.probability,
            candidate.prior,
            candidate.eval.map(Score::centipawns),
        )
    };
    let mut likeliest: Vec<&Candidate> = decision.candidates.iter().collect();
    likeliest.sort_by(|a, b| {
        likelihood(b)
            .partial_cmp(&likelihood(a))
            .unwrap_or(Ordering::Equal)
    });
    likeliest.truncate(options.lines);
    // UCI has no field for these, and some GUIs take all that follows `pv` for moves.
    let shares = likeliest.iter().map(|candidate| {
        format!(
            " {} {:.1}%",
            history.spell(candidate.mv),
            100.0 * candidate.probability
        )
    });
    let mut lines = vec![format!(
        "info string probabilities{}",
        shares.collect::<String>()
    )];
    for (rank, candidate) in (1..).zip(likeliest) {
        lines.push(line(
            rank,
            candidate.eval.unwrap_or(outlook),
            candidate.mv,
            &candidate.continuation,
        ));
    }
    lines
}

/// The variation ends with the game at the latest.
fn score_and_variation(
    history: &History,
    score: Score,
    first: Move,
    rest: &[Move],
) -> (String, String) {
    let (mut game, mut variation) = (history.clone(), String::new());
    for &mv in std::iter::once(&first).chain(rest) {
        game.play(mv);
        variation += &format!(" {}", history.spell(mv));
        if game.ending().is_some() {
            break;
        }
    }
    let plies = (game.plies() - history.plies()) as i32;
    let ends_in_mate = matches!(game.ending(), Some(Ending::Checkmate { .. }));
    let score = match score {
        _ if ends_in_mate && plies == 1 => "mate 1".to_owned(),
        // Match runners check a mate score against its line, so a mate without one is given in centipawns.
        Score::Mate(moves)
            if ends_in_mate
                && plies == moves.saturating_abs().saturating_mul(2) - i32::from(moves > 0) =>
        {
            format!("mate {moves}")
        }
        score => format!("cp {}", score.centipawns() as i32),
    };
    (score, variation)
}
