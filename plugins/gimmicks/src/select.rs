use foible_sdk::prelude::*;
use foible_sdk::shakmaty::Position as _;

pub(crate) struct Select;

type Measure = fn(&Candidate) -> f64;

const MEASURES: [(&str, &str, Measure); 11] = [
    ("prior", "the source's probability", |candidate| {
        candidate.prior
    }),
    ("gain", "material taken or promoted to", |candidate| {
        candidate.gain().into()
    }),
    ("depth", "the rank that the move reaches", |candidate| {
        candidate.after.rank(Us, candidate.mv.to).into()
    }),
    ("centrality", "how central its file is", |candidate| {
        3.5 - (f64::from(candidate.mv.to.file().to_u32()) - 3.5).abs()
    }),
    (
        "own-king-distance",
        "king steps from all own pieces to own king",
        |candidate| total_distance(&candidate.after, Us),
    ),
    (
        "enemy-king-distance",
        "the same to the enemy king",
        |candidate| total_distance(&candidate.after, Them),
    ),
    ("king-gap", "king steps between the kings", |candidate| {
        candidate
            .after
            .king(Us)
            .distance(candidate.after.king(Them))
            .into()
    }),
    ("replies", "the opponent's legal moves", |candidate| {
        replies(candidate).len() as f64
    }),
    (
        "gifts",
        "the victims' total value over the opponent's legal captures",
        |candidate| {
            replies(candidate)
                .iter()
                .filter_map(|reply| reply.capture())
                .map(|victim| f64::from(value(victim)))
                .sum()
        },
    ),
    (
        "queen-attackers",
        "own attacks on enemy queens",
        |candidate| {
            candidate
                .after
                .attack_count(Us, candidate.after.pieces(Them, Role::Queen))
                .into()
        },
    ),
    (
        "own-color-squares",
        "own pieces on squares of their own colour",
        |candidate| {
            (candidate.after.men(Us)
                & candidate
                    .after
                    .color(Us)
                    .fold_wb(Bitboard::LIGHT_SQUARES, Bitboard::DARK_SQUARES))
            .count() as f64
        },
    ),
];

fn total_distance(position: &Position, king: Side) -> f64 {
    position
        .men(Us)
        .into_iter()
        .map(|piece| f64::from(piece.distance(position.king(king))))
        .sum()
}

fn replies(candidate: &Candidate) -> foible_sdk::shakmaty::MoveList {
    candidate
        .after
        .to_chess(Them)
        .map(|chess| chess.legal_moves())
        .unwrap_or_default()
}

impl Stage for Select {
    fn about(&self) -> About {
        About::new(
            "select",
            "Keeps the remaining moves that have the most or the least of something",
        )
        .param(crate::choice("by", &MEASURES))
        .param(Param::choice(
            "keep",
            "Which end to keep",
            ["most", "least"],
        ))
    }

    fn weigh(&self, turn: &Turn, weights: &mut [f64]) {
        let (measure, sign) = (
            crate::chosen(turn, "by", &MEASURES),
            if turn.text("keep") == "most" {
                1.0
            } else {
                -1.0
            },
        );
        let merit = |candidate: &Candidate| {
            if candidate.weight > 0.0 {
                sign * measure(candidate)
            } else {
                f64::NEG_INFINITY
            }
        };
        let merits: Vec<f64> = turn.candidates.iter().map(merit).collect();
        let best = merits[weights::top(&merits)];
        weights::keep(weights, |index| merits[index] == best);
    }
}

#[cfg(test)]
mod tests {
    use foible_sdk::testing::Scene;

    use super::*;

    #[test]
    fn each_measure_picks_its_extreme() {
        let scene = Scene::fen("k7/8/8/4q3/8/8/P7/5N1K w - - 0 1");
        let few = |moves: &[&str]| {
            scene
                .clone()
                .weights(&moves.iter().map(|&mv| (mv, 1.0)).collect::<Vec<_>>())
        };
        for (scene, by, keep, expected) in [
            (
                scene.clone().priors(&[("a3", 0.9), ("a4", 0.1)]),
                "prior",
                "least",
                "a2a4",
            ),
            (Scene::start().moves("e4 d5"), "gain", "most", "e4d5"),
            (scene.clone(), "depth", "most", "a2a4"),
            (scene.clone(), "centrality", "most", "f1d2 f1e3"),
            (
                few(&["Nh2", "Nd2", "a3"]),
                "own-king-distance",
                "least",
                "f1h2",
            ),
            (
                few(&["Nh2", "Ne3", "a3"]),
                "enemy-king-distance",
                "least",
                "f1e3",
            ),
            (scene.clone(), "king-gap", "least", "h1g2"),
            (Scene::start().moves("e4 f5"), "replies", "least", "d1h5"),
            (few(&["Ne3", "a3"]), "gifts", "most", "f1e3"),
            (
                Scene::fen("k7/8/8/4q3/8/8/8/6NK w - - 0 1"),
                "queen-attackers",
                "most",
                "g1f3",
            ),
            (
                few(&["a3", "a4", "Kg1"]),
                "own-color-squares",
                "most",
                "a2a4",
            ),
        ] {
            assert_eq!(
                scene
                    .with("by", by)
                    .with("keep", keep)
                    .run_both(|| stage(Select))
                    .positive(),
                expected,
                "{by}"
            );
        }
    }
}
