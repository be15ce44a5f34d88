//! Listing, reading, trying and saving bots.

use std::sync::Arc;
use std::time::Duration;

use axum::Json;
use axum::body::Bytes;
use axum::extract::rejection::BytesRejection;
use axum::extract::{Path, State};
use foible::bot::contract::PluginJson;
use foible::bot::file::BotFile;
use foible::bot::{Clocks, Plugin, Request, Seed, file};
use foible::chess::uci;
use foible::engines::limit_of;
use foible::library::bots::Replacing;
use foible::platform::files;
use foible::platform::time::Instant;
use foible::text::decode;
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::card::{Card, card};
use crate::error::{JsonBody, Refusal, Reply, blocking};
use crate::given::GivenGame;
use crate::state::AppState;
use crate::tastes::{ScriptTrial, trial_of};
use crate::visitor::Visitor;
use crate::why::{Why, why};

const PREVIEW_SECONDS: f64 = 5.0;
const MOST_PREVIEW_SECONDS: f64 = 60.0;

#[derive(Serialize, JsonSchema)]
pub(super) struct Cards {
    bots: Vec<Card>,
    notices: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct BotWithText {
    bot: BotFile,
    text: Option<String>,
    /// The ids of the user's bots that extend it.
    heirs: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct ReadFile {
    bot: BotFile,
    text: String,
    notes: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct WrittenFile {
    text: String,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Preview {
    why: Why,
    /// Of every legal move, by its UCI.
    probabilities: IndexMap<String, f64>,
    /// How long the choice took.
    seconds: f64,
    fen: String,
    text: String,
    /// The bot's own, by their names in its file.
    scripts: IndexMap<String, PreviewedScript>,
}

#[derive(Serialize, JsonSchema)]
struct PreviewedScript {
    plugin: PluginJson,
    trial: Option<ScriptTrial>,
}

#[derive(Serialize, JsonSchema)]
pub(super) struct SavedBot {
    id: String,
    path: String,
}

#[derive(Serialize)]
pub(super) struct DeletedBot {
    id: String,
}

pub(super) async fn list(State(app): AppState, visitor: Visitor) -> Reply<Cards> {
    blocking(move || {
        let (mut bots, mut notices) = (Vec::new(), Vec::new());
        for (listing, bot) in app.host.load_all() {
            match bot {
                Ok(bot) => bots.push(card(Some(&listing), &bot)),
                // They name the owner's files.
                Err(_) if visitor.guest.is_some() => {}
                Err(error) => notices.push(format!(
                    "The bot \"{}\" is left out: {}",
                    listing.id, error.problems[0]
                )),
            }
        }
        Ok(Json(Cards { bots, notices }))
    })
    .await
}

/// With whatever it extends merged in, so that it stands alone. The user's own come with their `text` too.
pub(super) async fn file(State(app): AppState, Path(id): Path<String>) -> Reply<BotWithText> {
    blocking(move || {
        let bot = app.host.load_named(&id)?;
        let mut file = bot.file.clone();
        // Outside its pack, it has to say which version it means.
        if let Some(pack) = bot
            .id
            .split_once('/')
            .and_then(|(pack, _)| app.host.pack(pack, None).ok())
        {
            file.requires.insert(
                pack.manifest.name.clone(),
                pack.manifest.version.to_string(),
            );
        }
        let bytes = app
            .host
            .own_file(&id)
            .and_then(|path| files::read(&path).ok());
        Ok(Json(BotWithText {
            bot: file,
            text: bytes.map(|bytes| decode(&bytes)),
            heirs: app.host.heirs(&id),
        }))
    })
    .await
}

/// A file of either kind, in any encoding. `text` is what to save while it is unchanged.
pub(super) async fn read(
    State(app): AppState,
    body: Result<Bytes, BytesRejection>,
) -> Reply<ReadFile> {
    let body = body?;
    blocking(move || {
        let bot = app.host.parse_bot("the file", &body)?.file.clone();
        let (text, notes) = match file::import("the file", &body) {
            Ok((imported, notes)) => (file::readable(&imported) + "\n", notes),
            Err(_) => (decode(&body), Vec::new()),
        };
        Ok(Json(ReadFile { bot, text, notes }))
    })
    .await
}

#[derive(Deserialize)]
pub(super) struct Edited {
    bot: Value,
    /// The file that it was loaded from, and that file's id if it is saved.
    text: Option<String>,
    id: Option<String>,
}

/// The text of a bot's file. One that was loaded keeps its comments and its `extends`.
pub(super) async fn write(
    State(app): AppState,
    JsonBody(Edited { bot, text, id }): JsonBody<Edited>,
) -> Reply<WrittenFile> {
    blocking(move || {
        let Some(text) = text else {
            return Ok(Json(WrittenFile {
                text: file::readable(&bot) + "\n",
            }));
        };
        app.host.parse_bot("", bot.to_string().as_bytes())?;
        let path = id.and_then(|id| app.host.own_file(&id));
        Ok(Json(WrittenFile {
            text: app.host.revise_bot(path.as_deref(), &text, bot)?,
        }))
    })
    .await
}

#[derive(Deserialize)]
pub(super) struct PreviewRequest {
    bot: Value,
    #[serde(flatten)]
    line: GivenGame,
    mood: Option<f64>,
    /// Seconds left of a five-minute game.
    clock: Option<f64>,
    /// When its searches are cut short.
    seconds: Option<f64>,
}

pub(super) async fn preview(
    State(app): AppState,
    JsonBody(trial): JsonBody<PreviewRequest>,
) -> Reply<Preview> {
    let (host, text) = (Arc::clone(&app.host), trial.bot.to_string());
    let bot = blocking(move || Ok(host.parse_bot("", text.as_bytes())?)).await?;
    let history = trial.line.history()?;
    if history.legal_moves().is_empty() {
        return Err(Refusal::field(
            "fen",
            "there is no legal move in this position",
        ));
    }
    let clock = trial.clock.map(|seconds| seconds.clamp(0.0, 300.0));
    let clocks = clock.map(|own| Clocks {
        own: Some(own),
        opponent: Some(own),
        start: Some(300.0),
        increment: Some(0.0),
        opponent_think_time: None,
    });
    let seconds = trial
        .seconds
        .unwrap_or(PREVIEW_SECONDS)
        .clamp(0.1, MOST_PREVIEW_SECONDS);
    let mood = trial.mood.unwrap_or(0.0).clamp(-100.0, 100.0);
    let mut player = app.host.player(Arc::clone(&bot), Seed(1)).with_mood(mood);
    // Starting an engine or downloading a network must not use up the time. What fails shows below.
    let _ = player.prepare().await;
    let (limit, memo) = (
        limit_of(Duration::from_secs_f64(seconds)),
        Some(Arc::clone(&app.memo)),
    );
    let request = Request {
        clocks: clocks.unwrap_or_default(),
        limit,
        memo,
        evaluate: true,
        ..Request::default()
    };
    let began = Instant::now();
    let decision = player.choose(&history, &request).await?;
    let seconds = began.elapsed().as_secs_f64();
    let candidates = decision.candidates.iter();
    let script = |(name, script): (&String, &Plugin)| {
        let mut plugin = PluginJson::from(script.descriptor());
        plugin.name.clone_from(name);
        (
            name.clone(),
            PreviewedScript {
                plugin,
                trial: trial_of(script, &decision),
            },
        )
    };
    Ok(Json(Preview {
        scripts: bot.scripts.iter().map(script).collect(),
        why: why(&decision),
        probabilities: candidates
            .map(|one| (uci(one.mv).to_string(), one.probability))
            .collect(),
        seconds,
        fen: history.fen(),
        text: file::readable(&trial.bot) + "\n",
    }))
}

#[derive(Deserialize)]
pub(super) struct Saving {
    text: String,
    #[serde(default)]
    replace: bool,
    /// Replaces the file only if it still has this text.
    was: Option<String>,
}

pub(super) async fn save(
    State(app): AppState,
    Path(id): Path<String>,
    JsonBody(saving): JsonBody<Saving>,
) -> Reply<SavedBot> {
    blocking(move || {
        let replacing = match (&saving.was, saving.replace) {
            (Some(text), _) => Replacing::Text(text),
            (None, true) => Replacing::Anything,
            (None, false) => Replacing::Nothing,
        };
        let path = app.host.save_bot(&id, &saving.text, replacing)?;
        Ok(Json(SavedBot {
            id,
            path: path.display().to_string(),
        }))
    })
    .await
}

pub(super) async fn delete(State(app): AppState, Path(id): Path<String>) -> Reply<DeletedBot> {
    blocking(move || {
        app.host.delete_bot(&id)?;
        Ok(Json(DeletedBot { id }))
    })
    .await
}
