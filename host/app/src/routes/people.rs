//! The owner and the guests, and the moods that bots are in toward each.

use axum::Json;
use axum::extract::{Query, State};
use foible::library::games::{Archive, LastingMood};
use foible::library::store::{GuestError, GuestId, guests};
use foible::library::time::Timekeeper;
use foible::session::mood_word;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::error::{JsonBody, Refusal, Reply, blocking};
use crate::state::AppState;
use crate::visitor::{Visitor, Whose, home_of};

#[derive(Serialize, JsonSchema)]
pub(super) struct Me {
    is_guest: bool,
    /// A guest's, once they have given it.
    name: Option<String>,
    /// What follows the server's address in the link for guests, if it has one.
    invitation: Option<String>,
}

pub(super) async fn me(State(app): AppState, visitor: Visitor) -> Json<Me> {
    Json(Me {
        is_guest: visitor.guest.is_some(),
        name: visitor.guest.and_then(|guest| guest.name(&app.host.home)),
        invitation: visitor.invitation,
    })
}

#[derive(Deserialize)]
pub(super) struct Naming {
    name: String,
}

pub(super) async fn name(
    State(app): AppState,
    visitor: Visitor,
    JsonBody(Naming { name }): JsonBody<Naming>,
) -> Reply<Me> {
    let (guest, home) = (visitor.guest.clone(), app.host.home.clone());
    let guest = guest.ok_or_else(|| Refusal::refused("only a guest has a name"))?;
    let refuse = |error| match error {
        GuestError::Store(error) => error.into(),
        other => Refusal::field("name", other),
    };
    blocking(move || guest.set_name(&home, &name).map_err(refuse)).await?;
    Ok(me(State(app), visitor).await)
}

#[derive(Serialize, JsonSchema)]
pub(super) struct Guest {
    /// With the invitation, it lets anybody in as this guest.
    #[schemars(with = "String")]
    id: GuestId,
    name: String,
    games: usize,
}

pub(super) async fn list(State(app): AppState) -> Reply<Vec<Guest>> {
    blocking(move || {
        let guest = |(id, name): (GuestId, String)| Guest {
            games: Archive::in_home(&id.home(&app.host.home)).games().len(),
            id,
            name,
        };
        Ok(Json(
            guests(&app.host.home).into_iter().map(guest).collect(),
        ))
    })
    .await
}

#[derive(Serialize, JsonSchema)]
pub(super) struct BotMood {
    bot: String,
    name: String,
    mood: f64,
    word: &'static str,
}

/// Of the bots that are not neutral now.
pub(super) async fn moods(
    State(app): AppState,
    visitor: Visitor,
    Query(whose): Query<Whose>,
) -> Reply<Vec<BotMood>> {
    blocking(move || {
        let home = home_of(visitor.subject(whose).as_ref(), &app.host.home);
        let now = Timekeeper::real().now();
        let moods = app.host.load_all().filter_map(|(_, bot)| {
            let bot = bot.ok()?;
            let mood = LastingMood::of(&bot, &home)?.at(now).ok()?.round();
            (mood != 0.0).then(|| BotMood {
                name: bot.name().to_owned(),
                word: mood_word(mood),
                bot: bot.id,
                mood,
            })
        });
        Ok(Json(moods.collect()))
    })
    .await
}
