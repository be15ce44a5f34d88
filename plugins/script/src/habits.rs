//! What people write from habit in other languages, and what a script has for it.

const SYNTAX: [(&str, &str); 9] = [
    (" def ", "fn score(move) { … }"),
    (" function ", "fn score(move) { … }"),
    (" and ", "&& for \"and\""),
    (" or ", "|| for \"or\""),
    (" not ", "! for \"not\""),
    (" elif ", "else if"),
    (" # ", "// before a comment"),
    (" ? ", "if a { b } else { c }"),
    ("'", "text in double quotation marks"),
];

const NAMES: [(&str, &str); 7] = [
    ("True", "true"),
    ("False", "false"),
    ("None", "()"),
    ("length", "len"),
    ("size", "len"),
    ("white", "us or them, since a script plays both colours"),
    ("black", "us or them, since a script plays both colours"),
];

/// For a line that cannot be read, as the end of a message.
pub(crate) fn in_line(line: &str) -> String {
    let code = line.split("//").next().unwrap_or_default();
    let outside_text: Vec<&str> = code.split('"').step_by(2).collect();
    let code = format!(" {} ", outside_text.join(" ").replace('\t', " "));
    let habit = SYNTAX.iter().find(|(written, _)| code.contains(written));
    habit.map_or(String::new(), |(_, meant)| format!("; write {meant}"))
}

/// For an unknown name, as the end of a message. In `up-to`, Rhai sees `up` minus `to`.
pub(crate) fn for_name(name: &str, variables: &[String]) -> Option<String> {
    let habit = NAMES.iter().find(|(written, _)| *written == name);
    let prefix = format!("{name}_");
    let longer = variables.iter().find(|known| known.starts_with(&prefix));
    let meant = habit
        .map(|&(_, meant)| meant)
        .or(longer.map(String::as_str))?;
    Some(format!("; write {meant}"))
}
