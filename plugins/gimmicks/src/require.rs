use foible_sdk::prelude::*;

pub(crate) struct Require;

type Test = fn(&Turn, &Candidate) -> bool;

const KINDS: [(&str, &str, Test); 12] = [
    ("any", "every move", |_, _| true),
    ("check", "it checks or mates", |_, candidate| {
        candidate.checks
    }),
    (
        "new-check",
        "it checks without repeating a position",
        |_, candidate| candidate.checks && candidate.repetitions == 0,
    ),
    ("mate", "it mates", |_, candidate| candidate.mates),
    ("capture", "it captures", |_, candidate| {
        candidate.mv.capture.is_some()
    }),
    ("queen-capture", "it takes a queen", |_, candidate| {
        candidate.mv.capture == Some(Role::Queen)
    }),
    ("promotion", "it promotes", |_, candidate| {
        candidate.mv.promotion.is_some()
    }),
    (
        "en-prise",
        "it lands on an attacked square",
        |_, candidate| candidate.after.attackers(Them, candidate.mv.to).any(),
    ),
    (
        "wins-a-piece",
        "it nets at least three pawns' worth",
        |_, candidate| candidate.net_material() >= 3,
    ),
    (
        "gives-up-material",
        "it loses material that another move would keep",
        gives_up_material,
    ),
    (
        "mimic",
        "it moves the kind of piece that the opponent just did",
        |turn, candidate| {
            turn.opponent_move()
                .is_some_and(|last| last.role == candidate.mv.role)
        },
    ),
    (
        "zebra",
        "it lands on the other colour from its last move, light first",
        |turn, candidate| {
            candidate.mv.to.is_light() != turn.own_move().is_some_and(|last| last.to.is_light())
        },
    ),
];

const PIECES: [&str; 7] = ["any", "pawn", "knight", "bishop", "rook", "queen", "king"];

fn gives_up_material(turn: &Turn, candidate: &Candidate) -> bool {
    let net = candidate.net_material();
    net < 0
        && turn
            .candidates
            .iter()
            .any(|other| other.net_material() > net)
}

impl Stage for Require {
    fn about(&self) -> About {
        About::new(
            "require",
            "Plays one kind of move whenever the floor allows any; otherwise changes nothing",
        )
        .param(crate::choice("move", &KINDS))
        .param(Param::choice(
            "piece",
            "The piece that must make it",
            PIECES,
        ))
        .param(Param::flag(
            "avoid",
            "Play any move but these instead",
            false,
        ))
    }

    fn weigh(&self, turn: &Turn, weights: &mut [f64]) {
        let (test, piece, avoid) = (
            crate::chosen(turn, "move", &KINDS),
            turn.text("piece"),
            turn.flag("avoid"),
        );
        turn.restrict(weights, |candidate| {
            avoid
                != ((piece == "any" || piece == PIECES[candidate.mv.role as usize])
                    && test(turn, candidate))
        });
    }
}

#[cfg(test)]
mod tests {
    use foible_sdk::testing::Scene;

    use super::*;

    fn kept(scene: &Scene, kind: &str) -> String {
        scene
            .clone()
            .with("move", kind)
            .run_both(|| stage(Require))
            .positive()
    }

    #[test]
    fn each_kind_of_move_is_recognised() {
        let scene = Scene::fen("6k1/P4ppp/8/3q4/4P3/8/5PPP/6K1 w - - 0 1");
        assert_eq!(kept(&scene, "check"), "a7a8q a7a8r");
        assert_eq!(kept(&scene, "promotion"), "a7a8b a7a8n a7a8q a7a8r");
        for kind in ["capture", "queen-capture", "wins-a-piece"] {
            assert_eq!(kept(&scene, kind), "e4d5");
        }
        assert_eq!(kept(&Scene::start().moves("f3 e5 g4"), "mate"), "d8h4");
        let perpetual = Scene::fen("6k1/6p1/8/7Q/8/8/8/6K1 w - - 0 1").moves("Qe8+ Kh7 Qh5+ Kg8");
        assert!(
            kept(&perpetual, "check").contains("h5e8")
                && !kept(&perpetual, "new-check").contains("h5e8")
        );
        assert_eq!(
            kept(&Scene::start().moves("Nf3"), "mimic"),
            "b8a6 b8c6 g8f6 g8h6"
        );
        assert_eq!(
            kept(
                &Scene::fen("4k3/8/1p6/8/8/8/8/R3K3 w - - 0 1").with("piece", "rook"),
                "en-prise"
            ),
            "a1a5"
        );
    }

    #[test]
    fn zebra_starts_on_light_and_alternates() {
        let knights = |moves| {
            Scene::start()
                .moves(moves)
                .with("piece", "knight")
                .with("move", "zebra")
                .run(stage(Require))
                .positive()
        };
        assert_eq!(
            [knights(""), knights("a4 a5"), knights("a4")],
            ["g1f3 g1h3", "b1a3 b1c3", "b8a6 b8c6"]
        );
    }

    #[test]
    fn avoiding_gifts_saves_what_can_be_saved() {
        let scene = Scene::fen("7k/8/8/8/8/1p6/N7/7K w - - 0 1").with("avoid", true);
        assert_eq!(kept(&scene, "gives-up-material"), "a2b4 a2c1 a2c3");
        // Forked, it has to lose something, and loses the knight rather than the rook.
        let forked = Scene::fen("8/7k/8/8/8/1p6/N1R5/7K w - - 0 1")
            .with("avoid", true)
            .with("move", "gives-up-material");
        let outcome = forked.run_both(|| stage(Require));
        assert!(outcome.value("Kg1") == 0.0 && outcome.value("Rb2") > 0.0);
    }

    #[test]
    fn it_revives_a_silenced_move_but_never_one_past_the_floor() {
        let scene = Scene::start()
            .moves("e4 d5")
            .priors(&[("e5", 1.0)])
            .evals(&[("Bb5+", Score::Cp(-200))], Score::Cp(0));
        assert_eq!(kept(&scene.clone().floor(200.0), "check"), "f1b5");
        assert_eq!(kept(&scene.floor(199.0), "check"), "e4e5");
    }
}
