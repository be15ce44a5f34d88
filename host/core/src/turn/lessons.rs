//! Keeps a bot from the errors that it has studied.

use super::floor;
use super::state::Turn;
use crate::Avoided;

impl Turn<'_> {
    /// Gives each known error's probability to its correction, or else to the other moves. A
    /// correction cannot pass the floor, and a bot with nothing else to play keeps its error.
    pub(super) fn heed_lessons(&self, probabilities: &mut Vec<f64>) -> Vec<Avoided> {
        let lessons = &self.player.lessons;
        if lessons.lessons.is_empty() || self.trace.exemption == Some(crate::Exemption::Premove) {
            return Vec::new();
        }
        let place = |mv| self.moves.iter().position(|&candidate| candidate == mv);
        let read = |lesson: &crate::Lesson| {
            let (_, error, correction) = lesson.read()?;
            Some((lesson.number, place(error)?, place(correction)))
        };
        let known: Vec<_> = lessons
            .about(&self.history.fen())
            .filter_map(read)
            .collect();
        let is_error: Vec<bool> = (0..self.moves.len())
            .map(|index| known.iter().any(|lesson| lesson.1 == index))
            .collect();
        // Only the floor counts here: a book that lacks the correction should not hold it back.
        let is_allowed = |&index: &usize| {
            !is_error[index] && (self.trace.exemption.is_some() || !self.past_floor[index])
        };

        let (mut weights, mut avoided) = (probabilities.clone(), Vec::new());
        for &(lesson, error, correction) in
            known.iter().filter(|lesson| probabilities[lesson.1] > 0.0)
        {
            let correction = correction.filter(is_allowed);
            correction.inspect(|&correction| weights[correction] += probabilities[error]);
            let correction = correction.map(|index| self.moves[index]);
            avoided.push(Avoided {
                lesson,
                error: self.moves[error],
                correction,
                probability: probabilities[error],
            });
        }
        match floor::enforce(&weights, &is_error).filter(|_| !avoided.is_empty()) {
            Some(heeded) => (*probabilities = heeded, avoided).1,
            None => Vec::new(),
        }
    }
}
