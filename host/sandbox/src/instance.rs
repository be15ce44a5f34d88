//! One short-lived instance of a component.

use std::sync::Arc;

use foible_chess::text::excerpt;
use foible_core::contract::wit::rounds::Round;
use foible_core::contract::wit::voice::{Event, Speech};
use foible_core::contract::{Call, Fault, RoundInput, limits, wit};
use foible_core::{Pending, PluginRunner};
use foible_platform::tasks::yield_now;

use crate::ScriptWord;
use crate::runtime::{Linked, Live, Returned};
use crate::script::Mistake;

/// After a call this slow, other tasks get a turn, so that `stop` and `isready` are heard.
const SLOW_CALL_FUEL: u64 = 1_000_000;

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
        self.describe_in(&mut self.start()?)
    }

    fn describe_in(&self, live: &mut Live) -> Result<Vec<wit::Descriptor>, Fault> {
        live.call(limits::FUEL, |live| live.describe(&self.linked))
            .result
    }

    /// As [`describe`](Self::describe), but it checks the script's names, and gives a mistake with its place.
    pub(crate) fn describe_script(&self) -> Result<Result<Vec<wit::Descriptor>, Mistake>, Fault> {
        let mut live = Live::new(&self.linked)?;
        if let Err(mistake) = self.load_into(&mut live)? {
            return Ok(Err(mistake));
        }
        let checked = live.call(limits::ASKING_FUEL, |live| live.check(&self.linked));
        match checked.result? {
            Ok(()) => self.describe_in(&mut live).map(Ok),
            Err(mistake) => Ok(Err(mistake)),
        }
    }

    pub(crate) fn vocabulary(&self) -> Result<Vec<ScriptWord>, Fault> {
        let mut live = self.start()?;
        live.call(limits::FUEL, |live| live.vocabulary(&self.linked))
            .result
    }

    fn load_into(&self, live: &mut Live) -> Result<Result<(), Mistake>, Fault> {
        let Some((name, text)) = &self.script else {
            return Ok(Ok(()));
        };
        live.call(limits::FUEL, |live| live.load(&self.linked, name, text))
            .result
    }

    fn start(&self) -> Result<Live, Fault> {
        let mut live = Live::new(&self.linked)?;
        self.load_into(&mut live)?
            .map_err(|mistake| refusal(mistake.message))?;
        Ok(live)
    }

    fn call<T>(
        &mut self,
        fuel: u64,
        work: impl FnOnce(&mut Live, &Linked) -> Returned<Result<T, String>>,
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
                yield_now().await;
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
