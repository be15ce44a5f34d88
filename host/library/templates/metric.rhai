about("Own knights and bishops in the enemy half");
scale(1);

// A move scores by how much it raises this.
fn measure(position) {
    (position.minors(us) & ranks(us, 5, 8)).count
}
