//! One short-lived instance of a component, and the ways in which a call to it can fail.

use std::sync::Arc;

use foible_chess::text::excerpt;
use foible_core::contract::{Call, Fault, limits, wit};
use foible_core::{Pending, PluginRunner};
use wasmtime::{ResourceLimiter, Store, Trap};

use crate::bindings::{Plugin, PluginImports, PluginPre};
use crate::convert;

/// The host's side of an instance: its log and its allowances.
#[derive(Default)]
pub(crate) struct Allowances {
    logs: Vec<String>,
    lines_logged: usize,
    bytes_logged: usize,
    memory_bytes: usize,
    table_entries: usize,
}

impl PluginImports for Allowances {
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

/// After a call this slow, other tasks get a turn, so that `stop` and `isready` are heard.
const SLOW_CALL_FUEL: u64 = 1_000_000;

/// A component's state for one move. It is made on the first call, and again after a trap.
pub(crate) struct Instance {
    linked: Arc<PluginPre<Allowances>>,
    live: Option<(Store<Allowances>, Plugin)>,
}

impl Instance {
    pub(crate) fn new(linked: Arc<PluginPre<Allowances>>) -> Self {
        Self { linked, live: None }
    }

    pub(crate) fn describe(&self) -> Result<Vec<wit::Descriptor>, Fault> {
        let (mut store, plugin) = instantiate(&self.linked)?;
        let descriptors = plugin.foible_plugin_steps().call_describe(&mut store);
        let descriptors = descriptors.map_err(|error| fault(&error, &store.data().logs))?;
        Ok(descriptors.into_iter().map(convert::descriptor).collect())
    }

    fn call(&mut self, index: usize, turn: &wit::Turn, candidates: &[wit::Candidate]) -> Call {
        let (mut store, plugin) = match self
            .live
            .take()
            .map_or_else(|| instantiate(&self.linked), Ok)
        {
            Ok(live) => live,
            Err(fault) => {
                return Call {
                    result: Err(fault),
                    logs: Vec::new(),
                    fuel: 0,
                };
            }
        };
        let candidates: Vec<_> = candidates.iter().map(convert::candidate).collect();

        refuel(&mut store);
        let returned = plugin.foible_plugin_steps().call_run(
            &mut store,
            index as u32,
            &convert::turn(turn),
            &candidates,
        );
        let fuel = limits::FUEL - store.get_fuel().unwrap_or(0);
        let logs = std::mem::take(&mut store.data_mut().logs);

        let result = match returned {
            Err(error) => Err(fault(&error, &logs)),
            Ok(answer) => {
                self.live = Some((store, plugin));
                let refusal =
                    |message: String| Fault::Refused(excerpt(&message, limits::TEXT_BYTES));
                answer.map(convert::output).map_err(refusal)
            }
        };
        Call { result, logs, fuel }
    }
}

impl PluginRunner for Instance {
    fn fresh(&self) -> Box<dyn PluginRunner> {
        Box::new(Self::new(Arc::clone(&self.linked)))
    }

    fn run<'a>(
        &'a mut self,
        index: usize,
        turn: &'a wit::Turn,
        candidates: &'a [wit::Candidate],
    ) -> Pending<'a, Call> {
        Box::pin(async move {
            let call = self.call(index, turn, candidates);
            if call.fuel > SLOW_CALL_FUEL {
                tokio::task::yield_now().await;
            }
            call
        })
    }
}

fn instantiate(linked: &PluginPre<Allowances>) -> Result<(Store<Allowances>, Plugin), Fault> {
    let mut store = Store::new(linked.engine(), Allowances::default());
    store.limiter(|allowances| allowances);
    store.set_hostcall_fuel(limits::OUTPUT_BYTES);
    refuel(&mut store);
    let plugin = linked
        .instantiate(&mut store)
        .map_err(|error| fault(&error, &store.data().logs))?;
    Ok((store, plugin))
}

fn refuel(store: &mut Store<Allowances>) {
    store
        .set_fuel(limits::FUEL)
        .expect("the engine is configured to consume fuel");
    let allowances = store.data_mut();
    (allowances.lines_logged, allowances.bytes_logged) = (0, 0);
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
