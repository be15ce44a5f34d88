//! Small downloads, held in memory until they have been checked.

use std::time::Duration;

use crate::http;
use crate::http::is_local;
use crate::http::redirect::Policy;

#[derive(Debug, thiserror::Error)]
#[error("cannot download {url}: {cause}")]
pub struct DownloadError {
    url: String,
    cause: String,
    /// What the server answered, if it refused.
    pub(crate) status: Option<u16>,
}

const CONNECT: Duration = Duration::from_secs(15);
/// The longest silence in the middle of a download.
const STALL: Duration = Duration::from_secs(30);

pub(crate) fn is_url(text: &str) -> bool {
    text.starts_with("https://") || text.starts_with("http://")
}

/// Calls `progress` with the bytes so far and the total, if the server gives one.
pub(crate) async fn download(
    url: &str,
    limit: usize,
    progress: impl Fn(u64, Option<u64>),
) -> Result<Vec<u8>, DownloadError> {
    let failed = |cause: String| DownloadError {
        url: url.to_owned(),
        cause,
        status: None,
    };
    let network = |error| failed(http::cause(error));
    let redirects = Policy::custom(|hop| {
        // A server elsewhere may not send us to plain http, or to something on this machine.
        let stays_secure = hop.url().scheme() == "https" && !is_local(hop.url())
            || hop.previous().iter().all(is_local) && is_local(hop.url());
        if stays_secure && hop.previous().len() < 10 {
            hop.follow()
        } else {
            hop.error("it redirects too often, or somewhere unsafe")
        }
    });
    let client = http::client()
        .redirect(redirects)
        .connect_timeout(CONNECT)
        .read_timeout(STALL)
        .build()
        .map_err(network)?;

    let response = client.get(url).send().await.map_err(network)?;
    if !response.status().is_success() {
        return Err(DownloadError {
            status: Some(response.status().as_u16()),
            ..failed(format!("the server answered {}", response.status()))
        });
    }
    let total = response.content_length();
    http::body(response, limit, |bytes| progress(bytes, total))
        .await
        .map_err(failed)
}
