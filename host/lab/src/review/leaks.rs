//! Where a player's points go, over any number of games.

use serde::Serialize;

use super::MoveReview;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, schemars::JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Aspect {
    Phase,
    Clock,
    Motif,
}

/// The sums over one kind of move. Those of several games add up.
#[derive(Clone, Debug, Serialize, schemars::JsonSchema)]
pub struct Leak {
    pub by: Aspect,
    pub name: String,
    /// Only errors have a motif, so there this is the same as `errors`.
    pub moves: usize,
    pub errors: usize,
    /// Of winning chance, lost by the errors.
    pub points: f64,
}

#[derive(Default)]
pub struct Leaks(Vec<Leak>);

fn clock_band(share: f64) -> &'static str {
    match share {
        0.5.. => "over half left",
        0.1.. => "under half left",
        _ => "under a tenth left",
    }
}

impl Leaks {
    pub fn add(&mut self, mv: &MoveReview) {
        let kinds = [
            (Aspect::Phase, mv.phase.map(|phase| phase.name())),
            (Aspect::Clock, mv.clock_left.map(clock_band)),
            (Aspect::Motif, mv.motif.as_deref()),
        ];
        for (by, name) in kinds {
            let Some(name) = name.filter(|_| !mv.is_given) else {
                continue;
            };
            let leak = self.entry(by, name);
            leak.moves += 1;
            if mv.grade.is_error() {
                leak.errors += 1;
                leak.points += mv.points_lost();
            }
        }
    }

    fn entry(&mut self, by: Aspect, name: &str) -> &mut Leak {
        let known = (self.0.iter()).position(|leak| leak.by == by && leak.name == name);
        let place = known.unwrap_or_else(|| {
            self.0.push(Leak {
                by,
                name: name.to_owned(),
                moves: 0,
                errors: 0,
                points: 0.0,
            });
            self.0.len() - 1
        });
        &mut self.0[place]
    }

    /// By aspect, and the costliest first.
    pub fn sorted(&self) -> Vec<Leak> {
        let mut leaks = self.0.clone();
        leaks.sort_by(|a, b| a.by.cmp(&b.by).then(b.points.total_cmp(&a.points)));
        leaks
    }
}
