//! Checks steps against their plugins' declarations.

use foible_chess::text::{did_you_mean, excerpt, nearest, or_list};
use indexmap::IndexMap;

use super::Checker;
use crate::bot::{Amount, Argument, Gates};
use crate::contract::limits::TEXT_BYTES;
use crate::contract::wit::{Descriptor, Domain, Needs, Param, Value};
use crate::file::{Condition, DEFAULT_STRENGTH, Node, Setting, StepFile, step_id, tidy_argument};
use crate::gate::{Gate, GateState};
use crate::{Plugin, Step, bot};

impl Checker<'_> {
    /// The steps under one key of the file.
    pub(super) fn steps(&mut self, written: &mut [StepFile], list: &str) -> Vec<Step> {
        let at = self.root.key(list);
        let check =
            |(index, step)| self.use_plugin(step, list, at.item(index), at.item(index).key("use"));
        written.iter_mut().enumerate().filter_map(check).collect()
    }

    /// `name_at` is where the plugin is named.
    pub(super) fn use_plugin(
        &mut self,
        step: &mut StepFile,
        list: &str,
        at: &Node,
        name_at: &Node,
    ) -> Option<Step> {
        // What is wrong with a script of this file has been said already.
        let is_broken = self
            .inline_scripts
            .get(&step.plugin)
            .is_some_and(Option::is_none);
        let found = (!is_broken).then(|| self.plugin(&step.plugin, name_at, list));
        let found =
            found.and_then(|found| found.map_err(|message| self.report(name_at, message)).ok());
        self.signals_unknown |= found.is_none() && (list == "signals" || is_broken);
        let (plugin, found) = found?;

        let (id, reference) = (self.unique_id(step, at.key("id")), step.plugin.clone());
        self.make_standalone(step, &id, &plugin, found);
        for param in &plugin.descriptor().params {
            if let Some(setting) = step.with.get_mut(&param.name) {
                tidy_argument(setting, &param.domain);
            }
        }
        // Whoever removes a strength means the step to stop pushing, not to push by default.
        if at.has_null("strength") && plugin.descriptor().takes_strength() {
            step.strength = Some(Setting::Number(0.0));
        }
        let checked = self.step(step, id, plugin, at);
        if checked.plugin.component.script.is_some() {
            self.check_names_in_script(&reference, &checked.plugin, name_at);
        }
        Some(checked)
    }

    pub(super) fn free_id(&self, name: &str) -> String {
        step_id(None, name, |id| self.ids.contains(id))
    }

    fn unique_id(&mut self, step: &StepFile, at: &Node) -> String {
        let id = step
            .id
            .clone()
            .unwrap_or_else(|| self.free_id(&step.plugin));
        self.line_of_text(&id, at, 100);
        if id.is_empty() || !self.ids.insert(id.clone()) {
            self.report(
                at,
                format!("the id \"{id}\" is empty or belongs to an earlier step; choose another"),
            );
        }
        id
    }

    pub(super) fn gates(&mut self, when: &IndexMap<String, Condition>, at: &Node) -> Gates {
        when.iter()
            .map(|(key, condition)| (key.clone(), self.gate(key, condition, at.key(key))))
            .collect()
    }

    fn step(&mut self, step: &StepFile, id: String, plugin: Plugin, at: &Node) -> Step {
        let declared = plugin.descriptor();
        let gates = self.gates(&step.when, at.key("when"));
        let strength = self.strength(step.strength.as_ref(), declared, at.key("strength"));

        let names = || declared.params.iter().map(|param| param.name.as_str());
        for unknown in step
            .with
            .keys()
            .filter(|key| !names().any(|name| name == *key))
        {
            let hint = did_you_mean(unknown, names())
                .unwrap_or_else(|| format!("see `foible plugins {}`", declared.name));
            let message = format!(
                "\"{}\" has no parameter \"{}\"; {hint}",
                declared.name,
                excerpt(unknown, 64)
            );
            self.report(at.key("with").key(unknown), message);
        }
        let argument = |param: &Param| {
            self.argument(
                param,
                step.with.get(&param.name),
                at.key("with").key(&param.name),
            )
        };
        let arguments = declared.params.iter().map(argument).collect();

        self.available
            .extend(declared.writes.iter().map(|signal| signal.name.clone()));
        self.facts
            .extend(declared.published_facts().map(|(name, _)| name.to_owned()));
        let idle = strength
            .as_ref()
            .is_some_and(|strength| strength.curve.is_none() && strength.fixed == 0.0);
        if !step.bypass && !idle {
            declared
                .reads
                .iter()
                .for_each(|signal| self.mark_read(signal));
            self.facts_read.extend(declared.facts.iter().cloned());
        }
        self.evaluates |= !step.bypass
            && (declared.kind.is_style() && !idle
                || declared.needs.intersects(Needs::EVAL | Needs::LINES));
        Step {
            id,
            plugin,
            bypass: step.bypass,
            strength,
            arguments,
            gates,
            is_read: false,
            place: at.problem(""),
        }
    }

    fn strength(
        &mut self,
        strength: Option<&Setting>,
        plugin: &Descriptor,
        at: &Node,
    ) -> Option<Amount> {
        match (strength, plugin.takes_strength()) {
            (Some(strength), true) => Some(self.amount(strength, at, bot::STRENGTH, Some(0.0))),
            (None, true) => Some(Amount::fixed(DEFAULT_STRENGTH, bot::STRENGTH)),
            (Some(_), false) => {
                self.report(
                    at,
                    format!(
                        "\"{}\" takes no strength; its settings go under \"with\"",
                        plugin.name
                    ),
                );
                None
            }
            (None, false) => None,
        }
    }

    fn argument(&mut self, param: &Param, setting: Option<&Setting>, at: &Node) -> Argument {
        let text = |text: &String| Argument::Literal(Value::Text(text.clone()));
        let expected = match (&param.domain, setting) {
            (Domain::Number(range), Some(Setting::Text(name))) if !range.presets.is_empty() => {
                match range.presets.iter().find(|(preset, _)| preset == name) {
                    Some((_, value)) => {
                        return Argument::Amount(Amount::fixed(*value, range.into()));
                    }
                    None => format!(
                        "a number, {}",
                        or_list(range.presets.iter().map(|(name, _)| name.as_str()))
                    ),
                }
            }
            (Domain::Number(range), _) => {
                return Argument::Amount(self.amount_or(setting, at, range.into(), range.default));
            }
            (Domain::Integer(range), _) => {
                return Argument::Amount(self.amount_or(
                    setting,
                    at,
                    range.into(),
                    range.default as f64,
                ));
            }
            (Domain::Flag(flag), None) | (Domain::Flag(_), Some(Setting::Flag(flag))) => {
                return Argument::Literal(Value::Flag(*flag));
            }
            (Domain::Flag(_), _) => "true or false".to_owned(),
            (Domain::Choice(choice), None) => return text(&choice.default),
            (Domain::Choice(choice), Some(Setting::Text(option)))
                if choice.options.contains(option) =>
            {
                return text(option);
            }
            (Domain::Choice(choice), _) => or_list(choice.options.iter().map(String::as_str)),
            (Domain::Text(default), None) => return text(default),
            (Domain::Text(_), Some(Setting::Text(value))) if value.len() <= 64 * TEXT_BYTES => {
                return text(value);
            }
            (Domain::Text(_), _) => "text of at most 64 KiB".to_owned(),
        };
        self.report(at, format!("expected {expected}"));
        Argument::Literal(Value::Flag(false))
    }

    fn gate(&mut self, key: &str, condition: &Condition, at: &Node) -> Gate {
        let names = match condition {
            Condition::Range(bounds) => {
                let signal = if key == "advantage" { "eval" } else { key };
                self.signal(signal, at);
                if bounds.min.or(bounds.max).is_none()
                    || bounds
                        .min
                        .zip(bounds.max)
                        .is_some_and(|(min, max)| min > max)
                {
                    self.report(
                        at,
                        "a range needs a \"min\", a \"max\", or both with \"min\" the smaller",
                    );
                }
                return Gate::Range(signal.to_owned(), *bounds);
            }
            Condition::State(name) => std::slice::from_ref(name),
            Condition::States(names) => names,
        };
        if !GateState::KEYS.contains(&key) {
            let hint = nearest(key, GateState::KEYS).map_or_else(
                || r#"give a signal a range such as {"min": 0, "max": 30}"#.to_owned(),
                |known| format!("did you mean \"{known}\"?"),
            );
            self.report(
                at,
                format!("only {} has named states; {hint}", or_list(GateState::KEYS)),
            );
            return Gate::AnyOf(Vec::new());
        }
        self.evaluates |= key == "advantage";
        let state = |name: &String| {
            GateState::of(key)
                .find(|(known, _)| known == name)
                .map(|(_, state)| state)
        };
        if names.is_empty() {
            self.report(at, "list at least one state");
        }
        if let Some(wrong) = names.iter().find(|name| state(name).is_none()) {
            let hint =
                did_you_mean(wrong, GateState::of(key).map(|(name, _)| name)).unwrap_or_default();
            self.report(at, format!("no state \"{}\"; {hint}", excerpt(wrong, 64)));
        }
        Gate::AnyOf(names.iter().filter_map(state).collect())
    }
}
