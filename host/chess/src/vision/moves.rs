//! Motifs that take a move. The side that is not to move gets those that it threatens.

use shakmaty::{Chess, Color, Move, Position, Role, Square};

use crate::vision::captures::{Scene, value};
use crate::vision::{Mark, Overlay, Tone, View};
use crate::{san, uci};

/// Where it starts and lands. Castling is the king's move.
fn squares(mv: Move) -> [Square; 2] {
    [uci(mv).from(), uci(mv).to()].map(|square| square.unwrap_or(mv.to()))
}

fn with_arrow(mark: Mark, mv: Move) -> Mark {
    let [from, to] = squares(mv);
    mark.arrow(from, to)
}

/// What a piece really threatens, if that is two things or more and it cannot just be taken.
pub(super) fn forked(position: &Chess, side: Color, forker: Square) -> Option<Vec<Square>> {
    let (scene, board) = (Scene::of(position, side), position.board());
    let attacked = board.attacks_from(forker) & board.by_color(!side);
    let prizes: Vec<Square> = attacked
        .into_iter()
        .filter(|&target| scene.threatens(forker, target))
        .collect();
    (prizes.len() > 1 && Scene::of(position, !side).exchange(forker) == 0).then_some(prizes)
}

pub(crate) fn forks(view: &View) -> Vec<Mark> {
    let side = view.scene.side;
    let names = |prizes: &[Square]| {
        prizes
            .iter()
            .map(|&square| view.piece(square))
            .collect::<Vec<_>>()
            .join(" and the ")
    };
    let standing = view
        .scene
        .board
        .by_color(side)
        .into_iter()
        .filter_map(|forker| {
            let prizes = forked(view.position, side, forker)?;
            let text = format!(
                "{} {} forks the {}",
                view.own(),
                view.piece(forker),
                names(&prizes)
            );
            let mark = view.mark(Overlay::Forks, text).on([forker]);
            Some(
                prizes
                    .into_iter()
                    .fold(mark, |mark, prize| mark.arrow(forker, prize)),
            )
        });
    let possible = view.moves().filter_map(|(before, mv, after)| {
        let prizes = forked(&after, side, squares(mv)[1])?;
        let text = format!(
            "{} can fork the {} with {}",
            view.subject(),
            names(&prizes),
            san(before, mv)
        );
        Some(with_arrow(view.mark(Overlay::Forks, text).on(prizes), mv))
    });
    standing.chain(possible).collect()
}

pub(crate) fn checks(view: &View) -> Vec<Mark> {
    let mark = |(before, mv, after): (&Chess, Move, Chess)| {
        let verb = if after.is_checkmate() {
            "mate"
        } else {
            "check"
        };
        let text = format!("{} can {verb} with {}", view.subject(), san(before, mv));
        with_arrow(view.mark(Overlay::CheckThreats, text), mv)
    };
    view.moves()
        .filter(|(.., after)| after.is_check())
        .map(mark)
        .collect()
}

/// The side's captures, by what each nets once the exchange on its square has run out.
pub(crate) fn captures(view: &View) -> Vec<Mark> {
    let mark = |(before, mv, after): (&Chess, Move, Chess)| {
        let gain = value(mv.capture()?) + mv.promotion().map_or(0, |role| value(role) - 1);
        let net = gain - Scene::of(&after, after.turn()).exchange(mv.to());
        let worth = if net.abs() == 1 {
            "a pawn's worth".to_owned()
        } else {
            format!("{} pawns' worth", net.abs())
        };
        let (tone, outcome) = match net {
            1.. => (Tone::Good, format!("wins {worth}")),
            0 => (Tone::Even, "is an even trade".to_owned()),
            _ => (Tone::Bad, format!("loses {worth}")),
        };
        let mark = view.mark(
            Overlay::CaptureSafety,
            format!("{} {outcome}", san(before, mv)),
        );
        Some(with_arrow(Mark { tone, ..mark }, mv))
    };
    // One arrow stands for all four promotions.
    view.moves()
        .filter(|(_, mv, _)| mv.promotion().is_none_or(|role| role == Role::Queen))
        .filter_map(mark)
        .collect()
}
