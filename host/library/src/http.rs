//! The HTTP client that every download and request shares.

use std::error::Error;

pub use reqwest::{
    Client, ClientBuilder, RequestBuilder, Response, StatusCode, Url, header, redirect,
};

pub fn client() -> ClientBuilder {
    // It fails only when the provider is installed already.
    #[allow(
        deprecated,
        reason = "the post-quantum provider adds minutes of C to every first build"
    )]
    let _ = rustls::crypto::ring::default_provider().install_default();
    Client::builder().user_agent(concat!("foible/", env!("CARGO_PKG_VERSION")))
}

pub fn is_local(url: &Url) -> bool {
    let host = url.host_str().unwrap_or_default().trim_matches(['[', ']']);
    host == "localhost"
        || host
            .parse::<std::net::IpAddr>()
            .is_ok_and(|address| address.is_loopback())
}

/// Whether nobody on the way can read or change what this URL gives.
pub fn is_secure(url: &Url) -> bool {
    url.scheme() == "https" || is_local(url)
}

/// What went wrong at bottom, without the URL.
pub fn cause(error: reqwest::Error) -> String {
    fn root(error: &dyn Error) -> String {
        error.source().map_or_else(|| error.to_string(), root)
    }
    root(&error.without_url())
}

/// The body, unless it passes `limit` bytes. Calls `progress` with the bytes so far.
/// Fails with the cause, when it is too large or breaks off.
pub async fn body(
    mut response: Response,
    limit: usize,
    progress: impl Fn(u64),
) -> Result<Vec<u8>, String> {
    let mut bytes = Vec::new();
    while let Some(chunk) = response.chunk().await.map_err(cause)? {
        bytes.extend_from_slice(&chunk);
        if bytes.len() > limit {
            return Err(format!("it is larger than {} MiB", limit >> 20));
        }
        progress(bytes.len() as u64);
    }
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    #[test]
    fn plain_http_is_secure_only_on_this_machine() {
        let urls = [
            "https://packs.example/",
            "http://127.0.0.1:80/",
            "http://[::1]/",
            "http://packs.example/",
            "http://localhost.example/",
        ];
        assert_eq!(
            urls.map(|url| super::is_secure(&url.parse().unwrap())),
            [true, true, true, false, false]
        );
    }
}
