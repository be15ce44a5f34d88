about("Covers the empty squares in its own half");

fn score(move) {
    tanh((position.weak_squares(us).count - move.settled.weak_squares(us).count) / 2)
}
