//! What a plugin may use. The contract in `wit/` states the same numbers, so none may shrink.

pub const FILE_BYTES: usize = 32 << 20;
/// For one instance, all its memories together.
pub const MEMORY_BYTES: usize = 128 << 20;
/// For one call, at about one unit per instruction.
pub const FUEL: u64 = 100_000_000;
/// For all the rounds of a plugin that asks questions.
pub const ASKING_FUEL: u64 = 2_000_000_000;
pub const ROUNDS: usize = 8;
/// The allowance of one move, for all its steps together.
pub const PEOPLE_QUESTIONS: usize = 128;
pub const SEARCHES: usize = 128;
pub const SEARCH_NODES: u64 = 4_000_000;
/// Of one question.
pub const SEARCH_DEPTH: u8 = 16;
pub const LINE_PLIES: usize = 64;
/// Of a voice: characters in a line, and lines in a game.
pub const SPEECH_CHARACTERS: usize = 200;
pub const SPEECH_LINES: usize = 60;
pub const SCRIPT_BYTES: usize = 64 << 10;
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
