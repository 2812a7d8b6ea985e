fn main() {
    // The embedding macro notices edits to the page's files, but not new ones.
    println!("cargo::rerun-if-changed=../../web");
}
