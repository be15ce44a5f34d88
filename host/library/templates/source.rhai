about("Castles whenever it can");

// The move's weight. If no move gets one, the bot chooses as usual.
fn prior(move) {
    move.castles
}
