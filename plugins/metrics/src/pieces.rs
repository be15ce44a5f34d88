use foible_sdk::prelude::*;

use crate::{Measure, count};

pub(crate) const CENTRALIZATION: Measure = Measure(
    "centralization",
    "Closeness of own pieces to the centre: 0 in a corner, 6 in the middle",
    2.0,
    |position| {
        let off_centre = |coordinate: u32| (f64::from(coordinate) - 3.5).abs();
        position
            .officers(Us)
            .into_iter()
            .map(|piece| {
                7.0 - off_centre(piece.file().to_u32()) - off_centre(piece.rank().to_u32())
            })
            .sum()
    },
);

pub(crate) const OUTPOSTS: Measure = Measure(
    "outposts",
    "Own minor pieces from the fourth rank on that a pawn guards and none can chase",
    1.0,
    |position| {
        let secure = position.pawns(Us).attacks() & !position.pawns(Them).attack_span();
        count(position.minors(Us) & position.ranks(Us, 4..=8) & secure)
    },
);

pub(crate) const MOBILITY: Measure =
    Measure("mobility", "Own attacks on all squares", 5.0, |position| {
        position.attack_count(Us, Bitboard::FULL).into()
    });

pub(crate) const BISHOP_PAIR: Measure = Measure(
    "bishop-pair",
    "1 with two bishops, not counting one that the opponent is about to take",
    1.0,
    |position| {
        // No move of its own loses a bishop, so without this the metric would never tell moves apart.
        let cheap_takers = position.minors(Them) | position.pieces(Them, Role::Pawn);
        let doomed = |bishop| {
            position.to_move() == Them
                && ((position.attackers(Them, bishop) & cheap_takers).any()
                    || position.exchange(Them, bishop) > 0)
        };
        f64::from(
            position
                .pieces(Us, Role::Bishop)
                .into_iter()
                .filter(|&bishop| !doomed(bishop))
                .count()
                >= 2,
        )
    },
);

pub(crate) const ROOKS_ON_OPEN_FILES: Measure = Measure(
    "rooks-on-open-files",
    "Own rooks on files with no pawns",
    1.0,
    |position| {
        count(
            position.pieces(Us, Role::Rook)
                & !position.pawns(Us).files()
                & !position.pawns(Them).files(),
        )
    },
);

pub(crate) const ROOKS_ON_SEVENTH: Measure = Measure(
    "rooks-on-seventh",
    "Own rooks on the seventh rank",
    1.0,
    |position| count(position.pieces(Us, Role::Rook) & position.ranks(Us, 7..=7)),
);

pub(crate) const DEVELOPMENT: Measure = Measure(
    "development",
    "Own knights and bishops off the back rank",
    1.0,
    |position| count(position.minors(Us) & position.ranks(Us, 2..=8)),
);

#[cfg(test)]
mod tests {
    use super::*;
    use crate::assert_measures;

    #[test]
    fn known_answers() {
        assert_measures(
            "4k3/1p5p/3p4/8/4P3/2N5/8/R3K2R w KQ - 0 1",
            &[
                (CENTRALIZATION, 4.0, "Nd5", 2.0),
                (OUTPOSTS, 0.0, "Nd5", 1.0),
                (OUTPOSTS, 0.0, "Nb5", 0.0),
                (ROOKS_ON_OPEN_FILES, 1.0, "O-O", 1.0),
                (ROOKS_ON_SEVENTH, 0.0, "Rxh7", 1.0),
                (DEVELOPMENT, 1.0, "Nb1", -1.0),
            ],
        );
        assert_measures(
            "4k3/2p5/8/8/4P3/2N5/8/4K3 w - - 0 1",
            &[(OUTPOSTS, 0.0, "Nd5", 0.0)],
        );
        assert_measures(
            "4k3/8/8/8/8/8/8/N6K w - - 0 1",
            &[(MOBILITY, 5.0, "Nb3", 4.0)],
        );
        assert_measures(
            "4k3/1p6/2n5/1B6/8/8/8/2B1K3 w - - 0 1",
            &[
                (BISHOP_PAIR, 1.0, "Bxc6+", -1.0),
                (BISHOP_PAIR, 1.0, "Ba4", 0.0),
            ],
        );
    }
}
