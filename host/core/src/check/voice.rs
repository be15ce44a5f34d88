//! Checks a bot's voice and its lines.

use foible_chess::text::{did_you_mean, excerpt};

use super::Checker;
use crate::bot::{Gates, Voice};
use crate::file::{Node, Saying, StepFile, VoiceFile};
use crate::voice::EVENTS;

/// Lichess's chat takes no more.
const LONGEST_LINE: usize = 140;
const MOST_LINES: usize = 100;

/// A word in braces that nothing would fill in.
fn unknown_blank(line: &str) -> Option<&str> {
    let blanks = line
        .split('{')
        .skip(1)
        .filter_map(|rest| Some(rest.split_once('}')?.0));
    blanks
        .filter(|name| !name.is_empty() && name.chars().all(char::is_alphabetic))
        .find(|name| !["move", "best"].contains(name))
}

impl Checker<'_> {
    pub(super) fn voice(&mut self, file: &mut VoiceFile) -> Option<Voice> {
        let (at, read_by_others) = (self.root.key("voice"), std::mem::take(&mut self.read));
        let mut written = StepFile {
            plugin: file.plugin.clone().unwrap_or("lines".to_owned()),
            id: Some(self.free_id("voice")),
            with: file.with.clone(),
            ..StepFile::default()
        };
        let step = self.use_plugin(&mut written, "voice", at, at.key("use"));
        file.plugin = file.plugin.take().map(|_| written.plugin);
        file.with = written.with;

        let lines = file.lines.iter().map(|(event, lines)| {
            (
                event.clone(),
                self.lines(event, lines, at.key("lines").key(event)),
            )
        });
        let lines = lines.collect();
        let mut reads: Vec<String> = self.read.iter().cloned().collect();
        reads.sort();
        self.read.extend(read_by_others);
        Some(Voice {
            step: step?,
            lines,
            reads,
        })
    }

    fn lines(&mut self, event: &str, lines: &[Saying], at: &Node) -> Vec<(String, Gates)> {
        let events = EVENTS.map(|(name, _)| name);
        if !events.contains(&event) {
            let hint = did_you_mean(event, events)
                .unwrap_or("`foible plugins lines` lists them".to_owned());
            self.report(at, format!("no event \"{}\"; {hint}", excerpt(event, 64)));
        } else if lines.len() > MOST_LINES {
            self.report(at, format!("an event can have at most {MOST_LINES} lines"));
            return Vec::new();
        }
        let check = |(index, line): (usize, &Saying)| {
            let at = at.item(index);
            let (text, gates) = match line {
                Saying::Plain(text) => (text, Gates::new()),
                Saying::Gated(line) => (&line.say, self.gates(&line.when, at.key("when"))),
            };
            self.line_of_text(text, at, LONGEST_LINE);
            if text.contains("{best}") && !event.starts_with("tactic-") {
                self.report(at, "only the events of a tactic have {best}");
            }
            if let Some(name) = unknown_blank(text) {
                self.report(
                    at,
                    format!("a line has no {{{name}}}, only {{move}} and {{best}}"),
                );
            }
            (text.clone(), gates)
        };
        lines.iter().enumerate().map(check).collect()
    }
}
