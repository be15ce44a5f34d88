fn main() {
    // The embedded folders: cargo would not notice a new file in them.
    println!("cargo::rerun-if-changed=../../bots");
    println!("cargo::rerun-if-changed=../../plugins/prebuilt");
}
