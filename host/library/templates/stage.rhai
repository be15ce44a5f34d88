about("Moves its pawns less often");
number("share", "What is left of a pawn move's weight", 0.2, 0, 1);

// The move's new weight. With no value, it keeps the one that it has.
fn weigh(move) {
    if move.piece == pawn { move.weight * share }
}
