fn main() {
    #[cfg(windows)]
    winresource::WindowsResource::new()
        .set_icon("package/icon.ico")
        .set("ProductName", "twenty48")
        .set("FileDescription", "twenty48")
        .compile()
        .expect("the Windows SDK's resource compiler runs");
    println!("cargo::rerun-if-changed=package/icon.ico");
}
