//! Small downloads, held in memory until they have been checked.

use std::error::Error;
use std::time::Duration;

use crate::SetupError;

const CONNECT: Duration = Duration::from_secs(15);
/// The longest silence in the middle of a download.
const STALL: Duration = Duration::from_secs(30);

/// Calls `progress` with the bytes so far and the total, if the server gives one.
pub(crate) async fn download(
    url: &str,
    limit: usize,
    progress: impl Fn(u64, Option<u64>),
) -> Result<Vec<u8>, SetupError> {
    let failed = |cause: String| SetupError::Download { url: url.to_owned(), cause };
    let network = |error: reqwest::Error| failed(root_cause(&error.without_url()));
    // It fails only when the provider is installed already.
    #[allow(deprecated, reason = "the post-quantum provider adds minutes of C to every first build")]
    let _ = rustls::crypto::ring::default_provider().install_default();
    let client = reqwest::Client::builder().user_agent(concat!("foible/", env!("CARGO_PKG_VERSION")));
    let redirects = reqwest::redirect::Policy::custom(|hop| {
        // A server elsewhere may not send us to plain http, or to something on this machine.
        let stays_secure = hop.url().scheme() == "https" && !is_local(hop.url())
            || hop.previous().iter().all(is_local) && is_local(hop.url());
        if stays_secure && hop.previous().len() < 10 {
            hop.follow()
        } else {
            hop.error("it redirects too often, or somewhere unsafe")
        }
    });
    let client = client.redirect(redirects).connect_timeout(CONNECT).read_timeout(STALL).build().map_err(network)?;

    let mut response = client.get(url).send().await.map_err(network)?;
    if !response.status().is_success() {
        return Err(failed(format!("the server answered {}", response.status())));
    }
    let (total, mut bytes) = (response.content_length(), Vec::new());
    while let Some(chunk) = response.chunk().await.map_err(network)? {
        bytes.extend_from_slice(&chunk);
        if bytes.len() > limit {
            return Err(failed(format!("it is larger than {} MiB", limit >> 20)));
        }
        progress(bytes.len() as u64, total);
    }
    Ok(bytes)
}

fn is_local(url: &reqwest::Url) -> bool {
    let host = url.host_str().unwrap_or_default().trim_matches(['[', ']']);
    host == "localhost" || host.parse::<std::net::IpAddr>().is_ok_and(|address| address.is_loopback())
}

/// Whether nobody on the way can change what this URL gives.
pub(crate) fn is_secure(url: &reqwest::Url) -> bool {
    url.scheme() == "https" || is_local(url)
}

fn root_cause(error: &dyn Error) -> String {
    error.source().map_or_else(|| error.to_string(), root_cause)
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
        assert_eq!(urls.map(|url| super::is_secure(&url.parse().unwrap())), [true, true, true, false, false]);
    }
}
