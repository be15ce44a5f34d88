//! What an engine's line wins, and by which motif.

use shakmaty::{Chess, Color, Move, Position, Role};

use super::captures::{Scene, value};
use super::lines::alignments;
use super::moves::forked;

/// Further along, a line says little about its first move.
const FOLLOWED_PLIES: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tactic {
    Capture,
    Fork,
    DiscoveredAttack,
    /// Or a skewer.
    Pin,
    Combination,
}

fn after(position: &Chess, line: &[Move]) -> Chess {
    let mut position = position.clone();
    line.iter().for_each(|&mv| position.play_unchecked(mv));
    position
}

fn balance(position: &Chess, side: Color) -> i32 {
    let worth = |(_, piece): (_, shakmaty::Piece)| match piece.color == side {
        true => value(piece.role),
        false => -value(piece.role),
    };
    position.board().clone().into_iter().map(worth).sum()
}

/// The pawns' worth that the side to move gains by a legal line, once its last exchange has run out.
pub fn material_won(position: &Chess, line: &[Move]) -> i32 {
    let (side, line) = (position.turn(), &line[..line.len().min(FOLLOWED_PLIES)]);
    let end = after(position, line);
    let contested = line.last().filter(|last| !last.is_castle());
    let recapture = contested.map_or(0, |last| Scene::of(&end, end.turn()).exchange(last.to()));
    let pending = if end.turn() == side { 1 } else { -1 } * recapture;
    balance(&end, side) + pending - balance(position, side)
}

/// How a legal line wins its material.
pub fn tactic(position: &Chess, line: &[Move]) -> Tactic {
    let Some(&first) = line.first().filter(|first| !first.is_castle()) else {
        return Tactic::Combination;
    };
    let (side, next) = (position.turn(), after(position, &[first]));
    let (before, scene) = (Scene::of(position, side), Scene::of(&next, side));
    let prize = line.get(2).filter(|mv| mv.is_capture()).map(|mv| mv.to());

    let uncovers = alignments(&before)
        .into_iter()
        .any(|[slider, screen, target]| {
            first.from() == Some(screen) && scene.threatens(slider, target)
        });
    let forks = forked(&next, side, first.to())
        .is_some_and(|prizes| prize.is_some_and(|prize| prizes.contains(&prize)));
    let pins = alignments(&scene).into_iter().any(|[_, screen, target]| {
        let is_lined_up = scene.board.color_at(screen) == Some(!side)
            && scene.board.role_at(target) != Some(Role::Pawn);
        is_lined_up && prize.is_some_and(|prize| [screen, target].contains(&prize))
    });
    let taken = material_won(position, &[first]);
    match () {
        () if taken > 0 && taken + 1 >= material_won(position, line) => Tactic::Capture,
        () if forks => Tactic::Fork,
        () if uncovers && prize.is_some() => Tactic::DiscoveredAttack,
        () if pins => Tactic::Pin,
        () => Tactic::Combination,
    }
}

#[cfg(test)]
mod tests {
    use super::Tactic::*;
    use super::*;
    use crate::History;

    fn read(fen: &str, moves: &str) -> (i32, Tactic) {
        let game = History::from_fen(fen).unwrap().with_moves(moves).unwrap();
        let start = game.position_after(0);
        (
            material_won(start, game.moves()),
            tactic(start, game.moves()),
        )
    }

    #[test]
    fn a_line_is_named_for_how_it_wins() {
        for (fen, moves, expected) in [
            ("4k3/8/8/3n4/8/8/8/3RK3 w - - 0 1", "Rxd5 Ke7", (3, Capture)),
            (
                "r3k3/8/8/3N4/8/8/7P/4K3 w - - 0 1",
                "Nc7+ Kd7 Nxa8",
                (5, Fork),
            ),
            (
                "4k3/1q6/8/8/4B3/8/8/4RK2 w - - 0 1",
                "Bf3+ Kd8 Bxb7",
                (9, DiscoveredAttack),
            ),
            (
                "4k3/8/8/4q3/8/8/8/R4KN1 w - - 0 1",
                "Re1 Kd7 Rxe5",
                (9, Pin),
            ),
            ("8/8/8/3k3q/8/8/8/R3K3 w - - 0 1", "Ra5+ Kd4 Rxh5", (9, Pin)),
        ] {
            assert_eq!(read(fen, moves), expected, "{moves}");
        }
    }

    #[test]
    fn a_line_that_stops_halfway_through_a_trade_wins_nothing() {
        assert_eq!(read("4k3/8/4p3/3n4/8/2N5/8/4K3 w - - 0 1", "Nxd5").0, 0);
    }
}
