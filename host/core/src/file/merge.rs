//! How a bot file changes the one that it extends.

use foible_chess::text::did_you_mean;

use super::Problem;
use super::document::{Content, Node};

pub const MAX_STEPS: usize = 128;
pub const STEP_LISTS: [&str; 3] = ["signals", "pipeline", "overrides"];

/// Lays `child` over `parent`. Every file passes through here, with or without a parent, so the
/// result holds no `before` or `remove`.
pub fn merge(mut parent: Option<Node>, mut child: Node) -> Result<Node, Problem> {
    // A child plays otherwise, so its parent's measurement says nothing about it.
    parent.as_mut().and_then(|parent| take(parent, "measured"));
    for key in STEP_LISTS {
        if let Some(Content::List(changes)) =
            members(&mut child).and_then(|members| Some(&mut members.get_mut(key)?.value))
        {
            if changes.len() > MAX_STEPS {
                return Err(
                    changes[MAX_STEPS].problem(format!("a bot can have at most {MAX_STEPS} steps"))
                );
            }
            let inherited = match parent
                .as_mut()
                .and_then(|parent| take(parent, key))
                .map(|list| list.value)
            {
                Some(Content::List(steps)) => steps,
                _ => Vec::new(),
            };
            *changes = merge_steps(inherited, std::mem::take(changes))?;
        }
    }
    Ok(overlay(parent, child))
}

fn members(node: &mut Node) -> Option<&mut indexmap::IndexMap<String, Node>> {
    if let Content::Object(members) = &mut node.value {
        Some(members)
    } else {
        None
    }
}

fn take(node: &mut Node, key: &str) -> Option<Node> {
    members(node)?
        .shift_remove(key)
        .filter(|member| !matches!(member.value, Content::Null))
}

fn text_of<'a>(node: &'a Node, key: &str) -> Option<&'a str> {
    node.get(key)?.text()
}

/// Objects merge, `null` removes a key, and anything else replaces.
fn overlay(base: Option<Node>, mut change: Node) -> Node {
    // The settings of one source or plugin mean nothing to another.
    let base = base.filter(|base| {
        let is_same =
            |key| text_of(&change, key).is_none_or(|used| text_of(base, key) == Some(used));
        is_same("use") && is_same("plugin")
    });
    // A whole new curve should not inherit an axis or a factor.
    let base = base.filter(|_| text_of(&change, "by").is_none() || change.get("points").is_none());
    match &mut change.value {
        Content::Object(changes) => {
            let mut merged = base
                .and_then(|mut base| members(&mut base).map(std::mem::take))
                .unwrap_or_default();
            for (key, member) in std::mem::take(changes) {
                let inherited = merged.swap_remove(&key);
                // A null stays until the file is read, so that a misspelt key is still caught.
                merged.insert(key, overlay(inherited, member));
            }
            *changes = merged;
        }
        Content::List(items) => *items = items.drain(..).map(|item| overlay(None, item)).collect(),
        _ => {}
    }
    change
}

/// A step's id, from its `id` and `use` and the ids of the steps before it. The default is the
/// plugin's name, or its file's, numbered from the second use on.
pub fn step_id(id: Option<&str>, used: &str, taken: impl Fn(&str) -> bool) -> String {
    let name = used
        .rsplit(['#', '/', '\\'])
        .next()
        .unwrap_or(used)
        .trim_end_matches(".wasm")
        .trim_end_matches(".rhai");
    let mut defaults =
        std::iter::once(name.to_owned()).chain((2..).map(|number| format!("{name}-{number}")));
    id.map(str::to_owned)
        .or_else(|| defaults.find(|id| !taken(id)))
        .unwrap_or_default()
}

fn id_among(step: &Node, earlier: &[String]) -> String {
    step_id(
        text_of(step, "id"),
        text_of(step, "use").unwrap_or_default(),
        |id| earlier.iter().any(|known| known == id),
    )
}

/// A change applies to the inherited step with its id; without one it is a new step.
fn merge_steps(inherited: Vec<Node>, changes: Vec<Node>) -> Result<Vec<Node>, Problem> {
    let (mut steps, mut ids, mut changed) = (inherited, Vec::new(), Vec::new());
    for step in &steps {
        ids.push(id_among(step, &ids));
    }
    for mut change in changes {
        let before = take(&mut change, "before");
        let remove =
            take(&mut change, "remove").map_or(Ok(false), |remove| remove.read::<bool>())?;
        let id = id_among(&change, &changed);
        let target = ids
            .iter()
            .position(|known| *known == id)
            .filter(|_| !changed.contains(&id));
        if target.is_none() && !id.is_empty() && (remove || change.get("use").is_none()) {
            let blamed = change.get("id").unwrap_or(change.key("use"));
            return Err(blamed.problem(no_step("inherited step", &id, &ids)));
        }
        changed.push(id.clone());
        let base = target.map(|index| (ids.remove(index), steps.remove(index)).1);
        if remove && base.is_some() {
            continue;
        }
        let place = match before {
            Some(before) => {
                let other: String = before.read()?;
                let place = ids.iter().position(|known| *known == other);
                place.ok_or_else(|| before.problem(no_step("other step", &other, &ids)))?
            }
            None => target.unwrap_or(steps.len()),
        };
        steps.insert(place, overlay(base, change));
        ids.insert(place, id);
    }
    Ok(steps)
}

fn no_step(what: &str, id: &str, ids: &[String]) -> String {
    let hint = did_you_mean(
        id,
        ids.iter().map(String::as_str).filter(|&known| known != id),
    );
    format!(
        "no {what} has the id \"{id}\"{}",
        hint.map_or(String::new(), |hint| format!("; {hint}"))
    )
}
