//! Bots' pictures.

use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use foible::Host;
use foible::library::bots::Listing;

use crate::error::{Refusal, blocking};

/// Below `/api`, if the bot has a picture.
pub(crate) fn portrait_route(listing: &Listing) -> Option<String> {
    listing.portrait()?;
    // A bot with a picture has a plain name, apart from the slash after its pack's.
    Some(format!("portraits/{}", listing.id))
}

pub(crate) async fn serve(
    State(host): State<std::sync::Arc<Host>>,
    Path(id): Path<String>,
) -> Result<Response, Refusal> {
    blocking(move || {
        let portrait = host
            .bots()
            .iter()
            .find(|listing| listing.id == id)
            .and_then(Listing::portrait);
        let portrait = portrait
            .ok_or_else(|| Refusal::new(StatusCode::NOT_FOUND, "that bot has no portrait"))?;
        Ok(([(CONTENT_TYPE, portrait.media_type)], portrait.bytes).into_response())
    })
    .await
}
