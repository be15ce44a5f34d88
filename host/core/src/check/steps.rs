//! Checks steps against their plugins' declarations.

use foible_chess::text::{did_you_mean, excerpt, nearest, or_list};

use super::Checker;
use crate::bot::{Amount, Argument, Gate, GateState};
use crate::contract::limits::TEXT_BYTES;
use crate::contract::wit::{Descriptor, Domain, Needs, Param, Value};
use crate::file::{Condition, DEFAULT_STRENGTH, Node, Setting, StepFile, step_id, tidy_argument};
use crate::{Plugin, Step, bot};

impl Checker<'_> {
    pub(super) fn steps(
        &mut self,
        written: &mut [StepFile],
        root: &Node,
        list: &str,
        steps: &mut Vec<Step>,
    ) {
        for (index, step) in written.iter_mut().enumerate() {
            let at = root.key(list).item(index);
            match self.plugin(&step.plugin, at.key("use"), list) {
                Ok((plugin, found)) => {
                    let id = self.unique_id(step, at.key("id"), steps);
                    self.make_standalone(step, &id, &plugin, found, root);
                    for param in &plugin.descriptor().params {
                        step.with
                            .get_mut(&param.name)
                            .into_iter()
                            .for_each(|setting| tidy_argument(setting, &param.domain));
                    }
                    // Whoever removes a strength means the step to stop pushing, not to push by default.
                    if at.has_null("strength") && plugin.descriptor().takes_strength() {
                        step.strength = Some(Setting::Number(0.0));
                    }
                    steps.push(self.step(step, id, plugin, at));
                }
                Err(message) => {
                    self.report(at.key("use"), message);
                    self.signals_unknown |= list == "signals";
                }
            }
        }
    }

    fn unique_id(&mut self, step: &StepFile, at: &Node, earlier: &[Step]) -> String {
        let taken = |id: &str| earlier.iter().any(|step| step.id == id);
        let id = step_id(step.id.as_deref(), &step.plugin, taken);
        self.line_of_text(&id, at, 100);
        if id.is_empty() || taken(&id) {
            self.report(
                at,
                format!("the id \"{id}\" is empty or belongs to an earlier step; choose another"),
            );
        }
        id
    }

    fn step(&mut self, step: &StepFile, id: String, plugin: Plugin, at: &Node) -> Step {
        let declared = plugin.descriptor();
        let gates = step.when.iter().map(|(key, condition)| {
            (
                key.clone(),
                self.gate(key, condition, at.key("when").key(key)),
            )
        });
        let gates = gates.collect();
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
        let idle = strength
            .as_ref()
            .is_some_and(|strength| strength.curve.is_none() && strength.fixed == 0.0);
        if !step.bypass && !idle {
            declared
                .reads
                .iter()
                .for_each(|signal| self.mark_read(signal));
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
