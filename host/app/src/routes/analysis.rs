//! Help with a position or a game. No long search of it touches the opponents' engines.

use std::sync::Arc;
use std::time::Duration;

use axum::Json;
use axum::body::Bytes;
use axum::extract::rejection::BytesRejection;
use axum::extract::{Query, State};
use foible::bot::{Engine, Search};
use foible::chess::pgn::{Reader, Record};
use foible::chess::vision::Mark;
use foible::chess::{History, Score, san, vision};
use foible::engines::limit_of;
use foible::engines::uci::Pool;
use foible::lab::review::{
    GameReview, Grade, Method, Policy, Reviewer, Swing, Tier, annotate, win_chance,
};
use foible::library::games::unpacked;
use foible::text::excerpt;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use shakmaty::{Color, Move, Position};

use crate::board::{Ply, legal, plies};
use crate::error::{JsonBody, Refusal, Reply, blocking};
use crate::given::GivenGame;
use crate::state::{App, AppState};

const MOST_LISTED_GAMES: usize = 500;
pub(super) const MAX_UNPACKED_BYTES: usize = 64 << 20;

fn analyst(app: &App) -> Result<&Pool, Refusal> {
    let missing = || {
        app.host
            .engines
            .stockfish
            .as_ref()
            .err()
            .map(ToString::to_string)
            .unwrap_or_default()
    };
    app.analyst
        .as_ref()
        .ok_or_else(|| Refusal::unavailable(missing()))
}

#[derive(Deserialize)]
pub(super) struct Viewpoint {
    #[serde(flatten)]
    line: GivenGame,
    /// Whether the overlays are for White's eyes. The default is the side to move.
    white: Option<bool>,
}

#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Position")]
pub(super) struct Viewed {
    plies: Vec<Ply>,
    legal: Vec<String>,
    marks: Vec<Mark>,
}

pub(super) async fn position(JsonBody(viewpoint): JsonBody<Viewpoint>) -> Reply<Viewed> {
    let history = viewpoint.line.history()?;
    let viewer = viewpoint
        .white
        .map_or(history.position().turn(), Color::from_white);
    let marks = vision::marks(history.position(), viewer);
    Ok(Json(Viewed {
        plies: plies(&history),
        legal: legal(&history),
        marks,
    }))
}

#[derive(Deserialize)]
pub(super) struct EvaluationRequest {
    #[serde(flatten)]
    line: GivenGame,
    depth: u32,
    seconds: f64,
}

/// The score for the side to move, with the best move and the depth reached unless the game is over.
async fn look(
    app: &App,
    history: &History,
    effort: &EvaluationRequest,
) -> Result<(Score, Option<(Move, u32)>), Refusal> {
    if history.ending().is_some() {
        return Ok((
            if history.position().is_checkmate() {
                Score::Mate(0)
            } else {
                Score::Cp(0)
            },
            None,
        ));
    }
    let search = Search {
        moves: Vec::new(),
        lines: 1,
        depth: effort.depth.clamp(1, 30),
        nodes: 1 << 40,
        skill: None,
    };
    let pool = analyst(app)?;
    let analysis = match app.memo.recall(&Engine::Stockfish, history, &search) {
        Some(known) => known,
        None => {
            // The time starts once the engine is up.
            pool.name().await.map_err(Refusal::unavailable)?;
            let limit = limit_of(Duration::from_secs_f64(effort.seconds.clamp(0.1, 10.0)));
            let found = Arc::new(
                pool.search(history, &search, &limit)
                    .await
                    .map_err(Refusal::unavailable)?,
            );
            app.memo.keep(&Engine::Stockfish, history, &search, &found);
            found
        }
    };
    let line = analysis
        .lines
        .first()
        .ok_or_else(|| Refusal::unavailable("the engine had no time for an evaluation"))?;
    Ok((line.score, Some((line.mv, analysis.depth))))
}

/// The evaluation for White, and a label for the last move.
#[derive(Serialize, JsonSchema)]
#[schemars(rename = "Evaluation")]
pub(super) struct Evaluated {
    eval: Score,
    chance: f64,
    depth: Option<u32>,
    label: Option<Label>,
}

#[derive(Serialize, JsonSchema)]
struct Label {
    grade: Grade,
    better: Option<String>,
}
pub(super) async fn evaluation(
    State(app): AppState,
    JsonBody(effort): JsonBody<EvaluationRequest>,
) -> Reply<Evaluated> {
    let history = effort.line.history()?;
    let mut looks = Vec::new();
    for plies in (history.plies().saturating_sub(2)..=history.plies()).rev() {
        looks.push(look(&app, &history.prefix(plies), &effort).await?);
    }
    let swing = |back: usize| {
        Some(Swing {
            before: looks.get(back + 1)?.0,
            reply: looks[back].0,
        })
    };
    let label = swing(0)
        .zip(looks.get(1).and_then(|before| before.1))
        .map(|(last, (best, _))| {
            let was_best = history.moves().last() == Some(&best);
            let grade = if was_best {
                Grade::Best
            } else {
                Policy::GimmicksV1.grade(last, swing(1))
            };
            let before = history.position_after(history.plies() - 1);
            Label {
                grade,
                better: grade.is_error().then(|| san(before, best)),
            }
        });
    let ((score, reached), turn) = (looks[0], history.position().turn());
    let chance = turn.fold_wb(win_chance(score), 100.0 - win_chance(score));
    Ok(Json(Evaluated {
        eval: turn.fold_wb(score, -score),
        chance,
        depth: reached.map(|(_, depth)| depth),
        label,
    }))
}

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
    review: GameReview,
    plies: Vec<Ply>,
    pgn: String,
    games: Vec<ListedGame>,
}

/// It has a title, or else an error.
#[derive(Serialize, JsonSchema)]
struct ListedGame {
    number: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

/// The game asked for, and a list of all of them.
fn pick(pgn: &[u8], wanted: Option<usize>) -> Result<(Record, Vec<ListedGame>), Refusal> {
    let (mut picked, mut listed, mut first_error) = (None, Vec::new(), None);
    let games = unpacked(Box::new(pgn))
        .and_then(Reader::new)
        .map_err(|error| Refusal::field("pgn", error))?;
    for game in games.at_most(MAX_UNPACKED_BYTES).take(MOST_LISTED_GAMES) {
        match game {
            Ok(game) => {
                let [white, black] =
                    [Color::White, Color::Black].map(|side| game.player(side).unwrap_or("?"));
                let title = excerpt(&format!("{white} - {black}, {}", game.result()), 200);
                listed.push(ListedGame {
                    number: game.number,
                    title: Some(title),
                    error: None,
                });
                picked = picked.or(wanted
                    .is_none_or(|wanted| wanted == game.number)
                    .then_some(game));
            }
            Err(error) => {
                listed.push(ListedGame {
                    number: error.number,
                    title: None,
                    error: Some(error.to_string()),
                });
                let is_wanted = wanted.is_none_or(|wanted| wanted == error.number);
                first_error = first_error.or(is_wanted.then(|| error.to_string()));
            }
        }
    }
    let absent = match wanted.filter(|&number| number > listed.len()) {
        Some(number) => format!(
            "there is no game {number}; at most {MOST_LISTED_GAMES} games of a text are read"
        ),
        None => first_error.unwrap_or_else(|| "there is no game in this text".to_owned()),
    };
    let nothing = || Refusal::field("pgn", absent);
    Ok((picked.ok_or_else(nothing)?, listed))
}

pub(super) async fn review(
    State(app): AppState,
    Query(wanted): Query<Wanted>,
    body: Result<Bytes, BytesRejection>,
) -> Reply<Reviewed> {
    let (body, policy) = (
        body?,
        wanted
            .policy
            .as_deref()
            .map(str::parse)
            .transpose()
            .map_err(|error| Refusal::field("policy", error))?,
    );
    let (game, games) = blocking(move || pick(&body, wanted.game)).await?;
    let reviewer = Reviewer {
        stockfish: analyst(&app)?,
        policy: policy.unwrap_or_default(),
        tier: wanted.tier.unwrap_or_else(Tier::for_this_machine),
        threads: crate::state::MOST_ANALYSING_ENGINES,
        ..Reviewer::new(&app.host.engines)?
    };
    let method = reviewer.method().await.map_err(Refusal::unavailable)?;
    let review = reviewer
        .review(&game, &|| ())
        .await
        .map_err(Refusal::unavailable)?;
    let plies = plies(&game.history);
    let pgn = annotate(game, &review, &method).to_string();
    Ok(Json(Reviewed {
        method,
        review,
        plies,
        pgn,
        games,
    }))
}
