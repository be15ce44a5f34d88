//! What this machine, or its container, has to offer.

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// In bytes, or 0 if the system does not say.
#[cfg(target_family = "wasm")]
pub fn memory() -> u64 {
    0
}

/// In bytes, or 0 if the system does not say.
#[cfg(not(target_family = "wasm"))]
pub fn memory() -> u64 {
    use sysinfo::{MemoryRefreshKind, RefreshKind, System};
    let system = System::new_with_specifics(
        RefreshKind::nothing().with_memory(MemoryRefreshKind::everything()),
    );
    system
        .cgroup_limits()
        .map_or(system.total_memory(), |limits| limits.total_memory)
}
