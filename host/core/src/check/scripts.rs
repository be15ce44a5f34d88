//! The scripts inside a bot file, and the names that any script uses.

use foible_chess::text::{did_you_mean, excerpt};
use indexmap::IndexMap;

use super::Checker;
use crate::file::{Node, SCRIPT_EXTENSION, ScriptText};
use crate::signals::FACTS;
use crate::{Plugin, Problem};

const MAX_SCRIPTS: usize = 32;

impl Checker<'_> {
    /// Its place is in the script, which has no file of its own.
    fn report_inside(&mut self, key: &str, position: Option<(usize, usize)>, message: &str) {
        let origin = &self.root.key("scripts").key(key).origin;
        let file = format!("{}#{key}", origin.label);
        self.problems.push(Problem::new(
            &file,
            position,
            &format!("scripts.{key}"),
            message,
        ));
    }

    pub(super) fn load_scripts(&mut self, written: &IndexMap<String, ScriptText>) {
        let at = self.root.key("scripts");
        if written.len() > MAX_SCRIPTS {
            return self.report(at, format!("a bot can hold at most {MAX_SCRIPTS} scripts"));
        }
        for (key, script) in written {
            // So no script can take the place of a built-in plugin, now or in a later release.
            if !key.ends_with(SCRIPT_EXTENSION) {
                let name = excerpt(key, 64);
                self.report(at.key(key), format!("a script's name ends in {SCRIPT_EXTENSION}; write \"{name}{SCRIPT_EXTENSION}\""));
                continue;
            }
            let loaded = self.finder.script(key, &script.text());
            let loaded = loaded.map_err(|problem| {
                self.report_inside(key, problem.line.zip(problem.column), &problem.message)
            });
            let loaded = loaded.ok();
            self.scripts
                .extend(loaded.clone().map(|script| (key.clone(), script)));
            self.inline_scripts.insert(key.clone(), loaded);
        }
    }

    /// Has the merged file hold a script that came from a file, and gives its name there.
    pub(super) fn take_in(&mut self, reference: &str, plugin: &Plugin) -> String {
        let is_taken = |key: &str| {
            self.scripts
                .get(key)
                .is_some_and(|other| other.component.digest != plugin.component.digest)
        };
        let mut key = reference.to_owned();
        // A parent in another folder may mean another file by the same path.
        while is_taken(&key) {
            key.insert_str(0, "./");
        }
        self.scripts.insert(key.clone(), plugin.clone());
        key
    }

    /// A component gets no value for an unknown name. A script's author is told.
    pub(super) fn check_names_in_script(&mut self, reference: &str, plugin: &Plugin, at: &Node) {
        let declared = plugin.descriptor();
        let signals = declared
            .reads
            .iter()
            .filter_map(|name| Some(("signal", name, self.unknown_signal(name)?)));
        let facts = declared
            .facts
            .iter()
            .filter_map(|name| Some(("fact", name, self.unknown_fact(name)?)));
        let unknown: Vec<_> = signals.chain(facts).collect();
        for (what, name, message) in unknown {
            match declared.place_of(what, name) {
                place if self.inline_scripts.contains_key(reference) => {
                    self.report_inside(reference, place, &message)
                }
                place => self.report(at, Problem::new(reference, place, "", message)),
            }
        }
    }

    fn unknown_fact(&self, name: &str) -> Option<String> {
        let built_in = self.finder.built_in_plugins().unwrap_or_default();
        let supplied = self
            .suppliers()
            .flat_map(|plugin| plugin.descriptor().published_facts());
        let known: Vec<&str> = FACTS
            .map(|(name, _)| name)
            .into_iter()
            .chain(supplied.map(|(name, _)| name))
            .chain(self.facts.iter().map(String::as_str))
            .collect();
        if self.signals_unknown || known.contains(&name) {
            return None;
        }
        let hint = match built_in
            .iter()
            .find(|plugin| plugin.descriptor().publishes(name))
        {
            Some(publisher) => format!(
                "it needs an earlier step {{\"use\": \"{}\"}}",
                publisher.name()
            ),
            None => did_you_mean(name, known).unwrap_or("no earlier step publishes it".to_owned()),
        };
        Some(format!("no fact \"{}\"; {hint}", excerpt(name, 64)))
    }
}
