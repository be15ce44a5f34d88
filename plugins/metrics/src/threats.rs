use foible_sdk::prelude::*;

use crate::{Measure, count};

pub(crate) const ATTACKED: Measure = Measure(
    "attacked-pieces",
    "Enemy pieces under attack",
    1.5,
    |position| count(position.men(Them) & position.attacked(Us)),
);

pub(crate) const LOOSE_ENEMIES: Measure = Measure(
    "loose-enemy-pieces",
    "Enemy pieces that are attacked and undefended",
    1.0,
    |position| count(position.hanging(Them)),
);

pub(crate) const HANGING: Measure = Measure(
    "hanging-pieces",
    "Own pieces that are attacked and undefended",
    1.0,
    |position| count(position.hanging(Us)),
);

pub(crate) const DEFENSE: Measure = Measure(
    "piece-defense",
    "Defences of own pieces, in all",
    3.0,
    |position| position.attack_count(Us, position.men(Us)).into(),
);

pub(crate) const DEFENDED: Measure = Measure(
    "defended-pieces",
    "Own pieces, other than the king, that have a defender",
    1.5,
    |position| count(position.men(Us) & position.attacked(Us) & !position.board().kings()),
);

#[cfg(test)]
mod tests {
    use super::*;
    use crate::assert_measures;

    #[test]
    fn known_answers() {
        assert_measures(
            "r3k3/8/8/3N4/8/8/P7/1R5K w - - 0 1",
            &[
                (ATTACKED, 0.0, "Nc7+", 2.0),
                (LOOSE_ENEMIES, 0.0, "Nc7+", 1.0),
                (HANGING, 1.0, "Nc3", -1.0),
                (DEFENSE, 1.0, "Nc3", 2.0),
                (DEFENDED, 0.0, "Nb4", 2.0),
            ],
        );
    }
}
