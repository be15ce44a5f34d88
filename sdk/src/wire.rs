//! The component's side of the WIT contract.

use std::cell::RefCell;
use std::marker::PhantomData;

use shakmaty::{Bitboard, Board, ByColor, ByRole, Color, Role, Square};

use crate::{Candidate, Move, Plugin, PluginList, Position, Score, Turn};

#[allow(missing_docs, unreachable_pub, clippy::all)]
pub mod bindings {
    wit_bindgen::generate!({
        path: "plugin.wit",
        world: "plugin",
        pub_export_macro: true,
        export_macro_name: "export_world",
    });
}

pub(crate) use bindings::exports::foible::plugin::steps as wit;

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
        log_panics();
        let make = C::PLUGINS
            .iter()
            .copied()
            .flatten()
            .nth(index as usize)
            .ok_or("no such plugin in this component")?;
        let Plugin { descriptor, body } = make();
        let turn = read_turn(descriptor, turn, candidates);
        let values = body(&turn);
        Ok(wit::Output {
            values,
            ..turn.output.into_inner()
        })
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

pub(crate) fn blank_output(descriptor: &wit::Descriptor) -> RefCell<wit::Output> {
    let signals = vec![None; descriptor.writes.len()];
    RefCell::new(wit::Output {
        values: Vec::new(),
        signals,
        note: None,
        memory: Vec::new(),
    })
}

fn read_turn(
    descriptor: wit::Descriptor,
    wire: wit::Turn,
    candidates: Vec<wit::Candidate>,
) -> Turn {
    let us = Color::from_white(wire.board.white_to_move);
    let before = position(&wire.board, us);
    let mut lines = wire.lines.into_iter();
    let read_candidate =
        |(index, wire)| candidate(index, wire, lines.next().unwrap_or_default(), &before);
    Turn {
        candidates: candidates
            .into_iter()
            .enumerate()
            .map(read_candidate)
            .collect(),
        position: before,
        start: position(&wire.start, us),
        plies: wire.plies,
        history: wire.history.into_iter().map(Move::from).collect(),
        strength: wire.strength,
        memory: wire.memory,
        output: blank_output(&descriptor),
        descriptor,
        params: wire.params,
        signals: wire.signals,
        facts: wire.facts,
        seed: wire.seed,
        game_seed: wire.game_seed,
    }
}

fn candidate(
    index: usize,
    wire: wit::Candidate,
    line: Vec<wit::Move>,
    before: &Position,
) -> Candidate {
    let mv = Move::from(wire.move_);
    Candidate {
        index,
        mv,
        // Cheaper than having the host copy each board in.
        after: before.after(mv),
        checks: wire.traits.contains(wit::Traits::CHECK),
        mates: wire.traits.contains(wit::Traits::CHECKMATE),
        stalemates: wire.traits.contains(wit::Traits::STALEMATE),
        past_floor: wire.traits.contains(wit::Traits::PAST_FLOOR),
        repetitions: wire.repetitions,
        prior: wire.prior,
        weight: wire.weight,
        eval: wire.eval.map(|score| match score {
            wit::Score::Cp(cp) => Score::Cp(cp),
            wit::Score::Mate(moves) => Score::Mate(moves),
        }),
        loss: wire.loss,
        line: line.into_iter().map(Move::from).collect(),
    }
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
        attack_maps: Default::default(),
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
