//! Finds a script's unknown names without running it.

use std::collections::BTreeSet;

use crate::habits;
use crate::mistake::{Mistake, suggestion, usage_of};
use crate::usage::{Form, Mention, Usage};
use crate::words::{Words, name_in, squares};

/// Rhai handles these itself, so no engine lists them.
const KEYWORDS: [&str; 9] = [
    "print",
    "debug",
    "type_of",
    "Fn",
    "call",
    "curry",
    "is_shared",
    "is_def_var",
    "is_def_fn",
];

/// `variables` are those that any function of the script can see.
pub(crate) fn check(usage: &Usage, words: &Words, variables: &[String]) -> Result<(), Mistake> {
    let registered = words.engine.collect_fn_metadata(
        None,
        |function| Some(function.metadata.name.to_string()),
        true,
    );
    let properties: BTreeSet<&str> = registered
        .iter()
        .filter_map(|name| name.strip_prefix("get$"))
        .collect();
    let functions: BTreeSet<&str> = registered
        .iter()
        .map(String::as_str)
        .filter(|name| !name.contains('$'))
        .chain(KEYWORDS)
        .collect();
    let own = || usage.own.iter().map(String::as_str);
    let visible = || {
        variables
            .iter()
            .chain(&usage.captured)
            .map(String::as_str)
            .chain(squares::constant_names().map(|name| -> &str { name }))
    };

    for Mention {
        form, name, place, ..
    } in &usage.mentions
    {
        let name = name.as_str();
        let (what, is_known) = match form {
            Form::Variable => (
                "name",
                visible().any(|known| known == name) || squares::constant(name).is_some(),
            ),
            Form::Property => (
                "property",
                properties.contains(name) || own().any(|known| known == name),
            ),
            Form::Call => (
                "function",
                functions.contains(name) || own().any(|known| known == name),
            ),
        };
        if is_known {
            continue;
        }
        let ours = words.list.iter().map(|word| name_in(word.usage));
        let advice = usage_of(name, &words.list).or_else(|| habits::for_name(name, variables));
        let advice = advice.unwrap_or_else(|| match form {
            Form::Variable if own().any(|known| known == name) => {
                " here; it belongs to another function or block".to_owned()
            }
            Form::Variable => suggestion(name, visible().chain(own())),
            Form::Property => suggestion(
                name,
                ours.filter(|known| properties.contains(known) || functions.contains(known)),
            ),
            Form::Call => suggestion(name, functions.iter().copied().chain(own())),
        });
        return Err(Mistake::at(
            *place,
            format!("there is no {what} \"{name}\"{advice}"),
        ));
    }
    Ok(())
}
