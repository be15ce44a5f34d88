//! Changes values in a bot file, and leaves its comments, layout and encoding alone.

use foible_chess::text::{decode, encode_like};
use jsonc_parser::cst::{CstArray, CstInputValue, CstNode, CstObject, CstRootNode};
use serde_json::{Map, Value, json};

use super::layout::on_one_line;
use super::{Problem, Setting};

/// The file's bytes with each top-level key set, or removed for none. A new key follows `rating`.
/// Fails when it is not a Foible bot file.
pub fn with_settings(
    label: &str,
    bytes: &[u8],
    changes: &[(&str, Option<Setting>)],
) -> Result<Vec<u8>, Problem> {
    let foreign = || {
        Problem::new(
            label,
            None,
            "",
            "only a Foible bot file can be changed; `foible import` makes one",
        )
    };
    let text = decode(bytes);

    let mut members = parse_keeping_nulls(&text)
        .filter(|members| members.contains_key("format"))
        .ok_or_else(foreign)?;
    for &(key, ref setting) in changes {
        match setting
            .as_ref()
            .map(|setting| whole_numbers(json!(setting)))
        {
            None => drop(members.shift_remove(key)),
            Some(value) if members.contains_key(key) => members[key] = value,
            Some(value) => {
                let place_of = |earlier| members.keys().position(|known| known == earlier);
                let earlier = ["rating", "family", "description", "name", "format"]
                    .into_iter()
                    .find_map(place_of);
                members.shift_insert(earlier.map_or(0, |place| place + 1), key.to_owned(), value);
            }
        }
    }
    Ok(encode_like(
        &rewritten(&text, &members).ok_or_else(foreign)?,
        bytes,
    ))
}

/// With 3 for 3.0 throughout, so that equal numbers are equal values.
pub(super) fn whole_numbers(value: Value) -> Value {
    match value {
        Value::Array(items) => items.into_iter().map(whole_numbers).collect(),
        Value::Object(members) => members
            .into_iter()
            .map(|(key, member)| (key, whole_numbers(member)))
            .collect(),
        other => other
            .as_f64()
            .filter(|number| *number == *number as i64 as f64)
            .map_or(other, |number| (number as i64).into()),
    }
}

fn parse(text: &str) -> Option<CstRootNode> {
    CstRootNode::parse(&super::document::unfenced(text), &Default::default()).ok()
}

fn value_of(node: &CstNode) -> Value {
    whole_numbers(node.to_serde_value().unwrap_or_default())
}

/// One file's own keys, as they are written.
pub fn parse_keeping_nulls(text: &str) -> Option<Map<String, Value>> {
    serde_json::from_value(value_of(&parse(text)?.value()?)).ok()
}

/// The text with as few changes as make it say `wanted`.
pub fn rewritten(text: &str, wanted: &Map<String, Value>) -> Option<String> {
    let root = parse(text)?;
    rewrite_object(&root.object_value()?, wanted);
    Some(root.to_string())
}

/// The library inserts a number's text as it is, and would spread any other value over many lines.
fn as_written(value: &Value) -> CstInputValue {
    CstInputValue::Number(on_one_line(value))
}

/// Says whether the node now holds `wanted`. If not, it has to be replaced.
fn rewrite(node: &CstNode, wanted: &Value) -> bool {
    match (node.as_object(), node.as_array(), wanted) {
        _ if value_of(node) == *wanted => {}
        (Some(object), _, Value::Object(members)) if !object.properties().is_empty() => {
            rewrite_object(&object, members)
        }
        (_, Some(list), Value::Array(items)) => rewrite_list(&list, items),
        _ => return false,
    }
    true
}

fn rewrite_object(object: &CstObject, wanted: &Map<String, Value>) {
    let mut place = 0;
    for (key, value) in wanted {
        let property = object
            .get(key)
            .unwrap_or_else(|| object.insert(place, key, CstInputValue::Null));
        if !property.value().is_some_and(|node| rewrite(&node, value)) {
            property.set_value(as_written(value));
        }
        place = property.property_index() + 1;
    }
    for property in object.properties() {
        let name = property.name().and_then(|name| name.decoded_value().ok());
        if !name.is_some_and(|name| wanted.contains_key(&name)) {
            property.remove();
        }
    }
}

/// Each wanted item takes over the old one that it is most like, with that one's comments.
fn rewrite_list(list: &CstArray, wanted: &[Value]) {
    let nodes = list.elements();
    let old: Vec<Value> = nodes.iter().map(value_of).collect();
    let name = |item: &Value| {
        ["id", "use", "name", "eco", "moves"]
            .into_iter()
            .find_map(|key| item.get(key).cloned())
    };
    let is_same = |from: usize, to: usize| old[from] == wanted[to];
    let has_same_name = |from: usize, to: usize| {
        name(&old[from]).is_some() && name(&old[from]) == name(&wanted[to])
    };
    let has_same_place = |from: usize, to: usize| from == to && old.len() == wanted.len();

    // For each old item, its place among the wanted ones.
    let mut places: Vec<Option<usize>> = vec![None; old.len()];
    for is_alike in [
        &is_same as &dyn Fn(usize, usize) -> bool,
        &has_same_name,
        &has_same_place,
    ] {
        for to in 0..wanted.len() {
            let from = (0..old.len()).find(|&from| places[from].is_none() && is_alike(from, to));
            if let Some(from) = from.filter(|_| !places.contains(&Some(to))) {
                places[from] = Some(to);
            }
        }
    }

    let mut order = Vec::new();
    for (node, place) in nodes.into_iter().zip(&places) {
        match *place {
            Some(to) if rewrite(&node, &wanted[to]) => order.push(to),
            Some(to) => {
                list.insert(order.len(), as_written(&wanted[to]));
                node.remove();
                order.push(to);
            }
            None => node.remove(),
        }
    }
    for to in (0..wanted.len()).filter(|&to| !places.contains(&Some(to))) {
        if wanted[to].is_object() {
            list.ensure_multiline();
        }
        list.append(as_written(&wanted[to]));
        order.push(to);
    }
    if !order.is_sorted() {
        list.sort_elements()
            .by_key(|node| node.element_index().map(|index| order[index]));
    }
}
