//! Checks what a plugin returned.

use foible_chess::text::excerpt;
use serde::{Deserialize, Serialize};
use shakmaty::{Chess, Move};

use crate::contract::limits::{CARRIED_BYTES, SPEECH_CHARACTERS, TEXT_BYTES};
use crate::contract::wire;
use crate::contract::wit::voice::Speech;
use crate::contract::wit::{Candidate, Descriptor, Kind, Needs, Output, rounds};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum BaitKind {
    /// The replies are errors.
    Trap,
    /// The replies are what the opponent should find.
    Tactic,
}

/// What a move hopes for.
#[derive(Clone, Debug, PartialEq)]
pub struct Bait {
    pub kind: BaitKind,
    pub replies: Vec<Move>,
}

/// All that a step returned, checked.
#[derive(Debug)]
pub struct StepReport {
    pub output: Output,
    /// In the order of the plugin's published facts.
    pub facts: Vec<Vec<Option<f64>>>,
    /// Each with its candidate's index.
    pub baits: Vec<(usize, Bait)>,
}

/// As [`vet`], for a whole report.
pub(crate) fn vet_report(
    rounds::Report {
        output,
        facts,
        baits,
    }: rounds::Report,
    plugin: &Descriptor,
    position: &Chess,
    candidates: &[Candidate],
) -> Result<StepReport, String> {
    let published = plugin.published_facts().count();
    if facts.len() != published || facts.iter().any(|fact| fact.len() != candidates.len()) {
        return Err(format!(
            "facts that are not {published} lists of {}",
            candidates.len()
        ));
    } else if let Some(value) = facts
        .iter()
        .flatten()
        .flatten()
        .find(|value| !value.is_finite())
    {
        return Err(format!("the fact {value}, which is not a finite number"));
    } else if baits.len() > candidates.len() {
        return Err("more baits than candidates".to_owned());
    }
    let baits: Option<Vec<_>> = baits
        .iter()
        .map(|bait| read_bait(bait, position, candidates))
        .collect();
    Ok(StepReport {
        output: vet(output, plugin, candidates.len())?,
        facts,
        baits: baits.ok_or("a bait whose replies are not legal")?,
    })
}

fn read_bait(
    bait: &rounds::Bait,
    position: &Chess,
    candidates: &[Candidate],
) -> Option<(usize, Bait)> {
    let index = bait.candidate as usize;
    let after = wire::played(
        position,
        wire::legal(position, &candidates.get(index)?.move_)?,
    );
    let kind = match bait.kind {
        rounds::BaitKind::Trap => BaitKind::Trap,
        rounds::BaitKind::Tactic => BaitKind::Tactic,
    };
    let replies = wire::all_legal(&after, &bait.replies).filter(|replies| !replies.is_empty())?;
    Some((index, Bait { kind, replies }))
}

/// A line is made printable, and a blank one is none.
pub(crate) fn vet_speech(
    Speech { line, memory }: Speech,
    plugin: &Descriptor,
) -> Result<Speech, String> {
    vet_memory(&memory, plugin)?;
    let length = line.as_ref().map_or(0, |line| line.chars().count());
    if length > SPEECH_CHARACTERS {
        return Err(format!(
            "a line of {length} characters, above the limit of {SPEECH_CHARACTERS}"
        ));
    }
    let line = line.map(|line| excerpt(&line, TEXT_BYTES).trim().to_owned());
    Ok(Speech {
        line: line.filter(|line| !line.is_empty()),
        memory,
    })
}

fn vet_memory(memory: &[u8], plugin: &Descriptor) -> Result<(), String> {
    match memory.len() {
        1.. if !plugin.needs.contains(Needs::MEMORY) => {
            Err("memory without declaring that it needs memory".to_owned())
        }
        bytes if bytes > CARRIED_BYTES => Err(format!(
            "{bytes} bytes of memory, above the limit of {CARRIED_BYTES}"
        )),
        _ => Ok(()),
    }
}

/// The output with a printable note, or how it breaks the contract, to follow "returned".
fn vet(mut output: Output, plugin: &Descriptor, candidates: usize) -> Result<Output, String> {
    let values = &output.values;
    let declines = plugin.is_source() && values.is_empty();
    let expected = if plugin.kind == Kind::Signal || declines {
        0
    } else {
        candidates
    };
    if values.len() != expected {
        return Err(format!("{} values instead of {expected}", values.len()));
    }
    if output.signals.len() != plugin.writes.len() {
        return Err(format!(
            "{} signals instead of {}",
            output.signals.len(),
            plugin.writes.len()
        ));
    }
    if let Some(value) = values
        .iter()
        .chain(output.signals.iter().flatten())
        .find(|value| !value.is_finite())
    {
        return Err(format!("{value}, which is not a finite number"));
    }
    if plugin.kind == Kind::Stage && !declines {
        vet_weights(values)?;
    } else if let Some(score) = values.iter().find(|score| score.abs() > 1.0) {
        return Err(format!("the score {score:?}, outside -1 to 1"));
    }
    vet_memory(&output.memory, plugin)?;
    output.note = output.note.map(|note| excerpt(&note, TEXT_BYTES));
    Ok(output)
}

fn vet_weights(weights: &[f64]) -> Result<(), String> {
    let total: f64 = weights.iter().sum();
    match weights.iter().find(|&&weight| weight < 0.0) {
        Some(weight) => Err(format!("the negative weight {weight:?}")),
        None if total == 0.0 => Err("weights that are all zero".to_owned()),
        None if !total.is_finite() => Err("weights whose sum overflows".to_owned()),
        None => Ok(()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn memory_has_64_kib_and_a_note_is_cut_at_1_kib() {
        let plugin = Descriptor {
            name: "remembers".into(),
            kind: Kind::Signal,
            summary: String::new(),
            poles: None,
            needs: Needs::MEMORY,
            reads: Vec::new(),
            writes: Vec::new(),
            facts: Vec::new(),
            params: Vec::new(),
            attributes: Vec::new(),
        };
        let returning = |bytes: usize| {
            let note = Some("x".repeat(1025));
            vet(
                Output {
                    values: Vec::new(),
                    signals: Vec::new(),
                    note,
                    memory: vec![0; bytes],
                },
                &plugin,
                0,
            )
        };
        assert_eq!(
            returning(65_536).unwrap().note,
            Some("x".repeat(1024) + "…")
        );
        assert!(returning(65_537).unwrap_err().contains("limit of 65536"));
    }
}
