//! Help with a position or a game. None of it touches the opponents' engines.

use std::sync::Arc;
use std::time::Duration;

use axum::Json;
use axum::body::Bytes;
use axum::extract::rejection::BytesRejection;
use axum::extract::{Query, State};
use foible_engines::Limit;
use foible_engines::uci::{Pool, Search};
use foible_pgn::{Reader, Record};
use foible_review::{Grade, Policy, Reviewer, Swing, Tier, annotate, win_chance};
use foible_rules::{History, Score, san};
use serde::Deserialize;
use serde_json::{Value, json};
use shakmaty::{Color, Move, Position};

use super::{Line, Shared};
use crate::App;
use crate::error::{Answer, Failure, Sent, blocking};
use crate::tables::view;

const MOST_LISTED_GAMES: usize = 500;
const MAX_UNPACKED_BYTES: usize = 64 << 20;

fn analyst(app: &App) -> Result<&Pool, Failure> {
    let missing = || app.host.engines.stockfish.as_ref().err().map(ToString::to_string).unwrap_or_default();
    app.analyst.as_ref().ok_or_else(|| Failure::unavailable(missing()))
}

#[derive(Deserialize)]
pub(super) struct Viewpoint {
    #[serde(flatten)]
    line: Line,
    /// Whether the overlays are for White's eyes. The default is the side to move.
    white: Option<bool>,
}

pub(super) async fn position(Sent(viewpoint): Sent<Viewpoint>) -> Answer {
    let history = viewpoint.line.history()?;
    let viewer = viewpoint.white.map_or(history.position().turn(), Color::from_white);
    let marks = foible_vision::marks(history.position(), viewer);
    Ok(Json(json!({ "plies": view::plies(&history), "legal": view::legal(&history), "marks": marks })))
}

#[derive(Deserialize)]
pub(super) struct Effort {
    #[serde(flatten)]
    line: Line,
    depth: u32,
    seconds: f64,
}

/// The score for the side to move, with the best move and the depth reached unless the game is over.
async fn look(app: &App, history: &History, effort: &Effort) -> Result<(Score, Option<(Move, u32)>), Failure> {
    if history.ending().is_some() {
        return Ok((if history.position().is_checkmate() { Score::Mate(0) } else { Score::Cp(0) }, None));
    }
    let search = Search { moves: Vec::new(), lines: 1, depth: effort.depth.clamp(1, 30), nodes: 1 << 40, skill: None };
    let pool = analyst(app)?;
    let analysis = match app.memo.recall(pool, history, &search) {
        Some(known) => known,
        None => {
            // The time starts once the engine is up.
            pool.name().await.map_err(Failure::unavailable)?;
            let limit = Limit::default().within(Duration::from_secs_f64(effort.seconds.clamp(0.1, 10.0)));
            let found = Arc::new(pool.search(history, &search, &limit).await.map_err(Failure::unavailable)?);
            app.memo.keep(pool, history, &search, &found);
            found
        }
    };
    let line =
        analysis.lines.first().ok_or_else(|| Failure::unavailable("the engine had no time for an evaluation"))?;
    Ok((line.score, Some((line.mv, analysis.depth))))
}

/// The evaluation for White, and a label for the last move.
pub(super) async fn evaluation(State(app): Shared, Sent(effort): Sent<Effort>) -> Answer {
    let history = effort.line.history()?;
    let mut looks = Vec::new();
    for plies in (history.plies().saturating_sub(2)..=history.plies()).rev() {
        looks.push(look(&app, &history.prefix(plies), &effort).await?);
    }
    let swing = |back: usize| Some(Swing { before: looks.get(back + 1)?.0, reply: looks[back].0 });
    let label = swing(0).zip(looks.get(1).and_then(|before| before.1)).map(|(last, (best, _))| {
        let was_best = history.moves().last() == Some(&best);
        let grade = if was_best { Grade::Best } else { Policy::GimmicksV1.grade(last, swing(1)) };
        json!({ "grade": grade, "better": grade.is_error().then(|| san(history.position_after(history.plies() - 1), best)) })
    });
    let ((score, reached), turn) = (looks[0], history.position().turn());
    let chance = turn.fold_wb(win_chance(score), 100.0 - win_chance(score));
    Ok(Json(
        json!({ "eval": turn.fold_wb(score, -score), "chance": chance, "depth": reached.map(|(_, depth)| depth), "label": label }),
    ))
}

#[derive(Deserialize)]
pub(super) struct Wanted {
    /// Its number in the file. The default is the first that can be read.
    game: Option<usize>,
    policy: Option<String>,
    tier: Option<Tier>,
}

/// The game asked for, and a list of all of them.
fn pick(pgn: &[u8], wanted: Option<usize>) -> Result<(Record, Vec<Value>), Failure> {
    let (mut picked, mut listed, mut first_error) = (None, Vec::new(), None);
    let games = Reader::new(pgn).map_err(|error| Failure::field("pgn", error))?;
    for game in games.with_chess960().at_most(MAX_UNPACKED_BYTES).take(MOST_LISTED_GAMES) {
        match game {
            Ok(game) => {
                let [white, black] = [Color::White, Color::Black].map(|side| game.player(side).unwrap_or("?"));
                listed.push(json!({ "number": game.number, "title": foible_text::excerpt(&format!("{white} - {black}, {}", game.result()), 200) }));
                picked = picked.or(wanted.is_none_or(|wanted| wanted == game.number).then_some(game));
            }
            Err(error) => {
                listed.push(json!({ "number": error.number, "error": error.to_string() }));
                let is_wanted = wanted.is_none_or(|wanted| wanted == error.number);
                first_error = first_error.or(is_wanted.then(|| error.to_string()));
            }
        }
    }
    let absent = match wanted.filter(|&number| number > listed.len()) {
        Some(number) => format!("there is no game {number}; at most {MOST_LISTED_GAMES} games of a text are read"),
        None => first_error.unwrap_or_else(|| "there is no game in this text".to_owned()),
    };
    let nothing = || Failure::field("pgn", absent);
    Ok((picked.ok_or_else(nothing)?, listed))
}

pub(super) async fn review(
    State(app): Shared,
    Query(wanted): Query<Wanted>,
    body: Result<Bytes, BytesRejection>,
) -> Answer {
    let (body, policy) =
        (body?, wanted.policy.as_deref().map(str::parse).transpose().map_err(|error| Failure::field("policy", error))?);
    let (game, games) = blocking(move || pick(&body, wanted.game)).await?;
    let maia = &app.host.engines.maia;
    let reviewer = Reviewer {
        stockfish: analyst(&app)?,
        maia: maia.has_maia1().then_some(maia),
        policy: policy.unwrap_or_default(),
        tier: wanted.tier.unwrap_or_else(Tier::for_this_machine),
        ratings: Default::default(),
        threads: crate::MOST_ANALYSING_ENGINES,
    };
    let method = reviewer.method().await.map_err(Failure::unavailable)?;
    let review = reviewer.review(&game, &|| ()).await.map_err(Failure::unavailable)?;
    let plies = view::plies(&game.history);
    let pgn = annotate(game, &review, &method).to_string();
    Ok(Json(json!({ "method": method, "review": review, "plies": plies, "pgn": pgn, "games": games })))
}
