//! Compiles components.

use std::path::Path;

use foible_chess::text::excerpt;
use foible_core::contract::limits;
use wasmtime::component::{HasSelf, Linker};
use wasmtime::{Cache, CacheConfig, Config, Engine, PoolingAllocationConfig};

use super::allowances::Allowances;
use super::bindings::Interpreter as World;
use super::live::Linked;
use crate::LoadError;
use crate::error::{check_header, check_names};

fn cause(error: wasmtime::Error) -> String {
    excerpt(&format!("{error:#}"), 300)
}

/// Recycles instances' memory, wiped, because mapping it anew costs more than most plugins' work.
fn instance_pool() -> PoolingAllocationConfig {
    // Each move in progress holds one instance of each component that its bot uses.
    const INSTANCES: u32 = 2048;
    let mut pool = PoolingAllocationConfig::new();
    pool.total_component_instances(INSTANCES)
        .total_memories(INSTANCES)
        .total_tables(2 * INSTANCES);
    pool.total_core_instances(limits::CORE_INSTANCES * INSTANCES)
        .max_core_instances_per_component(limits::CORE_INSTANCES);
    pool.max_memories_per_component(limits::MEMORIES)
        .max_memories_per_module(limits::MEMORIES);
    pool.max_tables_per_component(limits::TABLES)
        .max_tables_per_module(limits::TABLES);
    pool.table_elements(limits::TABLE_ENTRIES)
        .max_component_instance_size(16 << 20)
        .max_core_instance_size(16 << 20);
    pool.linear_memory_keep_resident(512 << 10)
        .table_keep_resident(4 << 10)
        .pagemap_scan(wasmtime::Enabled::Auto);
    pool
}

pub struct Sandbox {
    linker: Linker<Allowances>,
    cache: Option<Cache>,
}

impl Sandbox {
    /// Compiled code is kept in `cache_folder`, which several processes may share. If it cannot be
    /// written, components are compiled each time.
    /// Fails when this platform cannot run WebAssembly.
    pub fn new(cache_folder: Option<&Path>) -> Result<Self, LoadError> {
        let cache = cache_folder.and_then(|folder| {
            let mut config = CacheConfig::new();
            config.with_directory(folder);
            Cache::new(config).ok()
        });
        let mut config = Config::new();
        config.consume_fuel(true).cache(cache.clone());
        // The same bits on every processor, so that a game replays anywhere.
        config
            .cranelift_nan_canonicalization(true)
            .relaxed_simd_deterministic(true);
        config.wasm_backtrace_max_frames(None);

        // The pool reserves terabytes of address space, which not every system allows. Windows would
        // also commit gigabytes for its tables.
        let pooled = (!cfg!(windows))
            .then(|| Engine::new(config.clone().allocation_strategy(instance_pool())).ok());
        // Otherwise a memory reserves little more than it uses, at the cost of a check on each access.
        config
            .memory_reservation(0)
            .memory_reservation_for_growth(1 << 20)
            .memory_guard_size(64 << 10);
        let engine = pooled
            .flatten()
            .map_or_else(|| Engine::new(&config), Ok)
            .map_err(|error| LoadError::Engine(cause(error)))?;
        let mut linker = Linker::new(&engine);
        World::add_to_linker::<_, HasSelf<_>>(&mut linker, |guard| guard)
            .map_err(|error| LoadError::Engine(cause(error)))?;
        Ok(Self { linker, cache })
    }

    /// How many components came from the cache; `None` if there is no usable cache.
    pub fn cache_hits(&self) -> Option<usize> {
        self.cache.as_ref().map(Cache::cache_hits)
    }

    pub(crate) fn compile(
        &self,
        bytes: &[u8],
    ) -> Result<wasmtime::component::Component, LoadError> {
        check_header(bytes)?;
        let compiled = wasmtime::component::Component::from_binary(self.linker.engine(), bytes);
        compiled.map_err(|error| LoadError::Invalid(cause(error)))
    }

    pub(crate) fn link(&self, bytes: &[u8]) -> Result<Linked, LoadError> {
        let (engine, compiled) = (self.linker.engine(), self.compile(bytes)?);
        let signature = compiled.component_type();
        check_names(
            signature.imports(engine).map(|(name, _)| name),
            signature.exports(engine).map(|(name, _)| name),
        )?;
        let linked = self.linker.instantiate_pre(&compiled).and_then(Linked::new);
        linked.map_err(|error| LoadError::Interface(cause(error)))
    }
}
