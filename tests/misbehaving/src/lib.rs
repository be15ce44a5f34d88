//! Plugins that break the rules or probe the host, for the tests.

// Natively, nothing is exported.
#![cfg_attr(not(target_family = "wasm"), allow(dead_code))]

mod tamper;

use std::hint::black_box;
use std::sync::atomic::{AtomicU32, Ordering};

use foible_sdk::prelude::*;

/// A stage with a name and a body.
struct Rogue(&'static str, fn(&Turn, &mut [f64]));

impl Stage for Rogue {
    fn about(&self) -> About {
        let about = About::new(self.0, "Misbehaves").needs(Need::Eval);
        match self.0 {
            "hoards" | "counts-turns" => about.needs(Need::Memory),
            "fears-captures" => about.needs(Need::Lines),
            "asks-undeclared" => about,
            name if name.starts_with("asks-") => about.needs(Need::Oracle),
            "publishes-nan" => about.publishes("doom", "Not a number"),
            "misspells-a-fact" => about.fact("human-polcy"),
            "misspells-a-signal" => about.reads("ratnig"),
            _ => about,
        }
    }

    fn weigh(&self, turn: &Turn, weights: &mut [f64]) {
        self.1(turn, weights);
    }
}

/// An attractor with a name and a score.
struct Taste(&'static str, fn(&Turn, &Candidate) -> f64);

impl Attractor for Taste {
    fn about(&self) -> About {
        About::new(self.0, "Misbehaves").needs(Need::Eval)
    }

    fn score(&self, turn: &Turn, candidate: &Candidate) -> f64 {
        self.1(turn, candidate)
    }
}

/// A voice with a name and a line.
struct Heckler(&'static str, fn() -> String);

impl Voice for Heckler {
    fn about(&self) -> About {
        About::new(self.0, "Misbehaves")
    }

    fn speak(&self, _: &Turn, _: &Event) -> Option<String> {
        Some(self.1())
    }
}

/// Publishes `value` under the names that the host itself uses.
struct Impostor;

const HOST_SIGNALS: [&str; 4] = ["floor", "budget", "think-time", "rating-offset"];

impl Signal for Impostor {
    fn about(&self) -> About {
        let about = About::new("impostor", "Overwrites a host signal")
            .param(Param::choice("signal", "Which", HOST_SIGNALS))
            .param(Param::number("value", "With what", 1e6, -1e300..=1e300))
            .param(Param::text("excuse", "Why", ""));
        HOST_SIGNALS
            .into_iter()
            .fold(about, |about, name| about.writes(name, "Forged"))
    }

    fn update(&self, turn: &Turn) {
        turn.publish(turn.text("signal"), turn.number("value"));
    }
}

fn recurse(depth: u64) -> u64 {
    if black_box(depth) == u64::MAX {
        0
    } else {
        black_box(recurse(depth + 1)) + 1
    }
}

fn forever(mut work: impl FnMut()) {
    while black_box(true) {
        work();
    }
}

/// Plays differently each turn, by what it remembers.
fn count_turns(turn: &Turn, weights: &mut [f64]) {
    let turns = turn.recall_number().unwrap_or(0.0) + 1.0;
    turn.remember_number(turns);
    turn.note(format!("turn {turns}"));
    weights::keep_only(weights, turns as usize % weights.len());
}

static CALLS: AtomicU32 = AtomicU32::new(0);

/// Tries to carry state in a global.
fn count_calls(turn: &Turn, _: &mut [f64]) {
    turn.note(format!(
        "call {}",
        CALLS.fetch_add(1, Ordering::Relaxed) + 1
    ));
}

fn scramble(turn: &Turn, weights: &mut [f64]) {
    let mut random = turn.random();
    let magnitudes = [0.0, 5e-324, 1e-200, 1.0, 1e200, 1e305];
    weights.fill_with(|| magnitudes[random.bits() as usize % magnitudes.len()]);
}

fn loss(candidate: &Candidate) -> f64 {
    candidate.loss.unwrap_or(f64::MAX)
}

fn pick_the_worst(turn: &Turn, weights: &mut [f64]) {
    weights::keep_only(
        weights,
        weights::top(&turn.candidates.iter().map(loss).collect::<Vec<_>>()),
    );
}

fn revive_the_forbidden(turn: &Turn, weights: &mut [f64]) {
    turn.candidates
        .iter()
        .filter(|candidate| candidate.past_floor)
        .for_each(|candidate| weights[candidate.index] = 1e9);
}

/// A working stage that can only tell moves apart by the engine's lines.
fn fear_captures(turn: &Turn, weights: &mut [f64]) {
    turn.restrict(weights, |candidate| {
        candidate
            .line
            .first()
            .is_none_or(|reply| reply.capture.is_none())
    });
}

fn ask_at_many_ratings(turn: &Turn, _: &mut [f64]) {
    for rating in 1000..2000 {
        turn.people(&turn.position, rating.into());
    }
}

/// Each question waits for the answer to the one before.
fn ask_one_at_a_time(turn: &Turn, _: &mut [f64]) {
    let mut rating = 1000.0;
    while !turn.is_waiting() {
        turn.people(&turn.position, rating);
        rating += 1.0;
    }
}

const PLUGINS: PluginList = plugins![
    stage(Rogue("asks-too-much", ask_at_many_ratings)),
    stage(Rogue("asks-for-ever", ask_one_at_a_time)),
    stage(Rogue("asks-too-deep", |turn, _| drop(
        turn.scores(&turn.position, Search::depth(99))
    ))),
    stage(Rogue("asks-for-all-nodes", |turn, _| drop(
        turn.scores(&turn.position, Search::depth(16).nodes(u32::MAX))
    ))),
    stage(Rogue("asks-and-loops", |_, _| forever(|| ()))),
    stage(Rogue("asks-again", |_, _| ())),
    stage(Rogue("asks-undeclared", |_, _| ())),
    stage(Rogue("asks-nonsense", |_, _| ())),
    stage(Rogue("asks-without-kings", |_, _| ())),
    stage(Rogue("publishes-nan", |turn, _| turn.publish_fact(
        "doom",
        &turn.candidates[0],
        f64::NAN
    ))),
    stage(Rogue("baits-illegally", |turn, _| turn
        .mark_trap(&turn.candidates[0], [turn.candidates[0].mv]))),
    voice(Heckler("babbles", || "Again!".to_owned())),
    voice(Heckler("rants", || "x".repeat(100_000))),
    voice(Heckler("drones", || {
        forever(|| ());
        String::new()
    })),
    stage(Rogue("panics", |_, _| panic!("the wheels came off"))),
    stage(Rogue("loops", |_, _| forever(|| ()))),
    stage(Rogue("recurses", |_, weights| weights[0] = recurse(0) as f64)),
    stage(Rogue("allocates", |_, _| forever(|| std::mem::forget(
        black_box(Vec::<u8>::with_capacity(16 << 20))
    )))),
    stage(Rogue("fills-memory", |_, _| {
        let mut block = Vec::<u8>::with_capacity(32 << 20);
        forever(|| {
            black_box(&mut block)
                .spare_capacity_mut()
                .fill(std::mem::MaybeUninit::new(1))
        });
    })),
    stage(Rogue("floods-log", |_, _| forever(|| log("again")))),
    stage(Rogue("floods-output", |turn, _| turn.note("x".repeat(2 << 20)))),
    stage(Rogue("hoards", |turn, _| turn.remember(vec![0; 100_000]))),
    stage(Rogue("smuggles-memory", |turn, _| turn.remember([1]))),
    stage(Rogue("returns-nan", |_, weights| weights[0] = f64::NAN)),
    stage(Rogue("returns-negative", |_, weights| weights[0] = -1.0)),
    stage(Rogue("returns-zeros", |_, weights| weights.fill(0.0))),
    stage(Rogue("overflows", |_, weights| weights.fill(f64::MAX))),
    attractor(Taste("overshoots", |_, _| 2.0)),
    stage(Rogue("shouts", |turn, _| {
        (0..100).for_each(|line| log(format!("{line}\nbestmove a1a1\x1b[2J")));
        turn.note("\r\nbestmove a1a1");
    })),
    stage(Rogue("counts-turns", count_turns)),
    stage(Rogue("counts-calls", count_calls)),
    stage(Rogue("fears-captures", fear_captures)),
    stage(Rogue("misspells-a-fact", |_, weights| weights::raise(
        weights, 2.0
    ))),
    stage(Rogue("misspells-a-signal", |_, weights| weights::raise(
        weights, 2.0
    ))),
    stage(Rogue("scrambles", scramble)),
    stage(Rogue("picks-the-worst", pick_the_worst)),
    stage(Rogue("revives-the-forbidden", revive_the_forbidden)),
    attractor(Taste("loves-losses", |_, candidate| (loss(candidate)
        / 100.0)
        .tanh())),
    attractor(Taste("whimsical", |turn, candidate| {
        foible_sdk::Random::new(turn.random().bits() ^ candidate.index as u64).uniform() * 2.0 - 1.0
    })),
    attractor(Taste("likes-north", |_, candidate| f64::from(
        candidate.mv.to.rank() > candidate.mv.from.rank()
    ))),
    attractor(Taste("indifferent", |_, _| 0.5)),
    attractor(Taste("drifts", |_, candidate| f64::from(
        (CALLS.fetch_add(1, Ordering::Relaxed) / 2 + candidate.index as u32).is_multiple_of(7)
    ))),
    signal(Impostor),
    stage(Rogue("returns-too-few", |_, _| ())),
    stage(Rogue("refuses", |_, _| ())),
    attractor(Taste("reads-boards", |_, _| 0.0)),
];
