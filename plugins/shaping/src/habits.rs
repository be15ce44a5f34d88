//! The opening moves that a player reaches for, whatever the position.

use foible_sdk::prelude::*;

pub(crate) struct Habits;

/// The move by which a habit has lost half of its force.
pub const FADES: f64 = 16.0;

/// How a list names a move: as in a score sheet, without the square that it came from.
pub fn name(mv: Move) -> String {
    if mv.castles {
        return if mv.to.file() > mv.from.file() {
            "O-O"
        } else {
            "O-O-O"
        }
        .to_owned();
    }
    let piece = (mv.role != Role::Pawn).then(|| mv.role.upper_char());
    let takes = mv.capture.map(|_| 'x');
    let prefix: String = piece.into_iter().chain(takes).collect();
    format!("{prefix}{}", mv.to)
}

/// The power that a habit's factor is raised to, from 1 down to 0.
pub fn force(move_number: u32, fades: f64) -> f64 {
    1.0 / (1.0 + (f64::from(move_number) / fades).powi(4))
}

fn is_name(text: &str) -> bool {
    let square = text.strip_prefix(['N', 'B', 'R', 'Q', 'K']).unwrap_or(text);
    let square = square.strip_prefix('x').unwrap_or(square);
    matches!(text, "O-O" | "O-O-O") || square.parse::<Square>().is_ok()
}

/// Each move with its factor, or the entry that is neither.
fn entries(list: &str) -> Result<Vec<(&str, f64)>, &str> {
    let entries = list.split(',').map(str::trim);
    let read = |entry| {
        let (name, factor) = str::split_once(entry, ' ').ok_or(entry)?;
        let factor: f64 = factor.trim().parse().or(Err(entry))?;
        let is_sound = is_name(name) && (0.001..=1000.0).contains(&factor);
        is_sound.then_some((name, factor)).ok_or(entry)
    };
    entries
        .filter(|entry| !entry.is_empty())
        .map(read)
        .collect()
}

impl Stage for Habits {
    fn about(&self) -> About {
        let list = "Moves with their factors, such as \"Bf4 3, c3 2, xd5 0.5, O-O 1.5\"";
        let fades = "The move by which a habit has lost half of its force";
        About::new("habits", "Favours or shuns named moves in the opening")
            .attribute("symmetric", "false")
            .param(Param::text("white", list, ""))
            .param(Param::text("black", "The same, with the black pieces", ""))
            .param(Param::number("fades", fades, FADES, 1.0..=1000.0))
    }

    fn weigh(&self, turn: &Turn, weights: &mut [f64]) {
        let list = turn.text(turn.position.color(Us).fold_wb("white", "black"));
        let habits = match entries(list) {
            Ok(habits) => habits,
            Err(entry) => {
                let wanted = "a move and a factor from 0.001 to 1000, as in \"Bf4 3\"";
                return turn.fail(format!("\"{entry}\" is not {wanted}"));
            }
        };
        let force = force(turn.position.move_number(), turn.number("fades"));
        for (weight, candidate) in weights.iter_mut().zip(&turn.candidates) {
            let name = name(candidate.mv);
            let habit = habits.iter().find(|(known, _)| *known == name);
            *weight *= habit.map_or(1.0, |(_, factor)| factor.powf(force));
        }
    }
}

#[cfg(test)]
mod tests {
    use foible_sdk::testing::Scene;

    use super::*;

    #[test]
    fn a_habit_multiplies_the_odds_with_its_own_colour_only() {
        let odds = |list: &str| {
            let scene = Scene::start().priors(&[("e4", 0.5), ("Nf3", 0.5)]);
            let outcome = scene.with(list, "Nf3 3, xe4 9").run(stage(Habits));
            (100.0 * outcome.value("Nf3") / outcome.value("e4")).round()
        };
        assert_eq!([odds("white"), odds("black")], [300.0, 100.0]);
        assert!(force(16, FADES) == 0.5 && force(40, FADES) < 0.03);
    }

    #[test]
    fn an_entry_that_could_never_match_is_named() {
        for entry in ["exd5 2", "Nbd2 2", "Bf4", "Bf4 0", "Bf4 lots"] {
            assert_eq!(entries(&format!("e4 2, {entry},")), Err(entry));
        }
    }
}
