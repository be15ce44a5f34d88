//! Men and squares that are short of defenders. Each finder gives the motifs that favour `side`.

use foible_sdk::{Position, Side};
use shakmaty::Square;

use crate::{Mark, Overlay, Tone, man, whose};

fn attacked_men(position: &Position, side: Side) -> impl Iterator<Item = Square> {
    (position.men(!side) & position.attacked(side) & !position.board().kings()).into_iter()
}

pub(crate) fn threats(position: &Position, side: Side) -> Vec<Mark> {
    let mark = |square: Square| {
        let (owner, man, is_lost) = (whose(!side), man(position, square), position.exchange(side, square) > 0);
        let text = format!("{owner} {man} {}", if is_lost { "can be won" } else { "is attacked, but defended" });
        let mark = Mark::new(Overlay::Threats, side, text).on([square]);
        if is_lost { mark } else { Mark { tone: Tone::Even, ..mark } }
    };
    attacked_men(position, side).map(mark).collect()
}

/// A man that is the only defender of two that are attacked.
pub(crate) fn overloaded(position: &Position, side: Side) -> Vec<Mark> {
    let mark = |guard: Square| {
        let is_ward = |&square: &Square| position.attackers(!side, square).single_square() == Some(guard);
        let wards: Vec<Square> = attacked_men(position, side).filter(is_ward).collect();
        let names: Vec<String> = wards.iter().map(Square::to_string).collect();
        let text = format!("{} {} alone defends {}", whose(!side), man(position, guard), names.join(" and "));
        let mark = Mark::new(Overlay::Overloaded, side, text).on([guard]);
        (wards.len() > 1).then(|| wards.into_iter().fold(mark, |mark, ward| mark.arrow(guard, ward)))
    };
    position.men(!side).into_iter().filter_map(mark).collect()
}

pub(crate) fn weak_squares(position: &Position, side: Side) -> Vec<Mark> {
    let squares = position.weak_squares(!side);
    let text = format!(
        "{} half has {} unguarded square{}",
        whose(!side),
        squares.count(),
        if squares.count() == 1 { "" } else { "s" }
    );
    Vec::from_iter(squares.any().then(|| Mark::new(Overlay::WeakSquares, side, text).on(squares)))
}
