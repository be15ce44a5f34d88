//! What an instance may use, apart from fuel.

use foible_chess::text::excerpt;
use foible_core::contract::{Fault, limits};
use wasmtime::ResourceLimiter;

use crate::bindings::InterpreterImports;

/// The host's side of an instance: its log and its allowances.
#[derive(Default)]
pub(crate) struct Allowances {
    pub logs: Vec<String>,
    lines_logged: usize,
    bytes_logged: usize,
    memory_bytes: usize,
    table_entries: usize,
}

impl Allowances {
    pub(crate) fn begin_call(&mut self) {
        (self.lines_logged, self.bytes_logged) = (0, 0);
    }
}

impl InterpreterImports for Allowances {
    fn log(&mut self, message: String) -> wasmtime::Result<()> {
        self.lines_logged += 1;
        self.bytes_logged += message.len();
        if self.lines_logged > limits::LOG_LINES || self.bytes_logged > limits::LOG_BYTES {
            return Err(Fault::LogFlood.into());
        }
        // The last line always gets a place, because it may be a panic message.
        self.logs.truncate(limits::LOG_LINES_KEPT - 1);
        self.logs.push(excerpt(&message, limits::TEXT_BYTES));
        Ok(())
    }
}

impl ResourceLimiter for Allowances {
    fn memory_growing(
        &mut self,
        current: usize,
        desired: usize,
        _maximum: Option<usize>,
    ) -> wasmtime::Result<bool> {
        self.memory_bytes = self.memory_bytes.saturating_add(desired - current);
        if self.memory_bytes > limits::MEMORY_BYTES {
            Err(Fault::OutOfMemory.into())
        } else {
            Ok(true)
        }
    }

    fn table_growing(
        &mut self,
        current: usize,
        desired: usize,
        _maximum: Option<usize>,
    ) -> wasmtime::Result<bool> {
        self.table_entries = self.table_entries.saturating_add(desired - current);
        if self.table_entries > limits::TABLE_ENTRIES {
            Err(Fault::OutOfMemory.into())
        } else {
            Ok(true)
        }
    }

    fn instances(&self) -> usize {
        limits::CORE_INSTANCES as usize
    }

    fn tables(&self) -> usize {
        limits::TABLES as usize
    }

    fn memories(&self) -> usize {
        limits::MEMORIES as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn memories_share_one_allowance_and_so_do_tables() {
        let mut allowances = Allowances::default();
        let memory =
            [64 << 20, 64 << 20, 1].map(|bytes| allowances.memory_growing(0, bytes, None).is_ok());
        let tables =
            [50_000, 50_000, 1].map(|entries| allowances.table_growing(0, entries, None).is_ok());
        assert_eq!([memory, tables], [[true, true, false]; 2]);
    }

    #[test]
    fn a_log_is_cut_and_too_many_lines_or_bytes_are_a_fault() {
        let mut allowances = Allowances::default();
        assert!((0..10_000).all(|_| allowances.log(String::new()).is_ok()));
        assert!(allowances.log(String::new()).is_err());
        assert_eq!(allowances.logs.len(), 32);

        let mut allowances = Allowances::default();
        assert!(allowances.log("x".repeat(1 << 20)).is_ok());
        assert!(allowances.log("x".to_owned()).is_err());
        assert_eq!(allowances.logs, ["x".repeat(1024) + "…"]);
    }
}
