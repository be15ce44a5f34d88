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
    let client = client.connect_timeout(CONNECT).read_timeout(STALL).build().map_err(network)?;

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

fn root_cause(error: &dyn Error) -> String {
    error.source().map_or_else(|| error.to_string(), root_cause)
}
