//! Listing, reading, trying and saving bots.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use axum::Json;
use axum::body::Bytes;
use axum::extract::rejection::BytesRejection;
use axum::extract::{Path, State};
use axum::http::StatusCode;
use foible_bot::{Bot, Clocks, Host, Listing, Player, Request, Seed, file};
use foible_engines::Limit;
use foible_store::{StoreError, write_atomically};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::{Line, Shared};
use crate::error::{Answer, Failure, Sent, blocking};
use crate::why::why;

const LONGEST_PREVIEW: Duration = Duration::from_secs(5);

fn card(listing: &Listing, bot: &Bot) -> Value {
    let mut strengths = Map::new();
    for (step, strength) in
        bot.steps.iter().filter(|step| !step.bypass).filter_map(|step| Some((step, step.strength_at_rest()?)))
    {
        strengths.entry(step.plugin.name()).or_insert(strength.into());
    }
    json!({
        "id": bot.id,
        "name": bot.name(),
        "rating": bot.rating().round(),
        "description": bot.description(),
        "family": bot.file.family,
        "own": listing.path.is_some(),
        "pack": listing.pack.as_ref().map(|pack| &pack.manifest.name),
        "strengths": strengths,
        "game": bot.file.game,
    })
}

pub(super) async fn list(State(app): Shared) -> Answer {
    blocking(move || {
        let (mut bots, mut notices) = (Vec::new(), Vec::new());
        for (listing, bot) in app.host.load_all() {
            match bot {
                Ok(bot) => bots.push(card(&listing, &bot)),
                Err(error) => notices.push(format!("The bot \"{}\" is left out: {}", listing.id, error.problems[0])),
            }
        }
        Ok(Json(json!({ "bots": bots, "notices": notices })))
    })
    .await
}

/// With whatever it extends merged in, so that it stands alone. The user's own come with their `text` too.
pub(super) async fn file(State(app): Shared, Path(id): Path<String>) -> Answer {
    blocking(move || {
        let bot = app.host.load_named(&id)?;
        let mut file = json!(bot.file);
        // Outside its pack, it has to say which version it means.
        if let Some(pack) = bot.id.split_once('/').and_then(|(pack, _)| app.host.pack(pack, None).ok()) {
            file["requires"][&pack.manifest.name] = json!(pack.manifest.version);
        }
        let bytes = own_file(&app.host, &id).and_then(|path| std::fs::read(path).ok());
        Ok(Json(json!({ "bot": file, "text": bytes.map(|bytes| foible_text::decode(&bytes)) })))
    })
    .await
}

/// A file of either kind, in any encoding. `text` is what to save while it is unchanged.
pub(super) async fn read(State(app): Shared, body: Result<Bytes, BytesRejection>) -> Answer {
    let body = body?;
    blocking(move || {
        let bot = json!(app.host.parse_bot("the file", &body)?.file);
        let (text, notes) = match file::import("the file", &body) {
            Ok((imported, notes)) => (file::readable(&imported) + "\n", notes),
            Err(_) => (foible_text::decode(&body), Vec::new()),
        };
        Ok(Json(json!({ "bot": bot, "text": text, "notes": notes })))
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
pub(super) async fn write(State(app): Shared, Sent(Edited { bot, text, id }): Sent<Edited>) -> Answer {
    blocking(move || {
        let Some(text) = text else { return Ok(Json(json!({ "text": file::readable(&bot) + "\n" }))) };
        app.host.parse_bot("", bot.to_string().as_bytes())?;
        let path = id.and_then(|id| own_file(&app.host, &id));
        Ok(Json(json!({ "text": app.host.revise_bot(path.as_deref(), &text, bot)? })))
    })
    .await
}

#[derive(Deserialize)]
pub(super) struct Trial {
    bot: Value,
    #[serde(flatten)]
    line: Line,
    mood: Option<f64>,
    /// Seconds left of a five-minute game.
    clock: Option<f64>,
}

pub(super) async fn preview(State(app): Shared, Sent(trial): Sent<Trial>) -> Answer {
    let (host, text) = (Arc::clone(&app.host), trial.bot.to_string());
    let bot = blocking(move || Ok(host.parse_bot("", text.as_bytes())?)).await?;
    let history = trial.line.history()?;
    if history.legal_moves().is_empty() {
        return Err(Failure::field("fen", "there is no legal move in this position"));
    }
    let clock = trial.clock.map(|seconds| seconds.clamp(0.0, 300.0));
    let clocks = clock.map(|own| Clocks {
        own: Some(own),
        opponent: Some(own),
        start: Some(300.0),
        increment: Some(0.0),
        opponent_think_time: None,
    });
    let (limit, memo) = (Limit::default().within(LONGEST_PREVIEW), Some(Arc::clone(&app.memo)));
    let request = Request { clocks: clocks.unwrap_or_default(), limit, memo, evaluate: true, ..Request::default() };
    let mood = trial.mood.unwrap_or(0.0).clamp(-100.0, 100.0);
    let decision = Player::new(Arc::clone(&app.host), bot, Seed(1)).with_mood(mood).choose(&history, &request).await?;
    Ok(Json(json!({ "why": why(&decision), "fen": history.fen(), "text": file::readable(&trial.bot) + "\n" })))
}

#[derive(Deserialize)]
pub(super) struct Saving {
    text: String,
    #[serde(default)]
    replace: bool,
}

fn own_file(host: &Host, id: &str) -> Option<PathBuf> {
    host.bots().into_iter().filter(|listing| listing.is_called(id)).find_map(|listing| listing.path)
}

/// The last version stays beside the file, under a name that is no bot's.
fn back_up(path: &std::path::Path) -> Result<(), StoreError> {
    let bytes = std::fs::read(path).map_err(|cause| StoreError::Read { path: path.to_owned(), cause })?;
    write_atomically(&path.with_extension("json.bak"), &bytes)
}

pub(super) async fn save(State(app): Shared, Path(id): Path<String>, Sent(saving): Sent<Saving>) -> Answer {
    blocking(move || {
        let (host, is_name) = (&app.host, id.len() <= 80 && id.chars().all(|c| c.is_alphanumeric() || c == '-'));
        let _turn = foible_store::lock(&host.home.bots())?;
        let existing = own_file(host, &id);
        let path = existing.clone().unwrap_or_else(|| host.home.bots().join(format!("{id}.json")));
        host.parse_bot_at(&path, saving.text.as_bytes())?;
        let old = match existing {
            Some(_) if !saving.replace => {
                return Err(Failure::new(StatusCode::CONFLICT, "you have a bot of that name already"));
            }
            Some(path) => Some(std::fs::read(&path).map_err(|cause| StoreError::Read { path, cause })?),
            None if !is_name => {
                return Err(Failure::field(
                    "name",
                    "a bot's id is letters, digits and hyphens, up to 80 bytes of them",
                ));
            }
            None if host.load_built_in(&id).is_ok() => {
                return Err(Failure::field("name", "a built-in bot has that name; choose another"));
            }
            None => None,
        };
        let new =
            old.as_ref().map_or(saving.text.as_bytes().to_vec(), |old| foible_text::encode_like(&saving.text, old));
        if old.as_ref() != Some(&new) {
            old.map_or(Ok(()), |_| back_up(&path))?;
            write_atomically(&path, &new)?;
        }
        Ok(Json(json!({ "id": id, "path": path.display().to_string() })))
    })
    .await
}

pub(super) async fn delete(State(app): Shared, Path(id): Path<String>) -> Answer {
    blocking(move || {
        let _turn = foible_store::lock(&app.host.home.bots())?;
        let path = own_file(&app.host, &id)
            .ok_or_else(|| Failure::new(StatusCode::NOT_FOUND, "you have no bot of that name"))?;
        back_up(&path)?;
        std::fs::remove_file(&path).map_err(|cause| StoreError::Write { path, cause })?;
        Ok(Json(json!({ "id": id })))
    })
    .await
}
