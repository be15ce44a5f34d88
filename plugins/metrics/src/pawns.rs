use foible_sdk::prelude::*;

use crate::{Measure, count};

pub(crate) const PASSED: Measure = Measure(
    "passed-pawns",
    "Own pawns that no enemy pawn can stop",
    1.0,
    |position| count(position.pawns(Us).passed()),
);

pub(crate) const ADVANCEMENT: Measure = Measure(
    "pawn-advancement",
    "Ranks that own pawns have advanced, in all",
    2.0,
    |position| {
        position
            .pieces(Us, Role::Pawn)
            .into_iter()
            .map(|pawn| f64::from(position.rank(Us, pawn) - 2))
            .sum()
    },
);

pub(crate) const DOUBLED: Measure = Measure(
    "doubled-pawns",
    "Own pawns beyond the first on each file",
    1.0,
    |position| position.pawns(Us).doubled().into(),
);

pub(crate) const ISOLATED: Measure = Measure(
    "isolated-pawns",
    "Own pawns with none on an adjacent file",
    1.0,
    |position| count(position.pawns(Us).isolated()),
);

pub(crate) const ISLANDS: Measure = Measure(
    "pawn-islands",
    "Runs of adjacent files that hold own pawns",
    1.0,
    |position| position.pawns(Us).islands().into(),
);

pub(crate) const CONNECTED: Measure = Measure(
    "connected-pawns",
    "Own pawns with a neighbour within one rank",
    1.5,
    |position| count(position.pawns(Us).connected()),
);

pub(crate) const STRUCTURE: Measure = Measure(
    "pawn-structure",
    "Minus the sum of islands, doubled pawns and isolated pawns",
    1.0,
    |position| -f64::from(position.pawns(Us).weaknesses()),
);

#[cfg(test)]
mod tests {
    use super::*;
    use crate::assert_measures;

    #[test]
    fn known_answers() {
        assert_measures(
            "4k3/8/8/P2pP3/P7/8/5PP1/4K3 w - d6 0 1",
            &[
                (PASSED, 5.0, "exd6", 0.0),
                (ADVANCEMENT, 8.0, "g4", 2.0),
                (ISOLATED, 2.0, "exd6", 1.0),
                (ISLANDS, 2.0, "exd6", 1.0),
                (CONNECTED, 2.0, "g4", -2.0),
                (STRUCTURE, -5.0, "exd6", -2.0),
            ],
        );
        assert_measures(
            "4k3/8/8/3p4/4P3/3P4/8/4K3 w - - 0 1",
            &[(PASSED, 0.0, "exd5", 2.0), (DOUBLED, 0.0, "exd5", 1.0)],
        );
    }
}
