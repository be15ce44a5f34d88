//! What a voice hears.

/// Something that has happened in the game.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Event {
    /// Such as `start` or `your-blunder`. `foible plugins --markdown` lists them.
    pub name: String,
    /// What the bot's file has for this event, less the lines whose gates are shut.
    pub lines: Vec<String>,
    /// `move` is the last move in SAN. After a tactic, `best` is its solution.
    pub details: Vec<(String, String)>,
}

impl Event {
    /// The text with each detail in place of its name in braces, such as `{move}`.
    pub fn fill_in(&self, text: &str) -> String {
        let fill = |text: String, (name, value): &(String, String)| {
            text.replace(&format!("{{{name}}}"), value)
        };
        self.details.iter().fold(text.to_owned(), fill)
    }
}
