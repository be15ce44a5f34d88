//! The lines that this engine sends.

use std::fmt::Display;
use std::io::{self, Write};
use std::time::Duration;

use foible_bot::Decision;
use foible_rules::{Ending, History, Score, uci};
use foible_text::printable;

/// Writes lines in one piece. Whatever text they hold, each stays one line.
pub(crate) fn send<S: AsRef<str>>(lines: impl IntoIterator<Item = S>) -> io::Result<()> {
    let text: String = lines.into_iter().map(|line| printable(line.as_ref()) + "\n").collect();
    let mut output = io::stdout().lock();
    output.write_all(text.as_bytes())?;
    output.flush()
}

pub(crate) fn error_lines(error: impl Display) -> Vec<String> {
    error.to_string().lines().map(|line| format!("info string error: {line}")).collect()
}

pub(crate) fn send_error(error: impl Display) -> io::Result<()> {
    send(error_lines(error))
}

/// The `info` line for a move, whose variation starts with that move and ends with the game at the latest.
pub(crate) fn info(decision: &Decision, history: &History, elapsed: Duration) -> String {
    let (mut game, mut variation) = (history.clone(), String::new());
    for &mv in std::iter::once(&decision.mv()).chain(&decision.continuation) {
        game.play(mv);
        variation += &format!(" {}", uci(mv));
        if game.ending().is_some() {
            break;
        }
    }
    let plies = (game.plies() - history.plies()) as i32;
    let ends_in_mate = matches!(game.ending(), Some(Ending::Checkmate { .. }));
    let score = match decision.outlook.unwrap_or(Score::Cp(0)) {
        _ if ends_in_mate && plies == 1 => "mate 1".to_owned(),
        // Match runners check a mate score against its line, so a mate without one is given in centipawns.
        Score::Mate(moves)
            if ends_in_mate && plies == moves.saturating_abs().saturating_mul(2) - i32::from(moves > 0) =>
        {
            format!("mate {moves}")
        }
        score => format!("cp {}", score.centipawns() as i32),
    };
    // At depth 0, cutechess restarts its count for adjudication.
    let depth = decision.depth.max(1);
    format!("info depth {depth} multipv 1 score {score} time {} pv{variation}", elapsed.as_millis())
}
