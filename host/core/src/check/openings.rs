//! Checks repertoires and finds books.

use std::sync::Arc;

use foible_chess::openings::{CATALOGUE, OpeningLine, Traps, written_games};
use foible_chess::text::{excerpt, nearest, or_list, printable};
use shakmaty::{ByColor, Color};

use super::Checker;
use super::files::{BOOK, TRAPS, has_extension};
use crate::file::{BookFile, LineFile, Located, Node, OpeningsFile, Pick};
use crate::openings::{BookKind, BookOnFile, BookUse, Openings, RepertoireLine};
use crate::split_pack_reference;

const DEFAULT_DEPTH: f64 = 20.0;
/// Beginners know no theory.
const DEFAULT_BOOK_ABOVE: f64 = 900.0;
const MAX_LINES: usize = 256;
const MAX_BOOKS: usize = 8;
const NAMED_BOOKS: [&str; 4] = ["default", "catalogue", "masters", "lichess"];

impl Checker<'_> {
    pub(super) fn traps(&mut self, file: Option<&mut OpeningsFile>) -> Option<Arc<Traps>> {
        let at = self.root.key("openings").key("traps");
        let file = self.file(file?.traps.as_mut()?, TRAPS, at);
        let traps = file.and_then(|file| {
            self.finder
                .traps(&file)
                .map_err(|cause| format!("{file}: {cause}"))
        });
        traps.map_err(|message| self.report(at, message)).ok()
    }

    pub(super) fn openings(&mut self, file: Option<&mut OpeningsFile>) -> ByColor<Openings> {
        let Some(file) = file else {
            return ByColor::default();
        };
        let at = self.root.key("openings");
        let shared = file
            .books
            .as_mut()
            .map(|books| self.books(books, at.key("books")));
        ByColor::new_with(|color: Color| {
            let (own, at) = color.fold_wb(
                (&mut file.white, at.key("white")),
                (&mut file.black, at.key("black")),
            );
            let books = own
                .as_mut()
                .and_then(|own| Some(self.books(own.books.as_mut()?, at.key("books"))));
            let own = own.clone().unwrap_or_default();
            let repertoire =
                self.repertoire(&own.repertoire.unwrap_or_default(), at.key("repertoire"));
            let theory = (!repertoire.is_empty()).then(|| BookUse {
                name: "the catalogue".to_owned(),
                kind: BookKind::Catalogue,
                pick: Pick::Varied,
                min_games: 1.0,
                above_rating: 0.0,
            });
            Openings {
                depth: own
                    .depth
                    .or(file.depth)
                    .map_or(DEFAULT_DEPTH, |depth| depth.0) as u32,
                books: books
                    .or(shared.clone())
                    .unwrap_or(theory.into_iter().collect()),
                repertoire,
            }
        })
    }

    fn repertoire(&mut self, lines: &[LineFile], at: &Node) -> Vec<RepertoireLine> {
        if lines.len() > MAX_LINES {
            self.report(
                at,
                format!(
                    "a repertoire can have at most {MAX_LINES} lines; a PGN book can have more"
                ),
            );
            return Vec::new();
        }
        let check = |(index, written): (usize, &LineFile)| {
            let (key, line) = match (&written.moves, &written.eco, &written.name) {
                (Some(_), Some(_), _) => {
                    ("eco", Err("give either \"eco\" or \"moves\"".to_owned()))
                }
                (Some(moves), ..) => {
                    let games = written_games(moves).map_err(|error| error.to_string());
                    ("moves", games.map(|games| Some(OpeningLine::along(&games))))
                }
                (_, Some(eco), _) => (
                    "eco",
                    CATALOGUE
                        .by_eco(eco)
                        .map(|found| Some(OpeningLine::toward(&found))),
                ),
                (.., Some(name)) => (
                    "name",
                    CATALOGUE
                        .by_name(name)
                        .map(|found| Some(OpeningLine::toward(&found))),
                ),
                _ => ("weight", Ok(None)),
            };
            let line = line
                .map_err(|message| self.report(at.item(index).key(key), message))
                .ok()?;
            let name = [&written.name, &written.eco, &written.moves]
                .into_iter()
                .flatten()
                .next();
            let name = format!(
                "the repertoire ({})",
                excerpt(name.map_or("", String::as_str), 80)
            );
            Some(RepertoireLine {
                name,
                line,
                weight: written.weight.map_or(1.0, |weight| weight.0),
            })
        };
        lines.iter().enumerate().filter_map(check).collect()
    }

    fn books(&mut self, books: &mut [BookFile], at: &Node) -> Vec<BookUse> {
        if books.len() > MAX_BOOKS {
            self.report(
                at,
                format!("a bot can have at most {MAX_BOOKS} books for a colour"),
            );
            return Vec::new();
        }
        books
            .iter_mut()
            .enumerate()
            .filter_map(|(index, book)| self.book(book, at.item(index)))
            .collect()
    }

    fn book(&mut self, book: &mut BookFile, at: &Node) -> Option<BookUse> {
        let (modern, rating) = (
            book.modern.unwrap_or(false),
            book.rating.map(|rating| rating.0),
        );
        let (name, kind) = match book.book.as_str() {
            "default" => ("the default book".to_owned(), BookKind::Default),
            "catalogue" => ("the catalogue".to_owned(), BookKind::Catalogue),
            "masters" => (
                "the Masters explorer".to_owned(),
                BookKind::Masters { modern },
            ),
            "lichess" => (
                "the Lichess explorer".to_owned(),
                BookKind::Community { modern, rating },
            ),
            other => {
                let name = format!("the book {}", printable(other));
                let file = self.book_file(&mut book.book, at.key("use"));
                let file = file
                    .map_err(|message| self.report(at.key("use"), message))
                    .ok()?;
                (
                    name,
                    BookKind::File(Arc::new(BookOnFile::new(file, self.finder.book_reader()))),
                )
            }
        };
        for (key, fits, owner) in [
            (
                "rating",
                matches!(kind, BookKind::Community { .. }),
                "\"lichess\"",
            ),
            (
                "modern",
                matches!(kind, BookKind::Community { .. } | BookKind::Masters { .. }),
                "\"masters\" and \"lichess\"",
            ),
        ] {
            if let Some(member) = at.get(key).filter(|_| !fits) {
                self.report(member, format!("\"{key}\" belongs to {owner}"));
            }
        }
        let usual_rating = if matches!(kind, BookKind::Default) {
            DEFAULT_BOOK_ABOVE
        } else {
            0.0
        };
        Some(BookUse {
            name,
            kind,
            pick: book.pick.unwrap_or_default(),
            min_games: book.min_games.map_or(1.0, |games| games.0),
            above_rating: book.above_rating.map_or(usual_rating, |rating| rating.0),
        })
    }

    fn book_file(&mut self, reference: &mut String, at: &Node) -> Result<Located, String> {
        if has_extension(reference, BOOK.2) || split_pack_reference(reference).is_some() {
            return self.file(reference, BOOK, at);
        }
        let hint = nearest(reference, NAMED_BOOKS).map_or_else(
            || {
                format!(
                    "expected the path of a .bin or .pgn file, {}",
                    or_list(NAMED_BOOKS)
                )
            },
            |name| format!("did you mean \"{name}\"?"),
        );
        Err(format!("no book \"{}\"; {hint}", excerpt(reference, 80)))
    }
}
