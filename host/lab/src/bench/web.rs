//! The web app's costs, measured on a server in another process with a scratch home.

use std::process::Stdio;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};
use foible_chess::{History, uci};
use foible_library::http::{Client, header};
use foible_library::{Host, http};
use futures_util::future::try_join_all;
use serde_json::{Value, json};
use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, Command};

/// How many games are played at once, first and then.
pub const WEB_GAMES: [usize; 2] = [50, 200];
const MOVES_IN_A_GAME: usize = 20;
const SLIDER_STEPS: usize = 11;
/// Between them they use most of the sliders, sharpness searches and moods.
const BOTS: [&str; 5] = [
    "firebrand",
    "captain-entropy",
    "norm",
    "club-player",
    "tactical-slugger",
];

pub struct WebCosts {
    /// The slowest answer to a slider's move, in the median position.
    pub chart: Duration,
    /// The most that the server and its engines held, in bytes, for each of [`WEB_GAMES`].
    pub memory: [u64; 2],
}

struct Site {
    server: Child,
    client: Client,
    url: String,
}

impl Site {
    async fn launch(host: &Host, home: &std::path::Path) -> Result<Self> {
        let mut command = Command::new(std::env::current_exe()?);
        command
            .args(["serve", "--port", "0", "--json"])
            .stdout(Stdio::piped())
            .kill_on_drop(true);
        command
            .env("FOIBLE_HOME", home)
            .env_remove("FOIBLE_WEB_TOKEN")
            .env("FOIBLE_PLUGIN_CACHE", host.home.compiled_plugins());
        command.env("FOIBLE_MAIA_DIR", host.engines.maia.folder());
        command.envs(
            host.engines
                .stockfish
                .iter()
                .map(|pool| ("FOIBLE_STOCKFISH", pool.program())),
        );
        let mut server = command.spawn()?;
        let greeting = BufReader::new(server.stdout.take().context("no output")?)
            .lines()
            .next_line()
            .await?;
        let greeting: Value = serde_json::from_str(&greeting.context("the server did not start")?)?;
        let url = greeting["url"].as_str().unwrap_or_default().to_owned();
        Ok(Self {
            server,
            client: http::client().no_proxy().build()?,
            url,
        })
    }

    async fn ask(&self, route: &str, body: Option<Value>) -> Result<Value> {
        let url = format!("{}api/{route}", self.url);
        let request = body.map_or_else(
            || self.client.get(&url),
            |body| {
                self.client
                    .post(&url)
                    .header(header::CONTENT_TYPE, "application/json")
                    .body(body.to_string())
            },
        );
        let bytes = http::body(request.send().await?, 64 << 20, |_| ())
            .await
            .map_err(|cause| anyhow!(cause))?;
        let answer: Value = serde_json::from_slice(&bytes)?;
        ensure!(
            answer["error"].is_null() && answer["stuck"].is_null(),
            "the server said: {answer}"
        );
        Ok(answer)
    }

    async fn drag_a_slider(&self, history: &History) -> Result<Duration> {
        let mut bot = self.ask("bots/captain-entropy", None).await?["bot"].take();
        let moves: Vec<String> = history
            .moves()
            .iter()
            .map(|&mv| uci(mv).to_string())
            .collect();
        let mut times = Vec::new();
        for step in 0..SLIDER_STEPS {
            bot["pipeline"][0]["strength"] = (5.0 - 0.9 * step as f64).into();
            let started = Instant::now();
            self.ask(
                "preview",
                Some(json!({ "bot": bot, "moves": moves.join(" ") })),
            )
            .await?;
            times.push(started.elapsed());
        }
        // The first fills the cache.
        Ok(times.into_iter().skip(1).max().unwrap_or_default())
    }

    /// A person who plays any legal move, with the evaluation bar on.
    async fn play(&self, mut game: Value) -> Result<()> {
        let route = format!("games/{}", game["id"].as_str().unwrap_or_default());
        while game["outcome"].is_null()
            && game["plies"].as_array().map_or(0, Vec::len) < 2 * MOVES_IN_A_GAME
        {
            game = match game["legal"].as_array().filter(|legal| !legal.is_empty()) {
                Some(legal) => {
                    let fen = &game["plies"]
                        .as_array()
                        .and_then(|plies| plies.last())
                        .context("no position")?["fen"];
                    self.ask(
                        "evaluation",
                        Some(json!({ "fen": fen, "depth": 6, "seconds": 10 })),
                    )
                    .await?;
                    self.ask(
                        &route,
                        Some(json!({ "do": "move", "move": legal[legal.len() / 2] })),
                    )
                    .await?
                }
                None => {
                    self.ask(&format!("{route}?after={}", game["version"]), None)
                        .await?
                }
            };
        }
        Ok(())
    }

    fn memory(&self, system: &mut System) -> u64 {
        system.refresh_processes_specifics(
            ProcessesToUpdate::All,
            true,
            ProcessRefreshKind::nothing().with_memory(),
        );
        let server = self.server.id().map(Pid::from_u32);
        let processes = system
            .processes()
            .values()
            .filter(|process| process.thread_kind().is_none());
        processes
            .filter(|process| Some(process.pid()) == server || process.parent() == server)
            .map(|process| process.memory())
            .sum()
    }

    async fn peak_memory(&self, games: usize) -> Result<u64> {
        let order = |number: usize| json!({ "bot": BOTS[number % BOTS.len()], "seed": number, "hurry": true });
        let games =
            try_join_all((0..games).map(|number| self.ask("games", Some(order(number))))).await?;
        let mut playing =
            std::pin::pin!(try_join_all(games.into_iter().map(|game| self.play(game))));
        let (mut system, mut memory) = (System::new(), 0);
        loop {
            let played = tokio::time::timeout(Duration::from_millis(200), &mut playing).await;
            memory = memory.max(self.memory(&mut system));
            if let Ok(played) = played {
                return played.map(|_| memory);
            }
        }
    }
}

pub async fn web_costs(host: &Host, positions: &[History]) -> Result<WebCosts> {
    let home = tempfile::tempdir()?;
    let (site, mut drags) = (Site::launch(host, home.path()).await?, Vec::new());
    for history in positions {
        drags.push(site.drag_a_slider(history).await?);
    }
    let [few, many] = WEB_GAMES;
    Ok(WebCosts {
        chart: super::costs::median(drags),
        memory: [site.peak_memory(few).await?, site.peak_memory(many).await?],
    })
}
