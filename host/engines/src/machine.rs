//! What this machine, or its container, has to offer.

use sysinfo::{MemoryRefreshKind, RefreshKind, System};

pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// In bytes, or 0 if the system does not say.
pub fn memory() -> u64 {
    let system = System::new_with_specifics(
        RefreshKind::nothing().with_memory(MemoryRefreshKind::everything()),
    );
    system
        .cgroup_limits()
        .map_or(system.total_memory(), |limits| limits.total_memory)
}
