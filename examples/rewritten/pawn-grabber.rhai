about("Takes pawns, and goes after loose ones");

fn loose_pawns(board) {
    (board.hanging(them) & board.pieces(them, pawn)).count
}

fn score(move) {
    if move.captured == pawn {
        if move.exchange > 0 { 1 } else { 0.5 }
    } else {
        0.5 * tanh(loose_pawns(move.after) - loose_pawns(position))
    }
}
