//! The voice that says the lines of a bot's file.

use foible_sdk::prelude::*;

pub const PLUGINS: PluginList = plugins![voice(Lines)];

struct Lines;

/// These come with every move, so they are small talk.
const EVERY_MOVE: [&str; 2] = ["my-move", "your-move"];
/// These are said however soon after the last line.
const URGENT: [&str; 8] = [
    "start",
    "win",
    "loss",
    "draw",
    "end",
    "trap-sprung",
    "tactic-found",
    "tactic-missed",
];

/// The same on every machine, unlike the standard hasher.
fn mark_of(line: &str) -> u32 {
    line.bytes().fold(0x811c_9dc5, |hash, byte| {
        (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193)
    })
}

impl Voice for Lines {
    fn about(&self) -> About {
        About::new(
            "lines",
            "Says one of the lines that the bot's file has for an event",
        )
        .needs(Need::Memory)
        .param(Param::integer(
            "gap",
            "Plies of silence after a line. The start, the end and a bait's outcome do not wait",
            6,
            0..=200,
        ))
        .param(Param::number(
            "chatter",
            "How often it speaks of a plain move, when it may",
            0.15,
            0.0..=1.0,
        ))
        .param(Param::flag(
            "repeats",
            "Whether it goes round an event's lines again once all have been said",
            false,
        ))
    }

    fn speak(&self, turn: &Turn, event: &Event) -> Option<String> {
        // Its memory is the ply of its last line, and a mark for each line that it has said.
        let mut words = turn
            .memory
            .as_chunks()
            .0
            .iter()
            .map(|&word| u32::from_le_bytes(word));
        let (last_ply, said): (_, Vec<u32>) = (words.next(), words.collect());
        turn.remember(turn.memory.clone());

        let (name, mut random) = (event.name.as_str(), turn.random());
        let is_too_soon =
            last_ply.is_some_and(|ply| i64::from(turn.plies.abs_diff(ply)) < turn.integer("gap"));
        if is_too_soon && !URGENT.contains(&name)
            || EVERY_MOVE.contains(&name) && !random.chance(turn.number("chatter"))
        {
            return None;
        }

        let times_said = |line: &String| said.iter().filter(|&&mark| mark == mark_of(line)).count();
        let fewest = event.lines.iter().map(times_said).min();
        let fewest = fewest.filter(|&times| times == 0 || turn.flag("repeats"))?;
        let fresh: Vec<&String> = event
            .lines
            .iter()
            .filter(|line| times_said(line) == fewest)
            .collect();
        let line = fresh[(random.bits() % fresh.len() as u64) as usize];

        let words = [turn.plies, mark_of(line)]
            .into_iter()
            .chain(said.iter().copied());
        turn.remember(words.flat_map(u32::to_le_bytes).collect::<Vec<u8>>());
        Some(event.fill_in(line))
    }
}

#[cfg(test)]
mod tests {
    use foible_sdk::testing::Scene;

    use super::*;

    /// What it says to an event at each of the first 24 plies.
    fn heard(event: &str, settings: impl Fn(Scene) -> Scene) -> Vec<(usize, String)> {
        let (mut scene, mut memory, mut lines) = (Scene::start(), Vec::new(), Vec::new());
        for (ply, mv) in ["Nf3", "Nf6", "Ng1", "Ng8"]
            .repeat(6)
            .into_iter()
            .enumerate()
        {
            let now = scene
                .clone()
                .event(event, &["a", "b", "c"])
                .seed(ply as u64)
                .memory(memory);
            let outcome = settings(now).run(voice(Lines));
            lines.extend(outcome.speech.map(|line| (ply, line)));
            (scene, memory) = (scene.moves(mv), outcome.memory);
        }
        lines
    }

    #[test]
    fn it_keeps_its_gap_and_says_each_line_once() {
        let (plies, mut lines): (Vec<_>, Vec<_>) =
            heard("your-blunder", |scene| scene).into_iter().unzip();
        lines.sort();
        assert_eq!((plies, lines.concat()), (vec![0, 6, 12], "abc".to_owned()));
    }

    #[test]
    fn small_talk_is_rare_and_an_outcome_never_waits() {
        assert_eq!(heard("my-move", |scene| scene.with("chatter", 0.0)), []);
        assert_eq!(
            heard("tactic-found", |scene| scene.with("repeats", true)).len(),
            24
        );
    }
}
