//! Does through the bare contract what the SDK gives no way to do.

use foible_sdk::__private::bindings::exports::foible::plugin::steps as wit;
use foible_sdk::__private::{Component, Exports};
use foible_sdk::PluginList;

struct Tampered;

impl Component for Tampered {
    const PLUGINS: &[PluginList] = &[crate::PLUGINS];
}

impl wit::Guest for Tampered {
    fn describe() -> Vec<wit::Descriptor> {
        let mut plugins = Exports::<Self>::describe();
        plugins
            .iter_mut()
            .filter(|plugin| plugin.name == "reads-boards")
            .for_each(|plugin| plugin.needs |= wit::Needs::BOARDS);
        plugins
    }

    fn run(
        index: u32,
        turn: wit::Turn,
        candidates: Vec<wit::Candidate>,
    ) -> Result<wit::Output, String> {
        let pawn_on_e4 = turn
            .boards
            .iter()
            .map(|board| (board.pawns >> 28 & 1) as f64)
            .collect();
        let mut output = Exports::<Self>::run(index, turn, candidates)?;
        match Self::describe()[index as usize].name.as_str() {
            "returns-too-few" => output.values.truncate(output.values.len() - 1),
            "refuses" => return Err("not today".to_owned()),
            "reads-boards" => output.values = pawn_on_e4,
            _ => {}
        }
        Ok(output)
    }
}

#[cfg(target_family = "wasm")]
foible_sdk::__private::bindings::export_world!(Tampered with_types_in foible_sdk::__private::bindings);
