//! Rhai with the vocabulary.

use rhai::Engine;

use crate::declarations;
use crate::words::{self, Word, Words};

/// Within this, the component's stack is never what runs out.
const MOST_NESTED_CALLS: usize = 24;

pub(crate) fn new() -> Words {
    let mut engine = Engine::new();
    // Otherwise `/` could not be redefined.
    engine.set_fast_operators(false);
    engine.set_max_call_levels(MOST_NESTED_CALLS);
    engine.set_max_expr_depths(64, 64);
    engine.set_fail_on_invalid_map_property(true);
    engine.on_print(|text| foible_sdk::log(text));
    engine.on_debug(|text, _, _| foible_sdk::log(text));

    let mut all = Words::new(engine);
    declarations::add_words(&mut all);
    words::moves::add_words(&mut all);
    words::position::add_words(&mut all);
    words::squares::add_words(&mut all);
    words::game::add_words(&mut all);
    words::oracle::add_words(&mut all);
    words::numbers::add_words(&mut all);
    all
}

pub(crate) fn vocabulary() -> Vec<Word> {
    new().list
}
