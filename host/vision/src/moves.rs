//! Motifs that take a move. The side that is not to move gets those that it threatens.

use foible_rules::san;
use foible_sdk::Side::{self, Them, Us};
use foible_sdk::{Move, Position, value};
use shakmaty::{Position as _, Role, Square};

use crate::{Mark, Overlay, Tone, is_prize, man, who, whose};

struct Try {
    mv: Move,
    san: String,
    after: Position,
}

/// Every legal move but the promotions to less than a queen.
fn tries(position: &Position, side: Side) -> Vec<Try> {
    let Some(chess) = position.to_chess(side) else { return Vec::new() };
    let legal = chess.legal_moves().into_iter().filter(|mv| mv.promotion().is_none_or(|role| role == Role::Queen));
    let start = Position::from_chess(&chess, position.color(Us));
    legal.map(|mv| Try { mv: mv.into(), san: san(&chess, mv), after: start.after(mv.into()) }).collect()
}

/// The most that `side` wins by capturing on a square, as far as the first capture is legal.
fn recapture(position: &Position, side: Side, square: Square) -> i32 {
    let can_take = position.to_chess(side).is_none_or(|chess| chess.capture_moves().iter().any(|mv| mv.to() == square));
    if can_take { position.exchange(side, square) } else { 0 }
}

/// What a man really threatens, if that is two things or more and it cannot just be taken.
fn forked(position: &Position, side: Side, forker: Square) -> Option<Vec<Square>> {
    let attacked = position.attacks_from(forker) & position.men(!side);
    let prizes: Vec<Square> = attacked.into_iter().filter(|&target| is_prize(position, side, forker, target)).collect();
    (prizes.len() > 1 && recapture(position, !side, forker) == 0).then_some(prizes)
}

pub(crate) fn forks(position: &Position, side: Side) -> Vec<Mark> {
    let names =
        |prizes: &[Square]| prizes.iter().map(|&square| man(position, square)).collect::<Vec<_>>().join(" and the ");
    let standing = position.men(side).into_iter().filter_map(|forker| {
        let prizes = forked(position, side, forker)?;
        let text = format!("{} {} forks the {}", whose(side), man(position, forker), names(&prizes));
        let mark = Mark::new(Overlay::Forks, side, text).on([forker]);
        Some(prizes.into_iter().fold(mark, |mark, prize| mark.arrow(forker, prize)))
    });
    let possible = tries(position, side).into_iter().filter_map(|Try { mv, san, after }| {
        let prizes = forked(&after, side, mv.to)?;
        let text = format!("{} can fork the {} with {san}", who(side), names(&prizes));
        Some(Mark::new(Overlay::Forks, side, text).on(prizes).arrow(mv.from, mv.to))
    });
    standing.chain(possible).collect()
}

pub(crate) fn checks(position: &Position, side: Side) -> Vec<Mark> {
    let mark = |Try { mv, san, .. }| {
        let text = format!("{} can {} with {san}", who(side), if san.ends_with('#') { "mate" } else { "check" });
        Mark::new(Overlay::CheckThreats, side, text).arrow(mv.from, mv.to)
    };
    tries(position, side).into_iter().filter(|attempt| attempt.after.in_check(!side)).map(mark).collect()
}

/// The viewer's captures, by what each nets once the exchange on its square has run out.
pub(crate) fn captures(position: &Position) -> Vec<Mark> {
    let mark = |Try { mv, san, after }| {
        let net = value(mv.capture?) + mv.promotion.map_or(0, |role| value(role) - 1) - recapture(&after, Them, mv.to);
        let worth = if net.abs() == 1 { "a pawn's worth".to_owned() } else { format!("{} pawns' worth", net.abs()) };
        let (tone, outcome) = match net {
            1.. => (Tone::Good, format!("wins {worth}")),
            0 => (Tone::Even, "is an even trade".to_owned()),
            _ => (Tone::Bad, format!("loses {worth}")),
        };
        Some(Mark { tone, ..Mark::new(Overlay::CaptureSafety, Us, format!("{san} {outcome}")).arrow(mv.from, mv.to) })
    };
    tries(position, Us).into_iter().filter_map(mark).collect()
}
