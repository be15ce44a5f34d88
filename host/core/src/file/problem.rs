//! What is wrong with a bot file, and where.

use std::fmt;

use foible_chess::text::{excerpt, printable};

#[derive(Clone, Debug, PartialEq, serde::Serialize, schemars::JsonSchema)]
pub struct Problem {
    pub file: String,
    /// Both from 1, if the problem has a position.
    pub line: Option<usize>,
    pub column: Option<usize>,
    /// Such as `pipeline[2].use`; empty for the file as a whole.
    pub path: String,
    pub message: String,
}

impl Problem {
    pub fn new(
        file: &str,
        position: Option<(usize, usize)>,
        path: &str,
        message: impl fmt::Display,
    ) -> Self {
        let (line, column) = position.unzip();
        let message = excerpt(&message.to_string(), 600);
        Self {
            file: printable(file),
            line,
            column,
            path: excerpt(path, 200),
            message,
        }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let position = self
            .line
            .zip(self.column)
            .filter(|_| !self.file.is_empty())
            .map_or(String::new(), |(line, column)| format!(":{line}:{column}"));
        let places = [format!("{}{position}", self.file), self.path.clone()];
        places
            .iter()
            .filter(|place| !place.is_empty())
            .try_for_each(|place| write!(f, "{place}: "))?;
        f.write_str(&self.message)
    }
}

/// One or more problems, which display one to a line.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{}", problems.iter().map(Problem::to_string).collect::<Vec<_>>().join("\n"))]
pub struct BotError {
    pub problems: Vec<Problem>,
}

impl From<Problem> for BotError {
    fn from(problem: Problem) -> Self {
        Self {
            problems: vec![problem],
        }
    }
}
