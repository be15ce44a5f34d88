use foible_sdk::prelude::*;

use crate::{Measure, count};

pub(crate) const WEAK: Measure = Measure(
    "weak-squares",
    "Empty squares in own half that nothing of its own attacks",
    2.5,
    |position| count(position.weak_squares(Us)),
);

pub(crate) const ENEMY_HOLES: Measure = Measure(
    "enemy-holes",
    "Empty squares in the enemy half that the opponent does not attack",
    2.0,
    |position| count(position.weak_squares(Them)),
);

pub(crate) const CENTER: Measure = Measure(
    "center-control",
    "Own attacks on d4, e4, d5 and e5",
    2.0,
    |position| position.attack_count(Us, Bitboard::CENTER).into(),
);

pub(crate) const SPACE: Measure = Measure(
    "space",
    "Empty squares in the enemy half that it attacks",
    2.5,
    |position| count(position.ranks(Us, 5..=8) & position.attacked(Us) & !position.occupied()),
);

#[cfg(test)]
mod tests {
    use super::*;
    use crate::assert_measures;

    #[test]
    fn known_answers() {
        assert_measures(
            "k7/8/8/8/8/8/4P3/7K w - - 0 1",
            &[
                (WEAK, 25.0, "e4", 2.0),
                (CENTER, 0.0, "e3", 1.0),
                (SPACE, 0.0, "e4", 2.0),
            ],
        );
        assert_measures(
            "k7/8/8/3n4/4P3/8/8/7K w - - 0 1",
            &[(ENEMY_HOLES, 23.0, "exd5", 4.0)],
        );
    }
}
