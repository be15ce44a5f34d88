about("Counts the pieces that the opponent has taken");

// Publishes numbers that curves, gates and later steps can follow.
fn update() {
    let taken = recall("taken") ?? 0;
    if their_last_move?.captures ?? false { taken += 1; }
    remember("taken", taken);
    publish("NAME", taken);
}
