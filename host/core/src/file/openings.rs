//! The `openings` section. The comments here become the descriptions in the JSON Schema.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Within;

/// How the bot opens. A colour's own keys replace the shared ones.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Openings")]
pub struct OpeningsFile {
    /// The last move that may come from a repertoire or a book. The default is 20.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub depth: Option<Within<0, 100>>,
    /// The first book that has a move gives it. The default is the catalogue after a repertoire, and else none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub books: Option<Vec<BookFile>>,
    /// Annotated PGN whose traps it steers toward and punishes: the path of a .pgn file, or "pack/name".
    #[serde(skip_serializing_if = "Option::is_none")]
    pub traps: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub white: Option<ColorFile>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub black: Option<ColorFile>,
}

/// The openings for one of the bot's colours.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "ColorOpenings")]
pub struct ColorFile {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub depth: Option<Within<0, 100>>,
    /// Lines that come before any book. One is drawn for each game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub repertoire: Option<Vec<LineFile>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub books: Option<Vec<BookFile>>,
}

/// One opening. With nothing but a weight, it stands for the games that skip the repertoire.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(rename = "Line")]
pub struct LineFile {
    /// A name from `foible openings`. Beside "moves" or "eco", it is only a label.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// A code such as "B90", or a range such as "B20-B99".
    #[serde(skip_serializing_if = "Option::is_none")]
    pub eco: Option<String>,
    /// Both sides' moves from the start, in SAN or UCI.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<String>,
    /// Its share of the games, relative to the other lines. The default is 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub weight: Option<Within<0, 1_000_000>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Pick {
    /// Each move as often as the book has it.
    #[default]
    Varied,
    /// Always the commonest move.
    MainLine,
    /// The book's shares become the priors, and the pipeline runs over them.
    Styled,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
#[schemars(rename = "Book")]
pub struct BookFile {
    /// "default", "catalogue", the explorer's "masters" or "lichess", the path of a .bin or .pgn file, or "pack/name".
    #[serde(rename = "use")]
    pub book: String,
    /// The default is varied.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pick: Option<Pick>,
    /// A move needs at least this many games, or this much weight. The default is 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub min_games: Option<Within<0, 1_000_000>>,
    /// The bot uses this book only if it is rated higher. That is 900 for the default book, and 0 for others.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub above_rating: Option<Within<0, 3600>>,
    /// For lichess: whose games count. The default is the bot's own rating.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rating: Option<Within<0, 3600>>,
    /// For masters and lichess: only games from 2010 on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub modern: Option<bool>,
}
