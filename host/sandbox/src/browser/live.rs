//! A running instance in a browser.

use foible_chess::text::excerpt;
use foible_core::contract::wit::rounds::Round;
use foible_core::contract::wit::voice::{Event, Speech};
use foible_core::contract::{Call, Fault, RoundInput, limits, wit};
use foible_linker::abi::{GuestMemory, Lowering, Wire, lift};
use foible_linker::record;
use foible_platform::message_of;
use send_wrapper::SendWrapper;
use wasm_bindgen::JsValue;

use super::engine::Linked;
use super::machine::Running;
use crate::ScriptWord;
use crate::log::{CallLog, crash};
use crate::script::Mistake;

record! { Mistake { line: u32, column: u32, message: String } }
record! { ScriptWord { topic: String, usage: String, meaning: String } }

/// Arguments that hold a turn are too many to pass one by one, so they go in memory, aligned as it is.
const TURN_ALIGN: usize = 8;

/// What a function of an instance gives, unless it traps.
pub(crate) type Returned<T> = Result<T, Fault>;

pub(crate) struct Live {
    running: SendWrapper<Running>,
    log: CallLog,
}

fn trapped(thrown: JsValue) -> Fault {
    Fault::Trapped(excerpt(&message_of(thrown), 200))
}

impl GuestMemory for Live {
    fn store(&self, bytes: &[u8], align: usize) -> Returned<u32> {
        self.running.store(bytes, align).map_err(trapped)
    }

    fn load(&self, address: u32, length: usize) -> Returned<Vec<u8>> {
        self.running.load(address, length).map_err(trapped)
    }
}

impl Live {
    pub(crate) fn new(linked: &Linked) -> Result<Self, Fault> {
        let running = Running::new(&linked.compiled, limits::LOG_LINES, limits::LOG_BYTES);
        let mut live = Self {
            running: SendWrapper::new(running),
            log: CallLog::default(),
        };
        let started = live.call(limits::FUEL, |live| live.running.start().map_err(trapped));
        started.result.map(|()| live)
    }

    /// With fresh fuel. After a fault, this instance must not be used again.
    pub(crate) fn call<T>(
        &mut self,
        fuel: u64,
        work: impl FnOnce(&mut Self) -> Returned<T>,
    ) -> Call<T> {
        self.running.refuel(fuel as i64);
        self.log.begin_call();
        let returned = work(self);
        let lines = self.running.take_log();
        let logged = lines.iter().try_for_each(|line| self.log.add(line));
        let (logs, left) = (
            std::mem::take(&mut self.log.lines),
            self.running.left("fuel"),
        );
        let is_spent = |counter| self.running.left(counter) < 0;
        let blame = |fault| match fault {
            Fault::Trapped(_) if left < 0 => Fault::OutOfFuel,
            Fault::Trapped(_) if is_spent("pages") || is_spent("entries") => Fault::OutOfMemory,
            Fault::Trapped(cause) => crash(cause, &logs),
            other => other,
        };
        Call {
            result: logged.and(returned.map_err(blame)),
            fuel: fuel - left.max(0) as u64,
            logs,
        }
    }

    fn invoke<T: Wire>(
        &self,
        linked: &Linked,
        function: &str,
        arguments: impl FnOnce() -> Returned<Vec<u32>>,
    ) -> Returned<T> {
        let missing = || Fault::Trapped(format!("it does not export {function}"));
        let name = linked.function(function).ok_or_else(missing)?;
        self.running.select(name).map_err(trapped)?;
        let address = self.running.call(&arguments()?).map_err(trapped)?;
        let result = lift(self, address)?;
        self.running.clean_up(address).map_err(trapped)?;
        Ok(result)
    }

    /// For a function that takes a plugin's index, the turn, and then more.
    fn invoke_on_turn<T: Wire>(
        &self,
        (linked, function): (&Linked, &str),
        (index, turn): (usize, &wit::Turn),
        more: impl FnOnce(&mut Lowering) -> Returned<()>,
    ) -> Returned<T> {
        self.invoke(linked, function, || {
            let mut arguments = Lowering::new(self);
            arguments.put(&(index as u32))?;
            arguments.put(turn)?;
            more(&mut arguments)?;
            Ok(vec![arguments.finish(TURN_ALIGN)?])
        })
    }

    pub(crate) fn load(
        &self,
        linked: &Linked,
        name: &str,
        text: &str,
    ) -> Returned<Result<(), Mistake>> {
        let store = |text: &str| Ok([self.store(text.as_bytes(), 1)?, text.len() as u32]);
        self.invoke(linked, "scripts#load", || {
            Ok([store(name)?, store(text)?].concat())
        })
    }

    pub(crate) fn check(&self, linked: &Linked) -> Returned<Result<(), Mistake>> {
        self.invoke(linked, "scripts#check", || Ok(Vec::new()))
    }

    pub(crate) fn vocabulary(&self, linked: &Linked) -> Returned<Vec<ScriptWord>> {
        self.invoke(linked, "scripts#vocabulary", || Ok(Vec::new()))
    }

    pub(crate) fn describe(&self, linked: &Linked) -> Returned<Vec<wit::Descriptor>> {
        self.invoke(linked, "steps#describe", || Ok(Vec::new()))
    }

    pub(crate) fn round(
        &self,
        linked: &Linked,
        input: RoundInput,
    ) -> Returned<Result<Round, String>> {
        let turn = (input.index, input.turn);
        let candidates = |arguments: &mut Lowering| arguments.put_list(input.candidates);
        if linked.function("rounds#run").is_none() {
            let output: Result<wit::Output, String> =
                self.invoke_on_turn((linked, "steps#run"), turn, candidates)?;
            return Ok(output.map(Round::from));
        }
        self.invoke_on_turn((linked, "rounds#run"), turn, |arguments| {
            candidates(arguments)?;
            arguments.put_list(input.answers)
        })
    }

    pub(crate) fn speak(
        &self,
        linked: &Linked,
        index: usize,
        turn: &wit::Turn,
        event: &Event,
    ) -> Returned<Result<Speech, String>> {
        self.invoke_on_turn((linked, "voice#speak"), (index, turn), |arguments| {
            arguments.put(event)
        })
    }
}
