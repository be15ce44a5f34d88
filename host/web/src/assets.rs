//! The app's own files, which are inside the program.

use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use axum::http::{StatusCode, Uri};
use axum::response::{IntoResponse, Response};
use foible_app::Refusal;
use include_dir::{Dir, include_dir};

pub(crate) static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../web/prebuilt");

pub(crate) async fn serve(uri: Uri) -> Response {
    let name = Some(uri.path().trim_start_matches('/'))
        .filter(|name| !name.is_empty())
        .unwrap_or("index.html");
    let Some(file) = FILES.get_file(name) else {
        return Refusal::new(StatusCode::NOT_FOUND, "there is no such page or route")
            .into_response();
    };
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "application/octet-stream",
    };
    // Everything but the page has a hash of its content in its name.
    let keep = if name == "index.html" {
        "no-cache"
    } else {
        "max-age=31536000, immutable"
    };
    (
        [(CONTENT_TYPE, kind), (CACHE_CONTROL, keep)],
        file.contents(),
    )
        .into_response()
}
