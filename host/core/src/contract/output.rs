//! Checks what a plugin returned.

use foible_chess::text::excerpt;

use crate::contract::limits::{CARRIED_BYTES, TEXT_BYTES};
use crate::contract::wit::{Descriptor, Kind, Needs, Output};

/// The output with a printable note, or how it breaks the contract, to follow "returned".
pub(crate) fn vet(
    mut output: Output,
    plugin: &Descriptor,
    candidates: usize,
) -> Result<Output, String> {
    let values = &output.values;
    let expected = if plugin.kind == Kind::Signal {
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
    if plugin.kind == Kind::Stage {
        vet_weights(values)?;
    } else if let Some(score) = values.iter().find(|score| score.abs() > 1.0) {
        return Err(format!("the score {score:?}, outside -1 to 1"));
    }
    if !output.memory.is_empty() && !plugin.needs.contains(Needs::MEMORY) {
        return Err("memory without declaring that it needs memory".to_owned());
    }
    if output.memory.len() > CARRIED_BYTES {
        return Err(format!(
            "{} bytes of memory, above the limit of {CARRIED_BYTES}",
            output.memory.len()
        ));
    }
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
