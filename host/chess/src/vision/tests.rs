use shakmaty::Color;

use super::Overlay::*;
use super::Tone::*;
use super::{Overlay, Tone};
use crate::History;

#[track_caller]
fn check(fen: &str, overlay: Overlay, expected: &[(Tone, &str)]) {
    let marks = super::marks(History::from_fen(fen).unwrap().position(), Color::White);
    let found = marks
        .iter()
        .filter(|mark| mark.overlay == overlay)
        .map(|mark| (mark.tone, mark.text.as_str()));
    assert_eq!(found.collect::<Vec<_>>(), expected);
}

#[test]
fn a_threat_counts_the_defenders() {
    let fen = "r1bqkb1r/pppp1ppp/2n2n2/4p3/4P3/5N2/PPPP1PPP/RNBQKB1R w KQkq - 4 4";
    check(
        fen,
        Threats,
        &[
            (Bad, "Your pawn on e4 can be won"),
            (Even, "Their pawn on e5 is attacked, but defended"),
        ],
    );
}

#[test]
fn captures_win_trade_or_lose_and_a_pinned_piece_cannot_take_back() {
    let expected = [
        (Even, "exd5 is an even trade"),
        (Good, "Rxh5 wins 3 pawns' worth"),
        (Bad, "Qxd5 loses 8 pawns' worth"),
    ];
    check(
        "k7/8/2p1p3/3p3n/4P3/1Q6/8/K6R w - - 0 1",
        CaptureSafety,
        &expected,
    );
    check(
        "4k3/4n3/8/3p4/8/1B6/8/K3R3 w - - 0 1",
        CaptureSafety,
        &[
            (Good, "Bxd5 wins a pawn's worth"),
            (Bad, "Rxe7+ loses 2 pawns' worth"),
        ],
    );
}

#[test]
fn pins_are_to_the_king_or_to_something_worth_winning() {
    let fen = "rnbqk2r/pppp1ppp/4pn2/6B1/1bPP4/2N5/PP2PPPP/R2QKBNR b KQkq - 3 4";
    check(
        fen,
        Pins,
        &[
            (Bad, "Your knight on c3 is pinned to the king on e1"),
            (Good, "Their knight on f6 is pinned to the queen on d8"),
        ],
    );
}

#[test]
fn a_fork_needs_two_prizes_and_a_safe_square() {
    check(
        "r3k3/8/8/3N4/8/8/8/4K3 w - - 0 1",
        Forks,
        &[(
            Good,
            "You can fork the rook on a8 and the king on e8 with Nc7+",
        )],
    );
    check("r2bk3/8/8/3N4/8/8/8/4K3 w - - 0 1", Forks, &[]);
    check("4k3/8/8/3p4/2N1B3/8/8/7K w - - 0 1", Forks, &[]);
    check(
        "4k3/8/4p3/3p4/2N1B3/8/8/7K w - - 0 1",
        Forks,
        &[(
            Bad,
            "Their pawn on d5 forks the knight on c4 and the bishop on e4",
        )],
    );
}

#[test]
fn a_discovered_attack_needs_a_piece_that_can_step_aside() {
    let expected = [(
        Good,
        "Your knight on e4 can uncover the rook on e1 against the king on e8",
    )];
    check(
        "4k3/8/8/8/4N3/8/8/K3R3 w - - 0 1",
        DiscoveredAttacks,
        &expected,
    );
    check("4k3/8/8/8/4P3/8/8/K3R3 w - - 0 1", DiscoveredAttacks, &[]);
}

#[test]
fn a_skewer_is_an_x_ray_and_no_pin() {
    let fen = "4r2k/8/8/4q3/8/8/3K4/4R3 w - - 0 1";
    check(
        fen,
        XRays,
        &[(
            Good,
            "Your rook on e1 looks through the queen on e5 at the rook on e8",
        )],
    );
    check(fen, Pins, &[]);
}

#[test]
fn an_overloaded_piece_is_the_only_defender_twice() {
    check(
        "7k/3q4/2n1b3/8/8/8/8/K1R1R3 w - - 0 1",
        Overloaded,
        &[(Good, "Their queen on d7 alone defends c6 and e6")],
    );
    check("7k/1p1q4/2n1b3/8/8/8/8/K1R1R3 w - - 0 1", Overloaded, &[]);
}

#[test]
fn weak_squares_are_the_unguarded_ones_at_home() {
    let marks = super::marks(&Default::default(), Color::Black);
    let weak: Vec<_> = marks
        .iter()
        .map(|mark| (mark.overlay, mark.tone, mark.squares.concat()))
        .collect();
    assert_eq!(
        weak,
        [
            (WeakSquares, Bad, "a5b5c5d5e5f5g5h5".into()),
            (WeakSquares, Good, "a4b4c4d4e4f4g4h4".into())
        ]
    );
}

#[test]
fn checks_are_shown_for_both_sides_and_mate_is_named() {
    check(
        "r5k1/8/8/8/8/8/5PPP/6K1 w - - 0 1",
        CheckThreats,
        &[(Bad, "They can mate with Ra1#")],
    );
    check(
        "6k1/8/8/3N4/8/8/8/6K1 b - - 0 1",
        CheckThreats,
        &[
            (Good, "You can check with Nf6+"),
            (Good, "You can check with Ne7+"),
        ],
    );
}

#[test]
fn a_pinned_piece_neither_threatens_nor_guards() {
    check(
        "4k3/8/2n5/1B6/3Q4/8/8/4K3 w - - 0 1",
        Threats,
        &[(Good, "Their knight on c6 can be won")],
    );
    check("4k3/8/2n5/1B6/1R1R4/8/8/4K3 w - - 0 1", Forks, &[]);
}

#[test]
fn an_underpromotion_can_mate() {
    check(
        "6nb/5Ppk/6pp/8/8/8/8/4K3 w - - 0 1",
        CheckThreats,
        &[
            (Good, "You can check with fxg8=Q+"),
            (Good, "You can check with fxg8=B+"),
            (Good, "You can mate with f8=N#"),
        ],
    );
}

#[test]
fn a_pawn_can_be_won_en_passant() {
    let fen = "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 1";
    check(fen, Threats, &[(Good, "Their pawn on d5 can be won")]);
    check(fen, CaptureSafety, &[(Good, "exd6 wins a pawn's worth")]);
}

#[test]
fn a_piece_that_cannot_move_uncovers_nothing() {
    check(
        "4k3/7r/8/8/3p4/3P4/2B5/4K3 w - - 0 1",
        DiscoveredAttacks,
        &[],
    );
}

#[test]
fn a_forked_piece_is_shown_as_lost_while_its_king_is_in_check() {
    check(
        "4k3/8/8/8/8/8/2n5/R3K3 w - - 0 1",
        Threats,
        &[(Bad, "Your rook on a1 can be won")],
    );
}
