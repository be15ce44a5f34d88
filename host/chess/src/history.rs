//! A legal game so far.

use sha2::{Digest, Sha256};
use shakmaty::uci::UciMove;
use shakmaty::zobrist::Zobrist64;
use shakmaty::{Chess, EnPassantMode, Move, Position, Square};

use crate::{FenError, MoveError, Rules, fen, parse_move, uci};

/// How many plies may be given before a game is played on from them.
pub const MAX_GIVEN_PLIES: usize = 6000;
/// No game is longer, since the fifty-move rule ends any within 12,700 plies of where play began.
pub const MAX_PLIES: usize = 20_000;

/// A starting position and the legal moves played from it.
#[derive(Clone, Debug)]
pub struct History {
    /// One more than `moves`.
    states: Vec<PlyState>,
    moves: Vec<Move>,
    written_en_passant: Option<Square>,
}

#[derive(Clone, Debug)]
struct PlyState {
    position: Chess,
    key: Zobrist64,
    fingerprint: u64,
}

/// The same for positions that count as a repetition of each other.
pub fn key(position: &Chess) -> Zobrist64 {
    position.zobrist_hash(EnPassantMode::Legal)
}

fn fingerprint(previous: u64, text: &str) -> u64 {
    let digest = Sha256::new()
        .chain_update(previous.to_le_bytes())
        .chain_update(text)
        .finalize();
    u64::from_le_bytes(std::array::from_fn(|index| digest[index]))
}

impl Default for History {
    fn default() -> Self {
        Self::starting_at(Chess::default(), None)
    }
}

impl History {
    fn starting_at(position: Chess, written_en_passant: Option<Square>) -> Self {
        let start = PlyState {
            key: key(&position),
            fingerprint: fingerprint(0, &fen::write(&position)),
            position,
        };
        Self {
            states: vec![start],
            moves: Vec::new(),
            written_en_passant,
        }
    }

    /// Fails when the text is not the FEN of a legal position.
    pub fn from_fen(text: &str) -> Result<Self, FenError> {
        Self::from_fen_under(text, Rules::Either)
    }

    /// Fails when the text is not the FEN of a legal position under these rules.
    pub fn from_fen_under(text: &str, rules: Rules) -> Result<Self, FenError> {
        fen::parse(text, rules)
            .map(|(position, en_passant)| Self::starting_at(position, en_passant))
    }

    pub fn is_chess960(&self) -> bool {
        self.position().castles().mode().is_chess960()
    }

    /// A move as engines and servers want it in this game: in Chess960, the king always takes its rook to castle.
    pub fn spell(&self, mv: Move) -> UciMove {
        mv.to_uci(self.position().castles().mode())
    }

    /// Plays moves in SAN or UCI, separated by spaces or commas. Move numbers are skipped.
    /// Fails at the first that is not a legal move.
    pub fn with_moves(mut self, moves: &str) -> Result<Self, MoveError> {
        for word in moves.split(|c: char| c.is_whitespace() || c == ',') {
            let numbered = word
                .split_once('.')
                .filter(|(number, _)| number.bytes().all(|b| b.is_ascii_digit()));
            let text = numbered.map_or(word, |(_, rest)| rest.trim_start_matches('.'));
            // "00" may be castling.
            let is_number = !text.starts_with('0') && text.bytes().all(|b| b.is_ascii_digit());
            if !is_number && !text.trim_matches(['.', '…']).is_empty() {
                self.play(parse_move(self.position(), text)?);
            }
        }
        Ok(self)
    }

    /// # Panics
    ///
    /// If the move is illegal. Moves come from [`legal_moves`](Self::legal_moves) or a parser.
    pub fn play(&mut self, mv: Move) {
        let position = self
            .position()
            .clone()
            .play(mv)
            .expect("only legal moves are played");
        let fingerprint = fingerprint(self.fingerprint(), &uci(mv).to_string());
        self.states.push(PlyState {
            key: key(&position),
            fingerprint,
            position,
        });
        self.moves.push(mv);
    }

    /// Takes back every move after the first `plies`.
    pub fn truncate(&mut self, plies: usize) {
        self.moves.truncate(plies);
        self.states.truncate(self.moves.len() + 1);
    }

    /// The game as it stood after `plies`.
    pub fn prefix(&self, plies: usize) -> Self {
        let plies = plies.min(self.plies());
        Self {
            states: self.states[..=plies].to_vec(),
            moves: self.moves[..plies].to_vec(),
            ..*self
        }
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    pub fn plies(&self) -> usize {
        self.moves.len()
    }

    pub fn position(&self) -> &Chess {
        self.position_after(self.plies())
    }

    /// # Panics
    ///
    /// If fewer plies have been played.
    pub fn position_after(&self, plies: usize) -> &Chess {
        &self.states[plies].position
    }

    pub fn fen(&self) -> String {
        fen::write(self.position())
    }

    pub fn start_fen(&self) -> String {
        self.fen_after(0)
    }

    /// # Panics
    ///
    /// If fewer plies have been played.
    pub fn fen_after(&self, plies: usize) -> String {
        fen::write(self.position_after(plies))
    }

    /// The en passant square of the starting FEN, even if no capture was possible.
    pub fn written_en_passant(&self) -> Option<Square> {
        self.written_en_passant
    }

    /// The legal moves, in the order of their UCI spelling.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut moves = self.position().legal_moves().to_vec();
        let spelling = |square: Square| square.flip_diagonal().to_u32();
        moves.sort_by_cached_key(|&mv| {
            let [from, to] = [mv.from(), uci(mv).to()].map(|square| square.map_or(0, spelling));
            from << 16 | to << 8 | mv.promotion().map_or(0, |role| role.char().into())
        });
        moves
    }

    /// Identifies the starting position and every move, the same way on every machine.
    pub fn fingerprint(&self) -> u64 {
        self.fingerprint_after(self.plies())
    }

    /// The [`fingerprint`](Self::fingerprint) that the game had after `plies`.
    pub fn fingerprint_after(&self, plies: usize) -> u64 {
        self.states[plies].fingerprint
    }

    /// How often a position that the next move leads to has already occurred.
    pub fn occurrences(&self, next: &Chess) -> usize {
        Self::count(&self.states, next, || key(next))
    }

    pub(crate) fn earlier_occurrences(&self) -> usize {
        let (earlier, current) = self.states.split_at(self.plies());
        Self::count(earlier, &current[0].position, || current[0].key)
    }

    fn count(earlier: &[PlyState], position: &Chess, key: impl Fn() -> Zobrist64) -> usize {
        // Nothing before the last capture or pawn move can recur.
        let reversible = earlier.iter().rev().take(position.halfmoves() as usize);
        reversible
            .filter(|state| state.position.board() == position.board() && state.key == key())
            .count()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn game(moves: &str) -> History {
        History::default().with_moves(moves).unwrap()
    }

    #[test]
    fn a_takeback_restores_the_fingerprint_and_a_transposition_does_not_share_it() {
        assert_eq!(
            game("e4 e5 Nf3").prefix(1).fingerprint(),
            game("e2e4").fingerprint()
        );
        assert_ne!(
            game("Nf3 e5 Nc3").fingerprint(),
            game("Nc3 e5 Nf3").fingerprint()
        );
    }

    #[test]
    fn move_numbers_and_commas_are_skipped() {
        assert_eq!(
            game("1. e4, 1...e5 2.Nf3").moves(),
            game("e2e4 e7e5 g1f3").moves()
        );
    }

    #[test]
    fn legal_moves_come_in_uci_order() {
        let history = History::from_fen("1n2k3/P7/8/8/8/8/8/R3K2R w KQ - 0 1").unwrap();
        assert!(
            history
                .legal_moves()
                .into_iter()
                .map(|mv| uci(mv).to_string())
                .is_sorted()
        );
    }

    #[test]
    fn a_lost_castling_right_makes_a_new_position() {
        let history = game("e4 e5 Ke2 Ke7 Ke1");
        assert_eq!(
            history.occurrences(game("e4 e5 Ke2 Ke7 Ke1 Ke8").position()),
            0
        );
        assert_eq!(
            game("Nf3 Nf6 Ng1").occurrences(game("Nf3 Nf6 Ng1 Ng8").position()),
            1
        );
    }
}
