//! Requests to Lichess. The token goes into one header and nowhere else.

use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use foible::bot::Seed;
use foible::library::http;
use foible::library::http::header::{CONTENT_TYPE, RETRY_AFTER};
use foible::library::http::{
    Client, RequestBuilder, Response, StatusCode, Url, is_local, is_secure, redirect,
};
use foible::library::store::is_lichess_token;
use foible::text::excerpt;
use serde::de::DeserializeOwned;

use crate::LichessError;

const SITE: &str = "https://lichess.org";
const SITE_VARIABLE: &str = "FOIBLE_LICHESS_URL";
pub(crate) const PATIENCE: Duration = Duration::from_secs(5);
/// What Lichess asks for after a 429.
const COOL_OFF: Duration = Duration::from_secs(60);
const DAY: u64 = 86_400;
const MAX_REPLY_BYTES: usize = 4 << 20;

#[derive(Debug, thiserror::Error)]
pub enum ApiError {
    #[error("the token is refused")]
    Unauthorized,
    #[error("there were too many requests, so the next must wait {} s", .0.as_secs())]
    Limited(Duration),
    #[error("it has played as many games against bots as Lichess allows in a day, for another {} minutes", .0.as_secs().div_ceil(60))]
    DailyLimit(Duration),
    #[error("refused: {0}")]
    Refused(String),
    /// The request may or may not have been carried out.
    #[error("{0}")]
    Unsure(String),
}

pub struct Api {
    client: Client,
    site: Url,
    token: String,
    quiet_until: Mutex<Instant>,
}

impl Api {
    /// Fails when the token is malformed, or `FOIBLE_LICHESS_URL` would expose it.
    pub fn new(token: &str) -> Result<Self, LichessError> {
        let address = std::env::var(SITE_VARIABLE)
            .ok()
            .filter(|url| !url.is_empty())
            .unwrap_or(SITE.to_owned());
        let refusal = || LichessError::Address(excerpt(&address, 100));
        let site: Url = address
            .parse()
            .ok()
            .filter(|url: &Url| is_secure(url) && url.has_host())
            .ok_or_else(refusal)?;
        if !is_lichess_token(token) {
            return Err(LichessError::MalformedToken);
        }
        let builder = http::client()
            .redirect(redirect::Policy::none())
            .connect_timeout(PATIENCE);
        let builder = if is_local(&site) {
            builder.no_proxy()
        } else {
            builder
        };
        let client = builder
            .build()
            .map_err(|error| ApiError::Unsure(http::cause(error)))?;
        Ok(Self {
            client,
            site,
            token: token.to_owned(),
            quiet_until: Mutex::new(Instant::now()),
        })
    }

    /// Ids come from the server, and go into paths unescaped, so they are checked when they are read.
    pub(crate) fn url(&self, path: &str) -> String {
        format!("{}/{path}", self.site.as_str().trim_end_matches('/'))
    }

    /// The same after a restart, and not to be guessed by an opponent.
    pub(crate) fn seed_for(&self, game: &str) -> Seed {
        Seed(Seed(0).derive(format!("{} {game}", self.token)).0 >> 16)
    }

    /// Whatever a server or a person wrote, fit for a log or a file.
    pub(crate) fn tamed(&self, text: &str) -> String {
        excerpt(&text.replace(&self.token, "[token]"), 300)
    }

    fn quiet_until(&self) -> std::sync::MutexGuard<'_, Instant> {
        self.quiet_until
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }

    /// How much is left of the wait after a 429. Only a game on the clock cuts it short.
    pub(crate) fn cooling_off(&self) -> Duration {
        self.quiet_until().saturating_duration_since(Instant::now())
    }

    async fn answer(&self, request: RequestBuilder) -> Result<Response, ApiError> {
        let sent = request.bearer_auth(&self.token).send().await;
        let response = sent.map_err(|error| ApiError::Unsure(self.tamed(&http::cause(error))))?;
        match response.status() {
            status if status.is_success() => Ok(response),
            StatusCode::UNAUTHORIZED | StatusCode::FORBIDDEN => Err(ApiError::Unauthorized),
            StatusCode::TOO_MANY_REQUESTS => {
                let asked = response
                    .headers()
                    .get(RETRY_AFTER)
                    .and_then(|value| value.to_str().ok()?.parse::<u64>().ok());
                // This limit concerns games between bots, and no other request.
                let limit = &Self::refusal(response).await["ratelimit"];
                if limit["key"] == "bot.vsBot.day" {
                    let seconds = limit["seconds"].as_u64().unwrap_or(DAY);
                    return Err(ApiError::DailyLimit(Duration::from_secs(seconds.min(DAY))));
                }
                let wait = asked.map_or(COOL_OFF, |seconds| {
                    Duration::from_secs(seconds.clamp(1, 3600))
                });
                let mut until = self.quiet_until();
                *until = (*until).max(Instant::now() + wait);
                Err(ApiError::Limited(wait))
            }
            status if status.is_client_error() => {
                let said = Self::refusal(response).await;
                Err(ApiError::Refused(self.tamed(
                    said["error"].as_str().unwrap_or(&status.to_string()),
                )))
            }
            status => Err(ApiError::Unsure(format!("the server answered {status}"))),
        }
    }

    async fn refusal(response: Response) -> serde_json::Value {
        let body = http::body(response, MAX_REPLY_BYTES, |_| ())
            .await
            .unwrap_or_default();
        serde_json::from_slice(&body).unwrap_or_default()
    }

    async fn within<T>(
        patience: Duration,
        work: impl Future<Output = Result<T, ApiError>>,
    ) -> Result<T, ApiError> {
        let late =
            |_| ApiError::Unsure(format!("no answer came in {:.1} s", patience.as_secs_f64()));
        tokio::time::timeout(patience, work).await.map_err(late)?
    }

    async fn body(&self, request: RequestBuilder, patience: Duration) -> Result<Vec<u8>, ApiError> {
        let read = async {
            http::body(self.answer(request).await?, MAX_REPLY_BYTES, |_| ())
                .await
                .map_err(ApiError::Unsure)
        };
        Self::within(patience, read).await
    }

    pub(crate) async fn open(&self, path: &str, patience: Duration) -> Result<Response, ApiError> {
        Self::within(patience, self.answer(self.client.get(self.url(path)))).await
    }

    /// Each line of the reply that is a `T`.
    pub(crate) async fn get<T: DeserializeOwned>(&self, path: &str) -> Result<Vec<T>, ApiError> {
        let body = self
            .body(self.client.get(self.url(path)), 3 * PATIENCE)
            .await?;
        let values = serde_json::Deserializer::from_slice(&body)
            .into_iter::<serde_json::Value>()
            .map_while(Result::ok);
        Ok(values
            .filter_map(|value| serde_json::from_value(value).ok())
            .collect())
    }

    pub(crate) async fn post(
        &self,
        path: &str,
        form: &[(&str, &str)],
        patience: Duration,
    ) -> Result<Vec<u8>, ApiError> {
        let form = form_urlencoded::Serializer::new(String::new())
            .extend_pairs(form)
            .finish();
        let request = self
            .client
            .post(self.url(path))
            .header(CONTENT_TYPE, "application/x-www-form-urlencoded");
        self.body(request.body(form), patience).await
    }

    /// For a request that can wait out a 429, and that does no harm if it arrives twice.
    pub(crate) async fn post_patiently(
        &self,
        path: &str,
        form: &[(&str, &str)],
    ) -> Result<(), ApiError> {
        let mut tries_left = 3;
        loop {
            tokio::time::sleep(self.cooling_off()).await;
            tries_left -= 1;
            match self.post(path, form, PATIENCE).await {
                Err(ApiError::Limited(_) | ApiError::Unsure(_)) if tries_left > 0 => {
                    tokio::time::sleep(Duration::from_millis(500)).await
                }
                result => return result.map(drop),
            }
        }
    }
}

#[cfg(test)]
impl Api {
    /// Talks to a local server that gives these answers in turn, each a status and any headers. Also counts them.
    pub(crate) fn scripted(answers: Vec<&'static str>) -> (Self, std::sync::mpsc::Receiver<()>) {
        use std::io::{BufRead, BufReader, Write};

        let (listener, (counter, count)) = (
            std::net::TcpListener::bind("127.0.0.1:0").unwrap(),
            std::sync::mpsc::channel(),
        );
        let site = format!("http://{}", listener.local_addr().unwrap())
            .parse()
            .unwrap();
        std::thread::spawn(move || {
            for (answer, mut connection) in answers.into_iter().zip(listener.incoming().flatten()) {
                BufReader::new(&connection)
                    .lines()
                    .map_while(Result::ok)
                    .find(String::is_empty);
                counter.send(()).unwrap();
                write!(
                    connection,
                    "HTTP/1.1 {answer}\r\nConnection: close\r\nContent-Length: 3\r\n\r\n{{}}\n"
                )
                .unwrap();
            }
        });
        let client = http::client().no_proxy().build().unwrap();
        (
            Self {
                client,
                site,
                token: "lip_test".to_owned(),
                quiet_until: Mutex::new(Instant::now()),
            },
            count,
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_wait_that_lichess_asks_for_is_cut_at_an_hour() {
        let (api, _count) = Api::scripted(vec!["429 Too Many Requests\r\nRetry-After: 3601"]);
        let refusal = api
            .get::<serde_json::Value>("api/account")
            .await
            .unwrap_err();
        assert!(
            matches!(refusal, ApiError::Limited(wait) if wait.as_secs() == 3600),
            "{refusal}"
        );
    }
}
