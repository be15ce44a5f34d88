//! What an instance may use, apart from fuel.

use foible_core::contract::{Fault, limits};
use wasmtime::ResourceLimiter;

use super::bindings::InterpreterImports;
use crate::log::CallLog;

/// The host's side of an instance: its log and its allowances.
#[derive(Default)]
pub(crate) struct Allowances {
    pub log: CallLog,
    memory_bytes: usize,
    table_entries: usize,
}

impl InterpreterImports for Allowances {
    fn log(&mut self, message: String) -> wasmtime::Result<()> {
        Ok(self.log.add(&message)?)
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
}
