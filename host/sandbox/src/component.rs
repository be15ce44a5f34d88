//! Compiles and vets components.

use std::path::Path;
use std::sync::Arc;

use foible_chess::text::excerpt;
use foible_core::contract::{Component, Fault, INTERFACE_VERSION, limits};
use foible_core::pack::{Version, known_interface};
use sha2::{Digest, Sha256};
use wasmtime::component::{HasSelf, Linker};
use wasmtime::{Cache, CacheConfig, Config, Engine, PoolingAllocationConfig};

use crate::allowances::Allowances;
use crate::bindings::Interpreter as World;
use crate::instance::{Instance, Linked};

const INTERFACE: &str = "foible:plugin/steps@";

#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    #[error("the sandbox cannot start: {0}")]
    Engine(String),
    #[error("it is larger than the limit of {} MiB", limits::FILE_BYTES >> 20)]
    TooLarge,
    #[error("it is not a WebAssembly file")]
    NotWasm,
    #[error("it is a core WebAssembly module that has not been wrapped as a component")]
    CoreModule,
    #[error("it is not a valid component: {0}")]
    Invalid(String),
    #[error("compiling it {0}")]
    Compile(String),
    #[error("it imports \"{0}\", but a plugin may import only \"log\"")]
    Import(String),
    #[error(
        "it was built for version {0} of the plugin interface, and this Foible knows {INTERFACE_VERSION}"
    )]
    Version(String),
    #[error("it does not implement the plugin interface: {0}")]
    Interface(String),
    #[error("while describing itself it {0}")]
    Describe(Fault),
    #[error("its declarations are wrong: {0}")]
    Declaration(String),
}

/// The contract grows only by addition, so this one holds every earlier version with its first number.
fn is_known(version: &str) -> bool {
    let own = known_interface();
    version
        .parse()
        .is_ok_and(|version: Version| version.major == own.major && version <= own)
}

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
        match bytes {
            _ if bytes.len() > limits::FILE_BYTES => return Err(LoadError::TooLarge),
            [0, b'a', b's', b'm', 1, 0, 0, 0, ..] => return Err(LoadError::CoreModule),
            [0, b'a', b's', b'm', ..] => {}
            _ => return Err(LoadError::NotWasm),
        }
        let compiled = wasmtime::component::Component::from_binary(self.linker.engine(), bytes);
        compiled.map_err(|error| LoadError::Invalid(cause(error)))
    }

    /// Compiles a component from WebAssembly (never from native code) and reads its declarations.
    /// Nothing here bounds the compiler, so a stranger's should pass a [`Trial`](crate::Trial) first.
    /// Fails when it is anything but a well-formed plugin component.
    pub fn load(&self, bytes: &[u8]) -> Result<Component, LoadError> {
        let instance = Instance::new(self.link(bytes)?, None);
        let descriptors = instance.describe().map_err(LoadError::Describe)?;
        Component::new(
            descriptors,
            Sha256::digest(bytes).into(),
            Box::new(instance),
        )
        .map_err(LoadError::Declaration)
    }

    pub(crate) fn link(&self, bytes: &[u8]) -> Result<Arc<Linked>, LoadError> {
        let (engine, compiled) = (self.linker.engine(), self.compile(bytes)?);
        let signature = compiled.component_type();
        let versions: Vec<&str> = signature
            .exports(engine)
            .filter_map(|(name, _)| name.strip_prefix(INTERFACE))
            .collect();
        if let Some(version) = versions
            .first()
            .filter(|_| !versions.iter().any(|version| is_known(version)))
        {
            return Err(LoadError::Version(excerpt(version, 40)));
        }
        if let Some((name, _)) = signature.imports(engine).find(|(name, _)| *name != "log") {
            return Err(LoadError::Import(excerpt(name, 80)));
        }

        let linked = self.linker.instantiate_pre(&compiled).and_then(Linked::new);
        linked
            .map(Arc::new)
            .map_err(|error| LoadError::Interface(cause(error)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn refusal(bytes: &[u8]) -> String {
        Sandbox::new(None)
            .unwrap()
            .load(bytes)
            .err()
            .unwrap()
            .to_string()
    }

    #[test]
    fn anything_but_a_plugin_is_refused_with_the_reason() {
        for (source, cause) in [
            ("(module)", "core WebAssembly module"),
            ("(component)", "does not implement the plugin interface"),
            (
                r#"(component (import "wasi:cli/stdout@0.2.0" (instance)))"#,
                "imports \"wasi:cli/stdout@0.2.0\"",
            ),
            (
                r#"(component (import "log" (func (param "n" u32))))"#,
                "does not implement the plugin interface",
            ),
            (
                r#"(component (instance $i) (export "foible:plugin/steps@2.0.0" (instance $i)))"#,
                "version 2.0.0",
            ),
        ] {
            let message = refusal(&wat::parse_str(source).unwrap());
            assert!(message.contains(cause), "{message}");
        }
        assert!(refusal(b"\x7fELF native code").contains("not a WebAssembly file"));
        assert!(refusal(b"\0asm\x0d\0\x01\0\x01\xff").contains("not a valid component"));
        assert!(refusal(&vec![0; limits::FILE_BYTES + 1]).contains("32 MiB"));
    }

    #[test]
    fn a_component_holds_only_so_many_instances_memories_and_tables() {
        for (part, limit) in [("", 128), ("(memory 0)", 4), ("(table 0 funcref)", 8)] {
            let [at, past] = [limit, limit + 1].map(|count: usize| {
                let instances = "(core instance (instantiate $m))".repeat(count);
                refusal(
                    &wat::parse_str(format!("(component (core module $m {part}) {instances})"))
                        .unwrap(),
                )
            });
            assert!(
                at.contains("does not implement the plugin interface"),
                "{at}"
            );
            assert!(past.contains(&format!("maximum of {limit}")), "{past}");
        }
    }
}
