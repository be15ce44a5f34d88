//! How hard the engine looks at each position.

use std::fmt;
use std::str::FromStr;

use foible_core::Search;
use serde::{Deserialize, Serialize};

const GIB: u64 = 1 << 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Tier {
    Low,
    Mid,
    High,
}

impl Tier {
    /// These limits are part of every policy, so other limits need a new one.
    pub(crate) fn search(self) -> Search {
        let (depth, nodes) = match self {
            Self::Low => (10, 200_000),
            Self::Mid => (14, 600_000),
            Self::High => (18, 2_000_000),
        };
        Search {
            moves: Vec::new(),
            lines: 1,
            depth,
            nodes,
            skill: None,
        }
    }

    pub fn for_this_machine() -> Self {
        Self::for_machine(foible_engines::cores(), foible_engines::memory())
    }

    /// Machines report a little less memory than they are sold with, and 0 when they do not know.
    fn for_machine(cores: usize, memory: u64) -> Self {
        match (cores, memory / GIB) {
            (8.., 7..) => Self::High,
            (4.., 3..) => Self::Mid,
            _ => Self::Low,
        }
    }
}

impl fmt::Display for Tier {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["low", "mid", "high"][*self as usize])
    }
}

impl FromStr for Tier {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let named = |tier: &Self| text.eq_ignore_ascii_case(&tier.to_string());
        [Self::Low, Self::Mid, Self::High]
            .into_iter()
            .find(named)
            .ok_or("expected low, mid or high")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_machine_needs_both_the_cores_and_the_memory() {
        let tiers = [(2, 64), (16, 0), (4, 16), (16, 4), (8, 8)]
            .map(|(cores, gib)| Tier::for_machine(cores, gib * GIB));
        assert_eq!(
            tiers,
            [Tier::Low, Tier::Low, Tier::Mid, Tier::Mid, Tier::High]
        );
    }
}
