//! The conversation with one running engine.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use foible_rules::{History, parse_uci};
use foible_store::EngineEntry;
use foible_text::{excerpt, printable};
use shakmaty::{CastlingMode, Position};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::process::{ChildStdin, ChildStdout};
use tokio::time::{timeout, timeout_at};

use super::analysis::Iterations;
use super::child::{self, Leash};
use super::scale::Scale;
use super::{Analysis, Failure, Info, Reply, Search};
use crate::Limit;

const MAX_LINE: usize = 64 << 10;
const HANDSHAKE: Duration = Duration::from_secs(10);
/// An engine may load a large network before it first answers `isready`.
const FIRST_READY: Duration = Duration::from_secs(60);
/// After this much silence an engine is asked `isready`, and after as much again it counts as hung.
/// Stockfish always answers; other engines may not read their input while they think.
const SILENCE: Duration = Duration::from_secs(30);
const STOCKFISH_SILENCE: Duration = Duration::from_millis(2500);
/// How long an engine may take to obey `stop`.
const STOP_GRACE: Duration = Duration::from_millis(500);

/// A running engine, killed when dropped.
#[derive(Debug)]
pub(super) struct Process {
    /// It comes before `leash`, so that it closes first and the engine can quit by itself.
    input: ChildStdin,
    leash: Leash,
    output: BufReader<ChildStdout>,
    partial_line: Vec<u8>,
    name: String,
    /// By lowercase name.
    options: HashMap<String, Setting>,
    /// `isready` commands that the engine has yet to answer.
    unanswered: usize,
    is_stockfish: bool,
    scale: Scale,
}

#[derive(Debug)]
struct Setting {
    name: String,
    max: Option<i64>,
    sent: Option<String>,
}

/// The `position` command for a game, with every move so that the engine sees repetitions.
pub fn position_command(history: &History) -> String {
    position_since(history, 0)
}

fn position_since(history: &History, plies: usize) -> String {
    let mut command = format!("position fen {}", history.fen_after(plies));
    for (index, &mv) in history.moves()[plies..].iter().enumerate() {
        command.push_str(if index == 0 { " moves " } else { " " });
        mv.to_uci(history.position().castles().mode()).append_to_string(&mut command);
    }
    command
}

impl Process {
    /// Starts the engine on one thread, with the entry's options, and waits until it is ready.
    ///
    /// # Errors
    ///
    /// When it does not start, does not speak UCI, or lacks one of the options.
    pub(super) async fn start(entry: &EngineEntry, is_stockfish: bool) -> Result<Self, Failure> {
        let (leash, input, output) = child::spawn(entry, is_stockfish).await.map_err(Failure::Start)?;
        let (partial_line, name, options) = Default::default();
        let mut process = Self {
            leash,
            input,
            output: BufReader::new(output),
            partial_line,
            name,
            options,
            unanswered: 0,
            is_stockfish,
            scale: Scale::AS_PRINTED,
        };
        timeout(HANDSHAKE, process.handshake()).await.ok().and_then(Result::ok).ok_or(Failure::NotUci)?;

        match Scale::of(&process.name) {
            Ok(scale) => process.scale = scale,
            Err(shortcoming) if is_stockfish => return Err(Failure::NotStockfish(shortcoming)),
            Err(_) => {}
        }
        if let Some(unknown) = entry.options.keys().find(|name| !process.options.contains_key(&name.to_lowercase())) {
            return Err(Failure::NoOption(excerpt(unknown, 80)));
        }
        process.set("Threads", "1").await?;
        for (name, value) in &entry.options {
            process.set(name, value).await?;
        }
        timeout(FIRST_READY, process.synchronise()).await.map_err(|_| Failure::Hung)??;
        Ok(process)
    }

    async fn handshake(&mut self) -> Result<(), Failure> {
        self.send("uci").await?;
        loop {
            match self.receive().await? {
                Reply::Name(name) => self.name = excerpt(&name, 80),
                Reply::Option { name, max } if self.options.len() < 4096 => {
                    self.options.insert(name.to_lowercase(), Setting { name, max, sent: None });
                }
                Reply::UciOk => return Ok(()),
                _ => {}
            }
        }
    }

    /// What the engine calls itself.
    pub(super) fn name(&self) -> &str {
        &self.name
    }

    pub(super) fn id(&self) -> Option<u32> {
        self.leash.id()
    }

    fn silence(&self) -> Duration {
        if self.is_stockfish { STOCKFISH_SILENCE } else { SILENCE }
    }

    /// Sends one line.
    ///
    /// # Errors
    ///
    /// When the engine has exited or no longer reads.
    async fn send(&mut self, line: &str) -> Result<(), Failure> {
        let line = printable(line) + "\n";
        let written = timeout(2 * self.silence(), self.input.write_all(line.as_bytes())).await;
        written.map_err(|_| Failure::Hung)?.map_err(|_| Failure::Exited)
    }

    /// Waits for the next line. Cancelling the wait loses nothing.
    ///
    /// # Errors
    ///
    /// When the engine exits or sends an endless line.
    async fn receive(&mut self) -> Result<Reply, Failure> {
        let room = (MAX_LINE - self.partial_line.len()) as u64;
        (&mut self.output).take(room).read_until(b'\n', &mut self.partial_line).await.map_err(|_| Failure::Exited)?;
        if !self.partial_line.ends_with(b"\n") {
            return Err(if self.partial_line.len() == MAX_LINE { Failure::LongLine } else { Failure::Exited });
        }
        let reply = Reply::parse(&String::from_utf8_lossy(&self.partial_line));
        self.partial_line.clear();
        if reply == Reply::ReadyOk {
            self.unanswered = self.unanswered.saturating_sub(1);
        }
        Ok(reply)
    }

    /// Sets an option if the engine has it and it is not at that value already.
    async fn set(&mut self, name: &str, value: &str) -> Result<(), Failure> {
        let Some(option) = self.options.get_mut(&name.to_lowercase()) else { return Ok(()) };
        if option.sent.replace(value.to_owned()).as_deref() == Some(value) {
            return Ok(());
        }
        let command = format!("setoption name {} value {value}", option.name);
        self.send(&command).await
    }

    async fn ping(&mut self) -> Result<(), Failure> {
        self.unanswered += 1;
        self.send("isready").await
    }

    async fn synchronise(&mut self) -> Result<(), Failure> {
        self.ping().await?;
        while self.unanswered > 0 {
            self.receive().await?;
        }
        Ok(())
    }

    /// Applies what holds only for Stockfish.
    async fn tune_stockfish(&mut self, search: &Search) -> Result<(), Failure> {
        // The table is cleared before every search, so a shallow one should not pay for a large table.
        self.set("Hash", if search.depth <= 10 { "1" } else { "16" }).await?;
        self.set("Skill Level", &search.skill.unwrap_or(20).to_string()).await
    }

    /// Searches from a cleared state. The position must have a legal move.
    pub(super) async fn search(
        &mut self,
        history: &History,
        search: &Search,
        limit: &Limit,
    ) -> Result<Analysis, Failure> {
        let position = history.position();
        let available = if search.moves.is_empty() { position.legal_moves().len() } else { search.moves.len() };
        let supported = self.options.get("multipv").map_or(1, |option| option.max.unwrap_or(256).clamp(1, 256));
        let lines = search.lines.min(available).clamp(1, supported as usize);

        if self.is_stockfish {
            self.tune_stockfish(search).await?;
        }
        self.set("MultiPV", &lines.to_string()).await?;
        self.set("UCI_Chess960", &history.is_chess960().to_string()).await?;
        self.send("ucinewgame").await?;
        let patience = Limit::default().within(2 * self.silence());
        tokio::select! {
            ready = self.synchronise() => ready?,
            () = patience.expired() => return Err(Failure::Hung),
            () = async { limit.expired().await; tokio::time::sleep(STOP_GRACE).await } => return Err(Failure::Hung),
        }
        // Stockfish looks back only to the last capture or pawn move, and is slow to read a long game.
        let needed = if self.is_stockfish { position.halfmoves() as usize + 1 } else { usize::MAX };
        self.send(&position_since(history, history.plies().saturating_sub(needed))).await?;
        self.send(&go_command(search, position.castles().mode())).await?;

        let mut iterations = Iterations::new(lines, search.nodes);
        let best = self.collect(&mut iterations, limit).await?;
        let choice = parse_uci(position, &best).ok_or_else(|| Failure::IllegalMove(excerpt(&best, 20)))?;
        Ok(iterations.finish(position, choice))
    }

    /// Reads lines until `bestmove`, stopping the search at the limit and noticing a hang.
    async fn collect(&mut self, iterations: &mut Iterations, limit: &Limit) -> Result<String, Failure> {
        let mut expiry = std::pin::pin!(limit.expired());
        let (mut stopped, mut pinged) = (false, false);
        let mut patience = Instant::now() + self.silence();
        loop {
            let reply = tokio::select! {
                reply = timeout_at(patience.into(), self.receive()) => reply,
                () = &mut expiry, if !stopped => {
                    (stopped, patience) = (true, Instant::now() + STOP_GRACE);
                    iterations.stop();
                    self.send("stop").await?;
                    continue;
                }
            };
            let silent = reply.is_err();
            match reply.unwrap_or(Ok(Reply::Other))? {
                Reply::BestMove(text) => return Ok(text),
                Reply::Info(info) => iterations.add(Info { score: self.scale.convert(info.score), ..info }),
                _ => {}
            }
            if stopped && Instant::now() >= patience || silent && pinged {
                return Err(Failure::Hung);
            }
            if silent {
                self.ping().await?;
            }
            if !stopped {
                (pinged, patience) = (silent, Instant::now() + self.silence());
            }
        }
    }
}

fn go_command(search: &Search, mode: CastlingMode) -> String {
    // Zero would mean no limit at all.
    let mut command = format!("go depth {} nodes {}", search.depth.max(1), search.nodes.max(1));
    if !search.moves.is_empty() {
        command.push_str(" searchmoves");
        command.extend(search.moves.iter().map(|&mv| format!(" {}", mv.to_uci(mode))));
    }
    command
}
