//! The bot that a script stands for, wherever a bot is expected.

use foible_core::Plugin;
use foible_core::contract::wit::Descriptor;
use serde_json::{Value, json};

/// Maia with nothing but this script, and the built-in signals that it reads.
pub(super) fn showcase(file_name: &str, script: &Descriptor, built_in: &[Plugin]) -> Value {
    let is_read = |plugin: &&Descriptor| {
        let writes = |name: &String| plugin.writes.iter().any(|signal| signal.name == *name);
        plugin.rack() == "signals"
            && script
                .reads
                .iter()
                .any(|name| *name == plugin.name && writes(name))
    };
    let signals = built_in.iter().map(Plugin::descriptor).filter(is_read);
    let mut signals: Vec<Value> = signals
        .map(|plugin| json!({ "use": plugin.name }))
        .collect();
    let mut step = json!({ "use": file_name });
    let mut bot = json!({ "format": 1, "extends": "maia", "name": script.name, "description": foible_chess::text::excerpt(&script.summary, 400) });
    match script.kind_name() {
        "signal" => signals.push(step),
        "voice" => bot["voice"] = step,
        "source" => bot["overrides"] = json!([step]),
        _ => {
            step["before"] = json!("finishing");
            if script.kind.is_style() {
                step["strength"] = json!(5);
            }
            bot["pipeline"] = json!([step]);
        }
    }
    bot["signals"] = json!(signals);
    bot
}
