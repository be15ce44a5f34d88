//! How a bot file changes the one that it extends.

use foible_text::did_you_mean;

use super::Problem;
use super::document::{Node, Value};

const STEP_LISTS: [&str; 2] = ["signals", "pipeline"];

/// Lays `child` over `parent`. Every file passes through here, with or without a parent, so the
/// result holds no `null`, `before` or `remove`.
pub(crate) fn merge(mut parent: Option<Node>, mut child: Node) -> Result<Node, Problem> {
    for key in STEP_LISTS {
        if let Some(Value::List(changes)) =
            members(&mut child).and_then(|members| Some(&mut members.get_mut(key)?.value))
        {
            let inherited = match parent.as_mut().and_then(|parent| take(parent, key)).map(|list| list.value) {
                Some(Value::List(steps)) => steps,
                _ => Vec::new(),
            };
            *changes = merge_steps(inherited, std::mem::take(changes))?;
        }
    }
    Ok(overlay(parent, child))
}

fn members(node: &mut Node) -> Option<&mut indexmap::IndexMap<String, Node>> {
    if let Value::Object(members) = &mut node.value { Some(members) } else { None }
}

fn take(node: &mut Node, key: &str) -> Option<Node> {
    members(node)?.shift_remove(key).filter(|member| !matches!(member.value, Value::Null))
}

fn text_of<'a>(node: &'a Node, key: &str) -> Option<&'a str> {
    node.get(key)?.text()
}

/// Objects merge, `null` removes a key, and anything else replaces.
fn overlay(base: Option<Node>, mut change: Node) -> Node {
    // The settings of one source or plugin mean nothing to another.
    let base = base.filter(|base| text_of(&change, "use").is_none_or(|used| text_of(base, "use") == Some(used)));
    match &mut change.value {
        Value::Object(changes) => {
            let mut merged = base.and_then(|mut base| members(&mut base).map(std::mem::take)).unwrap_or_default();
            for (key, member) in std::mem::take(changes) {
                let inherited = merged.swap_remove(&key);
                if !matches!(member.value, Value::Null) {
                    merged.insert(key, overlay(inherited, member));
                }
            }
            *changes = merged;
        }
        Value::List(items) => *items = items.drain(..).map(|item| overlay(None, item)).collect(),
        _ => {}
    }
    change
}

fn id_of(step: &Node) -> &str {
    text_of(step, "id").or_else(|| text_of(step, "use")).unwrap_or_default()
}

/// A change applies to the first inherited step with its id that no earlier change has claimed;
/// without one it is a new step.
fn merge_steps(inherited: Vec<Node>, changes: Vec<Node>) -> Result<Vec<Node>, Problem> {
    let mut steps: Vec<(Node, bool)> = inherited.into_iter().map(|step| (step, false)).collect();
    for mut change in changes {
        let before = take(&mut change, "before");
        let remove = take(&mut change, "remove").map_or(Ok(false), |remove| remove.read::<bool>())?;
        let id = id_of(&change).to_owned();
        let target = steps.iter().position(|(step, claimed)| !claimed && id_of(step) == id);
        if target.is_none() && !id.is_empty() && (remove || change.get("use").is_none()) {
            let blamed = change.get("id").unwrap_or(change.key("use"));
            return Err(blamed.problem(no_step("inherited step", &id, &steps)));
        }
        let base = target.map(|index| steps.remove(index).0);
        if remove && base.is_some() {
            continue;
        }
        let place = match before {
            Some(before) => {
                let other: String = before.read()?;
                let place = steps.iter().position(|(step, _)| id_of(step) == other);
                place.ok_or_else(|| before.problem(no_step("other step", &other, &steps)))?
            }
            None => target.unwrap_or(steps.len()),
        };
        steps.insert(place, (overlay(base, change), true));
    }
    Ok(steps.into_iter().map(|(step, _)| step).collect())
}

fn no_step(what: &str, id: &str, steps: &[(Node, bool)]) -> String {
    let hint = did_you_mean(id, steps.iter().map(|(step, _)| id_of(step)).filter(|&known| known != id));
    format!("no {what} has the id \"{id}\"{}", hint.map_or(String::new(), |hint| format!("; {hint}")))
}
