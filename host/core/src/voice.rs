//! What a bot says.

use foible_chess::History;
use indexmap::IndexMap;
use shakmaty::Color;

use crate::Player;
use crate::bot::{Argument, Gates};
use crate::contract::wit::voice::{Event, Speech};
use crate::contract::{Instances, wire, wit};

/// What a voice hears, with the weightiest first where several can come at one moment.
pub const EVENTS: [(&str, &str); 17] = [
    ("start", "The game begins"),
    (
        "trap-sprung",
        "Your move falls into a trap that a step or its repertoire set",
    ),
    ("tactic-found", "You find a tactic that a step left you"),
    ("tactic-missed", "You miss it. `{best}` is the solution"),
    (
        "your-blunder",
        "Your move loses 20 points of winning chance",
    ),
    ("your-low-time", "Your clock first comes under pressure"),
    ("your-move", "Any other move of yours"),
    ("trap-set", "Its move sets a trap"),
    ("my-blunder", "Its move loses 20 points of winning chance"),
    ("mood-up", "Its mood has risen by 25 since it last swung"),
    ("mood-down", "Its mood has fallen as far"),
    ("my-low-time", "Its clock first comes under pressure"),
    ("my-move", "Any other move of its own"),
    ("win", "It has won"),
    ("loss", "It has lost"),
    ("draw", "The game is drawn"),
    (
        "end",
        "The game is over, and it has said nothing of the result",
    ),
];

/// The state of the game in which a bot may speak.
pub struct Occasion<'a> {
    pub history: &'a History,
    pub side: Color,
    pub signals: &'a IndexMap<String, f64>,
    pub details: Vec<(String, String)>,
}

impl Player {
    /// Offers its voice each event until one gets a line. Fails with the message for the voice's fault.
    pub async fn speak(
        &self,
        events: &[&str],
        occasion: Occasion<'_>,
        memory: Vec<u8>,
    ) -> Result<Speech, String> {
        let mut speech = Speech { line: None, memory };
        let Some(voice) = &self.bot.voice else {
            return Ok(speech);
        };
        let (plugin, declared) = (&voice.step.plugin, voice.step.plugin.descriptor());
        let signal = |name: &str| occasion.signals.get(name).copied();
        let is_open = |gates: &Gates| gates.iter().all(|(_, gate)| gate.is_open(signal));
        let param =
            |(argument, param): (&Argument, &wit::Param)| argument.value(&param.domain, signal);

        let mut instances = Instances::default();
        for &name in events {
            let lines = voice.lines.get(name).into_iter().flatten();
            let event = Event {
                name: name.to_owned(),
                bot_is_white: occasion.side.is_white(),
                lines: lines
                    .filter(|(_, gates)| is_open(gates))
                    .map(|(line, _)| line.clone())
                    .collect(),
                details: occasion.details.clone(),
            };
            let turn = wit::Turn {
                signals: declared.reads.iter().map(|name| signal(name)).collect(),
                facts: vec![Vec::new(); declared.facts.len()],
                params: voice
                    .step
                    .arguments
                    .iter()
                    .zip(&declared.params)
                    .map(param)
                    .collect(),
                memory: speech.memory,
                game_seed: self.seed.derive("voice").0,
                seed: self
                    .seed_at(occasion.history)
                    .derive(format!("voice {name}"))
                    .0,
                ..wire::turn(occasion.history, &[], declared.needs)
            };
            let result = instances.speak(plugin, &turn, &event).await.result;
            speech = result.map_err(|fault| {
                format!(
                    "the voice \"{}\" is silenced because it {fault}",
                    plugin.name()
                )
            })?;
            if speech.line.is_some() {
                break;
            }
        }
        Ok(speech)
    }
}
