//! The types of `wit/`, as the [ABI](crate::abi) lays them out.

use foible_core::contract::Fault;
use foible_core::contract::wit::rounds::{
    Answer, Bait, BaitKind, Chance, Finding, Place, Question, Report, Round, ScoredMove, Search,
    Topic,
};
use foible_core::contract::wit::voice::{Event, Speech};
use foible_core::contract::wit::{
    Board, Candidate, Choice, Descriptor, Domain, IntegerRange, Kind, Move, Needs, NumberRange,
    Output, Param, Role, Score, Signal, Traits, Turn, Value,
};

use crate::abi::{Layout, Lifting, Lowering, Wire, by_way_of, malformed, variant};
use crate::record;

type Pairs = Vec<(String, String)>;
type Readings = Vec<Option<f64>>;

macro_rules! enumeration {
    ($name:ty { $($case:ident),* }) => {
        by_way_of!(for $name, u8, |&case| case as u8, |byte| [$(Self::$case),*].get(usize::from(byte)).copied());
    };
}

enumeration! { Role { Pawn, Knight, Bishop, Rook, Queen, King } }
enumeration! { Kind { Signal, Stage, Attractor, Metric } }
enumeration! { BaitKind { Trap, Tactic } }
by_way_of! { for Traits, u8, Self::bits, |bits| Some(Self::from_bits_truncate(bits)) }
by_way_of! { for Needs, u8, Self::bits, |bits| Some(Self::from_bits_truncate(bits)) }

// steps

record! { Board {
    white: u64, black: u64,
    pawns: u64, knights: u64, bishops: u64, rooks: u64, queens: u64, kings: u64,
    castling_rooks: u64, en_passant: Option<u8>, white_to_move: bool, halfmoves: u32, fullmoves: u32,
} }
record! { Move {
    origin: u8, target: u8, role: Role, capture: Option<Role>, promotion: Option<Role>,
    castles: bool, en_passant: bool,
} }
variant! { for Score { 0 => Cp(i32), 1 => Mate(i32) } }
record! { Candidate {
    move_: Move, traits: Traits, repetitions: u8, prior: f64, weight: f64,
    eval: Option<Score>, loss: Option<f64>,
} }
variant! { for Value { 0 => Number(f64), 1 => Integer(i64), 2 => Flag(bool), 3 => Text(String) } }
record! { Turn {
    board: Board, start: Board, plies: u32, history: Vec<Move>,
    signals: Readings, facts: Vec<Readings>, boards: Vec<Board>, lines: Vec<Vec<Move>>,
    params: Vec<Value>, strength: f64, memory: Vec<u8>, game_seed: u64, seed: u64,
} }
record! { NumberRange { default: f64, min: f64, max: f64, presets: Vec<(String, f64)> } }
record! { IntegerRange { default: i64, min: i64, max: i64 } }
record! { Choice { default: String, options: Vec<String> } }
variant! { for Domain {
    0 => Number(NumberRange), 1 => Integer(IntegerRange), 2 => Flag(bool), 3 => Choice(Choice), 4 => Text(String),
} }
record! { Param { name: String, summary: String, domain: Domain, attributes: Pairs } }
record! { Signal { name: String, summary: String, attributes: Pairs } }
record! { Descriptor {
    name: String, kind: Kind, summary: String, poles: Option<(String, String)>, needs: Needs,
    reads: Vec<String>, writes: Vec<Signal>, facts: Vec<String>, params: Vec<Param>, attributes: Pairs,
} }
record! { Output { values: Vec<f64>, signals: Readings, note: Option<String>, memory: Vec<u8> } }

// rounds

variant! { for Place { 0 => Line(Vec<Move>), 1 => Setup(Board) } }
record! { Search { depth: u8, lines: u8, nodes: u32, moves: Vec<Move> } }
variant! { for Topic { 0 => People(Option<f64>), 1 => Scores(Search) } }
record! { Question { place: Place, topic: Topic } }
record! { Chance { move_: Move, probability: f64 } }
record! { ScoredMove { move_: Move, score: Score, continuation: Vec<Move> } }
variant! { for Finding { 0 => People(Vec<Chance>), 1 => Scores(Vec<ScoredMove>) } }
record! { Answer { question: Question, finding: Finding } }
record! { Bait { candidate: u32, kind: BaitKind, replies: Vec<Move> } }
record! { Report { output: Output, facts: Vec<Readings>, baits: Vec<Bait> } }
variant! { for Round { 0 => Asks(Vec<Question>), 1 => Done(Report) } }

// voice

record! { Event { name: String, bot_is_white: bool, lines: Vec<String>, details: Pairs } }
record! { Speech { line: Option<String>, memory: Vec<u8> } }
