//! Arithmetic as an author expects it, where Rhai tells whole numbers from fractions.

use foible_sdk::Score;
use rhai::{Array, Dynamic};

use super::Words;
use crate::values::{Fallible, fail, number};

pub(crate) fn add_words(words: &mut Words) {
    words.topic("Numbers");
    words.mention("a / b", "Always the exact quotient: 1 / 2 is 0.5");
    words
        .engine
        .register_fn("/", |a: i64, b: i64| a as f64 / b as f64);
    // Rhai would silently call a number and text unequal.
    for operator in ["==", "!="] {
        let refuse = || -> Fallible<bool> { Err(fail("a number cannot be compared with text")) };
        words
            .engine
            .register_fn(operator, move |_: i64, _: &str| refuse())
            .register_fn(operator, move |_: &str, _: i64| refuse());
    }
    // It would keep a whole number whole.
    words.engine.disable_symbol("/=");
    words.mention(
        "value ?? default",
        "The value, unless it is missing, which Rhai writes as ()",
    );

    words.function("tanh(x)", "Squeezes any number into -1 to 1", |x: i64| {
        (x as f64).tanh()
    });
    words.function("exp(x)", "e to the power of x", |x: i64| (x as f64).exp());
    words.function("ln(x)", "The natural logarithm", |x: i64| (x as f64).ln());
    words.function("sqrt(x)", "The square root", |x: i64| (x as f64).sqrt());
    words.mention("abs(x)", "Its size, without its sign");
    words.mention("min(a, b)", "The smaller");
    words.mention("max(a, b)", "The larger");
    words.function(
        "clamp(x, min, max)",
        "The nearest number in the range",
        |x: Dynamic, min: Dynamic, max: Dynamic| -> Fallible<f64> {
            Ok(number(&x)?.max(number(&min)?).min(number(&max)?))
        },
    );
    words.function(
        "list.sum()",
        "The total of a list of numbers. True counts as 1",
        |list: Array| -> Fallible<f64> { list.iter().map(number).sum() },
    );
    words.function(
        "win_percent(centipawns)",
        "The chance of winning from 0 to 100, by Lichess's formula",
        |centipawns: Dynamic| -> Fallible<f64> {
            Ok(Score::Cp(number(&centipawns)? as i32).win_percent())
        },
    );

    // Rhai's own would trap, since the sandbox has no clock.
    words.engine.register_fn("sleep", |_: i64| -> Fallible<()> {
        Err(fail("a script cannot wait"))
    });
    words.engine.register_fn("sleep", |_: f64| -> Fallible<()> {
        Err(fail("a script cannot wait"))
    });
}
