about("Adds attacks on enemy pieces, and carries them out");
poles("Peacemaker", "Attacker");

fn score(move) {
    // Counted over the survivors both times, so that taking a piece never looks like losing a target.
    let targets = move.after.pieces(them);
    let added = move.after.attack_count(us, targets) - position.attack_count(us, targets);
    tanh((added + if move.captures { 0.5 } else { 0 }) / 1.5)
}
