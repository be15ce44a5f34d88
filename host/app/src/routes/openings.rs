//! Openings for the builder.

use axum::Json;
use axum::extract::Query;
use foible::History;
use foible::chess::openings::{CATALOGUE, Opening, written_games};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::board::{Ply, legal, plies};
use crate::error::{JsonBody, Refusal, Reply};

const MOST_SUGGESTIONS: usize = 30;

#[derive(Deserialize)]
pub(super) struct Words {
    #[serde(default)]
    pub q: String,
}

/// The shortest names that hold the words.
pub(super) async fn names(Query(Words { q }): Query<Words>) -> Json<Vec<&'static str>> {
    let found = CATALOGUE.with_words(&q);
    let mut names: Vec<&str> = found.iter().map(|opening| opening.name).collect();
    names.sort_by_key(|name| (name.len(), *name));
    names.dedup();
    names.truncate(MOST_SUGGESTIONS);
    Json(names)
}

/// One entry of a repertoire.
#[derive(Deserialize)]
pub(super) struct LineRequest {
    name: Option<String>,
    eco: Option<String>,
    moves: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct ShownLine {
    plies: Vec<Ply>,
    legal: Vec<String>,
    opening: Option<&'static str>,
}

fn shortest(openings: Vec<&Opening>) -> History {
    let opening = openings
        .into_iter()
        .min_by_key(|opening| opening.moves.len());
    let mut game = History::default();
    opening
        .into_iter()
        .flat_map(|opening| &opening.moves)
        .for_each(|&mv| game.play(mv));
    game
}

/// One game that an entry stands for.
pub(super) async fn line(JsonBody(entry): JsonBody<LineRequest>) -> Reply<ShownLine> {
    let game = match (entry.moves, entry.eco, entry.name) {
        (Some(moves), ..) => written_games(&moves).map_err(Refusal::refused)?.remove(0),
        (_, Some(eco), _) => shortest(CATALOGUE.by_eco(&eco).map_err(Refusal::refused)?),
        (.., Some(name)) => shortest(CATALOGUE.by_name(&name).map_err(Refusal::refused)?),
        _ => History::default(),
    };
    Ok(Json(ShownLine {
        plies: plies(&game),
        legal: legal(&game),
        opening: CATALOGUE.opening_of(&game).map(|opening| opening.name),
    }))
}
