//! The server behind `foible serve`: the embedded app, and the routes that it calls.
//!
//! All chess logic is here or below. The browser only shows states and sends intentions.

mod assets;
mod error;
mod guard;
mod routes;
mod tables;
mod why;

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;

use foible_bot::{Host, SearchMemo};
use foible_engines::uci::Pool;
use tokio::net::TcpListener;

use crate::guard::Guard;
use crate::tables::Tables;

/// Stockfish takes over 100 MB a process, so a large machine does not get one for each core.
const MOST_PLAYING_ENGINES: usize = 4;
const MOST_SLOW_ENGINES: usize = 2;
const MOST_ANALYSING_ENGINES: usize = 2;
const SHORTEST_TOKEN: usize = 16;

#[derive(Debug, thiserror::Error)]
pub enum ServeError {
    #[error(
        "this Foible was built without the web app, because {0}\ninstall Node.js 20.19 or later, with npm, and build it again"
    )]
    NotBuilt(&'static str),
    #[error("listening on {0} lets other machines in, so it needs a token; set FOIBLE_WEB_TOKEN or give --token")]
    NeedsToken(SocketAddr),
    #[error("a token needs at least {SHORTEST_TOKEN} characters, all of them letters, digits, \"-\" or \"_\"")]
    WeakToken,
    #[error("cannot listen on {address}: {cause}; --port picks another port")]
    Listen { address: SocketAddr, cause: io::Error },
}

struct App {
    host: Arc<Host>,
    /// Other processes than the opponents', so that no bot waits for an evaluation bar.
    analyst: Option<Pool>,
    /// The searches behind the builder's chart and the evaluation bar.
    memo: Arc<SearchMemo>,
    tables: Tables,
}

pub struct Server {
    listener: TcpListener,
    router: axum::Router,
    /// What to open in a browser, with the token if there is one.
    pub url: String,
}

/// Why this build has no web app, if it has none.
pub fn missing_app() -> Option<ServeError> {
    option_env!("FOIBLE_WEB_MISSING").map(ServeError::NotBuilt)
}

impl Server {
    /// # Errors
    ///
    /// When the app was not built, the address is taken, or it needs a token.
    pub async fn bind(host: Arc<Host>, address: SocketAddr, token: Option<String>) -> Result<Self, ServeError> {
        let is_sound = |token: &String| {
            token.len() >= SHORTEST_TOKEN && token.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c))
        };
        match &token {
            None if !address.ip().is_loopback() => return Err(ServeError::NeedsToken(address)),
            Some(token) if !is_sound(token) => return Err(ServeError::WeakToken),
            _ => missing_app().map_or(Ok(()), Err)?,
        }
        let failure = |cause| ServeError::Listen { address, cause };
        let listener = TcpListener::bind(address).await.map_err(failure)?;
        let bound = listener.local_addr().map_err(failure)?;
        let place = if bound.ip().is_unspecified() { format!("localhost:{}", bound.port()) } else { bound.to_string() };
        let url = format!("http://{place}/{}", token.as_ref().map_or(String::new(), |token| format!("?token={token}")));

        let playing = host.engines.stockfish.as_ref().ok().inspect(|pool| pool.limit_to(MOST_PLAYING_ENGINES));
        let pools = host.engines.stockfish.iter().chain(host.engines.registered.values());
        pools.for_each(|pool| pool.open_slow_lane(MOST_SLOW_ENGINES));
        let analyst = playing.map(|pool| Pool::stockfish(pool.program().to_owned()));
        let spare_cores = std::thread::available_parallelism().map_or(1, |cores| cores.get() - 1);
        analyst.iter().for_each(|pool| pool.limit_to(spare_cores.clamp(1, MOST_ANALYSING_ENGINES)));
        let app = Arc::new(App { tables: Tables::new(Arc::clone(&host)), host, analyst, memo: Arc::default() });
        let saving = Arc::clone(&app);
        tokio::spawn(async move { saving.tables.save_what_is_owed().await });
        let guard = axum::middleware::from_fn_with_state(Arc::new(Guard::new(token.as_deref())), guard::admit);
        Ok(Self { listener, router: routes::router(app).fallback(assets::serve).layer(guard), url })
    }

    /// Every change is stored as it happens, so the process may be killed at any time.
    ///
    /// # Errors
    ///
    /// When the socket fails for good.
    pub async fn run(self) -> io::Result<()> {
        axum::serve(self.listener, self.router).await
    }
}
