//! An engine as a GUI sees it: another process, on blocking pipes.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail};
use foible_chess::History;
use foible_chess::text::printable;
use foible_engines::EngineEntry;
use foible_engines::uci::{Pool, position_command};

pub(super) struct PipedEngine {
    pub name: String,
    child: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

impl PipedEngine {
    /// Launches `foible uci BOT` and waits for `uciok`. The seed keeps its lasting mood out of it.
    pub(super) fn bot(bot: &str) -> Result<Self> {
        let options = [("Human Timing", "false"), ("Seed", "0")]
            .map(|(name, value)| (name.into(), value.into()));
        let (program, args) = (
            std::env::current_exe()?,
            vec!["uci".to_owned(), bot.to_owned()],
        );
        Self::launch(
            format!("foible uci {bot}"),
            &EngineEntry {
                program,
                args,
                options: options.into(),
            },
            None,
        )
    }

    /// The pool tries it first: it gives up on a program that is no engine, where a blocking pipe would wait.
    pub(super) async fn peer(entry: &EngineEntry) -> Result<Self> {
        let name = Pool::new(entry.clone()).name().await?.to_owned();
        let mut on_one_thread = entry.clone();
        if !entry
            .options
            .keys()
            .any(|option| option.eq_ignore_ascii_case("threads"))
        {
            on_one_thread
                .options
                .insert("Threads".to_owned(), "1".to_owned());
        }
        Self::launch(name, &on_one_thread, entry.folder())
    }

    fn launch(name: String, entry: &EngineEntry, folder: Option<&Path>) -> Result<Self> {
        let mut command = Command::new(&entry.program);
        command
            .args(&entry.args)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        if let Some(folder) = folder {
            command.current_dir(folder);
        }
        let mut child = command
            .spawn()
            .with_context(|| format!("cannot start {name}"))?;
        let (input, output) = child
            .stdin
            .take()
            .zip(child.stdout.take())
            .context("the engine's pipes are missing")?;
        let mut engine = Self {
            name,
            child,
            input,
            output: BufReader::new(output),
        };
        engine.ask("uci\n", "uciok")?;
        for (name, value) in &entry.options {
            engine.tell(&(printable(&format!("setoption name {name} value {value}")) + "\n"))?;
        }
        Ok(engine)
    }

    /// Makes it forget what it has searched.
    pub(super) fn new_game(&mut self) -> Result<()> {
        self.ask("ucinewgame\nisready\n", "readyok")
    }

    /// From writing `position` and `go` to reading `bestmove`.
    pub(super) fn time_move(&mut self, history: &History) -> Result<Duration> {
        let request = format!("{}\ngo nodes 1\n", position_command(history));
        let started = Instant::now();
        self.ask(&request, "bestmove").map(|()| started.elapsed())
    }

    /// The cause is dropped: a broken pipe would pass for our own reader having left.
    fn tell(&mut self, commands: &str) -> Result<()> {
        self.input
            .write_all(commands.as_bytes())
            .map_err(|_| anyhow!("{} has exited", self.name))
    }

    fn ask(&mut self, commands: &str, answer: &str) -> Result<()> {
        self.tell(commands)?;
        let mut line = String::new();
        while !line.starts_with(answer) {
            line.clear();
            if self.output.read_line(&mut line)? == 0 {
                bail!("{} has exited", self.name);
            } else if line.starts_with("info string error") || line.starts_with("error") {
                bail!("{} failed: {line}", self.name);
            }
        }
        Ok(())
    }
}

impl Drop for PipedEngine {
    fn drop(&mut self) {
        // Either fails only if the child has already gone.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
