//! The server behind `foible serve`: the embedded app, and the routes that it calls.
//!
//! All chess logic is here or below. The browser only shows states and sends intentions.

mod app;
mod aside;
mod assets;
mod board;
mod error;
mod fitting;
mod given;
mod guard;
mod portrait;
mod routes;
mod tables;
mod tastes;
mod why;

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;

use foible::Host;
use foible::engines::uci::Pool;
use tokio::net::TcpListener;

use crate::app::{App, MOST_ANALYSING_ENGINES};
use crate::guard::Guard;
pub use crate::routes::answers_schema;
use crate::tables::LiveGames;

/// Stockfish takes over 100 MB a process, so a large machine does not get one for each core.
const MOST_PLAYING_ENGINES: usize = 4;
const MOST_SLOW_ENGINES: usize = 2;
const SHORTEST_TOKEN: usize = 16;

#[derive(Debug, thiserror::Error)]
pub enum ServeError {
    #[error(
        "listening on {0} lets other machines in, so it needs a token; set FOIBLE_WEB_TOKEN or give --token"
    )]
    NeedsToken(SocketAddr),
    #[error(
        "a token needs at least {SHORTEST_TOKEN} characters, all of them letters, digits, \"-\" or \"_\""
    )]
    WeakToken,
    #[error("cannot listen on {address}: {cause}; --port picks another port")]
    Listen {
        address: SocketAddr,
        cause: io::Error,
    },
}

pub struct Server {
    listener: TcpListener,
    router: axum::Router,
    /// What to open in a browser, with the token if there is one.
    pub url: String,
}

impl Server {
    /// Fails when the address is taken, or needs a token.
    pub async fn bind(
        host: Arc<Host>,
        address: SocketAddr,
        token: Option<String>,
    ) -> Result<Self, ServeError> {
        let is_sound = |token: &String| {
            token.len() >= SHORTEST_TOKEN
                && token
                    .chars()
                    .all(|c| c.is_ascii_alphanumeric() || "-_".contains(c))
        };
        match &token {
            None if !address.ip().is_loopback() => return Err(ServeError::NeedsToken(address)),
            Some(token) if !is_sound(token) => return Err(ServeError::WeakToken),
            _ => {}
        }
        let failure = |cause| ServeError::Listen { address, cause };
        let listener = TcpListener::bind(address).await.map_err(failure)?;
        let bound = listener.local_addr().map_err(failure)?;
        let place = if bound.ip().is_unspecified() {
            format!("localhost:{}", bound.port())
        } else {
            bound.to_string()
        };
        let url = format!(
            "http://{place}/{}",
            token
                .as_ref()
                .map_or(String::new(), |token| format!("?token={token}"))
        );

        let playing = host
            .engines
            .stockfish
            .as_ref()
            .ok()
            .inspect(|pool| pool.limit_to(MOST_PLAYING_ENGINES));
        let pools = host
            .engines
            .stockfish
            .iter()
            .chain(host.engines.registered.values());
        pools.for_each(|pool| pool.open_slow_lane(MOST_SLOW_ENGINES));
        let cache = host.home.engine_cache();
        let analyst =
            playing.map(|pool| Pool::stockfish_with_cache(pool.program().to_owned(), cache));
        let spare_cores = std::thread::available_parallelism().map_or(1, |cores| cores.get() - 1);
        analyst
            .iter()
            .for_each(|pool| pool.limit_to(spare_cores.clamp(1, MOST_ANALYSING_ENGINES)));
        let app = Arc::new(App {
            tables: LiveGames::new(Arc::clone(&host)),
            host,
            analyst,
            memo: Arc::default(),
            fitting: Default::default(),
        });
        let saving = Arc::clone(&app);
        tokio::spawn(async move { saving.tables.save_what_is_owed().await });
        let guard = axum::middleware::from_fn_with_state(
            Arc::new(Guard::new(token.as_deref())),
            guard::admit,
        );
        Ok(Self {
            listener,
            router: routes::router(app).fallback(assets::serve).layer(guard),
            url,
        })
    }

    /// Every change is stored as it happens, so the process may be killed at any time.
    /// Fails when the socket fails for good.
    pub async fn run(self) -> io::Result<()> {
        axum::serve(self.listener, self.router).await
    }
}
