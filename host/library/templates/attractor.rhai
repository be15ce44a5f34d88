about("Likes moves to the a- and h-files");
poles("Shuns the edge", "Loves the edge");

// How much the bot likes this move, from -1 to 1. True counts as 1.
fn score(move) {
    move.to in files("ah")
}
