//! What a descriptor says through its attributes, since its types cannot grow.

use super::limits;
use super::wit::{Descriptor, Kind, Needs};

impl Descriptor {
    pub fn attribute(&self, key: &str) -> Option<&str> {
        let found = self.attributes.iter().find(|(known, _)| known == key);
        found.map(|(_, value)| value.as_str())
    }

    pub fn is_source(&self) -> bool {
        self.kind == Kind::Stage && self.attribute("foible:kind") == Some("source")
    }

    pub fn is_voice(&self) -> bool {
        self.kind == Kind::Signal && self.attribute("foible:kind") == Some("voice")
    }

    pub fn kind_name(&self) -> &'static str {
        match self.kind {
            _ if self.is_source() => "source",
            _ if self.is_voice() => "voice",
            Kind::Signal => "signal",
            Kind::Stage => "stage",
            Kind::Attractor => "attractor",
            Kind::Metric => "metric",
        }
    }

    /// The key of a bot file that it goes under.
    pub fn rack(&self) -> &'static str {
        match self.kind_name() {
            "signal" => "signals",
            "source" => "overrides",
            "voice" => "voice",
            _ => "pipeline",
        }
    }

    pub fn asks(&self) -> bool {
        self.attribute("foible:asks").is_some()
    }

    /// Whether it needs an unlikely move's score to be as good as a likely one's.
    pub fn judges_every_move(&self) -> bool {
        self.attribute("foible:every-move").is_some()
    }

    pub fn is_secret(&self) -> bool {
        self.attribute("foible:secret").is_some()
    }

    /// Each with its summary.
    pub fn published_facts(&self) -> impl Iterator<Item = (&str, &str)> {
        self.attributes.iter().filter_map(|(key, summary)| {
            Some((key.strip_prefix("foible:fact:")?, summary.as_str()))
        })
    }

    pub fn publishes(&self, fact: &str) -> bool {
        self.published_facts().any(|(name, _)| name == fact)
    }

    /// Where a script names a `signal` or a `fact`: the line and the column.
    pub fn place_of(&self, what: &str, name: &str) -> Option<(usize, usize)> {
        let (line, column) = self
            .attribute(&format!("foible:place:{what}:{name}"))?
            .split_once(':')?;
        line.parse().ok().zip(column.parse().ok())
    }

    /// For all the rounds of one call.
    pub fn fuel(&self) -> u64 {
        if self.asks() {
            limits::ASKING_FUEL
        } else {
            limits::FUEL
        }
    }

    pub fn takes_strength(&self) -> bool {
        !self.is_voice() && (self.kind.is_style() || self.poles.is_some())
    }

    pub fn takes_candidates(&self) -> bool {
        self.kind != Kind::Signal
            || self
                .needs
                .intersects(Needs::CANDIDATES | Needs::BOARDS | Needs::EVAL | Needs::LINES)
            || !self.facts.is_empty()
            || self.published_facts().next().is_some()
    }
}
