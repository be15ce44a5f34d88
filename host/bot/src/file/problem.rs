//! What is wrong with a bot file, and where.

use std::fmt;
use std::path::{Path, PathBuf};

use foible_text::{excerpt, printable};

/// Where a bot file came from.
#[derive(Debug)]
pub(crate) struct Origin {
    /// How messages name it.
    pub label: String,
    /// What its relative paths start from. Without a folder it can name no file.
    pub folder: Option<PathBuf>,
}

impl Origin {
    /// The existing file that this bot file refers to as `reference`.
    pub(crate) fn resolve(&self, reference: &str) -> Result<PathBuf, String> {
        let folder = self.folder.as_ref().ok_or("this bot cannot refer to files")?;
        let portable = reference.replace('\\', "/");
        // On Windows, opening //host/share would contact that host.
        if portable.starts_with("//") || portable.contains("://") || portable.contains('?') {
            return Err("a bot file cannot name a server".to_owned());
        }
        let path = folder.join(Path::new(portable.strip_prefix("./").unwrap_or(&portable)));
        if path.is_file() { Ok(path) } else { Err(format!("there is no file {}", path.display())) }
    }
}

#[derive(Clone, Debug, PartialEq, serde::Serialize)]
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
    pub(crate) fn new(file: &str, position: Option<(usize, usize)>, path: &str, message: impl fmt::Display) -> Self {
        let (line, column) = position.unzip();
        let message = excerpt(&message.to_string(), 600);
        Self { file: printable(file), line, column, path: excerpt(path, 200), message }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let position = self.line.zip(self.column).map_or(String::new(), |(line, column)| format!(":{line}:{column}"));
        let places = [format!("{}{position}", self.file), self.path.clone()];
        places.iter().filter(|place| !place.is_empty()).try_for_each(|place| write!(f, "{place}: "))?;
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
        Self { problems: vec![problem] }
    }
}
