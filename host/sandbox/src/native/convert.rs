//! Between the core's types of the contract and wasmtime's, which are generated from the same file.

use foible_core::contract::wit as ours;

use super::bindings::exports::foible::plugin::steps as theirs;

/// Boards and moves cross in both directions.
macro_rules! crossing {
    ($board:ident, $chess_move:ident, $from:ident => $to:ident) => {
        pub(crate) fn $board(board: &$from::Board) -> $to::Board {
            $to::Board {
                white: board.white,
                black: board.black,
                pawns: board.pawns,
                knights: board.knights,
                bishops: board.bishops,
                rooks: board.rooks,
                queens: board.queens,
                kings: board.kings,
                castling_rooks: board.castling_rooks,
                en_passant: board.en_passant,
                white_to_move: board.white_to_move,
                halfmoves: board.halfmoves,
                fullmoves: board.fullmoves,
            }
        }

        pub(crate) fn $chess_move(mv: &$from::Move) -> $to::Move {
            use $to::Role::*;
            let role = |role: $from::Role| [Pawn, Knight, Bishop, Rook, Queen, King][role as usize];
            $to::Move {
                origin: mv.origin,
                target: mv.target,
                role: role(mv.role),
                capture: mv.capture.map(role),
                promotion: mv.promotion.map(role),
                castles: mv.castles,
                en_passant: mv.en_passant,
            }
        }
    };
}

crossing!(board, chess_move, ours => theirs);
crossing!(board_back, move_back, theirs => ours);

pub(crate) fn score(score: ours::Score) -> theirs::Score {
    match score {
        ours::Score::Cp(centipawns) => theirs::Score::Cp(centipawns),
        ours::Score::Mate(moves) => theirs::Score::Mate(moves),
    }
}

pub(crate) fn candidate(candidate: &ours::Candidate) -> theirs::Candidate {
    // In the order of their bits.
    let flags = [
        theirs::Traits::CHECK,
        theirs::Traits::CHECKMATE,
        theirs::Traits::STALEMATE,
        theirs::Traits::PAST_FLOOR,
    ];
    let mut traits = theirs::Traits::empty();
    for (bit, flag) in flags.into_iter().enumerate() {
        if candidate.traits.bits() >> bit & 1 == 1 {
            traits |= flag;
        }
    }
    theirs::Candidate {
        move_: chess_move(&candidate.move_),
        traits,
        repetitions: candidate.repetitions,
        prior: candidate.prior,
        weight: candidate.weight,
        eval: candidate.eval.map(score),
        loss: candidate.loss,
    }
}

pub(crate) fn turn(turn: &ours::Turn) -> theirs::Turn {
    let moves = |moves: &Vec<ours::Move>| moves.iter().map(chess_move).collect();
    let value = |value: &ours::Value| match value.clone() {
        ours::Value::Number(number) => theirs::Value::Number(number),
        ours::Value::Integer(integer) => theirs::Value::Integer(integer),
        ours::Value::Flag(flag) => theirs::Value::Flag(flag),
        ours::Value::Text(text) => theirs::Value::Text(text),
    };
    theirs::Turn {
        board: board(&turn.board),
        start: board(&turn.start),
        plies: turn.plies,
        history: moves(&turn.history),
        signals: turn.signals.clone(),
        facts: turn.facts.clone(),
        boards: turn.boards.iter().map(board).collect(),
        lines: turn.lines.iter().map(moves).collect(),
        params: turn.params.iter().map(value).collect(),
        strength: turn.strength,
        memory: turn.memory.clone(),
        game_seed: turn.game_seed,
        seed: turn.seed,
    }
}

pub(crate) fn output(output: theirs::Output) -> ours::Output {
    let theirs::Output {
        values,
        signals,
        note,
        memory,
    } = output;
    ours::Output {
        values,
        signals,
        note,
        memory,
    }
}

fn param(param: theirs::Param) -> ours::Param {
    let domain = match param.domain {
        theirs::Domain::Number(theirs::NumberRange {
            default,
            min,
            max,
            presets,
        }) => ours::Domain::Number(ours::NumberRange {
            default,
            min,
            max,
            presets,
        }),
        theirs::Domain::Integer(theirs::IntegerRange { default, min, max }) => {
            ours::Domain::Integer(ours::IntegerRange { default, min, max })
        }
        theirs::Domain::Flag(default) => ours::Domain::Flag(default),
        theirs::Domain::Choice(theirs::Choice { default, options }) => {
            ours::Domain::Choice(ours::Choice { default, options })
        }
        theirs::Domain::Text(default) => ours::Domain::Text(default),
    };
    ours::Param {
        name: param.name,
        summary: param.summary,
        domain,
        attributes: param.attributes,
    }
}

pub(crate) fn descriptor(plugin: theirs::Descriptor) -> ours::Descriptor {
    use ours::Kind::*;
    let signal = |theirs::Signal {
                      name,
                      summary,
                      attributes,
                  }| ours::Signal {
        name,
        summary,
        attributes,
    };
    ours::Descriptor {
        name: plugin.name,
        kind: [Signal, Stage, Attractor, Metric][plugin.kind as usize],
        summary: plugin.summary,
        poles: plugin.poles,
        needs: ours::Needs::from_bits_truncate(plugin.needs.as_array()[0] as u8),
        reads: plugin.reads,
        writes: plugin.writes.into_iter().map(signal).collect(),
        facts: plugin.facts,
        params: plugin.params.into_iter().map(param).collect(),
        attributes: plugin.attributes,
    }
}
