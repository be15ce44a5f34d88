//! JSON laid out for people to edit.

use serde_json::Value;

const WIDTH: usize = 118;

/// Indented JSON in which whatever fits stays on one line.
pub fn readable(value: &Value) -> String {
    laid_out(value, 0, WIDTH)
}

/// Each with its key, if it has one.
type Entries<'a> = Vec<(String, &'a Value)>;

/// The brackets, and what is between them.
fn parts(value: &Value) -> Option<([&str; 2], Entries<'_>)> {
    match value {
        Value::Array(items) if !items.is_empty() => Some((
            ["[", "]"],
            items.iter().map(|item| (String::new(), item)).collect(),
        )),
        Value::Object(members) if !members.is_empty() => Some((
            ["{ ", " }"],
            members
                .iter()
                .map(|(key, member)| (format!("{}: ", Value::from(&**key)), member))
                .collect(),
        )),
        _ => None,
    }
}

pub(super) fn on_one_line(value: &Value) -> String {
    let Some(([open, close], members)) = parts(value) else {
        return value.to_string();
    };
    let members: Vec<String> = members
        .into_iter()
        .map(|(key, member)| key + &on_one_line(member))
        .collect();
    format!("{open}{}{close}", members.join(", "))
}

/// `used` columns of the first line are taken already.
fn laid_out(value: &Value, depth: usize, used: usize) -> String {
    let line = on_one_line(value);
    let is_list_of_objects = value
        .as_array()
        .is_some_and(|items| items.len() > 1 && items[0].is_object());
    let is_points = value[0].is_array();
    let Some(([open, close], members)) =
        parts(value).filter(|_| is_list_of_objects || used + line.len() > WIDTH && !is_points)
    else {
        return line;
    };
    let indent = "  ".repeat(depth + 1);
    let member = |(key, member): (String, &Value)| {
        format!(
            "{indent}{key}{}",
            laid_out(member, depth + 1, indent.len() + key.len())
        )
    };
    format!(
        "{}\n{}\n{}{}",
        open.trim(),
        members
            .into_iter()
            .map(member)
            .collect::<Vec<_>>()
            .join(",\n"),
        &indent[2..],
        close.trim()
    )
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_step_gets_one_line() {
        let bot = serde_json::json!({ "name": "A \"B\"", "signals": [], "pipeline": [{ "use": "a", "with": { "p": [[1, 2]] } }, {}] });
        let text = r#"{
  "name": "A \"B\"",
  "signals": [],
  "pipeline": [
    { "use": "a", "with": { "p": [[1, 2]] } },
    {}
  ]
}"#;
        assert_eq!(super::readable(&bot), text);
    }
}
