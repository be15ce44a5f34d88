//! As [`convert`](super::convert), for the types of `rounds`.

use foible_core::contract::wit::rounds as ours;

use super::bindings::exports::foible::plugin::rounds as theirs;
use super::convert::{board, board_back, chess_move, move_back, output, score};

fn question(question: &ours::Question) -> theirs::Question {
    let place = match &question.place {
        ours::Place::Line(moves) => theirs::Place::Line(moves.iter().map(chess_move).collect()),
        ours::Place::Setup(setup) => theirs::Place::Setup(board(setup)),
    };
    let topic = match &question.topic {
        ours::Topic::People(rating) => theirs::Topic::People(*rating),
        ours::Topic::Scores(search) => theirs::Topic::Scores(theirs::Search {
            depth: search.depth,
            lines: search.lines,
            nodes: search.nodes,
            moves: search.moves.iter().map(chess_move).collect(),
        }),
    };
    theirs::Question { place, topic }
}

pub(crate) fn answer(answer: &ours::Answer) -> theirs::Answer {
    let chance = |chance: &ours::Chance| theirs::Chance {
        move_: chess_move(&chance.move_),
        probability: chance.probability,
    };
    let line = |line: &ours::ScoredMove| theirs::ScoredMove {
        move_: chess_move(&line.move_),
        score: score(line.score),
        continuation: line.continuation.iter().map(chess_move).collect(),
    };
    let finding = match &answer.finding {
        ours::Finding::People(chances) => {
            theirs::Finding::People(chances.iter().map(chance).collect())
        }
        ours::Finding::Scores(lines) => theirs::Finding::Scores(lines.iter().map(line).collect()),
    };
    theirs::Answer {
        question: question(&answer.question),
        finding,
    }
}

fn question_back(question: theirs::Question) -> ours::Question {
    let place = match question.place {
        theirs::Place::Line(moves) => ours::Place::Line(moves.iter().map(move_back).collect()),
        theirs::Place::Setup(setup) => ours::Place::Setup(board_back(&setup)),
    };
    let topic = match question.topic {
        theirs::Topic::People(rating) => ours::Topic::People(rating),
        theirs::Topic::Scores(theirs::Search {
            depth,
            lines,
            nodes,
            moves,
        }) => ours::Topic::Scores(ours::Search {
            depth,
            lines,
            nodes,
            moves: moves.iter().map(move_back).collect(),
        }),
    };
    ours::Question { place, topic }
}

pub(crate) fn round(round: theirs::Round) -> ours::Round {
    let bait = |bait: theirs::Bait| ours::Bait {
        candidate: bait.candidate,
        kind: [ours::BaitKind::Trap, ours::BaitKind::Tactic][bait.kind as usize],
        replies: bait.replies.iter().map(move_back).collect(),
    };
    match round {
        theirs::Round::Asks(questions) => {
            ours::Round::Asks(questions.into_iter().map(question_back).collect())
        }
        theirs::Round::Done(report) => ours::Round::Done(ours::Report {
            output: output(report.output),
            facts: report.facts,
            baits: report.baits.into_iter().map(bait).collect(),
        }),
    }
}
