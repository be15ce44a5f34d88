//! What a plugin may use. The contract in `wit/` states the same numbers, so none may shrink.

pub const FILE_BYTES: usize = 32 << 20;
/// For one instance, all its memories together.
pub const MEMORY_BYTES: usize = 128 << 20;
/// For one call, at about one unit per instruction.
pub const FUEL: u64 = 100_000_000;
/// All that one call returns.
pub const OUTPUT_BYTES: usize = 1 << 20;
/// What a step carries from turn to turn.
pub const CARRIED_BYTES: usize = 64 << 10;
/// A note, a log line or a declaration's text.
pub const TEXT_BYTES: usize = 1 << 10;
pub const LOG_LINES_KEPT: usize = 32;
/// Logging costs the host time that fuel does not count, so too much of it is a fault.
pub const LOG_LINES: usize = 10_000;
pub const LOG_BYTES: usize = 1 << 20;
/// For one instance, all its tables together.
pub const TABLE_ENTRIES: usize = 100_000;
/// What one component may hold.
pub const CORE_INSTANCES: u32 = 128;
pub const MEMORIES: u32 = 4;
pub const TABLES: u32 = 8;
/// For compiling one component: seconds of processor time, over all cores, and memory.
pub const COMPILE_SECONDS: u64 = 300;
pub const COMPILE_BYTES: u64 = 2 << 30;
