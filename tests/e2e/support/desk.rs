use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::Arc;

use foible::Host;
use foible::bot::Player;
use foible::library::explorer::Explorer;
use foible::library::store::{Home, Settings};
use foible::library::time::Timekeeper;
use serde_json::Value;

const PLUGIN_CACHE: &str = "FOIBLE_PLUGIN_CACHE";

/// A new user: an empty folder to work in, and an empty home inside it.
pub(crate) struct Desk {
    folder: tempfile::TempDir,
    variables: Vec<(&'static str, OsString)>,
}

pub(crate) struct Run {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Run {
    #[track_caller]
    pub(crate) fn succeeded(self) -> Self {
        assert_eq!(self.code, Some(0), "{}{}", self.out, self.err);
        self
    }

    /// Standard error of a run that must have failed.
    #[track_caller]
    pub(crate) fn failure(&self) -> &str {
        assert_eq!(self.code, Some(1), "{}{}", self.out, self.err);
        &self.err
    }

    #[track_caller]
    pub(crate) fn json(&self) -> Value {
        serde_json::from_str(&self.out)
            .unwrap_or_else(|error| panic!("{error}: {}{}", self.out, self.err))
    }
}

impl Desk {
    pub(crate) fn new() -> Self {
        Self::with_own_cache().with(
            PLUGIN_CACHE,
            concat!(env!("CARGO_TARGET_TMPDIR"), "/plugins"),
        )
    }

    /// Other desks share their compiled plugins, which saves each test a second or two.
    pub(crate) fn with_own_cache() -> Self {
        let mut parent = std::env::temp_dir();
        // There it lies behind a link, so the program would spell its paths another way.
        if cfg!(target_os = "macos") {
            parent = parent.canonicalize().unwrap();
        }
        Self {
            folder: tempfile::tempdir_in(parent).unwrap(),
            variables: Vec::new(),
        }
    }

    pub(crate) fn with(mut self, variable: &'static str, value: impl Into<OsString>) -> Self {
        self.variables.push((variable, value.into()));
        self
    }

    /// Leaves Maia to the home's own folder, which starts empty.
    pub(crate) fn without_maia(self) -> Self {
        self.with("FOIBLE_MAIA_DIR", "")
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Writes a file and gives its absolute path.
    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) -> String {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, content).unwrap();
        path.to_str().unwrap().to_owned()
    }

    pub(crate) fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// Runs a command, given as words without spaces in them, for its JSON.
    #[track_caller]
    pub(crate) fn ask(&self, command: &str) -> Value {
        self.run(&command.split(' ').chain(["--json"]).collect::<Vec<_>>())
            .succeeded()
            .json()
    }

    /// A Stockfish whose every line of output passes through a `sed` script first.
    #[cfg(unix)]
    pub(crate) fn with_edited_stockfish(self, edit: &str) -> Self {
        let body = format!("'{}' | sed -u -E '{edit}'", super::stockfish().display());
        let script = self.script(&format!("stockfish-{}", self.variables.len()), &body);
        self.with("FOIBLE_STOCKFISH", script)
    }

    pub(crate) fn write_json(&self, name: &str, json: &Value) -> String {
        self.write(name, format!("{json:#}"))
    }

    /// An executable shell script. A child process writes it: were it ever open for writing here,
    /// another test's fork could keep it open, and running it would fail as "text file busy".
    #[cfg(unix)]
    pub(crate) fn script(&self, name: &str, body: &str) -> PathBuf {
        let draft = self.write(&format!("{name}.draft"), format!("#!/bin/sh\n{body}\n"));
        assert!(
            Command::new("install")
                .arg(draft)
                .arg(self.path(name))
                .status()
                .unwrap()
                .success()
        );
        self.path(name)
    }

    pub(crate) fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_foible"));
        command
            .args(args)
            .current_dir(self.folder.path())
            .env("FOIBLE_HOME", self.path("home"));
        command
            .env_remove("FOIBLE_LICHESS_TOKEN")
            .env("NO_COLOR", "1")
            .env("NO_PROXY", "*")
            .envs(self.variables.iter().cloned());
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    pub(crate) fn run(&self, args: &[&str]) -> Run {
        self.run_with_input(args, "")
    }

    pub(crate) fn run_in(&self, folder: &str, args: &[&str]) -> Run {
        Self::finish(self.command(args).current_dir(self.path(folder)), "")
    }

    pub(crate) fn run_with_input(&self, args: &[&str], input: &str) -> Run {
        Self::finish(&mut self.command(args), input)
    }

    /// Runs another program as this user would.
    pub(crate) fn tool(&self, folder: &str, words: &[&str]) -> Run {
        Self::finish(
            Command::new(words[0])
                .args(&words[1..])
                .current_dir(self.path(folder))
                .envs(self.variables.iter().cloned()),
            "",
        )
    }

    fn finish(command: &mut Command, input: &str) -> Run {
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        child
            .stdin
            .take()
            .unwrap()
            .write_all(input.as_bytes())
            .unwrap();
        let output = child.wait_with_output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run {
            code: output.status.code(),
            out,
            err,
        }
    }

    /// The library in this process, on this desk's home.
    pub(crate) fn host(&self) -> Arc<Host> {
        let cache = self
            .variables
            .iter()
            .find(|(name, _)| *name == PLUGIN_CACHE)
            .map(|(_, folder)| folder.into());
        let home = Home::at(self.path("home")).with_plugin_cache(cache);
        let engines =
            foible::library::discovery::find_engines(&home, &Settings::load(&home).unwrap());
        // With no token, it never asks Lichess.
        let explorer = Explorer::new(
            "http://127.0.0.1".to_owned(),
            None,
            &home,
            Timekeeper::real(),
        );
        Host::new(home, engines, explorer).unwrap()
    }

    pub(crate) fn player(&self, host: &Arc<Host>, bot: &Value, seed: u64) -> Player {
        super::player(host, &self.write_json("bot.json", bot), seed)
    }
}
