fn main() {
    // The folder is embedded, and cargo would not notice a new file in it.
    println!("cargo::rerun-if-changed=../../web/prebuilt");
}
