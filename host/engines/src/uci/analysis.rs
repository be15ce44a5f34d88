//! Sorts an engine's lines into an answer.

use foible_chess::Score;
use foible_core::{Analysis, Line};
use shakmaty::{Chess, Move, Position};

use super::protocol::Info;

/// Keeps the last iteration that was completed before the search was stopped. Lines printed after
/// that mix depths, and may be bounds without saying so.
pub struct Iterations {
    lines: usize,
    node_limit: u64,
    stopped: bool,
    current: Vec<Info>,
    completed: Vec<Info>,
    /// The iteration before that.
    earlier: Vec<Info>,
    best_by_depth: Vec<Score>,
    /// Each move's latest exact line, for when no iteration completes.
    scraps: Vec<Info>,
}

/// More than any position has moves, so that a babbling engine cannot fill the memory.
const MAX_KEPT: usize = 256;

impl Iterations {
    pub fn new(lines: usize, node_limit: u64) -> Self {
        let (current, completed, scraps) = Default::default();
        Self {
            lines,
            node_limit,
            stopped: false,
            current,
            completed,
            earlier: Vec::new(),
            best_by_depth: Vec::new(),
            scraps,
        }
    }

    pub fn stop(&mut self) {
        self.stopped = true;
    }

    pub fn add(&mut self, info: Info) {
        if self.completed.is_empty() && info.exact {
            self.scraps.retain(|old| old.first_move != info.first_move);
            self.scraps.truncate(MAX_KEPT);
            self.scraps.push(info.clone());
        }
        if info.rank <= 1 {
            self.current.clear();
        }
        let fits = |old: &Info| old.depth == info.depth && old.first_move != info.first_move;
        let trusted = info.exact && !self.stopped && info.nodes < self.node_limit;
        if !trusted || !self.current.iter().all(fits) {
            return;
        }
        self.current.push(info);
        if self.current.len() == self.lines {
            if self
                .completed
                .first()
                .is_some_and(|old| old.depth == self.current[0].depth)
            {
                self.best_by_depth.pop();
            } else {
                self.earlier = std::mem::take(&mut self.completed);
            }
            self.best_by_depth.truncate(MAX_KEPT);
            self.best_by_depth.push(self.current[0].score);
            self.completed = std::mem::take(&mut self.current);
        }
    }

    pub fn finish(self, position: &Chess, choice: Move) -> Analysis {
        let kept = if self.completed.is_empty() {
            self.scraps
        } else {
            self.completed
        };
        let mut lines: Vec<Line> = kept
            .iter()
            .filter_map(|info| legal_line(position, info, &self.earlier))
            .collect();
        lines.sort_by(|a, b| b.score.centipawns().total_cmp(&a.score.centipawns()));
        let depth = kept.iter().map(|info| info.depth).min().unwrap_or(0);
        Analysis {
            choice,
            lines,
            depth,
            best_by_depth: self.best_by_depth,
            cut_short: self.stopped,
        }
    }
}

fn legal_line(position: &Chess, info: &Info, earlier: &[Info]) -> Option<Line> {
    let earlier = earlier.iter().find(|old| old.first_move == info.first_move);
    let mut position = position.clone();
    let mut moves = std::iter::once(&info.first_move)
        .chain(&info.continuation)
        .map_while(|spelt| {
            let mv = spelt.to_move(&position).ok()?;
            position.play_unchecked(mv);
            Some(mv)
        });
    Some(Line {
        mv: moves.next()?,
        score: info.score,
        earlier: earlier.map(|old| old.score),
        continuation: moves.collect(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::uci::EngineReply;

    fn scores(script: &[&str]) -> Vec<(String, Score)> {
        let mut iterations = Iterations::new(2, 1000);
        for line in script {
            match EngineReply::parse(&format!("info {line}")) {
                EngineReply::Info(info) => iterations.add(info),
                _ => iterations.stop(),
            }
        }
        let position = Chess::default();
        let analysis = iterations.finish(&position, position.legal_moves()[0]);
        analysis
            .lines
            .iter()
            .map(|line| (foible_chess::uci(line.mv).to_string(), line.score))
            .collect()
    }

    const FIRST: [&str; 2] = [
        "depth 1 multipv 1 score cp 30 pv e2e4",
        "depth 1 multipv 2 score cp 20 pv d2d4",
    ];

    #[test]
    fn an_unfinished_iteration_is_dropped() {
        for tail in [
            &[
                "depth 2 multipv 1 score cp 99 pv d2d4",
                "depth 1 multipv 2 score cp 30 pv e2e4",
            ][..],
            &[
                "depth 2 multipv 1 score cp 99 pv d2d4",
                "depth 2 multipv 2 score cp 9 upperbound pv e2e4",
            ],
            &[
                "stop",
                "depth 2 multipv 1 score cp 99 pv d2d4",
                "depth 2 multipv 2 score cp 9 pv e2e4",
            ],
            &[
                "depth 2 multipv 1 nodes 1001 score cp 9 pv d2d4",
                "depth 2 multipv 2 nodes 1001 score cp 9 pv e2e4",
            ],
        ] {
            assert_eq!(scores(&[&FIRST, tail].concat()), scores(&FIRST), "{tail:?}");
        }
    }

    #[test]
    fn a_finished_iteration_replaces_the_one_before() {
        let second = [
            "depth 2 multipv 1 score cp 50 pv d2d4",
            "depth 2 multipv 2 score cp 5 pv c2c4",
        ];
        assert_eq!(
            scores(&[FIRST, second].concat()),
            [
                ("d2d4".into(), Score::Cp(50)),
                ("c2c4".into(), Score::Cp(5))
            ]
        );
    }

    #[test]
    fn without_a_finished_iteration_the_legal_scraps_remain() {
        assert_eq!(
            scores(&["stop", FIRST[0], "depth 1 multipv 2 score cp 0 pv e2e5"]),
            [("e2e4".into(), Score::Cp(30))]
        );
    }
}
