//! What an instance logs.

use foible_chess::text::excerpt;
use foible_core::contract::{Fault, limits};

#[derive(Default)]
pub(crate) struct CallLog {
    /// Those that are kept.
    pub lines: Vec<String>,
    lines_logged: usize,
    bytes_logged: usize,
}

impl CallLog {
    pub(crate) fn begin_call(&mut self) {
        (self.lines_logged, self.bytes_logged) = (0, 0);
    }

    pub(crate) fn add(&mut self, message: &str) -> Result<(), Fault> {
        self.lines_logged += 1;
        self.bytes_logged += message.len();
        if self.lines_logged > limits::LOG_LINES || self.bytes_logged > limits::LOG_BYTES {
            return Err(Fault::LogFlood);
        }
        // The last line always gets a place, because it may be a panic message.
        self.lines.truncate(limits::LOG_LINES_KEPT - 1);
        self.lines.push(excerpt(message, limits::TEXT_BYTES));
        Ok(())
    }
}

/// A trap, with what was logged last before it.
pub(crate) fn crash(cause: String, logs: &[String]) -> Fault {
    match logs.last() {
        Some(last) if last.starts_with("panicked") => Fault::Panicked(last.clone()),
        Some(last) => Fault::Trapped(format!("{cause}, after logging \"{last}\"")),
        None => Fault::Trapped(cause),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_log_is_cut_and_too_many_lines_or_bytes_are_a_fault() {
        let mut log = CallLog::default();
        assert!((0..10_000).all(|_| log.add("").is_ok()));
        assert!(log.add("").is_err());
        assert_eq!(log.lines.len(), 32);

        let mut log = CallLog::default();
        assert!(log.add(&"x".repeat(1 << 20)).is_ok());
        assert!(log.add("x").is_err());
        assert_eq!(log.lines, ["x".repeat(1024) + "…"]);
    }
}
