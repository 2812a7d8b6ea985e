//! Hidden files that take their real name once they are whole.
//!
//! A draft is locked for as long as its writer lives, so one that can be locked was left by a kill.

use std::{
    collections::BTreeSet,
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    sync::Mutex,
};

use tempfile::NamedTempFile;

const PREFIX: &str = ".twenty48-draft-";

/// With an ordinary file's permissions, where a temporary one would be private. A run's first draft in a folder
/// clears away the abandoned ones.
pub fn scratch_file(folder: &Path) -> io::Result<NamedTempFile> {
    static SWEPT: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    if SWEPT.lock().expect("no thread panics with the lock").insert(folder.into()) {
        remove_abandoned(folder);
    }
    tempfile::Builder::new().prefix(PREFIX).make_in(folder, |path| {
        let file = File::create_new(path)?;
        // Where files cannot be locked, no draft is ever taken for abandoned.
        let _ = file.lock();
        // Another run may have removed it just before the lock. This error makes the library try another name.
        if path.exists() { Ok(file) } else { Err(io::ErrorKind::AlreadyExists.into()) }
    })
}

fn remove_abandoned(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().starts_with(PREFIX)
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(draft) = File::options().write(true).open(entry.path())
            && draft.try_lock().is_ok()
        {
            let _ = fs::remove_file(entry.path());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_draft_that_nobody_is_writing_is_removed() {
        let folder = tempfile::tempdir().unwrap();
        let live = scratch_file(folder.path()).unwrap();
        let abandoned = scratch_file(folder.path()).unwrap().into_temp_path().keep().unwrap();
        let foreign = folder.path().join(".tmpAbC123");
        fs::write(&foreign, "another program's").unwrap();
        remove_abandoned(folder.path());
        assert!(live.path().exists() && foreign.exists() && !abandoned.exists());
    }
}
