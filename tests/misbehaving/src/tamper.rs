//! Does through the bare contract what the SDK gives no way to do.

use foible_sdk::__private::bindings::exports::foible::plugin::{rounds, steps as wit, voice};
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
        <Exports<Self> as wit::Guest>::run(index, turn, candidates)
    }
}

impl voice::Guest for Tampered {
    fn speak(index: u32, turn: wit::Turn, event: voice::Event) -> Result<voice::Speech, String> {
        Exports::<Self>::speak(index, turn, event)
    }
}

fn question(place: rounds::Place) -> rounds::Round {
    rounds::Round::Asks(vec![rounds::Question {
        place,
        topic: rounds::Topic::People(None),
    }])
}

impl rounds::Guest for Tampered {
    fn run(
        index: u32,
        turn: wit::Turn,
        candidates: Vec<wit::Candidate>,
        answers: Vec<rounds::Answer>,
    ) -> Result<rounds::Round, String> {
        let name = <Self as wit::Guest>::describe()
            .swap_remove(index as usize)
            .name;
        match name.as_str() {
            "asks-again" | "asks-undeclared" => {
                return Ok(question(rounds::Place::Line(Vec::new())));
            }
            "asks-nonsense" => {
                return Ok(question(rounds::Place::Line(vec![candidates[0].move_; 2])));
            }
            "asks-without-kings" => {
                return Ok(question(rounds::Place::Setup(wit::Board {
                    kings: 0,
                    ..turn.board
                })));
            }
            _ => {}
        }
        let pawn_on_e4 = turn
            .boards
            .iter()
            .map(|board| (board.pawns >> 28 & 1) as f64)
            .collect();
        let mut report =
            match <Exports<Self> as rounds::Guest>::run(index, turn, candidates, answers)? {
                rounds::Round::Done(report) => report,
                asks => return Ok(asks),
            };
        match name.as_str() {
            "returns-too-few" => drop(report.output.values.pop()),
            "refuses" => return Err("not today".to_owned()),
            "reads-boards" => report.output.values = pawn_on_e4,
            _ => {}
        }
        Ok(rounds::Round::Done(report))
    }
}

#[cfg(target_family = "wasm")]
foible_sdk::__private::bindings::export_world!(Tampered with_types_in foible_sdk::__private::bindings);
