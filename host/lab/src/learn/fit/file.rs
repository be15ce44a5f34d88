//! The fitted bot's file. It is plain Maia with further steps, so it names the built-in plugins that it adds.

use foible_library::Host;
use serde_json::{Map, Value, json};
use shakmaty::Color;

use super::{Portfolio, ThinkingSpeed, Trait, repertoire, rounded};
use crate::learn::LearnError;

pub(super) const EXPECTED_THINK_TIME: &str = "expected-think-time";
/// What fits into one bot beside its other steps.
pub(super) const MOST_TRAITS: usize = 120;
/// One step of `hustle` cuts think times by this much.
const HUSTLE_STEP: f64 = 0.15;

pub(super) struct Blueprint {
    plain: Value,
    /// The newest version of each installed pack.
    packs: Map<String, Value>,
    pub traits: Vec<Trait>,
    /// With one, strength is held.
    pub temperature: Option<f64>,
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
            temperature: None,
            pace: None,
        })
    }

    /// Without a repertoire, which would get in the way of predicting moves.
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
        let shaping = self.temperature.into_iter().flat_map(|temperature| {
            [
                json!({ "use": "temperature", "with": { "temperature": temperature } }),
                json!({ "use": "hold-strength" }),
            ]
        });
        file["pipeline"] = traits.chain(shaping).chain(inherited("pipeline")).collect();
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
