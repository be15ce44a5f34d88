//! The reverse of merging: what a file must say so that, laid over its parent, it gives a wanted bot.

use serde_json::{Map, Value, json};

use super::edit::whole_numbers;
use super::merge::STEP_LISTS;
use super::{DEFAULT_STRENGTH, step_id};

type JsonObject = Map<String, Value>;

/// One object as the file, its parent and both together have it. Each is null where it is absent.
#[derive(Clone, Copy)]
struct Versions<'a> {
    own: &'a Value,
    inherited: &'a Value,
    merged: &'a Value,
}

/// The file's own keys, changed only where `wanted` differs from what the file gave.
pub fn revised(own: JsonObject, inherited: Value, merged: Value, wanted: Value) -> JsonObject {
    let [own, inherited, merged, wanted] =
        [own.into(), inherited, merged, wanted].map(whole_numbers);
    let mut members = Versions {
        own: &own,
        inherited: &inherited,
        merged: &merged,
    }
    .revise_members(&wanted);

    // A file's own steps and books need its own `requires`, whatever its parent requires.
    let text = Value::from(members.clone()).to_string();
    for (pack, version) in wanted["requires"].as_object().into_iter().flatten() {
        if text.contains(&format!("\"{pack}/")) {
            members.entry("requires").or_insert(json!({}))[pack] = version.clone();
        }
    }
    members
}

impl<'a> Versions<'a> {
    fn member(self, key: &str) -> Self {
        Self {
            own: &self.own[key],
            inherited: &self.inherited[key],
            merged: &self.merged[key],
        }
    }

    fn revise_members(self, wanted: &Value) -> JsonObject {
        let mut members = self.own.as_object().cloned().unwrap_or_default();
        let keys = [wanted, self.merged]
            .into_iter()
            .filter_map(Value::as_object)
            .flat_map(Map::keys);
        for key in keys.filter(|&key| wanted[key] != self.merged[key]) {
            let layers = self.member(key);
            let value = match &wanted[key] {
                Value::Null if layers.inherited.is_null() => {
                    members.shift_remove(key);
                    continue;
                }
                Value::Null if key == "strength" => whole_numbers(DEFAULT_STRENGTH.into()),
                Value::Array(steps) if STEP_LISTS.contains(&key.as_str()) => {
                    layers.revise_steps(steps).into()
                }
                Value::Object(_) => layers
                    .revise_object(&wanted[key], self.own.get(key).is_some())
                    .into(),
                other => other.clone(),
            };
            members.insert(key.clone(), value);
        }
        members
    }

    /// `is_written` says whether the file has the key at all, even as null.
    fn revise_object(self, wanted: &Value, is_written: bool) -> JsonObject {
        // As in merging, a whole curve and another plugin's settings inherit nothing.
        let inherits = wanted.get("by").is_none() && self.inherited["use"] == wanted["use"];
        let inherited = if inherits {
            self.inherited
        } else {
            &Value::Null
        };
        let goes_on = wanted.get("by").is_none()
            && self.merged.is_object()
            && self.merged["use"] == wanted["use"]
            && (self.own.is_object() || !is_written);
        let layers = if goes_on {
            Self { inherited, ..self }
        } else {
            Self {
                own: &Value::Null,
                inherited,
                merged: inherited,
            }
        };
        layers.revise_members(wanted)
    }

    fn revise_steps(self, wanted: &[Value]) -> Vec<Value> {
        let [own, inherited, merged] = [self.own, self.inherited, self.merged]
            .map(|steps| with_ids(steps.as_array().map_or(&[], Vec::as_slice)));
        let wanted = with_ids(wanted);
        let anchors = anchors(&inherited, &wanted);

        let mut changes: Vec<(String, Value)> = Vec::new();
        for (index, (id, step)) in wanted.iter().enumerate() {
            let layers = Versions {
                own: find(&own, id),
                inherited: find(&inherited, id),
                merged: find(&merged, id),
            };
            let mut change = layers.revise_object(step, !layers.own.is_null());
            let next_anchor = wanted[index..]
                .iter()
                .zip(&anchors[index..])
                .find(|(_, is_anchor)| **is_anchor);
            match next_anchor.filter(|_| !anchors[index]) {
                Some(((next, _), _)) => change.insert("before".to_owned(), next.as_str().into()),
                None => change.shift_remove("before"),
            };
            if change.keys().all(|key| key == "id") && layers.own.is_null() {
                continue;
            }
            let used = change
                .get("use")
                .and_then(Value::as_str)
                .unwrap_or_default();
            let is_taken = |id: &str| changes.iter().any(|(known, _)| known == id);
            if step_id(None, used, is_taken) != *id || change.contains_key("id") {
                change.shift_insert(0, "id".to_owned(), id.as_str().into());
            }
            changes.push((id.clone(), change.into()));
        }

        let removed = inherited
            .iter()
            .filter(|(id, _)| find(&wanted, id).is_null());
        let removals = removed.map(|(id, _)| json!({ "id": id, "remove": true }));
        changes
            .into_iter()
            .map(|(_, change)| change)
            .chain(removals)
            .collect()
    }
}

type Steps<'a> = Vec<(String, &'a Value)>;

fn with_ids(steps: &[Value]) -> Steps<'_> {
    let mut named: Steps = Vec::new();
    for step in steps {
        let is_taken = |id: &str| named.iter().any(|(known, _)| known == id);
        named.push((
            step_id(
                step["id"].as_str(),
                step["use"].as_str().unwrap_or_default(),
                is_taken,
            ),
            step,
        ));
    }
    named
}

fn find<'a>(steps: &Steps<'a>, id: &str) -> &'a Value {
    steps
        .iter()
        .find(|(known, _)| known == id)
        .map_or(&Value::Null, |(_, step)| step)
}

/// Which of the wanted steps stay where the parent has them. The others are put before one of these.
fn anchors(inherited: &Steps, wanted: &Steps) -> Vec<bool> {
    let mut anchors = vec![false; wanted.len()];
    let mut later = usize::MAX;
    for (index, (id, _)) in wanted.iter().enumerate().rev() {
        if let Some(place) = inherited
            .iter()
            .position(|(known, _)| known == id)
            .filter(|&place| place < later)
        {
            (anchors[index], later) = (true, place);
        }
    }
    anchors
}
