//! The fitted bot's file. It is the model of people with further steps, and names every plugin that it uses.

use foible_core::RATINGS;
use foible_core::calibration::strength_of_imitation;
use foible_library::Host;
use serde_json::{Map, Value, json};
use shakmaty::Color;

use super::{Habits, Portfolio, ThinkingSpeed, Trait, repertoire, rounded};
use crate::learn::LearnError;

pub(super) const EXPECTED_THINK_TIME: &str = "expected-think-time";
/// What fits into one bot beside its other steps.
pub(super) const MOST_TRAITS: usize = 120;
/// One step of `hustle` cuts think times by this much.
const HUSTLE_STEP: f64 = 0.15;

/// People do not finish as `finishing` does, so it acts only in a game that drags on to this move.
const FINISHING_FROM: u32 = 80;

#[derive(Clone)]
pub(super) struct Blueprint {
    plain: Value,
    rating: f64,
    /// The newest version of each installed pack.
    packs: Map<String, Value>,
    pub traits: Vec<Trait>,
    pub habits: Habits,
    pub temperature: f64,
    pub pace: Option<ThinkingSpeed>,
}

/// One step reaches from a quarter of the time to 1.75 times it, and two share a factor beyond that.
fn hustle(factor: f64) -> Vec<Value> {
    let steps = if (factor - 1.0).abs() <= 5.0 * HUSTLE_STEP {
        1
    } else {
        2
    };
    let strength = ((1.0 - factor.powf(1.0 / steps as f64)) / HUSTLE_STEP).clamp(-5.0, 5.0);
    vec![json!({ "use": "hustle", "strength": rounded(strength) + 0.0 }); steps]
}

impl Blueprint {
    pub(super) fn new(host: &Host, name: &str, rating: f64) -> Result<Self, LearnError> {
        let mut plain = json!(host.load_built_in("maia")?.file);
        plain["name"] = name.chars().take(100).collect::<String>().into();
        plain["rating"] = (rating as u64).into();
        plain["family"] = "Fitted".into();
        plain["source"] = json!({ "use": "maia", "imitate": true });
        plain["pipeline"][0]["when"]["move-number"] = json!({ "min": FINISHING_FROM });
        let version = |(name, _): (String, _)| {
            let (pack, _) = name.split_once('/')?;
            Some((
                pack.to_owned(),
                host.pack(pack, None)
                    .ok()?
                    .manifest
                    .version
                    .to_string()
                    .into(),
            ))
        };
        let packs = host
            .installed_plugins()
            .into_iter()
            .filter_map(version)
            .collect();
        Ok(Self {
            plain,
            packs,
            traits: Vec::new(),
            habits: Habits::default(),
            temperature: 1.0,
            pace: None,
            rating,
        })
    }

    /// The source with no step at all.
    pub(super) fn bare_model(&self) -> Value {
        let mut file = self.plain.clone();
        (file["signals"], file["pipeline"]) = (json!([]), json!([]));
        file
    }

    pub(super) fn label(&self) -> f64 {
        let label = 10.0 * (strength_of_imitation(self.rating) / 10.0).round();
        label.clamp(*RATINGS.start(), *RATINGS.end())
    }

    /// Without its label and repertoire.
    pub(super) fn file(&self) -> Value {
        let (mut file, mut requires) = (self.plain.clone(), self.packs.clone());
        requires.retain(|pack, _| {
            self.traits
                .iter()
                .any(|known| known.plugin.starts_with(&format!("{pack}/")))
        });
        if !requires.is_empty() {
            file["requires"] = requires.into();
        }
        let inherited = |key: &str| self.plain[key].as_array().cloned().unwrap_or_default();
        let traits = self
            .traits
            .iter()
            .map(|known| json!({ "use": known.plugin, "strength": known.strength }));
        let [white, black] = [Color::White, Color::Black].map(|side| self.habits.list(side));
        let habits = (!white.is_empty() || !black.is_empty())
            .then(|| json!({ "use": "habits", "with": { "white": white, "black": black } }));
        let temperature = (self.temperature != 1.0)
            .then(|| json!({ "use": "temperature", "with": { "temperature": self.temperature } }));
        let own = habits.into_iter().chain(traits).chain(temperature);
        file["pipeline"] = own.chain(inherited("pipeline")).collect();
        file["signals"] = [
            inherited("signals"),
            self.pace
                .map(|pace| hustle(pace.factor))
                .unwrap_or_default(),
        ]
        .concat()
        .into();
        file
    }

    pub(super) fn finished(&self, portfolio: &Portfolio) -> Value {
        let (mut file, count) = (self.file(), portfolio.games.len());
        file["measured"] = (self.label() as u64).into();
        file["description"] = format!(
            "Fitted to {count} game{}.",
            if count == 1 { "" } else { "s" }
        )
        .into();
        for side in [Color::White, Color::Black] {
            let lines = repertoire::lines(portfolio, side);
            if !lines.is_empty() {
                file["openings"]["books"] = json!([]);
                file["openings"][side.fold_wb("white", "black")] = json!({ "repertoire": lines });
            }
        }
        portfolio
            .usual_control()
            .inspect(|control| file["game"] = json!({ "time": control }));
        file
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_steps_multiply_to_the_pace() {
        for factor in [0.1, 0.25, 0.7, 1.0, 1.75, 2.5] {
            let each = super::hustle(factor)
                .into_iter()
                .map(|step| 1.0 - 0.15 * step["strength"].as_f64().unwrap());
            assert!((each.product::<f64>() - factor).abs() < 0.01, "{factor}");
        }
    }
}
