//! The component's side of the WIT contract.

use std::marker::PhantomData;
use std::rc::Rc;

use shakmaty::{Bitboard, Board, ByColor, ByRole, Color, Role, Square};

use crate::trail::Trail;
use crate::turn::Said;
use crate::{Candidate, Event, Move, Plugin, PluginList, Position, Score, Turn, reuse};

#[allow(missing_docs, unreachable_pub, clippy::all)]
pub mod bindings {
    wit_bindgen::generate!({
        path: "plugin.wit",
        world: "full-plugin",
        additional_derives: [PartialEq],
        pub_export_macro: true,
        export_macro_name: "export_world",
    });
}

pub(crate) use bindings::exports::foible::plugin::{rounds, steps as wit, voice};

/// Adds a line to the step's trace. In a native test it goes to standard error.
pub fn log(message: impl AsRef<str>) {
    if cfg!(target_family = "wasm") {
        bindings::log(message.as_ref())
    } else {
        eprintln!("{}", message.as_ref())
    }
}

/// The plugins that `export!` lists. They are constructors, so that a call builds only its own.
pub trait Component {
    /// In the order of their indices.
    const PLUGINS: &[PluginList];
}

/// Implements the contract for those plugins.
pub struct Exports<C>(PhantomData<C>);

impl<C: Component> wit::Guest for Exports<C> {
    fn describe() -> Vec<wit::Descriptor> {
        log_panics();
        C::PLUGINS
            .iter()
            .copied()
            .flatten()
            .map(|make| make().descriptor)
            .collect()
    }

    fn run(
        index: u32,
        turn: wit::Turn,
        candidates: Vec<wit::Candidate>,
    ) -> Result<wit::Output, String> {
        match <Self as rounds::Guest>::run(index, turn, candidates, Vec::new())? {
            rounds::Round::Done(report) => Ok(report.output),
            rounds::Round::Asks(_) => Err("this host answers no questions".to_owned()),
        }
    }
}

impl<C: Component> rounds::Guest for Exports<C> {
    fn run(
        index: u32,
        turn: wit::Turn,
        candidates: Vec<wit::Candidate>,
        answers: Vec<rounds::Answer>,
    ) -> Result<rounds::Round, String> {
        let Plugin { descriptor, body } = Self::plugin(index)?;
        let (board, us) = (turn.board, Color::from_white(turn.board.white_to_move));
        let turn = Rc::new(Turn {
            answers,
            ..read_turn(descriptor, turn, candidates, us)
        });
        let values = body(&turn);
        let said = turn.said.take();
        if let Some(turn) = Rc::into_inner(turn) {
            reuse::keep(board, turn.candidates);
        }
        // A failure may come from an answer that was still missing.
        if !said.questions.is_empty() {
            return Ok(rounds::Round::Asks(said.questions));
        }
        said.failure.map_or(Ok(()), Err)?;
        let output = wit::Output {
            values,
            signals: said.signals,
            note: said.note,
            memory: said.memory,
        };
        Ok(rounds::Round::Done(rounds::Report {
            output,
            facts: said.facts,
            baits: said.baits,
        }))
    }
}

impl<C: Component> voice::Guest for Exports<C> {
    fn speak(index: u32, turn: wit::Turn, event: voice::Event) -> Result<voice::Speech, String> {
        let Plugin { descriptor, body } = Self::plugin(index)?;
        let us = Color::from_white(event.bot_is_white);
        let event = Event {
            name: event.name,
            lines: event.lines,
            details: event.details,
        };
        let turn = Rc::new(Turn {
            event,
            ..read_turn(descriptor, turn, Vec::new(), us)
        });
        body(&turn);
        let said = turn.said.take();
        said.failure.map_or(Ok(()), Err)?;
        Ok(voice::Speech {
            line: said.speech,
            memory: said.memory,
        })
    }
}

impl<C: Component> Exports<C> {
    fn plugin(index: u32) -> Result<Plugin, &'static str> {
        log_panics();
        let make = C::PLUGINS.iter().copied().flatten().nth(index as usize);
        Ok(make.ok_or("no such plugin in this component")?())
    }
}

/// A trap carries no text, so the message has to leave through `log` first.
fn log_panics() {
    std::panic::set_hook(Box::new(|panic| {
        let message = panic.payload_as_str().unwrap_or("no message");
        match panic.location() {
            Some(place) => log(format!(
                "panicked at {}:{}: {message}",
                place.file(),
                place.line()
            )),
            None => log(format!("panicked: {message}")),
        }
    }));
}

fn read_turn(
    descriptor: wit::Descriptor,
    wire: wit::Turn,
    candidates: Vec<wit::Candidate>,
    us: Color,
) -> Turn {
    let before = Position {
        trail: Trail::HERE,
        ..position(&wire.board, us)
    };
    let said = Said::nothing(&descriptor, candidates.len());
    let mut read = reuse::take(&wire.board, &candidates).unwrap_or_else(|| {
        let moves = candidates.iter().map(|wire| wire.move_.into()).enumerate();
        moves.map(|(index, mv)| blank(index, mv, &before)).collect()
    });
    let mut lines = wire.lines.into_iter();
    for (candidate, wire) in read.iter_mut().zip(&candidates) {
        fill_in(candidate, wire, lines.next().unwrap_or_default());
    }
    Turn {
        candidates: read,
        position: before,
        start: position(&wire.start, us),
        plies: wire.plies,
        history: wire.history.into_iter().map(Move::from).collect(),
        strength: wire.strength,
        memory: wire.memory,
        said,
        answers: Vec::new(),
        event: Event::default(),
        descriptor,
        params: wire.params,
        signals: wire.signals,
        facts: wire.facts,
        seed: wire.seed,
        game_seed: wire.game_seed,
    }
}

fn blank(index: usize, mv: Move, before: &Position) -> Candidate {
    Candidate {
        index,
        mv,
        // Cheaper than having the host copy each board in.
        after: before.after(mv),
        checks: false,
        mates: false,
        stalemates: false,
        past_floor: false,
        repetitions: 0,
        prior: 0.0,
        weight: 0.0,
        eval: None,
        loss: None,
        line: Vec::new(),
    }
}

fn fill_in(candidate: &mut Candidate, wire: &wit::Candidate, line: Vec<wit::Move>) {
    candidate.checks = wire.traits.contains(wit::Traits::CHECK);
    candidate.mates = wire.traits.contains(wit::Traits::CHECKMATE);
    candidate.stalemates = wire.traits.contains(wit::Traits::STALEMATE);
    candidate.past_floor = wire.traits.contains(wit::Traits::PAST_FLOOR);
    candidate.repetitions = wire.repetitions;
    candidate.prior = wire.prior;
    candidate.weight = wire.weight;
    candidate.eval = wire.eval.map(Score::from);
    candidate.loss = wire.loss;
    candidate.line = line.into_iter().map(Move::from).collect();
}

fn position(wire: &wit::Board, us: Color) -> Position {
    let roles = ByRole {
        pawn: wire.pawns,
        knight: wire.knights,
        bishop: wire.bishops,
        rook: wire.rooks,
        queen: wire.queens,
        king: wire.kings,
    };
    let colors = ByColor {
        white: wire.white,
        black: wire.black,
    };
    Position {
        board: Board::try_from_bitboards(roles.map(Bitboard), colors.map(Bitboard))
            .unwrap_or_else(|_| panic!("the host sent an inconsistent board")),
        us,
        turn: Color::from_white(wire.white_to_move),
        castling_rooks: Bitboard(wire.castling_rooks),
        en_passant: wire.en_passant.map(|square| Square::new(square.into())),
        halfmoves: wire.halfmoves,
        fullmoves: wire.fullmoves,
        trail: Trail::UNKNOWN,
        attack_maps: Default::default(),
    }
}

pub(crate) fn write_board(position: &Position) -> wit::Board {
    let board = &position.board;
    wit::Board {
        white: board.white().0,
        black: board.black().0,
        pawns: board.pawns().0,
        knights: board.knights().0,
        bishops: board.bishops().0,
        rooks: board.rooks().0,
        queens: board.queens().0,
        kings: board.kings().0,
        castling_rooks: position.castling_rooks.0,
        en_passant: position.en_passant.map(u8::from),
        white_to_move: position.turn.is_white(),
        halfmoves: position.halfmoves,
        fullmoves: position.fullmoves,
    }
}

impl From<wit::Score> for Score {
    fn from(wire: wit::Score) -> Self {
        match wire {
            wit::Score::Cp(cp) => Self::Cp(cp),
            wit::Score::Mate(moves) => Self::Mate(moves),
        }
    }
}

impl From<Move> for wit::Move {
    fn from(mv: Move) -> Self {
        use wit::Role::*;
        let role = |role: Role| [Pawn, Knight, Bishop, Rook, Queen, King][role as usize - 1];
        Self {
            origin: mv.from.into(),
            target: mv.to.into(),
            role: role(mv.role),
            capture: mv.capture.map(role),
            promotion: mv.promotion.map(role),
            castles: mv.castles,
            en_passant: mv.en_passant,
        }
    }
}

impl From<wit::Move> for Move {
    fn from(wire: wit::Move) -> Self {
        let role = |role: wit::Role| Role::ALL[role as usize];
        Self {
            from: Square::new(wire.origin.into()),
            to: Square::new(wire.target.into()),
            role: role(wire.role),
            capture: wire.capture.map(role),
            promotion: wire.promotion.map(role),
            castles: wire.castles,
            en_passant: wire.en_passant,
        }
    }
}
