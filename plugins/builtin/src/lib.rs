//! Every built-in family in one component, because the host makes an instance of each component
//! that a bot uses on every move, and that costs as much as a few steps.

foible_sdk::export_lists!(
    foible_plugins_ailed::PLUGINS,
    foible_plugins_attractors::PLUGINS,
    foible_plugins_metrics::PLUGINS,
    foible_plugins_gimmicks::PLUGINS,
    foible_plugins_signals::PLUGINS,
    foible_plugins_shaping::PLUGINS,
    foible_plugins_timing::PLUGINS,
);
