//! Checks each overlay against shakmaty's legal moves, which share no code with `Scene`.

use std::collections::BTreeSet;

use rand::prelude::*;
use shakmaty::{
    CastlingMode, Chess, Color, EnPassantMode, Move, Position, PositionError, Role, Square,
};

use crate::vision::captures::value;
use crate::vision::{Mark, Overlay, Tone, marks};
use crate::{parse_move, san};

/// From seeded games that are rich in captures, promotions and en passant.
fn positions() -> Vec<Chess> {
    let (mut random, mut found) = (SmallRng::seed_from_u64(16), Vec::new());
    while found.len() < 5000 {
        let mut position = Chess::default();
        for _ in 0..120 {
            let moves = position.legal_moves();
            let pawns = moves
                .iter()
                .filter(|mv| mv.role() == Role::Pawn)
                .collect::<Vec<_>>();
            let Some(&mv) = pawns
                .into_iter()
                .choose(&mut random)
                .filter(|_| random.random_range(0..3) == 0)
                .or(moves.iter().choose(&mut random))
            else {
                break;
            };
            position.play_unchecked(mv);
            found.push(position.clone());
        }
    }
    found
}

fn after(position: &Chess, mv: Move) -> Chess {
    position.clone().play(mv).unwrap()
}

fn victim(mv: Move) -> Square {
    if mv.is_en_passant() {
        Square::from_coords(mv.to().file(), mv.from().unwrap().rank())
    } else {
        mv.to()
    }
}

/// The cheapest piece first.
fn captures(position: &Chess, square: Square) -> Vec<Move> {
    let is_wanted =
        |mv: &Move| victim(*mv) == square && mv.promotion().is_none_or(|role| role == Role::Queen);
    let mut moves: Vec<Move> = position
        .capture_moves()
        .into_iter()
        .filter(is_wanted)
        .collect();
    moves.sort_by_key(|mv| (mv.role(), mv.from()));
    moves
}

fn net(position: &Chess, mv: Move) -> i32 {
    let next = after(position, mv);
    let reply = captures(&next, mv.to())
        .first()
        .map_or(0, |&reply| net(&next, reply).max(0));
    value(mv.capture().unwrap()) + 8 * i32::from(mv.is_promotion()) - reply
}

/// With the other side to move, and a change to the board.
fn edited(
    position: &Chess,
    turn: Color,
    change: impl FnOnce(&mut shakmaty::Board),
) -> Option<Chess> {
    let mut setup = position.to_setup(EnPassantMode::Legal);
    (setup.turn, setup.ep_square, setup.castling_rights) = (turn, None, Default::default());
    change(&mut setup.board);
    let position = setup.position(CastlingMode::Standard);
    position
        .or_else(PositionError::ignore_impossible_check)
        .or_else(PositionError::ignore_too_much_material)
        .ok()
}

fn square(name: &str) -> Square {
    name.parse().unwrap()
}

/// Whether the piece gives check or can be taken by that attacker, if the side could move again.
fn reaches(position: &Chess, side: Color, attacker: Square, target: Square) -> bool {
    if position.board().role_at(target) == Some(Role::King) {
        return position
            .king_attackers(target, side, position.board().occupied())
            .contains(attacker);
    }
    // With the other king in check, no legal position says.
    edited(position, side, |_| ()).is_none_or(|again| {
        captures(&again, target)
            .iter()
            .any(|mv| mv.from() == Some(attacker))
    })
}

/// Says how many claims of each overlay it checked.
fn check(position: &Chess, counts: &mut [usize; 9]) {
    let (side, fen) = (
        position.turn(),
        shakmaty::fen::Fen::from_position(position, EnPassantMode::Legal),
    );
    let all = marks(position, side);
    let own = |overlay, start: &'static str| {
        all.iter()
            .filter(move |mark: &&Mark| mark.overlay == overlay && mark.text.starts_with(start))
    };
    let mut count = |overlay: Overlay, claims: usize| counts[overlay as usize] += claims;

    let shown: BTreeSet<_> = own(Overlay::Threats, "Their")
        .map(|mark| (square(&mark.squares[0]), mark.tone == Tone::Good))
        .collect();
    let is_won = |square| {
        captures(position, square)
            .iter()
            .any(|&mv| net(position, mv) > 0)
    };
    let legal: BTreeSet<_> = position
        .capture_moves()
        .into_iter()
        .map(victim)
        .map(|square| (square, is_won(square)))
        .collect();
    assert_eq!(shown, legal, "threats in {fen}");
    count(Overlay::Threats, shown.len());

    let last_word = |mark: &Mark| mark.text.rsplit(' ').next().unwrap().to_owned();
    let shown: BTreeSet<_> = own(Overlay::CheckThreats, "You").map(last_word).collect();
    let checks = position
        .legal_moves()
        .into_iter()
        .filter(|&mv| after(position, mv).is_check());
    assert_eq!(
        shown,
        checks.map(|mv| san(position, mv)).collect(),
        "checks in {fen}"
    );
    count(Overlay::CheckThreats, shown.len());

    let shown: BTreeSet<_> = own(Overlay::CaptureSafety, "")
        .map(|mark| mark.text.split(' ').next().unwrap().to_owned())
        .collect();
    let legal = position
        .capture_moves()
        .into_iter()
        .flat_map(|mv| captures(position, victim(mv)));
    assert_eq!(
        shown,
        legal.map(|mv| san(position, mv)).collect(),
        "captures in {fen}"
    );
    count(Overlay::CaptureSafety, shown.len());

    for mark in own(Overlay::Forks, "You can") {
        let mv = parse_move(position, &last_word(mark)).unwrap();
        let (next, forker) = (after(position, mv), square(&mark.arrows[0][1]));
        assert!(
            mark.squares
                .iter()
                .all(|prize| reaches(&next, side, forker, square(prize))),
            "{} in {fen}",
            mark.text
        );
        assert!(
            captures(&next, forker)
                .iter()
                .all(|&reply| net(&next, reply) <= 0),
            "{} in {fen}",
            mark.text
        );
        count(Overlay::Forks, 1);
    }
    for mark in own(Overlay::DiscoveredAttacks, "Your") {
        let [slider, target] = mark.arrows[0].each_ref().map(|name| square(name));
        let mut moves = position
            .legal_moves()
            .into_iter()
            .filter(|mv| mv.from() == Some(square(&mark.squares[0])));
        assert!(
            moves.any(|mv| reaches(&after(position, mv), side, slider, target)),
            "{} in {fen}",
            mark.text
        );
        count(Overlay::DiscoveredAttacks, 1);
    }
    for (overlay, start) in [(Overlay::Pins, "Their"), (Overlay::XRays, "Your")] {
        for mark in own(overlay, start) {
            let ([slider, target], screen) = (
                mark.arrows[0].each_ref().map(|name| square(name)),
                square(&mark.squares[0]),
            );
            let between = shakmaty::attacks::between(slider, target) & position.board().occupied();
            assert_eq!(
                between.single_square(),
                Some(screen),
                "{} in {fen}",
                mark.text
            );
            let opened = edited(position, side, |board| board.discard_piece_at(screen));
            let is_real = opened.is_none_or(|opened| reaches(&opened, side, slider, target));
            assert!(
                is_real || overlay == Overlay::XRays,
                "{} in {fen}",
                mark.text
            );
            count(overlay, 1);
        }
    }
    for mark in own(Overlay::Overloaded, "Their") {
        for [guard, ward] in &mark.arrows {
            let first = captures(position, square(ward))[0];
            let replies: Vec<_> = captures(&after(position, first), first.to())
                .iter()
                .map(|mv| mv.from())
                .collect();
            assert_eq!(replies, [Some(square(guard))], "{} in {fen}", mark.text);
        }
        count(Overlay::Overloaded, 1);
    }

    // A pawn is put on each square, since it hardly ever changes what is legal.
    let weak: Vec<Square> = own(Overlay::WeakSquares, "Your")
        .flat_map(|mark| &mark.squares)
        .map(|name| square(name))
        .collect();
    let is_inner = |square: &Square| (1..4).contains(&side.relative_rank(square.rank()).to_u32());
    for empty in (!position.board().occupied())
        .into_iter()
        .filter(is_inner)
        .filter(|_| !position.is_check())
    {
        let invaded = edited(position, side, |board| {
            board.set_piece_at(empty, (!side).pawn())
        });
        if let Some(invaded) = invaded.filter(|invaded| !invaded.is_check()) {
            assert_eq!(
                weak.contains(&empty),
                captures(&invaded, empty).is_empty(),
                "{empty} in {fen}"
            );
            count(Overlay::WeakSquares, 1);
        }
    }
}

#[test]
fn every_overlay_agrees_with_the_legal_moves_in_five_thousand_positions() {
    let mut counts = [0; 9];
    positions()
        .iter()
        .for_each(|position| check(position, &mut counts));
    assert!(counts.iter().all(|&claims| claims > 100), "{counts:?}");
}

#[test]
fn the_side_that_waits_is_shown_what_it_would_be_shown_on_its_turn() {
    for position in positions()
        .into_iter()
        .step_by(5)
        .filter(|position| position.legal_ep_square().is_none())
    {
        let Ok(passed) = position.clone().swap_turn() else {
            continue;
        };
        let texts = |position: &Chess| {
            marks(position, Color::White)
                .into_iter()
                .map(|mark| mark.text)
                .collect::<Vec<_>>()
        };
        assert_eq!(texts(&position), texts(&passed));
    }
}
