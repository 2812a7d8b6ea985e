//! Writing a file so that a crash leaves the old one or the new one.

use std::{
    io::{self, Write},
    path::Path,
};

use anyhow::{Context, Result};
use atomic_write_file::AtomicWriteFile;

pub fn write_whole(path: &Path, contents: &[u8]) -> Result<()> {
    let write = || -> io::Result<()> {
        let mut file = AtomicWriteFile::open(path)?;
        file.write_all(contents)?;
        file.commit()
    };
    write().with_context(|| format!("cannot write {path:?}"))
}
