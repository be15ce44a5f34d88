//! The rules that turn evaluations into grades. A released policy never changes.

use std::fmt;
use std::str::FromStr;

use foible_chess::Score;
use foible_chess::openings::CATALOGUE;
use serde::{Deserialize, Serialize};
use shakmaty::{Chess, Move, Position};

/// The catalogue also names traps and jokes, such as Fool's Mate. A move that loses this much is no theory.
const NO_THEORY: f64 = 30.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Policy {
    /// It knows opening theory and only moves.
    #[default]
    V2,
    /// BlunderLoop's four grades.
    V1,
    /// Chess Gimmicks' seven labels.
    GimmicksV1,
}

/// From the best to the worst.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    schemars::JsonSchema,
)]
#[serde(rename_all = "lowercase")]
pub enum Grade {
    Book,
    Forced,
    Best,
    Excellent,
    Good,
    Inaccuracy,
    Mistake,
    Miss,
    Blunder,
}

impl Grade {
    pub fn is_error(self) -> bool {
        self >= Self::Inaccuracy
    }

    pub fn name(self) -> &'static str {
        [
            "book",
            "forced",
            "best",
            "excellent",
            "good",
            "inaccuracy",
            "mistake",
            "miss",
            "blunder",
        ][self as usize]
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        Policy::GimmicksV1
            .grades()
            .iter()
            .copied()
            .find(|grade| grade.name() == name)
    }

    /// PGN's numeric glyph, and how people write it.
    pub fn glyph(self) -> Option<(u8, &'static str)> {
        match self {
            Self::Book | Self::Forced | Self::Best | Self::Excellent | Self::Good => None,
            Self::Inaccuracy => Some((6, "?!")),
            Self::Mistake | Self::Miss => Some((2, "?")),
            Self::Blunder => Some((4, "??")),
        }
    }
}

/// From 0 to 100, to the two decimals that a report shows, so that its grades follow from its figures.
///
/// Mates lie beyond every centipawn score, as in Lichess's analysis board.
pub fn win_chance(score: Score) -> f64 {
    let chance = match score {
        Score::Cp(_) => score.win_percent(),
        Score::Mate(0) => 0.0,
        Score::Mate(moves) => {
            let centipawns =
                100.0 * f64::from(moves.signum() * (21 - moves.saturating_abs().min(10)));
            100.0 / (1.0 + (-Score::LOG_ODDS * centipawns).exp())
        }
    };
    hundredths(chance)
}

pub(crate) fn hundredths(number: f64) -> f64 {
    (number * 100.0).round() / 100.0
}

/// What one move did to the evaluation.
#[derive(Clone, Copy, Debug)]
pub struct Swing {
    /// For the mover.
    pub before: Score,
    /// For the opponent, whose turn it then is. Mate in 0 is checkmate.
    pub reply: Score,
}

impl Swing {
    pub fn win_before(self) -> f64 {
        win_chance(self.before)
    }

    pub fn win_after(self) -> f64 {
        hundredths(100.0 - win_chance(self.reply))
    }

    /// Points of winning chance given up.
    pub fn drop(self) -> f64 {
        hundredths(self.win_before() - self.win_after()).max(0.0)
    }

    /// The evaluation after the move, for the mover, counting the move itself toward a mate.
    pub(crate) fn after(self) -> Score {
        match self.reply {
            Score::Mate(moves) if moves <= 0 => Score::Mate(1 - moves),
            reply => -reply,
        }
    }

    pub(crate) fn centipawn_loss(self) -> f64 {
        let clamped = |score: Score| score.centipawns().clamp(-1000.0, 1000.0);
        (clamped(self.before) - clamped(self.after())).max(0.0)
    }
}

fn mates(score: Score) -> bool {
    matches!(score, Score::Mate(1..))
}

impl Policy {
    pub const ALL: [Self; 3] = [Self::V2, Self::V1, Self::GimmicksV1];

    pub fn grades(self) -> &'static [Grade] {
        use Grade::*;
        match self {
            Self::V2 => &[Book, Forced, Best, Good, Inaccuracy, Mistake, Blunder],
            Self::V1 => &[Best, Inaccuracy, Mistake, Blunder],
            Self::GimmicksV1 => &[Best, Excellent, Good, Inaccuracy, Mistake, Miss, Blunder],
        }
    }

    /// What earns a grade, in points of winning chance.
    pub fn rule(self, grade: Grade) -> &'static str {
        match (self, grade) {
            (_, Grade::Book) => "named opening theory",
            (_, Grade::Forced) => "the only legal move",
            (Self::GimmicksV1, Grade::Best) => "loses nothing",
            (_, Grade::Best | Grade::Excellent) => "loses under 2",
            (_, Grade::Good) => "loses 2 to 5",
            (Self::V1, Grade::Inaccuracy) => "loses 2 to 8",
            (_, Grade::Inaccuracy) => "loses 5 to 10",
            (Self::V1, Grade::Mistake) => "loses 8 to 20",
            (_, Grade::Mistake) => "loses 10 to 20",
            (_, Grade::Miss) => "lets a mate or a gift go",
            (Self::GimmicksV1, Grade::Blunder) => "loses 20 or more, or allows mate",
            (_, Grade::Blunder) => "loses 20 or more",
        }
    }

    /// `previous` is what the opponent's move before this one did.
    pub fn grade(self, position: &Chess, mv: Move, swing: Swing, previous: Option<Swing>) -> Grade {
        let is_theory = || {
            let after = position.clone().play(mv);
            swing.drop() < NO_THEORY && after.is_ok_and(|after| CATALOGUE.contains(&after))
        };
        match self {
            Self::V2 if position.legal_moves().len() == 1 => Grade::Forced,
            Self::V2 if is_theory() => Grade::Book,
            _ => self.by_swing(swing, previous),
        }
    }

    fn by_swing(self, swing: Swing, previous: Option<Swing>) -> Grade {
        match self {
            Self::V2 => match swing.drop() {
                ..2.0 => Grade::Best,
                ..5.0 => Grade::Good,
                ..10.0 => Grade::Inaccuracy,
                ..20.0 => Grade::Mistake,
                _ => Grade::Blunder,
            },
            Self::V1 => match swing.drop() {
                ..2.0 => Grade::Best,
                ..8.0 => Grade::Inaccuracy,
                ..20.0 => Grade::Mistake,
                _ => Grade::Blunder,
            },
            Self::GimmicksV1 => seven_labels(swing, previous),
        }
    }
}

fn seven_labels(swing: Swing, previous: Option<Swing>) -> Grade {
    let (before, after) = (swing.win_before(), swing.win_after());
    let hangs_mate = mates(swing.reply) && !mates(-swing.before);
    let lost_a_mate = mates(swing.before) && !mates(swing.after());
    let spurned_a_gift =
        previous.is_some_and(|gift| gift.drop() >= 10.0) && before >= 70.0 && after <= 60.0;
    match swing.drop() {
        _ if swing.after().centipawns() >= swing.before.centipawns() => Grade::Best,
        _ if hangs_mate => Grade::Blunder,
        10.0.. if after >= 40.0 && (lost_a_mate || spurned_a_gift) => Grade::Miss,
        20.0.. => Grade::Blunder,
        10.0.. => Grade::Mistake,
        5.0.. => Grade::Inaccuracy,
        2.0.. => Grade::Good,
        _ => Grade::Excellent,
    }
}

impl fmt::Display for Policy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["v2", "v1", "gimmicks-v1"][*self as usize])
    }
}

impl FromStr for Policy {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let named = |policy: &Self| text.eq_ignore_ascii_case(&policy.to_string());
        Self::ALL
            .into_iter()
            .find(named)
            .ok_or("expected v2, v1 or gimmicks-v1")
    }
}

#[cfg(test)]
mod tests {
    use foible_chess::Score::{Cp, Mate};

    use super::Grade::*;
    use super::*;

    fn swing(before: Score, after: i32) -> Swing {
        Swing {
            before,
            reply: Cp(-after),
        }
    }

    #[test]
    fn centipawns_are_clamped_and_every_mate_lies_beyond_them() {
        let chances = [
            Mate(0),
            Mate(-1),
            Mate(-40),
            Cp(-5000),
            Cp(0),
            Cp(1000),
            Mate(10),
            Mate(1),
        ]
        .map(win_chance);
        assert_eq!(chances, [0.0, 0.06, 1.71, 2.46, 50.0, 97.54, 98.29, 99.94]);
    }

    #[test]
    fn the_grades_of_v1_change_at_2_8_and_20_points() {
        let grades = [30, -21, -22, -87, -88, -230, -231]
            .map(|after| Policy::V1.by_swing(swing(Cp(0), after), None));
        assert_eq!(
            grades,
            [
                Best, Best, Inaccuracy, Inaccuracy, Mistake, Mistake, Blunder
            ]
        );
    }

    #[test]
    fn v2_spares_theory_and_only_moves_but_not_a_named_trap() {
        let grade = |moves: &str, after: i32| {
            let game = foible_chess::History::default().with_moves(moves).unwrap();
            let ply = game.plies() - 1;
            Policy::V2.grade(
                game.position_after(ply),
                game.moves()[ply],
                swing(Cp(0), after),
                None,
            )
        };
        assert_eq!(grade("e4 e5 f4", -250), Book);
        assert_eq!(grade("f3 e5 g4", -1000), Blunder);
        assert_eq!(grade("e4 f6 Qh5+ g6", -1000), Forced);
        let by_drop = [-21, -22, -54, -55, -110, -111, -230, -231].map(|cp| grade("a3 h6 Ra2", cp));
        assert_eq!(
            by_drop,
            [
                Best, Good, Good, Inaccuracy, Inaccuracy, Mistake, Mistake, Blunder
            ]
        );
    }

    #[test]
    fn the_seven_labels_follow_the_drop() {
        let grades = [0, -5, -30, -60, -120, -300]
            .map(|after| Policy::GimmicksV1.by_swing(swing(Cp(0), after), None));
        assert_eq!(
            grades,
            [Best, Excellent, Good, Inaccuracy, Mistake, Blunder]
        );
    }

    #[test]
    fn hanging_mate_is_a_blunder_even_in_a_lost_game_unless_it_was_coming_anyway() {
        let grade = |before| {
            Policy::GimmicksV1.by_swing(
                Swing {
                    before,
                    reply: Mate(1),
                },
                None,
            )
        };
        assert_eq!(
            [Cp(-2000), Mate(-5), Mate(-1)].map(grade),
            [Blunder, Excellent, Best]
        );
        assert_eq!(
            Policy::GimmicksV1.by_swing(
                Swing {
                    before: Mate(1),
                    reply: Mate(0)
                },
                None
            ),
            Best
        );
    }

    #[test]
    fn a_miss_lets_a_mate_or_a_gift_go_without_losing() {
        let (grade, gift) = (
            |swing, previous| Policy::GimmicksV1.by_swing(swing, previous),
            Some(swing(Cp(0), -400)),
        );
        assert_eq!(
            [
                grade(swing(Mate(2), 0), None),
                grade(swing(Cp(400), 0), gift)
            ],
            [Miss, Miss]
        );
        assert_eq!(
            [
                grade(swing(Cp(400), 0), None),
                grade(swing(Cp(400), -300), gift)
            ],
            [Blunder, Blunder]
        );
    }
}
