//! The game so far, and what a script tells the steps after it.

use std::rc::Rc;

use foible_sdk::{Event, Turn};
use rhai::{Array, Dynamic};

use super::Words;
use crate::playing;
use crate::values::{Fallible, Play, fail, number, optional};

type Variable = (&'static str, &'static str, fn(&Rc<Turn>) -> Dynamic);

fn history(turn: &Turn) -> Array {
    Play::line(&Rc::new(turn.start.clone()), &turn.history)
}

pub(crate) const VARIABLES: [Variable; 6] = [
    ("position", "The position on the board", |turn| {
        Dynamic::from(Rc::new(turn.position.clone()))
    }),
    ("moves", "A list of the bot's legal moves", |turn| {
        Play::candidates(turn).into()
    }),
    (
        "history",
        "A list of both sides' moves so far, the oldest first",
        |turn| history(turn).into(),
    ),
    (
        "their_last_move",
        "The opponent's latest move, or nothing",
        |turn| latest(turn, foible_sdk::Side::Them),
    ),
    (
        "our_last_move",
        "The bot's latest move, or nothing",
        |turn| latest(turn, foible_sdk::Side::Us),
    ),
    (
        "strength",
        "The step's slider, from -5 to 5. The host applies it for attractors and metrics",
        |turn| turn.strength.into(),
    ),
];

fn latest(turn: &Turn, side: foible_sdk::Side) -> Dynamic {
    let skipped = usize::from(turn.position.to_move() == side);
    history(turn)
        .into_iter()
        .rev()
        .nth(skipped)
        .unwrap_or_default()
}

fn uniform() -> Fallible<f64> {
    Ok(playing::now()?.random.borrow_mut().uniform())
}

fn pick(list: Array) -> Fallible<Dynamic> {
    let place = (uniform()? * list.len() as f64) as usize;
    Ok(list.into_iter().nth(place).unwrap_or_default())
}

fn remember(name: &str, value: Dynamic) -> Fallible<()> {
    if name.contains('\0') {
        return Err(fail("a name cannot hold a zero byte"));
    }
    playing::now()?
        .memory
        .borrow_mut()
        .insert(name.to_owned(), number(&value)?);
    Ok(())
}

pub(crate) fn add_words(words: &mut Words) {
    words.topic("The game");
    for (name, meaning, _) in VARIABLES {
        words.mention(name, meaning);
    }
    words.function(
        "signal(name)",
        "A signal of the host or of an earlier step, or nothing",
        |name: &str| -> Fallible<Dynamic> { Ok(optional(playing::turn()?.signal(name))) },
    );
    words.function(
        "publish(name, number)",
        "Sets a signal for the steps after this one",
        |name: &str, value: Dynamic| -> Fallible<()> {
            playing::turn()?.publish(name, number(&value)?);
            Ok(())
        },
    );
    words.function(
        "move.fact(name)",
        "A number that the host or an earlier step gave the move, or nothing",
        |play: Rc<Play>, name: &str| -> Fallible<Dynamic> {
            Ok(optional(playing::turn()?.fact(name, play.candidate()?)))
        },
    );
    words.function(
        "move.publish_fact(name, number)",
        "Sets one for the steps after this one",
        |play: Rc<Play>, name: &str, value: Dynamic| -> Fallible<()> {
            playing::turn()?.publish_fact(name, play.candidate()?, number(&value)?);
            Ok(())
        },
    );
    words.function(
        "remember(name, number)",
        "Keeps a number for the rest of the game. A takeback rewinds it",
        remember,
    );
    words.function(
        "recall(name)",
        "What was last remembered under the name, or nothing",
        |name: &str| -> Fallible<Dynamic> {
            Ok(optional(playing::now()?.memory.borrow().get(name).copied()))
        },
    );
    words.function(
        "random()",
        "From 0 up to 1. The game's seed decides it",
        uniform,
    );
    words.function(
        "pick(list)",
        "One of the list at random, or nothing if it is empty",
        pick,
    );
    words.function(
        "note(text)",
        "Says in the trace what the step is up to",
        |text: &str| -> Fallible<()> {
            playing::turn()?.note(text);
            Ok(())
        },
    );
    words.mention(
        "print(value)",
        "Adds a line to the step's log, which `foible move` shows",
    );

    words.topic("Events");
    words.function(
        "event.name",
        "Such as \"start\" or \"your-blunder\"",
        |event: Event| event.name,
    );
    words.function(
        "event.lines",
        "A list of what the bot's file has for it",
        |event: Event| {
            event
                .lines
                .iter()
                .map(|line| Dynamic::from(event.fill_in(line)))
                .collect::<Array>()
        },
    );
    words.function(
        "event.detail(name)",
        "\"move\" is the last move, and \"best\" a tactic's solution",
        |event: Event, name: &str| {
            optional(
                event
                    .details
                    .into_iter()
                    .find(|(known, _)| known == name)
                    .map(|(_, text)| text),
            )
        },
    );
}
