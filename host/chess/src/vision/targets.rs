//! Pieces and squares that are short of defenders.

use shakmaty::{Bitboard, Square};

use crate::vision::captures::{Capture, Scene};
use crate::vision::{Mark, Overlay, Tone, View};

/// Each enemy piece that can be taken, with its cheapest capture.
fn attacked(scene: &Scene) -> impl Iterator<Item = (Square, Capture)> {
    let targets = scene.board.by_color(!scene.side) & !scene.board.kings();
    targets
        .into_iter()
        .filter_map(|square| Some((square, scene.captures(square).into_iter().next()?)))
}

pub(crate) fn threats(view: &View) -> Vec<Mark> {
    let mark = |(square, _)| {
        let is_lost = view.scene.exchange(square) > 0;
        let fate = if is_lost {
            "can be won"
        } else {
            "is attacked, but defended"
        };
        let mark = view
            .mark(
                Overlay::Threats,
                format!("{} {} {fate}", view.enemy(), view.piece(square)),
            )
            .on([square]);
        if is_lost {
            mark
        } else {
            Mark {
                tone: Tone::Even,
                ..mark
            }
        }
    };
    attacked(&view.scene).map(mark).collect()
}

/// A piece that is the only defender of two that are attacked.
pub(crate) fn overloaded(view: &View) -> Vec<Mark> {
    let only_guard = |(ward, capture): (Square, Capture)| match &capture.recaptures()[..] {
        [only] => Some((only.from, ward)),
        _ => None,
    };
    let mut duties: Vec<(Square, Square)> = attacked(&view.scene).filter_map(only_guard).collect();
    duties.sort();
    let mark = |duties: &[(Square, Square)]| {
        let guard = duties[0].0;
        let wards: Vec<String> = duties.iter().map(|(_, ward)| ward.to_string()).collect();
        let text = format!(
            "{} {} alone defends {}",
            view.enemy(),
            view.piece(guard),
            wards.join(" and ")
        );
        let mark = view.mark(Overlay::Overloaded, text).on([guard]);
        duties
            .iter()
            .fold(mark, |mark, &(guard, ward)| mark.arrow(guard, ward))
    };
    duties
        .chunk_by(|a, b| a.0 == b.0)
        .filter(|duties| duties.len() > 1)
        .map(mark)
        .collect()
}

/// The empty squares of the enemy's half on which it could take nothing.
pub(crate) fn weak_squares(view: &View) -> Vec<Mark> {
    let defence = view.scene.defence();
    let half = defence.side.fold_wb(Bitboard::SOUTH, Bitboard::NORTH);
    let empty = half & !defence.board.occupied();
    let squares: Bitboard = empty
        .into_iter()
        .filter(|&square| defence.captures(square).is_empty())
        .collect();
    let plural = if squares.count() == 1 { "" } else { "s" };
    let text = format!(
        "{} half has {} unguarded square{plural}",
        view.enemy(),
        squares.count()
    );
    Vec::from_iter(
        squares
            .any()
            .then(|| view.mark(Overlay::WeakSquares, text).on(squares)),
    )
}
