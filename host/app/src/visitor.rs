//! Who is asking: the owner of the data folder, or a guest.

use std::convert::Infallible;

use axum::extract::{FromRequestParts, Request};
use axum::http::StatusCode;
use axum::http::request::Parts;
use axum::middleware::Next;
use axum::response::Response;
use foible::library::store::{GuestId, Home};
use serde::Deserialize;

use crate::error::Refusal;

/// A server with a token puts this into each request. Without it, the owner is asking.
#[derive(Clone, Default)]
pub struct Visitor {
    pub guest: Option<GuestId>,
    /// What follows the server's address in the link for guests.
    pub invitation: Option<String>,
}

/// Whose games a request is about. Only the owner has a say in that.
#[derive(Deserialize)]
pub(crate) struct Whose {
    guest: Option<GuestId>,
}

impl<S: Sync> FromRequestParts<S> for Visitor {
    type Rejection = Infallible;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Self, Infallible> {
        Ok(parts.extensions.get().cloned().unwrap_or_default())
    }
}

impl Visitor {
    /// None for the owner.
    pub(crate) fn subject(self, whose: Whose) -> Option<GuestId> {
        self.guest.or(whose.guest)
    }

    /// Whether they may look at what belongs to `guest`, or with none, to the owner.
    pub(crate) fn may_see(&self, guest: Option<&GuestId>) -> bool {
        self.guest.is_none() || self.guest.as_ref() == guest
    }
}

/// The data folder, with the games and moods of a guest or of its owner.
pub(crate) fn home_of(guest: Option<&GuestId>, owners: &Home) -> Home {
    guest.map_or_else(|| owners.clone(), |guest| guest.home(owners))
}

pub(crate) fn not_for_guests() -> Refusal {
    Refusal::new(
        StatusCode::FORBIDDEN,
        "a guest can only play the bots that are here, and review games",
    )
}

pub(crate) async fn owner_only(
    visitor: Visitor,
    request: Request,
    next: Next,
) -> Result<Response, Refusal> {
    match visitor.guest {
        Some(_) => Err(not_for_guests()),
        None => Ok(next.run(request).await),
    }
}
