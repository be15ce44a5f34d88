//! The conversation with one running engine.

use std::collections::HashMap;
use std::time::Duration;

use foible_chess::text::{excerpt, printable};
use foible_chess::{History, Score, parse_uci};
use foible_core::{Analysis, Limit, Search};
use foible_platform::time::{Instant, sleep, timeout};
use shakmaty::{CastlingMode, Position};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};

use super::analysis::Iterations;
use super::child::{ChildGuard, ChildStdin, ChildStdout};
use super::scale::Scale;
use super::{EngineEntry, EngineFailure, EngineReply, Info};
use crate::{expiry, limit_of};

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
    /// It comes before `child`, so that it closes first and the engine can quit by itself.
    input: ChildStdin,
    child: ChildGuard,
    output: BufReader<ChildStdout>,
    partial_line: Vec<u8>,
    name: String,
    /// By lowercase name.
    options: HashMap<String, EngineOption>,
    /// `isready` commands that the engine has yet to answer.
    unanswered: usize,
    is_stockfish: bool,
    /// Whether it has been told to forget its last search.
    is_cleared: bool,
    scale: Scale,
    /// What its centipawns are multiplied by after that, if its scale is only a guess.
    pub(super) stretch: f64,
}

#[derive(Debug)]
struct EngineOption {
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
        mv.to_uci(history.position().castles().mode())
            .append_to_string(&mut command);
    }
    command
}

impl Process {
    /// Starts the engine on one thread, with the entry's options, and waits until it is ready.
    /// Fails when it does not start, does not speak UCI, or lacks one of the options.
    pub(super) async fn start(
        entry: &EngineEntry,
        is_stockfish: bool,
    ) -> Result<Self, EngineFailure> {
        let (child, input, output) = super::child::spawn(entry, is_stockfish)
            .await
            .map_err(EngineFailure::Start)?;
        let (partial_line, name, options) = Default::default();
        let mut process = Self {
            child,
            input,
            output: BufReader::new(output),
            partial_line,
            name,
            options,
            unanswered: 0,
            is_stockfish,
            is_cleared: false,
            scale: Scale::AS_PRINTED,
            stretch: 1.0,
        };
        timeout(HANDSHAKE, process.handshake())
            .await
            .ok()
            .and_then(Result::ok)
            .ok_or(EngineFailure::NotUci)?;

        match Scale::of(&process.name) {
            Ok(scale) => process.scale = scale,
            Err(shortcoming) if is_stockfish => {
                return Err(EngineFailure::NotStockfish(shortcoming));
            }
            Err(_) => {}
        }
        if let Some(unknown) = entry
            .options
            .keys()
            .find(|name| !process.options.contains_key(&name.to_lowercase()))
        {
            return Err(EngineFailure::NoOption(excerpt(unknown, 80)));
        }
        process.set("Threads", "1").await?;
        for (name, value) in &entry.options {
            process.set(name, value).await?;
        }
        timeout(FIRST_READY, process.synchronise())
            .await
            .map_err(|_| EngineFailure::Hung)??;
        Ok(process)
    }

    async fn handshake(&mut self) -> Result<(), EngineFailure> {
        self.send("uci").await?;
        loop {
            match self.receive().await? {
                EngineReply::Name(name) => self.name = excerpt(&name, 80),
                EngineReply::Option { name, max } if self.options.len() < 4096 => {
                    self.options.insert(
                        name.to_lowercase(),
                        EngineOption {
                            name,
                            max,
                            sent: None,
                        },
                    );
                }
                EngineReply::UciOk => return Ok(()),
                _ => {}
            }
        }
    }

    /// What the engine calls itself.
    pub(super) fn name(&self) -> &str {
        &self.name
    }

    pub(super) fn id(&self) -> Option<u32> {
        self.child.id()
    }

    fn silence(&self) -> Duration {
        if self.is_stockfish {
            STOCKFISH_SILENCE
        } else {
            SILENCE
        }
    }

    /// Sends one line.
    /// Fails when the engine has exited or no longer reads.
    async fn send(&mut self, line: &str) -> Result<(), EngineFailure> {
        let line = printable(line) + "\n";
        let written = timeout(2 * self.silence(), self.input.write_all(line.as_bytes())).await;
        written
            .map_err(|_| EngineFailure::Hung)?
            .map_err(|_| EngineFailure::Exited)
    }

    /// Waits for the next line. Cancelling the wait loses nothing.
    /// Fails when the engine exits or sends an endless line.
    async fn receive(&mut self) -> Result<EngineReply, EngineFailure> {
        let room = (MAX_LINE - self.partial_line.len()) as u64;
        (&mut self.output)
            .take(room)
            .read_until(b'\n', &mut self.partial_line)
            .await
            .map_err(|_| EngineFailure::Exited)?;
        if !self.partial_line.ends_with(b"\n") {
            return Err(if self.partial_line.len() == MAX_LINE {
                EngineFailure::LongLine
            } else {
                EngineFailure::Exited
            });
        }
        let reply = EngineReply::parse(&String::from_utf8_lossy(&self.partial_line));
        self.partial_line.clear();
        if reply == EngineReply::ReadyOk {
            self.unanswered = self.unanswered.saturating_sub(1);
        }
        Ok(reply)
    }

    /// Sets an option if the engine has it and it is not at that value already.
    async fn set(&mut self, name: &str, value: &str) -> Result<(), EngineFailure> {
        let Some(option) = self.options.get_mut(&name.to_lowercase()) else {
            return Ok(());
        };
        if option.sent.replace(value.to_owned()).as_deref() == Some(value) {
            return Ok(());
        }
        let command = format!("setoption name {} value {value}", option.name);
        self.send(&command).await
    }

    async fn ping(&mut self) -> Result<(), EngineFailure> {
        self.unanswered += 1;
        self.send("isready").await
    }

    async fn synchronise(&mut self) -> Result<(), EngineFailure> {
        self.ping().await?;
        while self.unanswered > 0 {
            self.receive().await?;
        }
        Ok(())
    }

    /// Applies what holds only for Stockfish.
    async fn tune_stockfish(&mut self, search: &Search) -> Result<(), EngineFailure> {
        // The table is cleared before every search, so a shallow one should not pay for a large table.
        self.set("Hash", if search.depth <= 10 { "1" } else { "16" })
            .await?;
        self.set("Skill Level", &search.skill.unwrap_or(20).to_string())
            .await
    }

    /// Searches from a cleared state. The position must have a legal move.
    pub(super) async fn search(
        &mut self,
        history: &History,
        search: &Search,
        limit: &Limit,
    ) -> Result<Analysis, EngineFailure> {
        let position = history.position();
        let available = if search.moves.is_empty() {
            position.legal_moves().len()
        } else {
            search.moves.len()
        };
        let supported = self
            .options
            .get("multipv")
            .map_or(1, |option| option.max.unwrap_or(256).clamp(1, 256));
        let lines = search.lines.min(available).clamp(1, supported as usize);

        if self.is_stockfish {
            self.tune_stockfish(search).await?;
        }
        self.set("MultiPV", &lines.to_string()).await?;
        self.set("UCI_Chess960", &history.is_chess960().to_string())
            .await?;
        if !std::mem::take(&mut self.is_cleared) {
            self.clear(limit).await?;
        }
        // Stockfish looks back only to the last capture or pawn move, and is slow to read a long game.
        let needed = if self.is_stockfish {
            position.halfmoves() as usize + 1
        } else {
            usize::MAX
        };
        self.send(&position_since(
            history,
            history.plies().saturating_sub(needed),
        ))
        .await?;
        self.send(&go_command(search, position.castles().mode()))
            .await?;

        let mut iterations = Iterations::new(lines, search.nodes);
        let best = self.collect(&mut iterations, limit).await?;
        let choice = parse_uci(position, &best)
            .ok_or_else(|| EngineFailure::IllegalMove(excerpt(&best, 20)))?;
        // Stockfish takes its commands in order, so it can clear itself while nobody waits for it.
        self.is_cleared = self.is_stockfish && self.send("ucinewgame").await.is_ok();
        Ok(iterations.finish(position, choice))
    }

    async fn clear(&mut self, limit: &Limit) -> Result<(), EngineFailure> {
        self.send("ucinewgame").await?;
        let patience = limit_of(2 * self.silence());
        tokio::select! {
            ready = self.synchronise() => ready,
            () = expiry(&patience) => Err(EngineFailure::Hung),
            () = async { expiry(limit).await; sleep(STOP_GRACE).await } => Err(EngineFailure::Hung),
        }
    }

    /// Reads lines until `bestmove`, stopping the search at the limit and noticing a hang.
    async fn collect(
        &mut self,
        iterations: &mut Iterations,
        limit: &Limit,
    ) -> Result<String, EngineFailure> {
        let mut expired = std::pin::pin!(expiry(limit));
        let (mut stopped, mut pinged) = (false, false);
        let mut patience = Instant::now() + self.silence();
        loop {
            let left = patience.saturating_duration_since(Instant::now());
            let reply = tokio::select! {
                reply = timeout(left, self.receive()) => reply,
                () = &mut expired, if !stopped => {
                    (stopped, patience) = (true, Instant::now() + STOP_GRACE);
                    iterations.stop();
                    self.send("stop").await?;
                    continue;
                }
            };
            let silent = reply.is_err();
            match reply.unwrap_or(Ok(EngineReply::Other))? {
                EngineReply::BestMove(text) => return Ok(text),
                EngineReply::Info(info) => iterations.add(Info {
                    score: match self.scale.convert(info.score) {
                        Score::Cp(cp) => Score::Cp((f64::from(cp) * self.stretch).round() as i32),
                        mate => mate,
                    },
                    ..info
                }),
                _ => {}
            }
            if stopped && Instant::now() >= patience || silent && pinged {
                return Err(EngineFailure::Hung);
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
    let mut command = format!(
        "go depth {} nodes {}",
        search.depth.max(1),
        search.nodes.max(1)
    );
    if !search.moves.is_empty() {
        command.push_str(" searchmoves");
        command.extend(
            search
                .moves
                .iter()
                .map(|&mv| format!(" {}", mv.to_uci(mode))),
        );
    }
    command
}
