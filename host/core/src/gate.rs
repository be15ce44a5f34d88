//! The conditions under `when`.

use crate::file::Bounds;
use crate::signals::HostSignal;

/// Centipawns at which a side counts as winning.
const ADVANTAGE: f64 = 100.0;
/// A clock is under pressure below this many seconds, or below this share of its start.
const PRESSURE: (f64, f64) = (30.0, 0.15);

/// Both are in seconds.
pub fn is_pressured(clock: f64, start: f64) -> bool {
    clock < PRESSURE.0.max(PRESSURE.1 * start)
}

/// A named state that a gate can ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GateState {
    Opening,
    Middlegame,
    Endgame,
    Winning,
    Equal,
    Losing,
    BotPressured,
    OpponentPressured,
    EitherPressured,
}

impl GateState {
    pub(crate) const KEYS: [&str; 3] = ["phase", "advantage", "clock"];

    /// The states under one key of `when`, with their names.
    pub(crate) fn of(key: &str) -> impl Iterator<Item = (&'static str, Self)> {
        let states: &[_] = match key {
            "phase" => &[
                ("opening", Self::Opening),
                ("middlegame", Self::Middlegame),
                ("endgame", Self::Endgame),
            ],
            "advantage" => &[
                ("winning", Self::Winning),
                ("equal", Self::Equal),
                ("losing", Self::Losing),
            ],
            "clock" => &[
                ("bot-pressured", Self::BotPressured),
                ("opponent-pressured", Self::OpponentPressured),
                ("either-pressured", Self::EitherPressured),
            ],
            _ => &[],
        };
        states.iter().copied()
    }

    fn signals(self) -> &'static [HostSignal] {
        match self {
            Self::Opening | Self::Middlegame | Self::Endgame => &[HostSignal::Phase],
            Self::Winning | Self::Equal | Self::Losing => &[HostSignal::Eval],
            _ => &[
                HostSignal::Clock,
                HostSignal::OpponentClock,
                HostSignal::ClockStart,
            ],
        }
    }

    fn holds(self, signal: impl Fn(HostSignal) -> Option<f64>) -> bool {
        let eval = |test: fn(f64) -> bool| signal(HostSignal::Eval).is_some_and(test);
        let start = || signal(HostSignal::ClockStart).unwrap_or(0.0);
        let is_low = |clock| signal(clock).is_some_and(|seconds| is_pressured(seconds, start()));
        match self {
            Self::Opening => signal(HostSignal::Phase) == Some(0.0),
            Self::Middlegame => signal(HostSignal::Phase) == Some(1.0),
            Self::Endgame => signal(HostSignal::Phase) == Some(2.0),
            Self::Winning => eval(|eval| eval >= ADVANTAGE),
            Self::Equal => eval(|eval| eval.abs() < ADVANTAGE),
            Self::Losing => eval(|eval| eval <= -ADVANTAGE),
            Self::BotPressured => is_low(HostSignal::Clock),
            Self::OpponentPressured => is_low(HostSignal::OpponentClock),
            Self::EitherPressured => is_low(HostSignal::Clock) || is_low(HostSignal::OpponentClock),
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Gate {
    AnyOf(Vec<GateState>),
    Range(String, Bounds),
}

impl Gate {
    /// The signals that decide it.
    pub(crate) fn signals(&self) -> Vec<&str> {
        match self {
            Self::Range(name, _) => vec![name],
            Self::AnyOf(states) => states
                .iter()
                .take(1)
                .flat_map(|state| state.signals())
                .map(|signal| signal.name())
                .collect(),
        }
    }

    pub(crate) fn is_open(&self, signal: impl Fn(&str) -> Option<f64>) -> bool {
        match self {
            Self::Range(name, bounds) => signal(name).is_some_and(|value| bounds.contain(value)),
            Self::AnyOf(states) => states
                .iter()
                .any(|state| state.holds(|host| signal(host.name()))),
        }
    }
}
