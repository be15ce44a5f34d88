//! The signals that the host itself provides. They are part of the plugin contract.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HostSignal {
    Rating,
    OpponentRating,
    Budget,
    Floor,
    MoveNumber,
    Phase,
    Officers,
    Eval,
    Complexity,
    Entropy,
    Clock,
    OpponentClock,
    ClockStart,
    Increment,
    OpponentThinkTime,
    OpponentLoss,
    OpponentMoveRank,
    OpponentMoveCount,
    Mood,
    ThinkTime,
    RatingOffset,
}

use HostSignal::*;

/// Each signal with its name and meaning.
pub const HOST_SIGNALS: [(HostSignal, &str, &str); 21] = [
    (
        Rating,
        "rating",
        "The rating played at, in Elo. Signal steps see it before `rating-offset` is added",
    ),
    (
        OpponentRating,
        "opponent-rating",
        "The opponent's rating in Elo, if known",
    ),
    (Budget, "budget", "The budget, in centipawns"),
    (Floor, "floor", "The floor in centipawns, if there is one"),
    (MoveNumber, "move-number", "The move number, from 1"),
    (
        Phase,
        "phase",
        "2 (endgame) with at most six knights, bishops, rooks and queens; else 0 (opening) to move 20; else 1",
    ),
    (
        Officers,
        "officers",
        "Knights, bishops, rooks and queens on the board, of both colours",
    ),
    (
        Eval,
        "eval",
        "The best move's evaluation for the bot, in centipawns; mate in n is 10000 - n",
    ),
    (
        Complexity,
        "complexity",
        "0 to 1: high when the evaluation swings between depths and the top two moves are close",
    ),
    (
        Entropy,
        "entropy",
        "The entropy of the source's distribution, in bits",
    ),
    (
        Clock,
        "clock",
        "Seconds on the bot's clock, in a timed game",
    ),
    (
        OpponentClock,
        "opponent-clock",
        "Seconds on the opponent's clock, in a timed game",
    ),
    (
        ClockStart,
        "clock-start",
        "Seconds that the bot's clock started with, in a timed game",
    ),
    (
        Increment,
        "increment",
        "Seconds added to the bot's clock each move, in a timed game",
    ),
    (
        OpponentThinkTime,
        "opponent-think-time",
        "Seconds that the opponent's last move took, if known",
    ),
    (
        OpponentLoss,
        "opponent-loss",
        "Centipawns that the opponent's last move lost against their best",
    ),
    (
        OpponentMoveRank,
        "opponent-move-rank",
        "That move's place among their legal moves by evaluation; 1 is the best",
    ),
    (
        OpponentMoveCount,
        "opponent-move-count",
        "How many legal moves they had",
    ),
    (
        Mood,
        "mood",
        "The mood that the game began in, from -100 to 100: what earlier games left, or 0",
    ),
    (
        ThinkTime,
        "think-time",
        "Read back: seconds that the move should take. No value until a step sets it",
    ),
    (
        RatingOffset,
        "rating-offset",
        "Read back after the signal steps: Elo added to the rating. Starts at 0",
    ),
];

/// The numbers per candidate that the host computes on request, with their meanings.
pub const FACTS: [(&str, &str); 3] = [
    (
        "human-policy",
        "How likely a person of the bot's rating is to play the move, by the model of people, whatever the source",
    ),
    (
        "named-opening",
        "1 if a line of the opening catalogue passes through the position after the move, else 0",
    ),
    (
        "gambit",
        "1 if the move offers a named gambit, 1 / (1 + n) if the bot's offer is n moves further on, 0.5 after it, else 0",
    ),
];

impl HostSignal {
    pub fn named(name: &str) -> Option<Self> {
        HOST_SIGNALS
            .iter()
            .find(|(_, known, _)| *known == name)
            .map(|(signal, ..)| *signal)
    }

    pub fn name(self) -> &'static str {
        HOST_SIGNALS[self as usize].1
    }

    pub(crate) fn needs_stockfish(self) -> bool {
        matches!(self, Eval | Complexity | OpponentLoss | OpponentMoveRank)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_table_is_in_the_order_of_the_enum() {
        assert!(
            super::HOST_SIGNALS
                .iter()
                .enumerate()
                .all(|(index, (signal, ..))| *signal as usize == index)
        );
    }
}
