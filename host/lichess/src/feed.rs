//! A stream of events that opens itself again whenever it ends or falls silent.

use std::sync::Arc;
use std::time::Duration;

use foible::fresh_seed;
use serde::de::DeserializeOwned;
use tokio::sync::{mpsc, watch};
use tokio::task::JoinHandle;
use tokio::time::Instant;

use crate::{Api, ApiError, Log};

const FIRST_DELAY: Duration = Duration::from_millis(200);
const MAX_LINE_BYTES: usize = 1 << 20;
/// A connection that lasted this long was no failure, so the next delay is the shortest again.
const HEALTHY: Duration = Duration::from_secs(3);
/// It gives up after this many refusals in a row: of a stream that it never had, and of one that it had.
const MOST_REFUSALS: (u32, u32) = (4, 12);

/// With when it arrived.
type Heard<T> = Result<(T, Instant), ApiError>;

#[derive(Clone, Copy)]
pub(crate) struct Patience {
    /// For the first bytes of a connection, and for any later ones.
    pub greeting: Duration,
    pub silence: Duration,
    /// The longest wait before the next attempt, even after a 429.
    pub delay: Duration,
}

impl Patience {
    /// Lichess sends a blank line every seven seconds.
    pub(crate) const UNHURRIED: Self = Self {
        greeting: Duration::from_secs(15),
        silence: Duration::from_secs(15),
        delay: Duration::from_secs(60),
    };
}

#[derive(Clone)]
pub(crate) struct FeedSource {
    pub api: Arc<Api>,
    pub path: String,
    pub patience: watch::Receiver<Patience>,
    pub log: Log,
}

/// Dropping it closes the connection.
pub(crate) struct Feed<T> {
    events: mpsc::Receiver<Heard<T>>,
    reader: JoinHandle<()>,
}

impl<T> Drop for Feed<T> {
    fn drop(&mut self) {
        self.reader.abort();
    }
}

impl<T: DeserializeOwned + Send + 'static> Feed<T> {
    pub(crate) fn open(source: FeedSource, after: Duration) -> Self {
        let (sender, events) = mpsc::channel(64);
        let read = async move {
            tokio::time::sleep(after).await;
            let error = source.follow(&sender).await;
            // With nobody listening, there is nobody to tell.
            let _ = sender.send(Err(error)).await;
        };
        Self {
            events,
            reader: tokio::spawn(read),
        }
    }

    /// It can be dropped half-way without losing an event. An error is final.
    pub(crate) async fn next(&mut self) -> Heard<T> {
        self.events
            .recv()
            .await
            .unwrap_or_else(|| Err(ApiError::Unsure("the stream's reader stopped".to_owned())))
    }

    pub(crate) fn has_news(&self) -> bool {
        !self.events.is_empty()
    }
}

/// Doubles with each failure, with jitter so that many games do not all come back at once.
pub(crate) fn backoff(failures: u32) -> Duration {
    (FIRST_DELAY * 2u32.pow(failures.min(9))).mul_f64(0.5 + fresh_seed().uniform("jitter") / 2.0)
}

impl FeedSource {
    async fn follow<T: DeserializeOwned>(&self, sender: &mpsc::Sender<Heard<T>>) -> ApiError {
        let (mut failures, mut refusals, mut has_ever_worked) = (0, 0, false);
        loop {
            let (opened, mut has_worked) = (Instant::now(), false);
            let Err(error) = self.read(sender, &mut has_worked).await;
            has_ever_worked |= has_worked;
            refusals = if matches!(error, ApiError::Refused(_) | ApiError::Unauthorized) {
                refusals + 1
            } else {
                0
            };
            failures = if has_worked && opened.elapsed() > HEALTHY {
                0
            } else {
                failures + 1
            };
            if refusals
                == if has_ever_worked {
                    MOST_REFUSALS.1
                } else {
                    MOST_REFUSALS.0
                }
            {
                return error;
            }
            let delay = if let ApiError::Limited(wait) = error {
                wait
            } else {
                backoff(failures)
            };
            let delay = delay.min(self.patience.borrow().delay);
            // The end of a game closes its stream, and is no news. Its task drops the feed meanwhile.
            tokio::time::sleep(delay).await;
            (self.log)(&format!("{error}; connecting again"));
        }
    }

    /// A line that is cut off by the end of the connection is dropped with it.
    async fn read<T: DeserializeOwned>(
        &self,
        sender: &mpsc::Sender<Heard<T>>,
        has_worked: &mut bool,
    ) -> Result<std::convert::Infallible, ApiError> {
        let (patience, unsure) = (
            || *self.patience.borrow(),
            |why: &str| ApiError::Unsure(why.to_owned()),
        );
        let (mut response, mut buffer) = (
            self.api.open(&self.path, patience().greeting).await?,
            Vec::new(),
        );
        loop {
            let wait = if *has_worked {
                patience().silence
            } else {
                patience().greeting
            };
            let chunk = tokio::time::timeout(wait, response.chunk())
                .await
                .map_err(|_| unsure("the stream fell silent"))?;
            buffer.extend(
                chunk
                    .ok()
                    .flatten()
                    .ok_or_else(|| unsure("the stream ended"))?,
            );
            *has_worked = true;
            while let Some(end) = buffer.iter().position(|&byte| byte == b'\n') {
                let line: Vec<u8> = buffer.drain(..=end).collect();
                match serde_json::from_slice(&line) {
                    Ok(event) => sender
                        .send(Ok((event, Instant::now())))
                        .await
                        .map_err(|_| unsure("nobody is listening"))?,
                    Err(error) if error.is_data() || line.trim_ascii().is_empty() => {}
                    // What it said is lost, and a new connection starts with the whole state.
                    Err(_) => return Err(unsure("a line of the stream was damaged")),
                }
            }
            if buffer.len() > MAX_LINE_BYTES {
                return Err(unsure("a line of the stream was longer than 1 MiB"));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_stream_that_has_worked_is_given_up_after_twelve_refusals() {
        let (api, count) = Api::scripted([vec!["200 OK"], vec!["404 Not Found"; 20]].concat());
        let (_sender, patience) = watch::channel(Patience {
            delay: Duration::ZERO,
            ..Patience::UNHURRIED
        });
        let source = FeedSource {
            api: Arc::new(api),
            path: "stream".to_owned(),
            patience,
            log: Arc::new(|_| ()),
        };
        let mut feed = Feed::<serde_json::Value>::open(source, Duration::ZERO);
        assert!(
            feed.next().await.is_ok() && matches!(feed.next().await, Err(ApiError::Refused(_)))
        );
        assert_eq!(count.try_iter().count(), 1 + 12);
    }
}
