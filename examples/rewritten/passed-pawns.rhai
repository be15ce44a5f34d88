about("Own pawns that no enemy pawn can stop");

fn measure(position) {
    position.pawns(us).passed.count
}
