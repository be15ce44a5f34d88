//! One short-lived instance of a component, and the ways in which a call to it can fail.

use std::sync::Arc;

use foible_text::excerpt;
use wasmtime::{ResourceLimiter, Store, Trap};

use crate::bindings::{Plugin, PluginImports, PluginPre};
use crate::{Component, limits, output, wit};

/// Why a call's result was discarded. Each message follows the plugin's name.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Fault {
    #[error("{0}")]
    Panicked(String),
    #[error("crashed: {0}")]
    Trapped(String),
    #[error("used up its {} units of fuel; does it loop for ever?", limits::FUEL)]
    OutOfFuel,
    #[error("asked for more than its {} MiB of memory", limits::MEMORY_BYTES >> 20)]
    OutOfMemory,
    #[error("logged more than {} lines or {} MiB", limits::LOG_LINES, limits::LOG_BYTES >> 20)]
    LogFlood,
    #[error("sent more than {} MiB of output", limits::OUTPUT_BYTES >> 20)]
    TooMuchOutput,
    #[error("reported an error: {0}")]
    Refused(String),
    #[error("returned {0}")]
    BadOutput(String),
}

#[derive(Debug)]
pub struct Call {
    pub result: Result<wit::Output, Fault>,
    pub logs: Vec<String>,
    pub fuel: u64,
}

/// The host's side of an instance: its log and its allowances.
#[derive(Default)]
pub(crate) struct Guard {
    logs: Vec<String>,
    lines_logged: usize,
    bytes_logged: usize,
    memory_bytes: usize,
    table_entries: usize,
}

impl PluginImports for Guard {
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

impl ResourceLimiter for Guard {
    fn memory_growing(&mut self, current: usize, desired: usize, _maximum: Option<usize>) -> wasmtime::Result<bool> {
        self.memory_bytes = self.memory_bytes.saturating_add(desired - current);
        if self.memory_bytes > limits::MEMORY_BYTES { Err(Fault::OutOfMemory.into()) } else { Ok(true) }
    }

    fn table_growing(&mut self, current: usize, desired: usize, _maximum: Option<usize>) -> wasmtime::Result<bool> {
        self.table_entries = self.table_entries.saturating_add(desired - current);
        if self.table_entries > limits::TABLE_ENTRIES { Err(Fault::OutOfMemory.into()) } else { Ok(true) }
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

/// A component's state for one move. It is made on the first call, and again after a trap.
pub struct Instance {
    component: Arc<Component>,
    live: Option<(Store<Guard>, Plugin)>,
}

impl Instance {
    pub fn new(component: Arc<Component>) -> Self {
        Self { component, live: None }
    }

    pub fn is_of(&self, component: &Arc<Component>) -> bool {
        Arc::ptr_eq(&self.component, component)
    }

    pub(crate) fn describe(linked: &PluginPre<Guard>) -> Result<Vec<wit::Descriptor>, Fault> {
        let (mut store, plugin) = instantiate(linked)?;
        let descriptors = plugin.foible_plugin_steps().call_describe(&mut store);
        descriptors.map_err(|error| fault(&error, &store.data().logs))
    }

    /// Runs the plugin at `index` among the component's descriptors.
    ///
    /// # Panics
    ///
    /// If there is no such descriptor.
    pub fn run(&mut self, index: usize, turn: &wit::Turn, candidates: &[wit::Candidate]) -> Call {
        let descriptor = &self.component.descriptors()[index];
        let (mut store, plugin) = match self.live.take().map_or_else(|| instantiate(&self.component.linked), Ok) {
            Ok(live) => live,
            Err(fault) => return Call { result: Err(fault), logs: Vec::new(), fuel: 0 },
        };
        refuel(&mut store);
        let returned = plugin.foible_plugin_steps().call_run(&mut store, index as u32, turn, candidates);
        let fuel = limits::FUEL - store.get_fuel().unwrap_or(0);
        let logs = std::mem::take(&mut store.data_mut().logs);
        let result = match returned {
            Err(error) => Err(fault(&error, &logs)),
            Ok(answer) => {
                self.live = Some((store, plugin));
                let output = answer.map_err(|message| Fault::Refused(excerpt(&message, limits::TEXT_BYTES)));
                output.and_then(|output| output::vet(output, descriptor, candidates.len()).map_err(Fault::BadOutput))
            }
        };
        Call { result, logs, fuel }
    }
}

fn instantiate(linked: &PluginPre<Guard>) -> Result<(Store<Guard>, Plugin), Fault> {
    let mut store = Store::new(linked.engine(), Guard::default());
    store.limiter(|guard| guard);
    store.set_hostcall_fuel(limits::OUTPUT_BYTES);
    refuel(&mut store);
    let plugin = linked.instantiate(&mut store).map_err(|error| fault(&error, &store.data().logs))?;
    Ok((store, plugin))
}

fn refuel(store: &mut Store<Guard>) {
    store.set_fuel(limits::FUEL).expect("the engine is configured to consume fuel");
    let guard = store.data_mut();
    (guard.lines_logged, guard.bytes_logged) = (0, 0);
}

fn fault(error: &wasmtime::Error, logs: &[String]) -> Fault {
    if let Some(fault) = error.downcast_ref::<Fault>() {
        return fault.clone();
    }
    let cause = excerpt(&error.root_cause().to_string(), 200);
    match (error.downcast_ref::<Trap>(), logs.last()) {
        (Some(Trap::OutOfFuel), _) => Fault::OutOfFuel,
        (Some(_), Some(last)) if last.starts_with("panicked") => Fault::Panicked(last.clone()),
        (Some(_), Some(last)) => Fault::Trapped(format!("{cause}, after logging \"{last}\"")),
        // wasmtime has no public type for this error.
        (None, _) if cause.contains("hostcall") => Fault::TooMuchOutput,
        _ => Fault::Trapped(cause),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn memories_share_one_allowance_and_so_do_tables() {
        let mut guard = Guard::default();
        let memory = [64 << 20, 64 << 20, 1].map(|bytes| guard.memory_growing(0, bytes, None).is_ok());
        let tables = [50_000, 50_000, 1].map(|entries| guard.table_growing(0, entries, None).is_ok());
        assert_eq!([memory, tables], [[true, true, false]; 2]);
    }

    #[test]
    fn a_log_is_cut_and_too_many_lines_or_bytes_are_a_fault() {
        let mut guard = Guard::default();
        assert!((0..10_000).all(|_| guard.log(String::new()).is_ok()));
        assert!(guard.log(String::new()).is_err());
        assert_eq!(guard.logs.len(), 32);

        let mut guard = Guard::default();
        assert!(guard.log("x".repeat(1 << 20)).is_ok());
        assert!(guard.log("x".to_owned()).is_err());
        assert_eq!(guard.logs, ["x".repeat(1024) + "…"]);
    }
}
