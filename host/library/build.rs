fn main() {
    // These folders are embedded, and cargo would not notice a new file in them.
    println!("cargo::rerun-if-changed=../../bots");
    println!("cargo::rerun-if-changed=../../sdk/src");
}
