//! The steps that a bot has without listing them.

use indexmap::IndexMap;

use super::Checker;
use crate::file::{Bounds, Condition, Node, Setting, StepFile, Swindle};
use crate::{Plugin, Step};

impl<'a> Checker<'a> {
    /// The built-in signal plugins that publish facts. Each is added to any bot that reads its fact.
    pub(super) fn suppliers(&self) -> impl Iterator<Item = &'a Plugin> + use<'a> {
        let plugins = self.finder.built_in_plugins().unwrap_or_default().iter();
        plugins.filter(|plugin| {
            plugin.descriptor().rack() == "signals"
                && plugin.descriptor().published_facts().next().is_some()
        })
    }

    fn implied(&mut self, step: StepFile, rack: &str, at: &Node) -> Option<Step> {
        let id = Some(self.free_id(&step.plugin));
        self.use_plugin(&mut StepFile { id, ..step }, rack, at, at)
    }

    /// `draws.swindle` is short for this override.
    pub(super) fn swindle(&mut self, rule: Swindle) -> Option<Step> {
        let from_move = Condition::Range(Bounds {
            min: Some(rule.from_move.0),
            max: None,
        });
        let step = StepFile {
            plugin: "swindle".to_owned(),
            with: IndexMap::from([("behind".to_owned(), Setting::Number(rule.behind.0))]),
            when: IndexMap::from([("move-number".to_owned(), from_move)]),
            ..StepFile::default()
        };
        self.implied(step, "overrides", self.root.key("draws").key("swindle"))
    }

    pub(super) fn supplying_steps(&mut self, steps: &[Step]) -> Vec<Step> {
        let wanted = || {
            steps
                .iter()
                .filter(|step| !step.bypass)
                .flat_map(|step| &step.plugin.descriptor().facts)
        };
        let needed = self
            .suppliers()
            .filter(|plugin| wanted().any(|fact| plugin.descriptor().publishes(fact)));
        let written = needed.map(|plugin| StepFile {
            plugin: plugin.name().to_owned(),
            ..StepFile::default()
        });
        written
            .filter_map(|step| self.implied(step, "signals", self.root))
            .collect()
    }
}
