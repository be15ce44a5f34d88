//! This program as a GUI sees it: another process, on blocking pipes.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use anyhow::{Context, Result, bail};
use foible_engines::uci::position_command;
use foible_rules::History;

pub(super) struct Engine {
    child: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

impl Engine {
    /// Launches `foible uci BOT` and waits for `uciok`.
    pub(super) fn launch(bot: &str) -> Result<Self> {
        let mut command = Command::new(std::env::current_exe()?);
        let mut child = command.args(["uci", bot]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (input, output) = child.stdin.take().zip(child.stdout.take()).context("the engine's pipes are missing")?;
        let mut engine = Self { child, input, output: BufReader::new(output) };
        engine.ask("uci\nsetoption name Human Timing value false\n", "uciok")?;
        Ok(engine)
    }

    /// The text to send for one move, built ahead so that it is not timed.
    pub(super) fn request(history: &History) -> String {
        format!("{}\ngo nodes 1\n", position_command(history))
    }

    pub(super) fn ask(&mut self, commands: &str, answer: &str) -> Result<()> {
        self.input.write_all(commands.as_bytes())?;
        let mut line = String::new();
        while !line.starts_with(answer) {
            line.clear();
            if self.output.read_line(&mut line)? == 0 || line.starts_with("info string error") {
                bail!("`foible uci` failed: {line}");
            }
        }
        Ok(())
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        // Either fails only if the child has already gone.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
