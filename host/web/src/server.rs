//! The embedded app and its routes, on a socket.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;

use foible::Host;
use foible_app::App;
use tokio::net::TcpListener;

use crate::tokens::Tokens;
use crate::{assets, guard};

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
    /// The link for guests, if there is a token.
    pub guest_url: Option<String>,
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
        let tokens = token.map(Tokens::new).map(Arc::new);
        let link = |query: String| format!("http://{place}/{query}");
        let url = link(tokens.as_deref().map(Tokens::entrance).unwrap_or_default());
        let guest_url = tokens.as_deref().map(Tokens::invitation).map(link);

        let app = App::new(host);
        let router = app.router();
        tokio::spawn(async move { app.save_what_is_owed().await });
        let guard = axum::middleware::from_fn_with_state(tokens, guard::admit);
        Ok(Self {
            listener,
            router: router.fallback(assets::serve).layer(guard),
            url,
            guest_url,
        })
    }

    /// Every change is stored as it happens, so the process may be killed at any time.
    /// Fails when the socket fails for good.
    pub async fn run(self) -> io::Result<()> {
        axum::serve(self.listener, self.router).await
    }
}
