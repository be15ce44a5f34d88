//! Reads what people type in place of the exact form, where it can mean only one thing.

use super::Setting;
use super::document::{Content, Node};
use crate::contract::wit::Domain;

/// Their text is shown on one line.
const CAPTIONS: [&str; 6] = [
    "name",
    "description",
    "biography",
    "author",
    "family",
    "say",
];
/// Their text is taken as it is, even if it looks like a number.
const LITERALS: [&str; 11] = [
    "$schema", "extends", "requires", "id", "before", "moves", "eco", "engine", "with", "scripts",
    "start",
];

fn number_in(text: &str) -> Option<f64> {
    text.trim()
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())
}

/// Numbers and flags in quotation marks, capitals and spaces in a keyword, and line breaks in a caption.
pub(super) fn tidy(node: &mut Node) {
    tidy_under("", "", node);
}

fn tidy_under(section: &str, key: &str, node: &mut Node) {
    // One line or one piece stands for a list of one.
    if node.text().is_some() && (section == "lines" || (section, key) == ("game", "odds")) {
        node.value = Content::List(vec![node.clone()]);
    }
    match &mut node.value {
        Content::Object(members) => members
            .iter_mut()
            .for_each(|(name, member)| tidy_under(key, name, member)),
        Content::List(items) => items
            .iter_mut()
            .for_each(|item| tidy_item(section, key, item)),
        Content::Text(_)
            if LITERALS.contains(&key)
                || LITERALS.contains(&section)
                || (section, key) == ("game", "time") => {}
        Content::Text(text) if CAPTIONS.contains(&key) => {
            *text = text.replace("\r\n", " ").replace(['\t', '\n', '\r'], " ")
        }
        Content::Text(text) => {
            let word = text.trim().to_lowercase();
            node.value = match (number_in(&word), word.parse()) {
                (Some(number), _) => Content::Number(number),
                (_, Ok(flag)) => Content::Flag(flag),
                // A path.
                _ if word.contains(['.', '\\']) => return,
                _ => Content::Text(word),
            };
        }
        _ => {}
    }
}

fn tidy_item(section: &str, key: &str, item: &mut Node) {
    match (&mut item.value, section, key) {
        (Content::Text(_), "lines", _) => tidy_under("", "say", item),
        // Such as "Queen's knight".
        (Content::Text(text), "game", "odds") => {
            *text = text
                .trim()
                .to_lowercase()
                .replace(['\'', '’'], "")
                .replace(' ', "-")
        }
        // The section of an object's members is the key of its list, which here is an event's name.
        (_, "lines", _) => tidy_under("", "", item),
        _ => tidy_under(section, key, item),
    }
}

/// The same for a plugin's parameter, where only its declaration says what was meant.
pub(crate) fn tidy_argument(setting: &mut Setting, domain: &Domain) {
    let Setting::Text(text) = setting else { return };
    let word = text.trim().to_lowercase();
    let meant = match domain {
        Domain::Number(_) | Domain::Integer(_) => {
            Some(number_in(text).map_or(Setting::Text(word), Setting::Number))
        }
        Domain::Flag(_) => word.parse().ok().map(Setting::Flag),
        Domain::Choice(choice) if !choice.options.contains(text) => choice
            .options
            .iter()
            .find(|option| option.to_lowercase() == word)
            .cloned()
            .map(Setting::Text),
        Domain::Choice(_) | Domain::Text(_) => None,
    };
    if let Some(meant) = meant {
        *setting = meant;
    }
}
