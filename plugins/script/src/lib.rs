//! The interpreter of scripts: Rhai, with the SDK's chess vocabulary.
//!
//! It is a component like any other, so a script is held to the same limits. The host loads one
//! script into each instance, which is then that instance's only plugin.

// Natively, nothing is exported.
#![cfg_attr(not(target_family = "wasm"), allow(dead_code))]

mod declarations;
mod engine;
mod habits;
mod mistake;
mod names;
mod playing;
mod script;
mod usage;
mod values;
mod words;

#[cfg(test)]
mod tests;

use std::cell::RefCell;
use std::rc::Rc;

use foible_sdk::Plugin;

use self::bindings::exports::foible::plugin::scripts;
use self::mistake::Mistake;
use self::script::Script;

#[allow(unsafe_code, unreachable_pub, clippy::all, reason = "generated")]
mod bindings {
    wit_bindgen::generate!({ path: "../../wit/v1", world: "scripting" });

    #[cfg(target_family = "wasm")]
    use super::Interpreter;
    #[cfg(target_family = "wasm")]
    export!(Interpreter with_types_in self);
}

thread_local! {
    static LOADED: RefCell<Option<Rc<Script>>> = const { RefCell::new(None) };
}

fn loaded() -> Rc<Script> {
    LOADED
        .with_borrow(Clone::clone)
        .expect("the host loads a script first")
}

fn plugin() -> Plugin {
    loaded().plugin()
}

foible_sdk::export!(plugin());

struct Interpreter;

impl From<Mistake> for scripts::Mistake {
    fn from(
        Mistake {
            line,
            column,
            message,
        }: Mistake,
    ) -> Self {
        Self {
            line,
            column,
            message,
        }
    }
}

impl scripts::Guest for Interpreter {
    fn load(name: String, text: String) -> Result<(), scripts::Mistake> {
        LOADED.set(Some(Rc::new(Script::load(&name, &text)?)));
        Ok(())
    }

    fn check() -> Result<(), scripts::Mistake> {
        Ok(loaded().check()?)
    }

    fn vocabulary() -> Vec<scripts::Word> {
        let word = |word: words::Word| scripts::Word {
            topic: word.topic.to_owned(),
            usage: word.usage.to_owned(),
            meaning: word.meaning.to_owned(),
        };
        engine::vocabulary().into_iter().map(word).collect()
    }
}
