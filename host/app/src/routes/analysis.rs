//! Help with a position. No long search of it touches the opponents' engines.

use std::sync::Arc;
use std::time::Duration;

use axum::Json;
use axum::extract::State;
use foible::bot::{Engine, Search};
use foible::chess::vision::Mark;
use foible::chess::{History, Score, san, vision};
use foible::engines::limit_of;
use foible::engines::uci::Pool;
use foible::lab::review::{Grade, Policy, Swing, win_chance};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use shakmaty::{Color, Move, Position};

use crate::board::{Ply, legal, plies};
use crate::error::{JsonBody, Refusal, Reply};
use crate::given::GivenGame;
use crate::state::{App, AppState};

pub(super) fn policy_named(name: Option<&str>) -> Result<Option<Policy>, Refusal> {
    let policy = name.map(str::parse).transpose();
    policy.map_err(|error| Refusal::field("policy", error))
}

pub(super) fn analyst(app: &App) -> Result<&Pool, Refusal> {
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
    /// For the label. The default is gimmicks-v1.
    policy: Option<String>,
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
    /// What earns that grade, in points of winning chance.
    rule: &'static str,
    better: Option<String>,
}
pub(super) async fn evaluation(
    State(app): AppState,
    JsonBody(effort): JsonBody<EvaluationRequest>,
) -> Reply<Evaluated> {
    let history = effort.line.history()?;
    let policy = policy_named(effort.policy.as_deref())?.unwrap_or(Policy::GimmicksV1);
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
            let ply = history.plies() - 1;
            let (before, played) = (history.position_after(ply), history.moves()[ply]);
            let mut grade = policy.grade(before, played, last, swing(1));
            if played == best {
                grade = grade.min(Grade::Best);
            }
            Label {
                grade,
                rule: policy.rule(grade),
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
