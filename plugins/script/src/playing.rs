//! The turn that a script is running in, which its functions reach without being handed it.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use foible_sdk::{Random, Turn};

use crate::values::{Fallible, fail};

pub(crate) struct Playing {
    pub turn: Rc<Turn>,
    pub random: RefCell<Random>,
    /// Between turns, each entry is its name, a zero and the number's eight bytes.
    pub memory: RefCell<BTreeMap<String, f64>>,
}

thread_local! {
    static PLAYING: RefCell<Option<Rc<Playing>>> = const { RefCell::new(None) };
}

/// Fails at the top level of a script, which runs before there is any game.
pub(crate) fn now() -> Fallible<Rc<Playing>> {
    let playing = PLAYING.with_borrow(Clone::clone);
    playing.ok_or_else(|| fail("there is no game yet at the top level; use this inside a function"))
}

pub(crate) fn turn() -> Fallible<Rc<Turn>> {
    Ok(Rc::clone(&now()?.turn))
}

fn read_memory(mut bytes: &[u8]) -> BTreeMap<String, f64> {
    let mut memory = BTreeMap::new();
    while let Some(end) = bytes.iter().position(|&byte| byte == 0)
        && let Some((&number, rest)) = bytes[end + 1..].split_first_chunk()
    {
        memory.insert(
            String::from_utf8_lossy(&bytes[..end]).into_owned(),
            f64::from_le_bytes(number),
        );
        bytes = rest;
    }
    memory
}

/// Runs `work` in a turn. What the script remembers is kept until it sets it anew.
pub(crate) fn during<T>(turn: &Rc<Turn>, work: impl FnOnce() -> T) -> T {
    let playing = Rc::new(Playing {
        turn: Rc::clone(turn),
        random: turn.random().into(),
        memory: read_memory(&turn.memory).into(),
    });
    PLAYING.set(Some(Rc::clone(&playing)));
    let result = work();
    PLAYING.set(None);

    let entry =
        |(name, number): (String, f64)| [name.as_bytes(), &[0], &number.to_le_bytes()].concat();
    turn.remember(
        playing
            .memory
            .take()
            .into_iter()
            .flat_map(entry)
            .collect::<Vec<u8>>(),
    );
    result
}
