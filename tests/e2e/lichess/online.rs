//! The program, online at the mock.

use std::process::{Child, Command};

use serde_json::Value;

use super::mock::Mock;
use crate::support::{Desk, bot, eventually};

pub(crate) const TOKEN: &str = "lip_foiblebot";

/// A running `foible lichess`, whose output goes to the file "log".
pub(crate) struct Online(pub Child);

impl Drop for Online {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

impl Online {
    pub(crate) fn start(desk: &Desk, args: &[&str]) -> Self {
        let log = std::fs::File::options()
            .create(true)
            .append(true)
            .open(desk.path("log"))
            .unwrap();
        Self(
            desk.command(&[&["lichess"], args].concat())
                .stdout(log.try_clone().unwrap())
                .stderr(log)
                .spawn()
                .unwrap(),
        )
    }

    pub(crate) fn interrupt(&self) {
        assert!(
            Command::new("kill")
                .args(["-INT", &self.0.id().to_string()])
                .status()
                .unwrap()
                .success()
        );
    }

    pub(crate) async fn exits_cleanly(self) {
        let online = std::cell::RefCell::new(self);
        let status = || online.borrow_mut().0.try_wait().unwrap();
        tokio::task::block_in_place(|| eventually("it exits", || status().is_some()));
        assert!(status().unwrap().success());
    }

    /// The most that it and each of its engines have held, where the system says.
    pub(crate) fn peak_megabytes(&self) -> Option<u64> {
        let read = |path: String| std::fs::read_to_string(path).ok();
        let tasks = std::fs::read_dir(format!("/proc/{}/task", self.0.id()))
            .ok()?
            .flatten();
        let children: String = tasks
            .filter_map(|task| read(format!("{}/children", task.path().display())))
            .collect();
        let peak = |id: &str| {
            read(format!("/proc/{id}/status"))?
                .split("VmHWM:")
                .nth(1)?
                .split_whitespace()
                .next()?
                .parse::<u64>()
                .ok()
        };
        Some(
            format!("{} {children}", self.0.id())
                .split_whitespace()
                .filter_map(peak)
                .sum::<u64>()
                * 1024
                / 1_000_000,
        )
    }
}

pub(crate) async fn set_up() -> (Mock, Desk) {
    let mock = Mock::start().await;
    let desk = Desk::new()
        .with("FOIBLE_LICHESS_URL", &mock.url)
        .with("FOIBLE_LICHESS_TOKEN", TOKEN);
    (mock, desk)
}

pub(crate) fn own_bot(desk: &Desk, keys: Value) -> &'static str {
    desk.write_json("home/bots/mine.json", &bot(keys));
    "mine"
}

pub(crate) fn log(desk: &Desk) -> String {
    std::fs::read_to_string(desk.path("log")).unwrap()
}
