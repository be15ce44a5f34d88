use foible_sdk::prelude::*;

use crate::{Measure, count};

pub(crate) const BALANCE: Measure = Measure(
    "material",
    "Own material less the opponent's, in pawns",
    2.0,
    |position| (position.material(Us) - position.material(Them)).into(),
);

pub(crate) const PIECE_COUNT: Measure = Measure(
    "piece-count",
    "All pieces on the board; a negative strength simplifies",
    1.0,
    |position| count(position.occupied()),
);

pub(crate) const QUEENS: Measure = Measure(
    "queens",
    "Queens of both colours on the board",
    1.0,
    |position| count(position.board().queens()),
);

#[cfg(test)]
mod tests {
    use super::*;
    use crate::assert_measures;

    #[test]
    fn known_answers() {
        assert_measures(
            "8/P3k3/8/3pP3/8/8/1q6/1Q2K3 w - d6 0 1",
            &[
                (BALANCE, 1.0, "a8=R", 4.0),
                (BALANCE, 1.0, "exd6+", 1.0),
                (PIECE_COUNT, 7.0, "exd6+", -1.0),
                (QUEENS, 2.0, "a8=Q", 1.0),
                (QUEENS, 2.0, "Qxb2", -1.0),
            ],
        );
    }
}
