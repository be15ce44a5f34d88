//! docs/limits.md, at each limit and one past it. The sandbox, the web app and Lichess test their own.

mod files;
mod games;

use serde_json::{Value, json};

use crate::support::{Desk, assert_has, bot};

const MIB: usize = 1 << 20;

/// An attempt of this size succeeds, and the next larger fails for this cause.
#[track_caller]
fn assert_limit<T, E: ToString>(
    limit: usize,
    cause: &str,
    attempt: impl Fn(usize) -> Result<T, E>,
) {
    let [at, past] =
        [limit, limit + 1].map(|size| attempt(size).err().map(|error| error.to_string()));
    assert_eq!(at, None, "{cause}");
    assert_has(&past.unwrap_or_default(), &[cause]);
}

/// Whatever else is said of an attempt, this is said only past the limit.
#[track_caller]
fn assert_said_past(limit: usize, words: &str, attempt: impl Fn(usize) -> String) {
    let said = attempt(limit);
    assert!(!said.contains(words), "at {limit}: {said}");
    assert_has(&attempt(limit + 1), &[words]);
}

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

fn copies(item: Value, count: usize) -> Value {
    Value::Array(vec![item; count])
}

/// The value under a path such as `search.depth`.
fn under(path: &str, value: Value) -> Value {
    path.rsplit('.')
        .fold(value, |inner, key| json!({ key: inner }))
}

fn write_pack(desk: &Desk, key: &str, value: Value) {
    let mut manifest =
        json!({ "format": 1, "name": "kit", "version": "1.0.0", "authors": [], "license": "MIT" });
    manifest[key] = value;
    desk.write_json("kit/pack.json", &manifest);
    desk.write_json("kit/bots/rider.json", &bot(json!({})));
}
