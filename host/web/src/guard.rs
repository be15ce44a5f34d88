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

use crate::tokens::Tokens;
const POLICY: &str = "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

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

fn is_from_another_site(request: &Request, host: &str) -> bool {
    let is_own = |origin: &str| {
        origin
            .split_once("://")
            .is_some_and(|(_, place)| place.eq_ignore_ascii_case(host))
    };
    let is_from_a_site = matches!(
        text(request.headers(), "sec-fetch-site"),
        Some("cross-site" | "same-site")
    );
    !text(request.headers(), header::ORIGIN).is_none_or(is_own)
        || is_from_a_site && request.uri().path() != "/"
}

/// The answer that a request gets in place of its route's, if any. One that passes is marked with its visitor.
fn intercept(tokens: Option<&Tokens>, request: &mut Request) -> Option<Response> {
    let refuse = |status, why| Some(Refusal::new(status, why).into_response());
    let host = text(request.headers(), header::HOST).unwrap_or_default();
    if is_from_another_site(request, host) {
        return refuse(
            StatusCode::FORBIDDEN,
            "requests from other sites are refused",
        );
    }
    let tokens = match tokens {
        Some(tokens) => tokens,
        None if is_loopback(host) => return None,
        None => return refuse(StatusCode::FORBIDDEN, "open this app as localhost"),
    };

    let cookies = text(request.headers(), header::COOKIE).unwrap_or_default();
    let bearer = text(request.headers(), header::AUTHORIZATION)
        .and_then(|value| value.strip_prefix("Bearer "));
    let visitor = tokens.visitor(cookies, bearer);
    let query = request
        .uri()
        .query()
        .filter(|_| request.uri().path() == "/");
    if let Some(cookie) = query.and_then(|query| tokens.cookie_for(query, visitor.as_ref())) {
        // The redirect takes the token out of the address bar.
        return Some(([(header::SET_COOKIE, cookie)], Redirect::to("/")).into_response());
    }
    let Some(visitor) = visitor else {
        let why = "this server needs its token: open /?token=TOKEN, or the link for guests";
        return refuse(StatusCode::UNAUTHORIZED, why);
    };
    request.extensions_mut().insert(visitor);
    None
}

pub(crate) async fn admit(
    State(tokens): State<Option<Arc<Tokens>>>,
    mut request: Request,
    next: Next,
) -> Response {
    let mut response = match intercept(tokens.as_deref(), &mut request) {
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
