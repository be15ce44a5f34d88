//! A bot's repertoire and books, checked.

use std::sync::{Arc, OnceLock};

use foible_chess::openings::{Book, CATALOGUE_BOOK, DEFAULT_BOOK, OpeningLine};

use crate::file::{BookReader, Located, Pick};

/// For one colour.
#[derive(Clone, Default)]
pub(crate) struct Openings {
    pub depth: u32,
    pub repertoire: Vec<RepertoireLine>,
    pub books: Vec<BookUse>,
}

#[derive(Clone)]
pub(crate) struct RepertoireLine {
    pub name: String,
    /// None for the games that skip the repertoire.
    pub line: Option<OpeningLine>,
    pub weight: f64,
}

#[derive(Clone)]
pub(crate) struct BookUse {
    /// How the trace names it.
    pub name: String,
    pub kind: BookKind,
    pub pick: Pick,
    pub min_games: f64,
    pub above_rating: f64,
}

#[derive(Clone)]
pub(crate) enum BookKind {
    Default,
    Catalogue,
    File(Arc<BookOnFile>),
    Masters { modern: bool },
    Community { modern: bool, rating: Option<f64> },
}

/// Read on first use, so that listing bots stays quick.
pub(crate) struct BookOnFile {
    file: Located,
    reader: BookReader,
    /// The book unless it is damaged, and what is wrong with it.
    content: OnceLock<(Option<Book>, Option<String>)>,
}

impl BookOnFile {
    pub(crate) fn new(file: Located, reader: BookReader) -> Self {
        Self {
            file,
            reader,
            content: OnceLock::new(),
        }
    }

    fn read(&self) -> (Option<Book>, Option<String>) {
        let name = &self.file;
        match (self.reader)(&self.file) {
            Ok((book, skipped)) => {
                let problem = |first| {
                    format!(
                        "the book {name} leaves out {} of its games; the first is {first}",
                        skipped.len()
                    )
                };
                (Some(book), skipped.first().map(problem))
            }
            Err(cause) => (None, Some(format!("the book {name} is left out: {cause}"))),
        }
    }
}

impl BookKind {
    /// The book if it is on this machine and whole, and anything that is wrong with it.
    pub(crate) fn open(&self) -> (Option<&Book>, Option<&str>) {
        match self {
            Self::Default => (Some(&DEFAULT_BOOK), None),
            Self::Catalogue => (Some(&CATALOGUE_BOOK), None),
            Self::File(file) => {
                let (book, problem) = file.content.get_or_init(|| file.read());
                (book.as_ref(), problem.as_deref())
            }
            Self::Masters { .. } | Self::Community { .. } => (None, None),
        }
    }
}
