//! One short-lived instance of a component, and the ways in which a call to it can fail.

use std::sync::Arc;

use foible_chess::text::excerpt;
use foible_core::contract::wit::rounds::{Report, Round};
use foible_core::contract::wit::voice::{Event, Speech};
use foible_core::contract::{Call, Fault, RoundInput, limits, wit};
use foible_core::{Pending, PluginRunner};
use wasmtime::component::InstancePre;
use wasmtime::{Store, Trap};

use crate::allowances::Allowances;
use crate::bindings::exports::foible::plugin::{rounds, scripts, steps, voice};
use crate::{convert, convert_rounds};

/// After a call this slow, other tasks get a turn, so that `stop` and `isready` are heard.
const SLOW_CALL_FUEL: u64 = 1_000_000;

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

struct Live {
    store: Store<Allowances>,
    instance: wasmtime::component::Instance,
    /// Kept, since checking its types costs as much as a small step.
    rounds: Option<rounds::Guest>,
}

impl Live {
    fn new(linked: &Linked) -> Result<Self, Fault> {
        let mut store = Store::new(linked.component.engine(), Allowances::default());
        store.limiter(|allowances| allowances);
        store.set_hostcall_fuel(limits::OUTPUT_BYTES);
        refuel(&mut store, limits::FUEL);
        let instance = linked
            .component
            .instantiate(&mut store)
            .map_err(|error| fault(&error, &store.data().logs))?;
        Ok(Self {
            store,
            instance,
            rounds: None,
        })
    }

    /// With fresh fuel. After a fault, this instance must not be used again.
    fn call<T>(
        &mut self,
        fuel: u64,
        work: impl FnOnce(&mut Self) -> wasmtime::Result<T>,
    ) -> Call<T> {
        refuel(&mut self.store, fuel);
        let returned = work(self);
        let logs = std::mem::take(&mut self.store.data_mut().logs);
        Call {
            result: returned.map_err(|error| fault(&error, &logs)),
            fuel: fuel - self.store.get_fuel().unwrap_or(0),
            logs,
        }
    }

    fn scripts(&mut self, linked: &Linked) -> wasmtime::Result<scripts::Guest> {
        exported(&linked.scripts, "scripts")?.load(&mut self.store, &self.instance)
    }

    fn load(
        &mut self,
        linked: &Linked,
        (name, text): &Script,
    ) -> Result<Result<(), scripts::Mistake>, Fault> {
        self.call(limits::FUEL, |live| {
            live.scripts(linked)?.call_load(&mut live.store, name, text)
        })
        .result
    }

    fn describe(&mut self, linked: &Linked) -> Result<Vec<wit::Descriptor>, Fault> {
        let call = self.call(limits::FUEL, |live| {
            linked
                .steps
                .load(&mut live.store, &live.instance)?
                .call_describe(&mut live.store)
        });
        Ok(call.result?.into_iter().map(convert::descriptor).collect())
    }

    fn round(
        &mut self,
        linked: &Linked,
        input: RoundInput,
    ) -> wasmtime::Result<Result<Round, String>> {
        let (index, turn) = (input.index as u32, convert::turn(input.turn));
        let candidates: Vec<_> = input.candidates.iter().map(convert::candidate).collect();
        let Some(interface) = &linked.rounds else {
            let steps = linked.steps.load(&mut self.store, &self.instance)?;
            let done = |output| {
                Round::Done(Report {
                    output: convert::output(output),
                    facts: Vec::new(),
                    baits: Vec::new(),
                })
            };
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

    fn speak(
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

/// A name and a text.
type Script = (Arc<str>, Arc<str>);

/// A component's state for one move. It is made on the first call, and again after a trap.
pub(crate) struct Instance {
    linked: Arc<Linked>,
    /// What the interpreter is to load first.
    script: Option<Script>,
    live: Option<Live>,
}

impl Instance {
    pub(crate) fn new(linked: Arc<Linked>, script: Option<Script>) -> Self {
        Self {
            linked,
            script,
            live: None,
        }
    }

    pub(crate) fn describe(&self) -> Result<Vec<wit::Descriptor>, Fault> {
        self.start()?.describe(&self.linked)
    }

    /// As [`describe`](Self::describe), but it checks the script's names, and gives a mistake with its place.
    pub(crate) fn describe_script(
        &self,
    ) -> Result<Result<Vec<wit::Descriptor>, scripts::Mistake>, Fault> {
        let (linked, mut live) = (&*self.linked, Live::new(&self.linked)?);
        if let Some(Err(mistake)) = self
            .script
            .as_ref()
            .map(|script| live.load(linked, script))
            .transpose()?
        {
            return Ok(Err(mistake));
        }
        match live
            .call(limits::ASKING_FUEL, |live| {
                live.scripts(linked)?.call_check(&mut live.store)
            })
            .result?
        {
            Ok(()) => live.describe(linked).map(Ok),
            Err(mistake) => Ok(Err(mistake)),
        }
    }

    pub(crate) fn vocabulary(&self) -> Result<Vec<scripts::Word>, Fault> {
        self.start()?
            .call(limits::FUEL, |live| {
                live.scripts(&self.linked)?.call_vocabulary(&mut live.store)
            })
            .result
    }

    fn start(&self) -> Result<Live, Fault> {
        let mut live = Live::new(&self.linked)?;
        if let Some(script) = &self.script {
            live.load(&self.linked, script)?
                .map_err(|mistake| refusal(mistake.message))?;
        }
        Ok(live)
    }

    fn call<T>(
        &mut self,
        fuel: u64,
        work: impl FnOnce(&mut Live, &Linked) -> wasmtime::Result<Result<T, String>>,
    ) -> Call<T> {
        let mut live = match self.live.take().map_or_else(|| self.start(), Ok) {
            Ok(live) => live,
            Err(fault) => {
                return Call {
                    result: Err(fault),
                    logs: Vec::new(),
                    fuel: 0,
                };
            }
        };
        let call = live.call(fuel, |live| work(live, &self.linked));
        self.live = call.result.is_ok().then_some(live);
        call.and_then(|returned| returned.map_err(refusal))
    }
}

impl PluginRunner for Instance {
    fn fresh(&self) -> Box<dyn PluginRunner> {
        Box::new(Self::new(Arc::clone(&self.linked), self.script.clone()))
    }

    fn run<'a>(&'a mut self, input: RoundInput<'a>) -> Pending<'a, Call<Round>> {
        Box::pin(async move {
            let call = self.call(input.fuel, move |live, linked| live.round(linked, input));
            if call.fuel > SLOW_CALL_FUEL {
                tokio::task::yield_now().await;
            }
            call
        })
    }

    fn speak<'a>(
        &'a mut self,
        index: usize,
        turn: &'a wit::Turn,
        event: &'a Event,
    ) -> Pending<'a, Call<Speech>> {
        // It never yields: a front end may drop a turn that waits, and the move is decided by now.
        let call = self.call(limits::FUEL, |live, linked| {
            live.speak(linked, index, turn, event)
        });
        Box::pin(std::future::ready(call))
    }
}

fn refusal(message: String) -> Fault {
    Fault::Refused(excerpt(&message, limits::TEXT_BYTES))
}

fn refuel(store: &mut Store<Allowances>, fuel: u64) {
    store
        .set_fuel(fuel)
        .expect("the engine is configured to consume fuel");
    store.data_mut().begin_call();
}

fn fault(error: &wasmtime::Error, logs: &[String]) -> Fault {
    if let Some(fault) = error.downcast_ref::<Fault>() {
        return fault.clone();
    }
    let cause = excerpt(&error.root_cause().to_string(), 200);
    match (error.downcast_ref::<Trap>(), logs.last()) {
        (Some(Trap::OutOfFuel), _) => Fault::OutOfFuel,
        (Some(_), Some(last)) if last.starts_with("panicked") => Fault::Panicked(last.clone()),
        (Some(_), Some(last)) => Fault::Trapped(format!("{cause}, after logging \"{last}\"")),
        // wasmtime has no public type for this error.
        (None, _) if cause.contains("hostcall") => Fault::TooMuchOutput,
        _ => Fault::Trapped(cause),
    }
}
