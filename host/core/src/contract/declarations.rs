//! Checks what a component says about itself.

use std::collections::HashSet;

use foible_chess::text::excerpt;

use crate::contract::limits::TEXT_BYTES;
use crate::contract::wit::{Descriptor, Domain, Kind, Param};

/// What [`is_name`] asks, for messages.
pub const NAME_RULE: &str =
    "up to 64 lowercase letters, digits and hyphens, starting with a letter";

/// Whether `name` may name a plugin, parameter, signal or fact.
pub fn is_name(name: &str) -> bool {
    name.len() <= 64
        && name.starts_with(|c: char| c.is_ascii_lowercase())
        && name
            .bytes()
            .all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'))
}

/// Refuses wrong declarations, and makes the free text of the rest safe to print.
pub(crate) fn vet(descriptors: &mut [Descriptor]) -> Result<(), String> {
    if descriptors.is_empty() {
        return Err("it declares no plugin".to_owned());
    }
    check_names(
        "plugin",
        descriptors.iter().map(|descriptor| &descriptor.name),
    )?;
    descriptors.iter_mut().try_for_each(|plugin| {
        vet_plugin(plugin).map_err(|cause| format!("{}: {cause}", plugin.name))
    })
}

fn vet_plugin(plugin: &mut Descriptor) -> Result<(), String> {
    check_names("signal", &plugin.reads)?;
    check_names("signal", plugin.writes.iter().map(|signal| &signal.name))?;
    check_names("fact", &plugin.facts)?;
    check_names("fact", plugin.published_facts().map(|(name, _)| name))?;
    check_names("parameter", plugin.params.iter().map(|param| &param.name))?;
    if plugin.kind == Kind::Metric && plugin.writes.is_empty() {
        return Err("a metric must write its measurement as a signal".to_owned());
    }

    tame(&mut plugin.summary, &mut plugin.attributes);
    if let Some((negative, positive)) = &mut plugin.poles {
        (*negative, *positive) = (excerpt(negative, TEXT_BYTES), excerpt(positive, TEXT_BYTES));
    }
    plugin
        .writes
        .iter_mut()
        .for_each(|signal| tame(&mut signal.summary, &mut signal.attributes));
    plugin.params.iter_mut().try_for_each(vet_param)
}

fn vet_param(param: &mut Param) -> Result<(), String> {
    tame(&mut param.summary, &mut param.attributes);
    let sound = match &mut param.domain {
        Domain::Number(range) => {
            check_names("preset", range.presets.iter().map(|(name, _)| name))?;
            let mut values = range
                .presets
                .iter()
                .map(|(_, value)| *value)
                .chain([range.default]);
            (range.max - range.min).is_finite()
                && values.all(|value| (range.min..=range.max).contains(&value))
        }
        Domain::Integer(range) => (range.min..=range.max).contains(&range.default),
        Domain::Choice(choice) => {
            let printable = choice
                .options
                .iter()
                .all(|option| excerpt(option, 64) == *option);
            printable && choice.options.contains(&choice.default)
        }
        Domain::Text(text) => excerpt(text, TEXT_BYTES) == *text,
        Domain::Flag(_) => true,
    };
    if sound {
        Ok(())
    } else {
        Err(format!(
            "the default or the range of \"{}\" is not valid",
            param.name
        ))
    }
}

fn check_names<'a, T: AsRef<str> + ?Sized + 'a>(
    what: &str,
    names: impl IntoIterator<Item = &'a T>,
) -> Result<(), String> {
    let mut seen = HashSet::new();
    for name in names.into_iter().map(AsRef::as_ref) {
        if !is_name(name) {
            let name = excerpt(name, 64);
            return Err(format!("the {what} name \"{name}\" must be {NAME_RULE}"));
        }
        if !seen.insert(name) {
            return Err(format!("the {what} \"{name}\" is declared twice"));
        }
    }
    Ok(())
}

fn tame(summary: &mut String, attributes: &mut [(String, String)]) {
    for text in attributes
        .iter_mut()
        .flat_map(|(key, value)| [key, value])
        .chain([summary])
    {
        *text = excerpt(text, TEXT_BYTES);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::contract::wit::{Needs, NumberRange};

    fn plugin(name: &str, default: f64) -> Descriptor {
        let domain = Domain::Number(NumberRange {
            default,
            min: 0.0,
            max: 1.0,
            presets: Vec::new(),
        });
        Descriptor {
            name: name.into(),
            kind: Kind::Stage,
            summary: "two\nlines\x1b[2J".into(),
            poles: None,
            needs: Needs::empty(),
            reads: Vec::new(),
            writes: Vec::new(),
            facts: Vec::new(),
            params: vec![Param {
                name: "p".into(),
                summary: String::new(),
                domain,
                attributes: Vec::new(),
            }],
            attributes: Vec::new(),
        }
    }

    #[test]
    fn wrong_declarations_are_named() {
        for (mut plugins, cause) in [
            (vec![], "no plugin"),
            (
                vec![plugin("Bad Name", 0.5)],
                "\"Bad Name\" must be up to 64",
            ),
            (
                vec![plugin("twin", 0.5), plugin("twin", 0.5)],
                "declared twice",
            ),
            (
                vec![plugin("wide", 2.0)],
                "wide: the default or the range of \"p\"",
            ),
            (vec![plugin("nan", f64::NAN)], "nan: the default"),
        ] {
            let message = vet(&mut plugins).unwrap_err();
            assert!(message.contains(cause), "{message}");
        }
    }

    #[test]
    fn free_text_is_made_printable() {
        let mut plugins = [plugin("fine", 0.5)];
        vet(&mut plugins).unwrap();
        assert_eq!(plugins[0].summary, "two lines�[2J");
    }

    #[test]
    fn names_and_options_have_64_bytes_and_texts_1_kib() {
        for (extra, fits) in [(0, true), (1, false)] {
            let (name, text) = ("x".repeat(64 + extra), "x".repeat(1024 + extra));
            assert_eq!(vet(&mut [plugin(&name, 0.5)]).is_ok(), fits);
            let choice = crate::contract::wit::Choice {
                default: name.clone(),
                options: vec![name],
            };
            for domain in [Domain::Choice(choice), Domain::Text(text.clone())] {
                let mut plugins = [plugin("fine", 0.5)];
                plugins[0].params[0].domain = domain;
                assert_eq!(vet(&mut plugins).is_ok(), fits);
            }
            let mut plugins = [Descriptor {
                summary: text,
                ..plugin("fine", 0.5)
            }];
            vet(&mut plugins).unwrap();
            assert_eq!(plugins[0].summary, "x".repeat(1024) + &"…".repeat(extra));
        }
    }
}
