//! A Lichess that follows the Bot API's specification, on loopback, with faults to order.

use std::collections::{BTreeMap, HashMap};
use std::convert::Infallible;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use axum::body::Body;
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::{Value, json};
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};

use super::table::{Fault, Table};

pub(crate) type Line = UnboundedSender<String>;

const TICK: Duration = Duration::from_millis(10);
const KEEP_ALIVE: Duration = Duration::from_secs(7);

/// Tokens are "lip_NAME". The account "person" is no bot until it is upgraded.
#[derive(Default)]
pub(crate) struct Site {
    pub tables: BTreeMap<String, Table>,
    pub events: HashMap<String, Line>,
    /// Every POST but the moves, as "ACCOUNT PATH BODY".
    pub posts: Vec<String>,
    pub latency: Duration,
    /// The next requests that are no game's get these statuses.
    pub failures: Vec<u16>,
    pub is_upgraded: bool,
    /// Whether the account has played its games against bots for the day.
    pub has_reached_daily_limit: bool,
}

#[derive(Clone)]
pub(crate) struct Mock {
    site: Arc<Mutex<Site>>,
    pub url: String,
}

fn stream(first: impl IntoIterator<Item = Value>) -> (Line, Response) {
    let (line, mut lines) = unbounded_channel();
    first
        .into_iter()
        .for_each(|event| line.send(format!("{event}\n")).unwrap());
    let chunks = futures_util::stream::poll_fn(move |context| {
        lines
            .poll_recv(context)
            .map(|line| line.map(Ok::<_, Infallible>))
    });
    (line, Body::from_stream(chunks).into_response())
}

fn status(code: u16, said: &str) -> Response {
    let body = if code == 200 {
        json!({ "ok": true })
    } else {
        json!({ "error": said })
    };
    (StatusCode::from_u16(code).unwrap(), body.to_string()).into_response()
}

impl Site {
    pub(crate) fn tell(&self, account: &str, event: &Value) {
        self.events
            .get(account)
            .inspect(|line| drop(line.send(format!("{event}\n"))));
    }

    pub(crate) fn table(&mut self, id: &str) -> &mut Table {
        self.tables.get_mut(id).unwrap()
    }

    pub(crate) fn posted(&self, part: &str) -> usize {
        self.posts.iter().filter(|post| post.contains(part)).count()
    }

    fn tick(&mut self, keeps_alive: bool) {
        let finished: Vec<_> = self
            .tables
            .values_mut()
            .filter_map(|table| {
                table
                    .tick(keeps_alive)
                    .then(|| (table.account.clone(), table.event("gameFinish")))
            })
            .collect();
        finished
            .iter()
            .for_each(|(account, event)| self.tell(account, event));
        self.events
            .values()
            .filter(|_| keeps_alive)
            .for_each(|line| drop(line.send("\n".into())));
    }

    /// None is no answer at all.
    fn answer(&mut self, account: &str, path: &str, body: &str) -> Option<Response> {
        let parts: Vec<&str> = path.split(['/', '?']).skip(2).collect();
        if !path.starts_with("/api/bot/game")
            && let Some(code) = self.failures.pop()
        {
            return Some(([("Retry-After", "1")], status(code, "try later")).into_response());
        }
        Some(match parts[..] {
            ["account"] => {
                json!({ "id": account, "title": (account != "person" || self.is_upgraded).then_some("BOT") })
                    .to_string()
                    .into_response()
            }
            ["stream", "event"] => {
                let own = self.tables.values().filter(|table| table.account == account);
                let (line, response) = stream(own.filter_map(Table::opening_event));
                self.events.insert(account.to_owned(), line);
                response
            }
            ["bot", "online", "nb=512"] => {
                let online = [(account, 1500), ("near", 1550), ("far", 3000)];
                online
                    .map(|(id, rating)| {
                        format!("{}\n", json!({ "id": id, "perfs": { "blitz": { "rating": rating } } }))
                    })
                    .concat()
                    .into_response()
            }
            ["bot", "game", "stream", id] => {
                let table = self.table(id);
                if let Some(code) = table.refuses_stream() {
                    return Some(status(code, "try later"));
                }
                let (line, response) = stream(table.first_event());
                table.line = Some(line).filter(|_| table.status == "started");
                response
            }
            ["bot", "game", id, "move", mv, ref query @ ..] => match self.table(id).take_move(mv, !query.is_empty()) {
                Ok(()) => status(200, ""),
                Err(Some(code)) => status(code, "Not your turn, or game already over"),
                Err(None) => return None,
            },
            _ => {
                self.posts.push(format!("{account} {path} {body}"));
                match parts[..] {
                    ["bot", "account", "upgrade"] => self.is_upgraded = true,
                    ["bot", "game", id, ref action @ ..] => self.table(id).obey(action),
                    ["challenge", id, "accept"] => {
                        let start = self.table(id).start();
                        // Lichess repeats this on every reconnection, so once more does no harm.
                        [&start, &start].into_iter().for_each(|event| self.tell(account, event));
                    }
                    ["challenge", id, "decline"] => self.table(id).status = "declined",
                    _ if self.has_reached_daily_limit => {
                        let limit =
                            json!({ "error": "Enough", "ratelimit": { "key": "bot.vsBot.day", "seconds": 7200 } });
                        return Some((StatusCode::TOO_MANY_REQUESTS, limit.to_string()).into_response());
                    }
                    _ => return Some(json!({ "id": "outgoing" }).to_string().into_response()),
                }
                status(200, "")
            }
        })
    }
}

async fn handle(State(mock): State<Mock>, request: Request) -> Response {
    let (head, body) = request.into_parts();
    let token = head
        .headers
        .get("authorization")
        .map_or("", |value| value.to_str().unwrap());
    let Some(account) = token
        .strip_prefix("Bearer lip_")
        .filter(|&account| account != "wrong")
    else {
        return status(401, &format!("No such token: {token}"));
    };
    let (body, latency) = (
        axum::body::to_bytes(body, 4096).await.unwrap(),
        mock.site().latency,
    );
    tokio::time::sleep(latency).await;
    let answer = mock.site().answer(
        account,
        &head.uri.to_string(),
        str::from_utf8(&body).unwrap(),
    );
    match answer {
        Some(response) => response,
        None => std::future::pending().await,
    }
}

impl Mock {
    pub(crate) async fn start() -> Self {
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await.unwrap();
        let mock = Self {
            site: Arc::default(),
            url: format!("http://{}", listener.local_addr().unwrap()),
        };
        tokio::spawn(
            axum::serve(
                listener,
                axum::Router::new()
                    .fallback(handle)
                    .with_state(mock.clone()),
            )
            .into_future(),
        );
        let ticking = mock.clone();
        tokio::spawn(async move {
            let mut last_blank = Instant::now();
            loop {
                tokio::time::sleep(TICK).await;
                let keeps_alive = last_blank.elapsed() > KEEP_ALIVE;
                last_blank = if keeps_alive {
                    Instant::now()
                } else {
                    last_blank
                };
                ticking.site().tick(keeps_alive);
            }
        });
        mock
    }

    pub(crate) fn site(&self) -> MutexGuard<'_, Site> {
        self.site.lock().unwrap()
    }

    pub(crate) fn challenge(&self, table: Table) {
        let mut site = self.site();
        table
            .opening_event()
            .inspect(|event| site.tell(&table.account, event));
        site.tables.insert(table.id.clone(), table);
    }

    /// The deadline only keeps a broken test from hanging.
    pub(crate) async fn until(&self, what: &str, holds: impl Fn(&mut Site) -> bool) {
        let started = Instant::now();
        while !holds(&mut self.site()) {
            let games = || {
                self.site()
                    .tables
                    .values()
                    .map(|table| format!("{} {} {:?}", table.id, table.status, table.faults))
                    .collect::<Vec<_>>()
            };
            assert!(
                started.elapsed() < Duration::from_secs(150),
                "never: {what}\n{:#?}",
                games()
            );
            tokio::time::sleep(TICK).await;
        }
    }
}

pub(crate) const FAULTS: [Fault; 12] = [
    Fault::Drop,
    Fault::Silence,
    Fault::HalfALine,
    Fault::Repeats,
    Fault::Unknown,
    Fault::StreamStatus(429),
    Fault::StreamStatus(503),
    Fault::MoveStatus(429),
    Fault::MoveStatus(502),
    Fault::MoveStatus(400),
    Fault::PlayedButUnanswered,
    Fault::Unanswered,
];
