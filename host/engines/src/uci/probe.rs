//! Measures a Stockfish that Foible does not know, by how it scores moves whose worth is known.
//!
//! Each line of the file is a FEN and then, after semicolons, likely moves with their centipawns by
//! much deeper searches. `tools/fit-people` writes it.

use std::path::Path;

use foible_chess::{History, Score, parse_uci};
use foible_core::calibration::Gains;
use foible_core::{Limit, Search};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};
use shakmaty::Move;

use super::EngineFailure;
use super::process::Process;

const POSITIONS: &str = include_str!("probe.txt");
const DEPTH: u32 = 7;
/// What Stockfish 15.1 comes to.
pub(super) const REFERENCE: Probed = Probed {
    size: 0.956,
    error: 2.489,
};
/// The Elo that an engine gains as its error falls by a factor of e, from the games of 17.1 and 19 lite.
const ELO_FOR_ERROR: f64 = 350.0;
const LARGEST_LEAD: f64 = 300.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Probed {
    /// How large its scores are, over the known ones.
    pub size: f64,
    /// How far it misjudges one move against another, in points of winning chance.
    pub error: f64,
}

impl Probed {
    /// What its centipawns are multiplied by, to count as the reference's.
    pub(super) fn stretch(self) -> f64 {
        (REFERENCE.size / self.size).clamp(0.05, 20.0)
    }

    /// The stronger a rung, the more of its strength is the engine's.
    pub(super) fn lead(self) -> Gains {
        let lead = ELO_FOR_ERROR * (REFERENCE.error / self.error).ln();
        let lead = lead.clamp(-LARGEST_LEAD, LARGEST_LEAD).round();
        Gains {
            maia: vec![[1800.0, 0.0], [2400.0, lead]],
            stockfish: vec![[1000.0, 0.0], [2000.0, lead]],
        }
    }

    /// From each position's scores, the engine's beside the known ones.
    fn of(positions: &[Vec<[f64; 2]>]) -> Self {
        let total = |side: usize| -> f64 {
            let scores = positions.iter().flatten();
            scores.map(|pair| pair[side].abs().min(2000.0).sqrt()).sum()
        };
        let size = (total(0) / total(1)).powi(2).max(0.01);
        let chance = |centipawns: f64| Score::Cp(centipawns as i32).win_percent();
        let mut errors = Vec::new();
        for scores in positions {
            let gap = |&[own, known]: &[f64; 2]| chance(own / size) - chance(known);
            let mean = scores.iter().map(gap).sum::<f64>() / scores.len() as f64;
            errors.extend(scores.iter().map(|pair| (gap(pair) - mean).abs()));
        }
        let error = errors.iter().sum::<f64>() / errors.len() as f64;
        Self { size, error }
    }

    fn is_sound(&self) -> bool {
        self.size > 0.0 && self.error > 0.0
    }
}

fn read(line: &str) -> Option<(History, Vec<(Move, f64)>)> {
    let mut parts = line.split(';');
    let game = History::from_fen(parts.next()?).ok()?;
    let scored = |part: &str| {
        let (mv, score) = part.split_once(' ')?;
        Some((parse_uci(game.position(), mv)?, score.parse().ok()?))
    };
    let moves = parts.map(scored).collect::<Option<_>>()?;
    Some((game, moves))
}

pub(super) async fn measure(process: &mut Process) -> Result<Probed, EngineFailure> {
    let mut positions = Vec::new();
    for line in POSITIONS.lines() {
        let (game, known) = read(line).expect("the embedded positions are tested");
        let search = Search {
            moves: known.iter().map(|&(mv, _)| mv).collect(),
            ..Search::all_moves(DEPTH, 200_000)
        };
        let found = process.search(&game, &search, &Limit::default()).await?;
        let pair = |&(mv, known): &(Move, f64)| Some([found.line(mv)?.score.centipawns(), known]);
        let pairs = known.iter().map(pair).collect::<Option<Vec<_>>>();
        positions.push(pairs.ok_or(EngineFailure::NoScores)?);
    }
    Ok(Probed::of(&positions))
}

/// As [`measure`], but only once for each name if there is a folder to keep the findings in.
pub(super) async fn measure_once(
    process: &mut Process,
    folder: Option<&Path>,
) -> Result<Probed, EngineFailure> {
    let Some(folder) = folder else {
        return measure(process).await;
    };
    let digest = Sha256::digest([process.name(), POSITIONS].concat());
    let path = folder.join(format!("{digest:.16x}.json"));
    let kept = std::fs::read(&path).ok();
    let kept = kept.and_then(|bytes| serde_json::from_slice(&bytes).ok());
    if let Some(findings) = kept.filter(Probed::is_sound) {
        return Ok(findings);
    }
    let findings = measure(process).await?;
    // It is only a cache: one that cannot be written, or is torn, is measured again.
    let text = serde_json::to_string(&findings).unwrap_or_default();
    let _ = std::fs::create_dir_all(folder).and_then(|()| std::fs::write(path, text));
    Ok(findings)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_positions_can_be_read() {
        let count = POSITIONS.lines().map_while(read).count();
        assert!(count >= 200 && count == POSITIONS.lines().count());
    }

    #[test]
    fn another_scale_is_no_error_but_another_order_is() {
        let doubled = Probed::of(&[vec![[200.0, 100.0], [-400.0, -200.0]]]);
        assert!((doubled.size - 2.0).abs() < 1e-9 && doubled.error < 0.1);
        assert!(Probed::of(&[vec![[-200.0, 100.0], [100.0, -200.0]]]).error > 20.0);
    }
}
