//! Tries a plugin in the real sandbox.

use foible_chess::text::{is_one_slip_from, nearest};
use foible_chess::{san, uci};
use foible_core::Plugin;
use foible_core::contract::wit::Kind;
use foible_core::contract::{Call, Instances, wit};
use foible_core::signals::{FACTS, HOST_SIGNALS};
use foible_core::voice::EVENTS;
use serde::Serialize;

use crate::author::advice::MadeUp;
use crate::author::cases;
use crate::author::cases::Case;

const EXAMPLES: usize = 5;

#[derive(Debug, Serialize)]
pub struct Check {
    pub name: &'static str,
    pub passed: bool,
    pub detail: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct Example {
    pub fen: String,
    pub san: String,
    /// A score; or for a stage, by how much it raised the move's probability.
    pub value: f64,
}

#[derive(Debug, Serialize)]
pub struct TestReport {
    pub plugin: String,
    pub kind: &'static str,
    pub positions: usize,
    pub checks: Vec<Check>,
    pub most: Vec<Example>,
    pub least: Vec<Example>,
    /// What the first failing call logged.
    pub logs: Vec<String>,
}

#[derive(Default)]
struct Findings {
    positions: usize,
    fault: Option<(String, Vec<String>)>,
    unrepeatable: Option<String>,
    asymmetric: Option<String>,
    uses_seed: bool,
    fuel: Vec<u64>,
    effective: usize,
    examples: Vec<[Example; 2]>,
}

/// Facts count as further signals, in an order that is the same for both colours. A voice hears one
/// event, which the position picks, and its line counts as a note.
async fn run(instances: &mut Instances, plugin: &Plugin, case: &Case, turn: &wit::Turn) -> Call {
    if !plugin.descriptor().is_voice() {
        let call = instances
            .consult(plugin, (&case.history, &mut MadeUp), turn, &case.candidates)
            .await;
        return call.and_then(|mut report| {
            for mut fact in report.facts {
                fact.sort_by(|a, b| a.unwrap_or(f64::MIN).total_cmp(&b.unwrap_or(f64::MIN)));
                report.output.signals.extend(fact);
            }
            Ok(report.output)
        });
    }
    let event = wit::voice::Event {
        name: EVENTS[(turn.plies + turn.board.fullmoves) as usize % EVENTS.len()]
            .0
            .to_owned(),
        bot_is_white: turn.board.white_to_move,
        lines: vec!["One line".to_owned(), "Another".to_owned()],
        details: ["move", "best"]
            .map(|name| (name.to_owned(), "Nf3".to_owned()))
            .into(),
    };
    instances
        .speak(plugin, turn, &event)
        .await
        .and_then(|speech| {
            let signals = vec![speech.line.as_ref().map(|_| 1.0)];
            Ok(wit::Output {
                values: Vec::new(),
                signals,
                note: speech.line,
                memory: speech.memory,
            })
        })
}

fn same(a: &Call, b: &Call) -> bool {
    let parts = |call: &Call| {
        call.result
            .clone()
            .map(|output| (output.values, output.signals, output.memory))
    };
    parts(a) == parts(b)
}

fn close(a: f64, b: f64) -> bool {
    (a - b).abs() <= 1e-4 * a.abs().max(b.abs()).max(1.0)
}

/// Scores as they are, and weights as the change in probability.
fn effects(kind: Kind, case: &Case, output: &wit::Output) -> Vec<f64> {
    let total: f64 = output.values.iter().sum();
    let effect = |(value, candidate): (&f64, &wit::Candidate)| {
        if kind == Kind::Stage {
            value / total - candidate.weight
        } else {
            *value
        }
    };
    output
        .values
        .iter()
        .zip(&case.candidates)
        .map(effect)
        .collect()
}

fn asymmetry([case, mirror]: &[Case; 2], [ours, theirs]: [&wit::Output; 2]) -> Option<String> {
    let fen = case.history.fen();
    let differing = ours
        .values
        .iter()
        .zip(&case.moves)
        .find_map(|(&value, &mv)| {
            let twin = mirror
                .moves
                .iter()
                .position(|&twin| uci(twin) == uci(mv).to_mirrored())?;
            let other = theirs.values.get(twin).copied().unwrap_or(f64::NAN);
            let san = san(case.history.position(), mv);
            (!close(value, other)).then(|| {
                format!("{san} gets {value:.3}, but {other:.3} with the colours swapped, in {fen}")
            })
        });
    let signals_agree = ours
        .signals
        .iter()
        .zip(&theirs.signals)
        .all(|(a, b)| a.zip(*b).map_or(a == b, |(a, b)| close(a, b)));
    differing.or_else(|| {
        (!signals_agree).then(|| format!("its signals differ with the colours swapped, in {fen}"))
    })
}

impl Findings {
    async fn try_pair(&mut self, plugin: &Plugin, pair: &mut [Case; 2]) -> Option<()> {
        let fresh = Instances::default;
        for case in pair.iter_mut() {
            let earlier = match case.earlier.take() {
                Some(earlier) => run(&mut fresh(), plugin, &earlier, &earlier.turn)
                    .await
                    .result
                    .ok(),
                None => None,
            };
            case.turn.memory = earlier.map(|output| output.memory).unwrap_or_default();
        }
        let pair = &*pair;
        let mut instance = fresh();
        let calls = [
            run(&mut instance, plugin, &pair[0], &pair[0].turn).await,
            run(&mut fresh(), plugin, &pair[1], &pair[1].turn).await,
        ];
        self.positions += 1;
        self.fuel.extend(calls.iter().map(|call| call.fuel));
        if let Some((fault, call, case)) = calls
            .iter()
            .zip(pair)
            .find_map(|(call, case)| Some((call.result.as_ref().err()?, call, case)))
        {
            let settings = if case.has_defaults {
                String::new()
            } else {
                format!(", with the parameters {:?}", case.turn.params)
            };
            self.fault = Some((
                format!("it {fault}, in {}{settings}", case.history.fen()),
                call.logs.clone(),
            ));
            return None;
        }
        let (case, outputs) = (
            &pair[0],
            [
                calls[0].result.as_ref().ok()?,
                calls[1].result.as_ref().ok()?,
            ],
        );

        // Steps of one component share an instance within a move, so state kept in it would leak.
        if !same(
            &calls[0],
            &run(&mut instance, plugin, case, &case.turn).await,
        ) {
            self.unrepeatable.get_or_insert_with(|| {
                format!(
                    "a second call gives another answer in {}; keep no global state",
                    case.history.fen()
                )
            });
        }
        if let Some(difference) = asymmetry(pair, outputs) {
            self.asymmetric.get_or_insert(difference);
            let reseeded = wit::Turn {
                seed: !case.turn.seed,
                game_seed: !case.turn.game_seed,
                ..case.turn.clone()
            };
            self.uses_seed |= !same(&calls[0], &run(&mut fresh(), plugin, case, &reseeded).await);
        }
        self.note_effect(plugin.descriptor().kind, case, outputs[0]);
        Some(())
    }

    fn note_effect(&mut self, kind: Kind, case: &Case, output: &wit::Output) {
        let effects = effects(kind, case, output);
        let mut order: Vec<usize> = (0..effects.len()).collect();
        order.sort_by(|&a, &b| effects[b].total_cmp(&effects[a]));
        match order.first().zip(order.last()) {
            None => self.effective += usize::from(output.signals.iter().any(Option::is_some)),
            Some((&most, &least)) if !close(effects[most], effects[least]) => {
                self.effective += 1;
                let example = |index: usize| Example {
                    fen: case.history.fen(),
                    san: san(case.history.position(), case.moves[index]),
                    value: effects[index],
                };
                self.examples
                    .extend(case.has_defaults.then(|| [most, least].map(example)));
            }
            Some(_) => {}
        }
    }

    fn checks(&self, plugin: &wit::Descriptor) -> Vec<Check> {
        let check = |name, failure: Option<String>, success: String| Check {
            name,
            passed: failure.is_none(),
            detail: failure.unwrap_or(success),
        };
        let output = check(
            "output",
            self.fault.as_ref().map(|(fault, _)| fault.clone()),
            "always valid and in range".to_owned(),
        );
        if !output.passed {
            return vec![output];
        }
        let opted_out = plugin
            .attributes
            .iter()
            .any(|(key, value)| key == "symmetric" && value == "false");
        let symmetry = match &self.asymmetric {
            Some(_) if opted_out || self.uses_seed => check(
                "symmetry",
                None,
                "not required: it is random, or says that it is not symmetric".to_owned(),
            ),
            found => check(
                "symmetry",
                found.clone(),
                "the same for both colours".to_owned(),
            ),
        };
        let (most, mean) = (
            self.fuel.iter().copied().max().unwrap_or(0),
            self.fuel.iter().sum::<u64>() / self.fuel.len().max(1) as u64,
        );
        let fuel = format!(
            "{mean} a move on average and {most} at most, of {}",
            plugin.fuel()
        );
        // No trial can guess what such a parameter wants, and without it the plugin may well do nothing.
        let is_blank =
            |domain: &wit::Domain| matches!(domain, wit::Domain::Text(text) if text.is_empty());
        let awaits_text = plugin.params.iter().any(|param| is_blank(&param.domain));
        let (does, never) = match plugin.kind {
            _ if plugin.is_voice() => (
                "speaks",
                "it never speaks; `foible plugins lines` lists the events",
            ),
            Kind::Signal => ("publishes a value", "it never publishes a value"),
            _ => (
                "tells moves apart",
                "it treats all moves alike in every position, so it would do nothing",
            ),
        };
        vec![
            output,
            check(
                "repeatable",
                self.unrepeatable.clone(),
                "the same answer every time".to_owned(),
            ),
            symmetry,
            check(
                "fuel",
                // Real games hold positions with far more moves than these.
                (most > plugin.fuel() / 2).then(|| format!("too near the limit: {fuel}")),
                fuel,
            ),
            check(
                "effect",
                (self.effective == 0 && !awaits_text).then(|| never.to_owned()),
                format!(
                    "{does} in {} of {} positions",
                    self.effective, self.positions
                ),
            ),
        ]
    }
}

/// The host gives no value for a name that it does not know, so a slip in one would go unnoticed.
fn names(plugin: &Plugin, built_in: &[Plugin]) -> Check {
    let declared = plugin.descriptor();
    let others = built_in
        .iter()
        .map(Plugin::descriptor)
        .chain(plugin.component.descriptors());
    let published = others
        .flat_map(|other| other.published_facts())
        .map(|(name, _)| name);
    let facts: Vec<&str> = FACTS
        .map(|(name, _)| name)
        .into_iter()
        .chain(published)
        .collect();
    let unknown_fact = declared
        .facts
        .iter()
        .filter(|name| !facts.contains(&name.as_str()))
        .find_map(|name| {
            let meant = nearest(name, facts.iter().copied())?;
            Some(format!(
                "there is no fact \"{name}\"; did you mean \"{meant}\"?"
            ))
        });

    // Any plugin may publish a signal or a fact, so only a near miss is taken for a slip.
    let written = plugin
        .component
        .descriptors()
        .iter()
        .flat_map(|sibling| &sibling.writes);
    let signals: Vec<&str> = HOST_SIGNALS
        .iter()
        .map(|(_, name, _)| *name)
        .chain(written.map(|signal| signal.name.as_str()))
        .collect();
    let misspelt_signal = declared
        .reads
        .iter()
        .filter(|name| !signals.contains(&name.as_str()))
        .find_map(|name| {
            let meant = signals.iter().find(|known| is_one_slip_from(name, known))?;
            Some(format!(
                "there is no signal \"{name}\"; did you mean \"{meant}\"?"
            ))
        });

    let failure = unknown_fact.or(misspelt_signal);
    Check {
        name: "names",
        passed: failure.is_none(),
        detail: failure.unwrap_or("no fact or signal is misspelt".to_owned()),
    }
}

/// Runs every check, stopping early at the first fault.
pub async fn test(plugin: &Plugin, built_in: &[Plugin]) -> TestReport {
    let (declared, mut findings) = (plugin.descriptor(), Findings::default());
    for mut pair in cases::pairs(declared) {
        if findings.try_pair(plugin, &mut pair).await.is_none() {
            break;
        }
    }
    let extremes = |end: usize, sign: f64| {
        let mut examples: Vec<Example> = findings
            .examples
            .iter()
            .map(|pair| pair[end].clone())
            .collect();
        examples.sort_by(|a, b| (sign * b.value).total_cmp(&(sign * a.value)));
        let mut seen = std::collections::HashSet::new();
        examples
            .into_iter()
            .filter(|example| seen.insert(example.san.clone()))
            .take(EXAMPLES)
            .collect()
    };
    TestReport {
        plugin: declared.name.clone(),
        kind: declared.kind_name(),
        positions: findings.positions,
        checks: findings
            .checks(declared)
            .into_iter()
            .chain([names(plugin, built_in)])
            .collect(),
        most: extremes(0, 1.0),
        least: extremes(1, -1.0),
        logs: findings.fault.map(|(_, logs)| logs).unwrap_or_default(),
    }
}
