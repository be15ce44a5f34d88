//! Motifs in which a bishop, rook or queen looks through one man at another.

use foible_sdk::{Position, Side};
use shakmaty::{Role, Square, attacks};

use crate::{Mark, Overlay, is_prize, man, whose, worth};

/// Each slider with a man that it reaches, and the enemy man directly behind that one.
fn alignments(position: &Position, side: Side) -> Vec<[Square; 3]> {
    let (board, mut found) = (position.board(), Vec::new());
    for slider in position.men(side) & board.sliders() {
        let (piece, seen) = (board.piece_at(slider).expect("a slider is a piece"), position.attacks_from(slider));
        for screen in seen & position.occupied() {
            let beyond = attacks::attacks(slider, piece, position.occupied().without(screen)) & !seen;
            found.extend((beyond & position.men(!side)).first().map(|target| [slider, screen, target]));
        }
    }
    found
}

pub(crate) fn motifs(position: &Position, side: Side) -> Vec<Mark> {
    let classify = |[slider, screen, target]: [Square; 3]| {
        let [attacker, front, back] = [slider, screen, target].map(|square| man(position, square));
        // The man in front will have gone, so it is no defender.
        let is_worth_it = is_prize(position, side, slider, target)
            || position.attackers(!side, target).single_square() == Some(screen);
        let (overlay, text) = if position.men(side).contains(screen) {
            let can_leave = position.board().role_at(screen) != Some(Role::Pawn)
                || screen.file() != slider.file()
                || (position.attacks_from(screen) & position.men(!side)).any();
            let text = format!("{} {front} can uncover the {attacker} against the {back}", whose(side));
            (is_worth_it && can_leave).then_some((Overlay::DiscoveredAttacks, text))?
        } else if worth(position, target) > worth(position, screen) && is_worth_it {
            (Overlay::Pins, format!("{} {front} is pinned to the {back}", whose(!side)))
        } else {
            (Overlay::XRays, format!("{} {attacker} looks through the {front} at the {back}", whose(side)))
        };
        Some(Mark::new(overlay, side, text).on([screen]).arrow(slider, target))
    };
    alignments(position, side).into_iter().filter_map(classify).collect()
}
