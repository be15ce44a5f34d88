//! Keeps other sites and other machines out.

use std::net::IpAddr;
use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::header::{HeaderMap, HeaderValue};
use axum::http::uri::Authority;
use axum::http::{StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect, Response};
use foible_app::Refusal;
use sha2::{Digest, Sha256};

const COOKIE: &str = "foible-token";
const POLICY: &str = "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// Tokens are compared by their hashes, so that the time taken says nothing about them.
pub(crate) struct Guard(Option<[u8; 32]>);

fn text(headers: &HeaderMap, name: impl header::AsHeaderName) -> Option<&str> {
    headers
        .get(name)
        .map(|value| value.to_str().unwrap_or_default())
}

/// A foreign site can make its own name lead here, but cannot make the browser send one of these.
fn is_loopback(host: &str) -> bool {
    let Some(authority) = host
        .parse::<Authority>()
        .ok()
        .filter(|_| !host.contains('@'))
    else {
        return false;
    };
    let name = authority.host().trim_matches(['[', ']']);
    name.eq_ignore_ascii_case("localhost")
        || name
            .parse::<IpAddr>()
            .is_ok_and(|address| address.is_loopback())
}

impl Guard {
    pub(crate) fn new(token: Option<&str>) -> Self {
        Self(token.map(|token| Sha256::digest(token).into()))
    }

    fn accepts(&self, token: &str) -> bool {
        self.0 == Some(Sha256::digest(token).into())
    }

    /// The answer that a request gets in place of its route's, if any.
    fn intercept(&self, request: &Request) -> Option<Response> {
        let (headers, refuse) = (request.headers(), |status, why| {
            Some(Refusal::new(status, why).into_response())
        });
        let host = text(headers, header::HOST).unwrap_or_default();
        let is_own = |origin: &str| {
            origin
                .split_once("://")
                .is_some_and(|(_, place)| place.eq_ignore_ascii_case(host))
        };
        let is_from_a_site = matches!(
            text(headers, "sec-fetch-site"),
            Some("cross-site" | "same-site")
        );
        if !text(headers, header::ORIGIN).is_none_or(is_own)
            || is_from_a_site && request.uri().path() != "/"
        {
            return refuse(
                StatusCode::FORBIDDEN,
                "requests from other sites are refused",
            );
        } else if self.0.is_none() {
            return if is_loopback(host) {
                None
            } else {
                refuse(StatusCode::FORBIDDEN, "open this app as localhost")
            };
        }

        let mut given = request
            .uri()
            .query()
            .unwrap_or_default()
            .split('&')
            .filter_map(|pair| pair.strip_prefix("token="));
        if let Some(token) = given.find(|token| request.uri().path() == "/" && self.accepts(token))
        {
            // The redirect takes the token out of the address bar.
            let cookie =
                format!("{COOKIE}={token}; HttpOnly; SameSite=Lax; Path=/; Max-Age=31536000");
            return Some(([(header::SET_COOKIE, cookie)], Redirect::to("/")).into_response());
        }
        let cookies = text(headers, header::COOKIE).unwrap_or_default().split(';');
        let kept =
            cookies.filter_map(|cookie| cookie.trim().strip_prefix(COOKIE)?.strip_prefix('='));
        let bearer =
            text(headers, header::AUTHORIZATION).and_then(|value| value.strip_prefix("Bearer "));
        let is_known = kept.chain(bearer).any(|token| self.accepts(token));
        if is_known {
            None
        } else {
            refuse(
                StatusCode::UNAUTHORIZED,
                "this server needs its token: open /?token=TOKEN",
            )
        }
    }
}

pub(crate) async fn admit(
    State(guard): State<Arc<Guard>>,
    request: Request,
    next: Next,
) -> Response {
    let mut response = match guard.intercept(&request) {
        Some(response) => response,
        None => next.run(request).await,
    };
    let headers = response.headers_mut();
    headers.insert(
        header::CONTENT_SECURITY_POLICY,
        HeaderValue::from_static(POLICY),
    );
    headers.insert(
        header::X_CONTENT_TYPE_OPTIONS,
        HeaderValue::from_static("nosniff"),
    );
    headers
        .entry(header::CACHE_CONTROL)
        .or_insert(HeaderValue::from_static("no-store"));
    response
}
