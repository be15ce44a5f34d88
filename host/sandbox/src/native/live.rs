//! A running instance in wasmtime.

use foible_chess::text::excerpt;
use foible_core::contract::wit::rounds::Round;
use foible_core::contract::wit::voice::{Event, Speech};
use foible_core::contract::{Call, Fault, RoundInput, limits, wit};
use wasmtime::component::InstancePre;
use wasmtime::{Store, Trap};

use super::allowances::Allowances;
use super::bindings::exports::foible::plugin::{rounds, scripts, steps, voice};
use super::{convert, convert_rounds};
use crate::ScriptWord;
use crate::log::crash;
use crate::script::Mistake;

/// What a function of an instance gives, unless it traps.
pub(crate) type Returned<T> = wasmtime::Result<T>;

/// A compiled component, with the interfaces that it was found to have.
pub(crate) struct Linked {
    component: InstancePre<Allowances>,
    steps: steps::GuestIndices,
    rounds: Option<rounds::GuestIndices>,
    voice: Option<voice::GuestIndices>,
    scripts: Option<scripts::GuestIndices>,
}

impl Linked {
    pub(crate) fn new(component: InstancePre<Allowances>) -> wasmtime::Result<Self> {
        Ok(Self {
            steps: steps::GuestIndices::new(&component)?,
            rounds: rounds::GuestIndices::new(&component).ok(),
            voice: voice::GuestIndices::new(&component).ok(),
            scripts: scripts::GuestIndices::new(&component).ok(),
            component,
        })
    }
}

fn exported<'a, T>(interface: &'a Option<T>, name: &str) -> wasmtime::Result<&'a T> {
    interface
        .as_ref()
        .ok_or_else(|| wasmtime::format_err!("it does not export the interface \"{name}\""))
}

pub(crate) struct Live {
    store: Store<Allowances>,
    instance: wasmtime::component::Instance,
    /// Kept, since checking its types costs as much as a small step.
    rounds: Option<rounds::Guest>,
}

impl Live {
    pub(crate) fn new(linked: &Linked) -> Result<Self, Fault> {
        let mut store = Store::new(linked.component.engine(), Allowances::default());
        store.limiter(|allowances| allowances);
        store.set_hostcall_fuel(limits::OUTPUT_BYTES);
        refuel(&mut store, limits::FUEL);
        let instance = linked
            .component
            .instantiate(&mut store)
            .map_err(|error| fault(&error, &store.data().log.lines))?;
        Ok(Self {
            store,
            instance,
            rounds: None,
        })
    }

    /// With fresh fuel. After a fault, this instance must not be used again.
    pub(crate) fn call<T>(
        &mut self,
        fuel: u64,
        work: impl FnOnce(&mut Self) -> wasmtime::Result<T>,
    ) -> Call<T> {
        refuel(&mut self.store, fuel);
        let returned = work(self);
        let logs = std::mem::take(&mut self.store.data_mut().log.lines);
        Call {
            result: returned.map_err(|error| fault(&error, &logs)),
            fuel: fuel - self.store.get_fuel().unwrap_or(0),
            logs,
        }
    }

    fn scripts(&mut self, linked: &Linked) -> wasmtime::Result<scripts::Guest> {
        exported(&linked.scripts, "scripts")?.load(&mut self.store, &self.instance)
    }

    pub(crate) fn load(
        &mut self,
        linked: &Linked,
        name: &str,
        text: &str,
    ) -> wasmtime::Result<Result<(), Mistake>> {
        let loaded = self
            .scripts(linked)?
            .call_load(&mut self.store, name, text)?;
        Ok(loaded.map_err(mistake))
    }

    pub(crate) fn check(&mut self, linked: &Linked) -> wasmtime::Result<Result<(), Mistake>> {
        let checked = self.scripts(linked)?.call_check(&mut self.store)?;
        Ok(checked.map_err(mistake))
    }

    pub(crate) fn vocabulary(&mut self, linked: &Linked) -> wasmtime::Result<Vec<ScriptWord>> {
        let words = self.scripts(linked)?.call_vocabulary(&mut self.store)?;
        let word = |scripts::Word {
                        topic,
                        usage,
                        meaning,
                    }| ScriptWord {
            topic,
            usage,
            meaning,
        };
        Ok(words.into_iter().map(word).collect())
    }

    pub(crate) fn describe(&mut self, linked: &Linked) -> wasmtime::Result<Vec<wit::Descriptor>> {
        let steps = linked.steps.load(&mut self.store, &self.instance)?;
        let descriptors = steps.call_describe(&mut self.store)?;
        Ok(descriptors.into_iter().map(convert::descriptor).collect())
    }

    pub(crate) fn round(
        &mut self,
        linked: &Linked,
        input: RoundInput,
    ) -> wasmtime::Result<Result<Round, String>> {
        let (index, turn) = (input.index as u32, convert::turn(input.turn));
        let candidates: Vec<_> = input.candidates.iter().map(convert::candidate).collect();
        let Some(interface) = &linked.rounds else {
            let steps = linked.steps.load(&mut self.store, &self.instance)?;
            let done = |output| convert::output(output).into();
            return Ok(steps
                .call_run(&mut self.store, index, &turn, &candidates)?
                .map(done));
        };
        let guest = self
            .rounds
            .take()
            .map_or_else(|| interface.load(&mut self.store, &self.instance), Ok)?;
        let answers: Vec<_> = input.answers.iter().map(convert_rounds::answer).collect();
        let returned = self.rounds.insert(guest).call_run(
            &mut self.store,
            index,
            &turn,
            &candidates,
            &answers,
        )?;
        Ok(returned.map(convert_rounds::round))
    }

    pub(crate) fn speak(
        &mut self,
        linked: &Linked,
        index: usize,
        turn: &wit::Turn,
        event: &Event,
    ) -> wasmtime::Result<Result<Speech, String>> {
        let Event {
            name,
            bot_is_white,
            lines,
            details,
        } = event.clone();
        let event = voice::Event {
            name,
            bot_is_white,
            lines,
            details,
        };
        let guest = exported(&linked.voice, "voice")?.load(&mut self.store, &self.instance)?;
        let returned =
            guest.call_speak(&mut self.store, index as u32, &convert::turn(turn), &event)?;
        Ok(returned.map(|voice::Speech { line, memory }| Speech { line, memory }))
    }
}

fn mistake(
    scripts::Mistake {
        line,
        column,
        message,
    }: scripts::Mistake,
) -> Mistake {
    Mistake {
        line,
        column,
        message,
    }
}

fn refuel(store: &mut Store<Allowances>, fuel: u64) {
    store
        .set_fuel(fuel)
        .expect("the engine is configured to consume fuel");
    store.data_mut().log.begin_call();
}

fn fault(error: &wasmtime::Error, logs: &[String]) -> Fault {
    if let Some(fault) = error.downcast_ref::<Fault>() {
        return fault.clone();
    }
    let cause = excerpt(&error.root_cause().to_string(), 200);
    match error.downcast_ref::<Trap>() {
        Some(Trap::OutOfFuel) => Fault::OutOfFuel,
        Some(_) => crash(cause, logs),
        // wasmtime has no public type for this error.
        None if cause.contains("hostcall") => Fault::TooMuchOutput,
        None => Fault::Trapped(cause),
    }
}
