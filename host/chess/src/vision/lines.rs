//! Motifs in which a bishop, rook or queen looks through one piece at another.

use shakmaty::{Square, attacks};

use crate::vision::captures::Scene;
use crate::vision::{Mark, Overlay, View};

/// Each slider with a piece that it reaches, and the enemy piece directly behind that one.
pub(super) fn alignments(Scene { board, side, .. }: &Scene) -> Vec<[Square; 3]> {
    let mut found = Vec::new();
    for slider in board.by_color(*side) & board.sliders() {
        let (piece, seen) = (
            board.piece_at(slider).expect("a slider is a piece"),
            board.attacks_from(slider),
        );
        for screen in seen & board.occupied() {
            let beyond = attacks::attacks(slider, piece, board.occupied().without(screen)) & !seen;
            found.extend(
                (beyond & board.by_color(!*side))
                    .first()
                    .map(|target| [slider, screen, target]),
            );
        }
    }
    found
}

pub(crate) fn motifs(view: &View) -> Vec<Mark> {
    let scene = &view.scene;
    let classify = |[slider, screen, target]: [Square; 3]| {
        let [attacker, front, back] = [slider, screen, target].map(|square| view.piece(square));
        let (overlay, text) = if scene.board.color_at(screen) == Some(scene.side) {
            let mut steps_aside = view.moves().filter(|(_, mv, _)| mv.from() == Some(screen));
            let uncovers = steps_aside
                .any(|(.., after)| Scene::of(&after, scene.side).threatens(slider, target));
            let text = format!(
                "{} {front} can uncover the {attacker} against the {back}",
                view.own()
            );
            uncovers.then_some((Overlay::DiscoveredAttacks, text))?
        } else if scene.worth(target) > scene.worth(screen)
            && scene.without(screen).threatens(slider, target)
        {
            (
                Overlay::Pins,
                format!("{} {front} is pinned to the {back}", view.enemy()),
            )
        } else {
            (
                Overlay::XRays,
                format!(
                    "{} {attacker} looks through the {front} at the {back}",
                    view.own()
                ),
            )
        };
        Some(view.mark(overlay, text).on([screen]).arrow(slider, target))
    };
    alignments(scene).into_iter().filter_map(classify).collect()
}
