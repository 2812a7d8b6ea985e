//! The file that lets one program at a time do a piece of work. Internal to twenty48: anything here may change in any release.
//!
//! It is never the work's own file, which a lock would keep Windows' other programs from reading.

use std::{
    fs::{self, File, TryLockError},
    io,
    path::PathBuf,
};

use same_file::Handle;

/// Dropping it removes the file, and then lets go.
#[derive(Debug)]
pub struct Lock {
    path: PathBuf,
    _held: Handle,
}

impl Lock {
    /// `None` while another has it.
    pub fn try_take(path: PathBuf) -> io::Result<Option<Self>> {
        let file = File::options().write(true).create(true).truncate(false).open(&path)?;
        // Some file systems, such as Lustre, have no locks. The work then goes on unguarded.
        if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
            return Ok(None);
        }
        // Its last holder may have removed the file since it was opened here.
        let held = Handle::from_file(file)?;
        Ok(Handle::from_path(&path).is_ok_and(|named| named == held).then(|| Self { path, _held: held }))
    }
}

impl Drop for Lock {
    fn drop(&mut self) {
        // One that holds anything is somebody's own file.
        if self.path.metadata().is_ok_and(|file| file.len() == 0) {
            let _ = fs::remove_file(&self.path);
        }
    }
}
