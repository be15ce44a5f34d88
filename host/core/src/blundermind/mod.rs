//! Turns Blundermind's saved bots into Foible's.
//!
//! Only known keys are read and none is copied blindly, so a token in a file never reaches the result.

mod conduct;
mod config;
mod flat;
mod openings;
mod source;
mod style;
mod timing;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use foible_chess::text::printable;
use serde_json::{Map, Value, json};

use crate::blundermind::config::Config;

const LINK_MARK: &str = "#bot=";

#[derive(Debug, thiserror::Error)]
pub enum ImportError {
    #[error("this is not a Blundermind bot: it has no \"config\", \"engine\" or \"tab\"")]
    Foreign,
    #[error(
        "this is a file of Blundermind's prototype panel (\"version\": 2 with \"baseElo\"), which cannot be imported"
    )]
    Prototype,
    #[error("this Blundermind bot has the unknown engine \"{0}\"")]
    Engine(String),
    #[error("this Blundermind link is damaged or cut short")]
    Link,
}

pub struct Imported {
    /// A Foible bot file.
    pub bot: Value,
    /// One line for each active setting that is left out or that works otherwise here.
    pub notes: Vec<String>,
}

/// A bot in the making.
struct BotDraft {
    bot: Map<String, Value>,
    signals: Vec<Value>,
    pipeline: Vec<Value>,
}

pub fn is_link(text: &str) -> bool {
    !text.trim_start().starts_with(['{', '/']) && text.contains(LINK_MARK)
        || text.starts_with("/#bot=")
}

/// The config in a share link. Nothing is fetched.
/// Fails when the link holds none.
pub fn read_link(link: &str) -> Result<Value, ImportError> {
    let (_, code) = link.split_once(LINK_MARK).ok_or(ImportError::Link)?;
    // Mail wraps long lines, and some programs pad or escape.
    let code = code
        .split(['&', '=', '%'])
        .next()
        .unwrap_or_default()
        .replace(char::is_whitespace, "");
    let bytes = URL_SAFE_NO_PAD
        .decode(code.replace('+', "-").replace('/', "_"))
        .map_err(|_| ImportError::Link)?;
    serde_json::from_slice(&bytes).map_err(|_| ImportError::Link)
}

/// Whether a file is Blundermind's rather than Foible's, going by its keys.
pub fn recognises(has_key: impl Fn(&str) -> bool) -> bool {
    !has_key("format") && ["config", "engine", "tab"].into_iter().any(has_key)
}

/// Fails when it is not a wrapped, bare or flat Blundermind bot.
pub fn import(file: &Value) -> Result<Imported, ImportError> {
    let inner = file
        .get("config")
        .filter(|config| config.is_object())
        .unwrap_or(file);
    let (notes, widened) = (Default::default(), flat::widen(inner));
    let config = match (inner.get("engine"), &widened) {
        _ if inner.get("baseElo").is_some() => return Err(ImportError::Prototype),
        (Some(_), _) => Config::new(inner, &notes),
        (None, Some(widened)) => Config::new(widened, &notes),
        (None, None) => return Err(ImportError::Foreign),
    };
    let names = [
        &file["botName"],
        &file["name"],
        &inner["botName"],
        &inner["name"],
    ];
    let name = names
        .into_iter()
        .filter_map(Value::as_str)
        .map(str::trim)
        .find(|name| !name.is_empty());
    let name: String = printable(name.unwrap_or("Imported Bot"))
        .chars()
        .take(100)
        .collect();

    let head = [
        ("format", json!(1)),
        ("name", json!(name)),
        ("description", json!("Imported from Blundermind.")),
    ];
    let (signals, pipeline) = Default::default();
    let mut draft = BotDraft {
        bot: head
            .into_iter()
            .map(|(key, value)| (key.to_owned(), value))
            .collect(),
        signals,
        pipeline,
    };
    source::convert(config, &mut draft)?;
    timing::convert(config, &mut draft);
    style::convert(config, &mut draft);
    draft.set("signals", draft.signals.clone());
    draft.set("pipeline", draft.pipeline.clone());
    openings::convert(config, &mut draft);
    conduct::convert(config, &mut draft);
    if widened.is_some() {
        flat::report(Config::new(inner, &notes));
    }
    Ok(Imported {
        bot: tidy(draft.bot.into()),
        notes: notes.into_inner(),
    })
}

impl BotDraft {
    fn set(&mut self, key: &str, value: impl Into<Value>) {
        self.bot.insert(key.to_owned(), value.into());
    }
}

/// Drops nulls, and writes 1500 for 1500.0 and 0.85 for 0.8500000000000001.
fn tidy(value: Value) -> Value {
    match value {
        Value::Array(items) => items.into_iter().map(tidy).collect(),
        Value::Object(members) => members
            .into_iter()
            .filter(|(_, member)| !member.is_null())
            .map(|(key, member)| (key, tidy(member)))
            .collect(),
        Value::Number(number) => match (number.as_f64().unwrap_or(0.0) * 1e4).round() / 1e4 {
            whole if whole.fract() == 0.0 => json!(whole as i64),
            fraction => json!(fraction),
        },
        other => other,
    }
}
