use foible_sdk::prelude::*;

use crate::{Measure, count};

pub(crate) const PRESSURE: Measure = Measure(
    "king-pressure",
    "Own attacks on the enemy king and the squares around it",
    2.0,
    |position| position.attack_count(Us, position.king_zone(Them)).into(),
);

pub(crate) const DANGER: Measure = Measure(
    "king-danger",
    "Enemy attacks on and around own king; a negative strength is safer",
    2.0,
    |position| position.attack_count(Them, position.king_zone(Us)).into(),
);

pub(crate) const SHIELD: Measure = Measure(
    "pawn-shield",
    "Own pawns up to two ranks ahead of the king, within one file of it",
    1.0,
    |position| count(position.pawn_shield(Us)),
);

pub(crate) const GIVES_CHECK: Measure = Measure(
    "gives-check",
    "1 when the opponent is in check",
    1.0,
    |position| position.in_check(Them).into(),
);

#[cfg(test)]
mod tests {
    use super::*;
    use crate::assert_measures;

    #[test]
    fn known_answers() {
        assert_measures(
            "3r1k2/8/8/8/8/6P1/7P/4K2R w K - 0 1",
            &[
                (PRESSURE, 0.0, "O-O+", 2.0),
                (DANGER, 2.0, "O-O+", -2.0),
                (SHIELD, 0.0, "O-O+", 2.0),
                (GIVES_CHECK, 0.0, "O-O+", 1.0),
                (GIVES_CHECK, 0.0, "Rg1", 0.0),
            ],
        );
    }
}
