//! Checks the source of candidate moves.

use super::Checker;
use super::files::NETWORK;
use crate::bot;
use crate::bot::{Amount, Slot, SlotSource, Tuning};
use crate::contract::is_name;
use crate::file::{MaiaModel, Node, Place, SourceFile, SourceKind, StepFile};

const MAX_SLOTS: usize = 16;

impl Checker<'_> {
    pub(super) fn source(&mut self, source: Option<&mut SourceFile>, at: &Node) -> Vec<Slot> {
        let Some(source) = source else {
            let weight = Amount::fixed(1.0, bot::WEIGHT);
            return vec![Slot {
                source: SlotSource::Maia(MaiaModel::Maia1),
                tuning: Tuning::Calibrated,
                weight,
                rating: None,
            }];
        };
        self.keys_fit(source.kind, at, false);
        if source.kind != SourceKind::Hybrid {
            return self.slot(source, at).into_iter().collect();
        }

        let (written, at) = (
            source.slots.as_deref_mut().unwrap_or_default(),
            at.key("slots"),
        );
        if !(1..=MAX_SLOTS).contains(&written.len()) {
            let example =
                r#""slots": [{"use": "maia", "weight": 7}, {"use": "stockfish", "weight": 3}]"#;
            self.report(
                at,
                format!("a hybrid needs from 1 to {MAX_SLOTS} slots, such as {example}"),
            );
            return Vec::new();
        }
        let check = |(index, slot): (usize, &mut SourceFile)| {
            self.keys_fit(slot.kind, at.item(index), true);
            self.slot(slot, at.item(index))
        };
        let slots: Vec<Slot> = written.iter_mut().enumerate().filter_map(check).collect();
        if !slots.is_empty()
            && slots
                .iter()
                .all(|slot| slot.weight.curve.is_none() && slot.weight.fixed == 0.0)
        {
            self.report(at, "at least one slot needs a weight above 0");
        }
        slots
    }

    fn keys_fit(&mut self, kind: SourceKind, at: &Node, in_slot: bool) {
        for (key, fits, owner) in [
            (
                "calibrate",
                kind != SourceKind::Hybrid,
                "the slots of a hybrid, not the hybrid itself",
            ),
            ("imitate", kind == SourceKind::Maia, "the maia source"),
            ("model", kind == SourceKind::Maia, "the maia source"),
            (
                "network",
                kind == SourceKind::Maia && at.get("model").is_none(),
                "the maia source, in place of \"model\"",
            ),
            ("plugin", kind == SourceKind::Plugin, "the plugin source"),
            ("with", kind == SourceKind::Plugin, "the plugin source"),
            (
                "skill",
                kind == SourceKind::Stockfish,
                "the stockfish source",
            ),
            ("engine", kind == SourceKind::Uci, "the uci source"),
            ("slots", kind == SourceKind::Hybrid, "the hybrid source"),
            ("weight", in_slot, "a hybrid's slot"),
            ("rating", in_slot, "a hybrid's slot, or the bot itself"),
        ] {
            if let Some(member) = at.get(key).filter(|_| !fits) {
                self.report(member, format!("\"{key}\" belongs to {owner}"));
            }
        }
    }

    fn network(&mut self, reference: &mut String, at: &Node) -> Option<SlotSource> {
        let network = self
            .file(reference, NETWORK, at)
            .and_then(|file| self.finder.network(&file));
        let network = network.map_err(|message| self.report(at, message)).ok()?;
        Some(SlotSource::Network(network))
    }

    fn source_plugin(&mut self, slot: &mut SourceFile, at: &Node) -> Option<SlotSource> {
        let Some(plugin) = slot.plugin.clone() else {
            self.report(at, r#"name the plugin, as in "plugin": "my.rhai""#);
            return None;
        };
        let mut written = StepFile {
            plugin,
            with: slot.with.clone(),
            ..StepFile::default()
        };
        let step = self.use_plugin(&mut written, "source", at, at.key("plugin"))?;
        (slot.plugin, slot.with) = (Some(written.plugin), written.with);
        self.sources.push(step);
        Some(SlotSource::Plugin(self.sources.len() - 1))
    }

    fn tuning(&mut self, slot: &SourceFile, at: &Node) -> Tuning {
        let is_raw = slot.calibrate == Some(false);
        if slot.imitate != Some(true) {
            return if is_raw {
                Tuning::Raw
            } else {
                Tuning::Calibrated
            };
        }
        if is_raw || slot.model == Some(MaiaModel::Maia3) {
            let rivals = r#""calibrate": false and "model": "maia-3""#;
            self.report(
                at.key("imitate"),
                format!("\"imitate\" uses the model of people, which {rivals} leave out"),
            );
        }
        Tuning::Imitating
    }

    fn slot(&mut self, slot: &mut SourceFile, at: &Node) -> Option<Slot> {
        let source = match (slot.kind, &slot.engine) {
            (SourceKind::Maia, _) => match &mut slot.network {
                Some(network) => self.network(network, at.key("network"))?,
                None => SlotSource::Maia(slot.model.unwrap_or_default()),
            },
            (SourceKind::Plugin, _) => self.source_plugin(slot, at)?,
            (SourceKind::Stockfish, _) => SlotSource::Stockfish {
                skill: slot
                    .skill
                    .as_ref()
                    .map(|skill| self.amount(skill, at.key("skill"), bot::SKILL, None)),
            },
            (SourceKind::Uci, _) if matches!(at.key("engine").origin.place, Place::Pack(_)) => {
                self.report(
                    at.key("use"),
                    "a pack's bot cannot use the uci source, because that would start a program",
                );
                return None;
            }
            (SourceKind::Uci, Some(engine)) if is_name(engine) => SlotSource::Uci(engine.clone()),
            (SourceKind::Uci, _) => {
                let how = "register the program with `foible setup engine NAME PROGRAM`, then write \"engine\": \"NAME\"";
                self.report(
                    at.key("engine"),
                    format!("the uci source takes an engine's name, never a program; {how}"),
                );
                return None;
            }
            (SourceKind::Hybrid | SourceKind::Book, _) => {
                self.report(at.key("use"), "a slot cannot be a hybrid itself");
                return None;
            }
        };
        Some(Slot {
            source,
            tuning: self.tuning(slot, at),
            weight: self.amount_or(slot.weight.as_ref(), at.key("weight"), bot::WEIGHT, 1.0),
            rating: slot
                .rating
                .as_ref()
                .map(|rating| self.amount(rating, at.key("rating"), bot::RATING, None)),
        })
    }
}
