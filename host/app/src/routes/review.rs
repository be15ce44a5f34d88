//! Reviews of games, and tries at a better move.

use std::sync::Arc;

use axum::Json;
use axum::body::Bytes;
use axum::extract::rejection::BytesRejection;
use axum::extract::{Query, State};
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use foible::bot::pack::sha256;
use foible::chess::parse_move;
use foible::chess::pgn::{Reader, Record};
use foible::lab::review::{
    GameReview, Grade, Leak, Leaks, Method, MoveReview, Reviewer, Tier, annotate,
};
use foible::library::games::{Collection, ListedGame};
use foible::library::store::{keep_newest, write_atomically};
use foible::platform::files;
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::analysis::{analyst, policy_named};
use crate::board::{Ply, plies};
use crate::error::{JsonBody, Refusal, Reply, blocking};
use crate::given::GivenGame;
use crate::state::{App, AppState, MOST_ANALYSING_ENGINES};

pub(super) const MAX_UNPACKED_BYTES: usize = 64 << 20;
const MOST_CACHED: usize = 100;

#[derive(Deserialize)]
pub(super) struct Wanted {
    /// Its number in the file. The default is the first that can be read.
    game: Option<usize>,
    policy: Option<String>,
    tier: Option<Tier>,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Reviewed {
    method: Method,
    /// What earns each grade, in points of winning chance.
    #[schemars(with = "IndexMap<String, String>")]
    rules: IndexMap<Grade, &'static str>,
    review: GameReview,
    /// White's and Black's.
    leaks: [Vec<Leak>; 2],
    plies: Vec<Ply>,
    pgn: String,
    games: Vec<ListedGame>,
    /// Whether the text has more games than are listed.
    is_cut: bool,
}

impl Wanted {
    fn reviewer<'a>(&self, app: &'a App) -> Result<Reviewer<'a>, Refusal> {
        Ok(Reviewer {
            stockfish: analyst(app)?,
            policy: policy_named(self.policy.as_deref())?.unwrap_or_default(),
            tier: self.tier.unwrap_or_else(Tier::for_this_machine),
            threads: MOST_ANALYSING_ENGINES,
            ..Reviewer::new(&app.host.engines)?
        })
    }
}

/// The game asked for, and all of them.
fn pick(pgn: &[u8], wanted: Option<usize>) -> Result<(Record, Collection), String> {
    let collection = Collection::read("", pgn).map_err(|error| error.to_string())?;
    let (number, text) = collection.game(wanted)?;
    let games = Reader::new(text.as_bytes()).into_iter().flatten().flatten();
    let game = games.last().ok_or("that game cannot be read")?;
    Ok((Record { number, ..game }, collection))
}

fn leaks_of(review: &GameReview, is_white: bool) -> Vec<Leak> {
    let mut leaks = Leaks::default();
    let own = review.moves.iter().filter(|mv| mv.white == is_white);
    own.for_each(|mv| leaks.add(mv));
    leaks.sorted()
}

async fn work_out(
    reviewer: &Reviewer<'_>,
    method: Method,
    pgn: Bytes,
    wanted: Option<usize>,
) -> Result<Reviewed, Refusal> {
    let picked = move || pick(&pgn, wanted).map_err(|error| Refusal::field("pgn", error));
    let (game, collection) = blocking(picked).await?;
    let review = reviewer.review(&game, &|| ()).await;
    let (review, policy) = (review.map_err(Refusal::unavailable)?, reviewer.policy);
    Ok(Reviewed {
        rules: (policy
            .grades()
            .iter()
            .map(|&grade| (grade, policy.rule(grade))))
        .collect(),
        leaks: [true, false].map(|is_white| leaks_of(&review, is_white)),
        plies: plies(&game.history),
        pgn: annotate(game, &review, &method).to_string(),
        games: collection.games,
        is_cut: collection.is_cut,
        method,
        review,
    })
}

/// A [`Reviewed`]. The latest are kept, so that a reload costs no time.
pub(super) async fn review(
    State(app): AppState,
    Query(wanted): Query<Wanted>,
    body: Result<Bytes, BytesRejection>,
) -> Result<Response, Refusal> {
    let (pgn, reviewer) = (body?, wanted.reviewer(&app)?);
    let method = reviewer.method().await.map_err(Refusal::unavailable)?;
    let causes = (
        env!("CARGO_PKG_VERSION"),
        &method,
        reviewer.people.is_some(),
        wanted.game,
    );
    let key = sha256(format!("{causes:?} {}", sha256(&pgn)).as_bytes());
    let path = app.host.home.review_cache().join(format!("{key}.json"));
    let json = match files::read(&path) {
        Ok(known) => known,
        Err(_) => {
            let reviewed = work_out(&reviewer, method, pgn, wanted.game).await?;
            let (json, app) = (
                serde_json::to_vec(&reviewed).unwrap_or_default(),
                Arc::clone(&app),
            );
            blocking(move || {
                // One that cannot be kept is only worked out again.
                let _ = write_atomically(&path, &json);
                keep_newest(&app.host.home.review_cache(), MOST_CACHED);
                Ok(json)
            })
            .await?
        }
    };
    Ok(([(CONTENT_TYPE, "application/json")], json).into_response())
}

#[derive(Deserialize)]
pub(super) struct AttemptRequest {
    #[serde(flatten)]
    line: GivenGame,
    r#move: String,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Attempted {
    review: MoveReview,
    /// Whether it is no error.
    is_sound: bool,
    /// The position after it.
    ply: Option<Ply>,
}

pub(super) async fn attempt(
    State(app): AppState,
    Query(wanted): Query<Wanted>,
    JsonBody(tried): JsonBody<AttemptRequest>,
) -> Reply<Attempted> {
    let mut history = tried.line.history()?;
    let mv = parse_move(history.position(), tried.r#move.trim());
    let mv = mv.map_err(|error| Refusal::field("move", error))?;
    let review = wanted.reviewer(&app)?.attempt(&history, mv).await;
    let review = review.map_err(Refusal::unavailable)?;
    history.play(mv);
    Ok(Json(Attempted {
        is_sound: !review.grade.is_error(),
        ply: plies(&history).pop(),
        review,
    }))
}
