//! The web app's routes in a browser's worker, where `web/src/worker/` hands them the page's requests.
//!
//! It is the router that `foible serve` has, on a data folder that the browser stores.

#![cfg(target_family = "wasm")]

use axum::Router;
use axum::body::{Body, to_bytes};
use axum::http::Request;
use axum::http::header::CONTENT_TYPE;
use foible::Host;
use foible::bot::pack::Pack;
use foible::library::store::Home;
use foible::platform::assets::supplying;
use foible::platform::tasks::spawn;
use foible_app::App;
use js_sys::{Promise, Uint8Array};
use tower_service::Service;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

#[wasm_bindgen(raw_module = "../crash")]
extern "C" {
    fn crash(message: &str);
}

#[wasm_bindgen]
pub struct Routes(Router);

#[wasm_bindgen(getter_with_clone)]
pub struct RouteAnswer {
    pub status: u16,
    /// Its media type.
    pub kind: String,
    pub body: Vec<u8>,
}

#[wasm_bindgen]
impl Routes {
    /// `packs` are the site's own archives.
    pub async fn start(packs: Vec<Uint8Array>) -> Result<Self, JsError> {
        std::panic::set_hook(Box::new(|panic| crash(&panic.to_string())));
        let host = Host::at(Home::at("/"))?;
        // Without them, no bot would seem to require a pack.
        supplying(|| async { host.plugins.built_in().map(drop) }).await?;
        let packs = packs
            .iter()
            .map(|archive| Pack::from_archive(archive.to_vec()));
        let app = App::new(host);
        app.adopt_packs(&packs.collect::<Result<Vec<_>, _>>()?)?;
        let router = app.router();
        spawn(async move { supplying(|| app.save_what_is_owed()).await });
        Ok(Self(router))
    }

    /// The work stops, with no answer, once `dropped` settles.
    pub async fn answer(
        &self,
        method: &str,
        route: &str,
        kind: &str,
        body: &[u8],
        dropped: Promise,
    ) -> Result<Option<RouteAnswer>, JsError> {
        let ask = || async {
            let request = Request::builder()
                .method(method)
                .uri(format!("/api/{route}"))
                .header(CONTENT_TYPE, kind)
                .body(Body::from(body.to_vec()))?;
            Ok::<_, JsError>(self.0.clone().call(request).await?)
        };
        let response = tokio::select! {
            response = supplying(ask) => response?,
            _ = JsFuture::from(dropped) => return Ok(None),
        };
        let kind = response.headers().get(CONTENT_TYPE);
        let kind = kind.and_then(|kind| kind.to_str().ok()).unwrap_or_default();
        Ok(Some(RouteAnswer {
            status: response.status().as_u16(),
            kind: kind.to_owned(),
            body: to_bytes(response.into_body(), usize::MAX).await?.into(),
        }))
    }
}
