use foible_sdk::prelude::*;

pub(crate) struct Thinking;

impl Stage for Thinking {
    fn about(&self) -> About {
        About::new(
            "thinking",
            "Takes the engine's line after each freely chosen move as a plan, and follows it as its mood allows",
        )
        .needs(Need::Lines)
        .needs(Need::Memory)
        .reads("psyche")
        .writes("plan", "How many planned moves remain, this one included; 0 when it is choosing freely")
        .param(Param::integer(
            "length",
            "The most moves of its own in a plan, as far as the engine's line goes",
            3,
            2..=10,
        ))
        .param(Param::number(
            "abandon",
            "The chance each move of dropping the plan at psyche -100; it falls to 0 at 100",
            0.8,
            0.0..=1.0,
        ))
        .param(Param::flag(
            "stubborn",
            "Keep to the plan after an unexpected reply, while its move is legal",
            false,
        ))
    }

    fn weigh(&self, turn: &Turn, weights: &mut [f64]) {
        match next_step(turn) {
            Ok((candidate, plan)) => {
                weights::keep_only(weights, candidate.index);
                turn.publish("plan", plan.len().div_ceil(2) as f64);
                turn.note(format!("following the plan {}", plan.join(" ")));
                turn.remember(plan.join(" "));
            }
            Err(reason) => {
                turn.publish("plan", 0.0);
                turn.note(reason);
                // The draw comes later, so every move's plan is kept; the next turn sees which was played.
                turn.remember(
                    turn.candidates
                        .iter()
                        .map(|candidate| plan_for(turn, candidate))
                        .collect::<Vec<_>>()
                        .join("\n"),
                );
            }
        }
    }
}

fn plan_for(turn: &Turn, candidate: &Candidate) -> String {
    let plies = 2 * turn.integer("length") as usize - 1;
    std::iter::once(&candidate.mv)
        .chain(&candidate.line)
        .take(plies)
        .map(Move::to_string)
        .collect::<Vec<_>>()
        .join(" ")
}

/// The planned move and the plan from there on, or why there is none.
fn next_step(turn: &Turn) -> Result<(&Candidate, Vec<&str>), &'static str> {
    const FRESH: &str = "forming a plan";
    let (played, reply) = turn.own_move().zip(turn.opponent_move()).ok_or(FRESH)?;
    let mut plans = str::from_utf8(&turn.memory)
        .unwrap_or_default()
        .lines()
        .map(|plan| plan.split(' ').collect::<Vec<_>>());
    let mut plan = plans
        .find(|plan| plan[0] == played.to_string())
        .filter(|plan| plan.len() > 2)
        .ok_or(FRESH)?;
    if plan[1] != reply.to_string() && !turn.flag("stubborn") {
        return Err("surprised; forming a new plan");
    }
    let planned = turn
        .candidates
        .iter()
        .find(|candidate| candidate.mv.to_string() == plan[2] && !candidate.past_floor);
    let candidate = planned.ok_or("its plan no longer works; forming a new one")?;
    let stress = (1.0 - turn.signal("psyche").unwrap_or(0.0).clamp(-100.0, 100.0) / 100.0) / 2.0;
    if turn.random().chance(turn.number("abandon") * stress) {
        return Err("lost its nerve; forming a new plan");
    }
    Ok((candidate, plan.split_off(2)))
}

#[cfg(test)]
mod tests {
    use foible_sdk::testing::Scene;

    use super::*;

    /// The turns after 1. e4 with the plan 1... e5 2. Nf3 Nc6 3. Bb5, for both colours.
    fn after(moves: &str, psyche: f64) -> [Scene; 2] {
        let first = Scene::start()
            .line("e4 e5 Nf3 Nc6 Bb5 a6 Ba4")
            .line("d4 d5 c4")
            .both_colours();
        first.map(|scene| {
            scene
                .clone()
                .moves(moves)
                .memory(scene.run(stage(Thinking)).memory)
                .signal("psyche", psyche)
        })
    }

    #[test]
    fn a_confident_bot_follows_the_plan_to_its_end() {
        for scene in after("e4 e5", 100.0) {
            let second = scene.run(stage(Thinking));
            assert_eq!(
                (second.positive().as_str(), second.signal("plan")),
                ("g1f3", Some(2.0))
            );
            let scene = scene.moves("Nf3 Nc6").memory(second.memory);
            let third = scene.run(stage(Thinking));
            assert_eq!(third.positive(), "f1b5");
            assert_eq!(
                scene
                    .moves("Bb5 a6")
                    .memory(third.memory)
                    .run(stage(Thinking))
                    .signal("plan"),
                Some(0.0)
            );
        }
    }

    #[test]
    fn a_surprise_ends_the_plan_unless_the_bot_is_stubborn() {
        for scene in after("e4 c5", 100.0) {
            assert_eq!(scene.run(stage(Thinking)).signal("plan"), Some(0.0));
            assert_eq!(
                scene.with("stubborn", true).run(stage(Thinking)).positive(),
                "g1f3"
            );
        }
    }

    #[test]
    fn the_chance_of_abandoning_runs_from_80_percent_to_none() {
        for (psyche, expected) in [(-100.0, 800), (0.0, 400), (100.0, 0)] {
            let [scene, _] = after("e4 e5", psyche);
            let abandoned = (0..1000).filter(|&seed| {
                scene.clone().seed(seed).run(stage(Thinking)).signal("plan") == Some(0.0)
            });
            assert!(
                abandoned.count().abs_diff(expected) <= expected / 10,
                "{psyche}"
            );
        }
    }
}
