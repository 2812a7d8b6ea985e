//! A file's bytes, read from the disk as they are used.
#![cfg_attr(not(target_family = "wasm"), expect(unsafe_code, reason = "mapping a file has no safe form"))]

use std::{io, ops::Deref, path::Path};

/// Read-only bytes, wherever they live.
pub type Bytes = Box<dyn Deref<Target = [u8]> + Send + Sync>;

#[cfg(not(target_family = "wasm"))]
pub fn map(path: &Path) -> io::Result<Bytes> {
    // Opening a pipe would wait for its writer.
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a plain file"));
    }
    let file = std::fs::File::open(path)?;
    // SAFETY: the bytes must not change while they are mapped. twenty48 gives a network its name only once
    // it is whole, and never writes to it after that. docs/tuples.md asks the same of other programs.
    Ok(Box::new(unsafe { memmap2::Mmap::map(&file) }?))
}

#[cfg(target_family = "wasm")]
pub fn map(_: &Path) -> io::Result<Bytes> {
    Err(io::ErrorKind::Unsupported.into())
}
