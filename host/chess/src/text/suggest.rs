//! Help with a misspelt name.

/// Comparing takes time and memory in proportion to both lengths, and no name is longer than this.
pub const LONGEST_GUESS: usize = 200;

/// The known name that `wrong` most likely means, if any is close.
pub fn nearest<'a>(wrong: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if wrong.len() > LONGEST_GUESS {
        return None;
    }
    let wrong = wrong.trim().to_lowercase().replace(['_', ' '], "-");
    let closeness = |name: &str| {
        let name = name.to_lowercase();
        let similarity = strsim::normalized_damerau_levenshtein(&wrong, &name);
        let overlaps =
            wrong.len().min(name.len()) >= 4 && (name.contains(&wrong) || wrong.contains(&name));
        if overlaps {
            0.6 + 0.4 * similarity
        } else {
            similarity
        }
    };
    let close = known
        .into_iter()
        .map(|name| (name, closeness(name)))
        .filter(|(_, closeness)| *closeness >= 0.6);
    close
        .min_by(|a, b| b.1.total_cmp(&a.1))
        .map(|(name, _)| name)
}

/// Whether one letter is missing, extra or wrong, or two have changed places.
pub fn is_one_slip_from(wrong: &str, known: &str) -> bool {
    known.len() > 4 && strsim::damerau_levenshtein(wrong, known) == 1
}

/// The end of a message about an unknown name: the nearest known one, or all if there are few.
pub fn did_you_mean<'a>(wrong: &str, known: impl IntoIterator<Item = &'a str>) -> Option<String> {
    let known: Vec<&str> = known.into_iter().collect();
    match nearest(wrong, known.iter().copied()) {
        Some(name) => Some(format!("did you mean \"{name}\"?")),
        None if (1..=16).contains(&known.len()) => Some(format!("expected {}", or_list(known))),
        None => None,
    }
}

/// Quoted names, as in `"a", "b" or "c"`.
pub fn or_list<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let quoted: Vec<String> = names
        .into_iter()
        .map(|name| format!("\"{name}\""))
        .collect();
    match quoted.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} or {last}", rest.join(", ")),
        _ => quoted.concat(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const KNOWN: [&str; 3] = ["attacker", "passed-pawns", "temperature"];

    #[test]
    fn slips_find_their_name() {
        for (wrong, right) in [
            ("atacker", "attacker"),
            ("Passed_Pawns", "passed-pawns"),
            ("temp", "temperature"),
        ] {
            assert_eq!(nearest(wrong, KNOWN), Some(right));
        }
    }

    #[test]
    fn a_wild_guess_gets_the_list() {
        assert_eq!(
            did_you_mean("zebra", KNOWN).unwrap(),
            r#"expected "attacker", "passed-pawns" or "temperature""#
        );
    }
}
