about("Ranks that own pawns have advanced, in all");
scale(2);

fn measure(position) {
    position.pieces(us, pawn).list.map(|square| rank(us, square) - 2).sum()
}
