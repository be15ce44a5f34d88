//! Every built-in family in one component, because the host makes an instance of each component
//! that a bot uses on every move, and that costs as much as a few steps.

/// A heap that is there from the start. Growing the memory would cost the host two system calls on every move.
#[cfg(target_family = "wasm")]
#[global_allocator]
#[allow(unsafe_code)]
static HEAP: talc::wasm::WasmArenaTalc = {
    static mut ARENA: [u8; 32 << 20] = [0; _];
    // SAFETY: nothing else can name the arena.
    unsafe { talc::wasm::new_wasm_arena_allocator(&raw mut ARENA) }
};

foible_sdk::export_lists!(
    foible_plugins_ailed::PLUGINS,
    foible_plugins_attractors::PLUGINS,
    foible_plugins_metrics::PLUGINS,
    foible_plugins_gimmicks::PLUGINS,
    foible_plugins_signals::PLUGINS,
    foible_plugins_shaping::PLUGINS,
    foible_plugins_timing::PLUGINS,
    foible_plugins_foresight::PLUGINS,
    foible_plugins_voice::PLUGINS,
);
