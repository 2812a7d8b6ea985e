//! The files of the cache folder, which programs share.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use twenty48_lock::Lock;

use crate::{Entry, Error, Problem};

pub(crate) const TABLE: &str = "table";
/// The two journals of a table that is being made.
pub(crate) const UNFINISHED: [&str; 2] = ["reached", "part"];

pub(crate) struct Folder(pub PathBuf);

impl Folder {
    /// `TWENTY48_CACHE`, or else one in the platform's cache folder.
    #[cfg(not(target_family = "wasm"))]
    pub fn of_user() -> Option<Self> {
        use etcetera::BaseStrategy;
        let usual = || Some(Self::under(&etcetera::choose_base_strategy().ok()?.cache_dir(), cfg!(windows)));
        let given = std::env::var_os("TWENTY48_CACHE").filter(|folder| !folder.is_empty());
        given.map(|folder| Self(folder.into())).or_else(usual)
    }

    /// On Windows, `twenty48` is where the app is installed. Release 0.1.0 kept its tables there, and they are moved.
    #[cfg(not(target_family = "wasm"))]
    fn under(caches: &Path, is_windows: bool) -> Self {
        let plain = Self(caches.join("twenty48"));
        if !is_windows {
            return plain;
        }
        let own = Self(caches.join("twenty48-cache"));
        for Entry { problem, .. } in plain.list() {
            for (from, to) in plain.files(&problem).zip(own.files(&problem)) {
                let _ = fs::create_dir_all(&own.0).and_then(|()| fs::rename(from, to));
            }
        }
        own
    }

    pub fn file(&self, problem: &Problem, ending: &str) -> PathBuf {
        self.0.join(format!("{}.{ending}", problem.name()))
    }

    fn files(&self, problem: &Problem) -> impl Iterator<Item = PathBuf> {
        [TABLE].into_iter().chain(UNFINISHED).map(|ending| self.file(problem, ending))
    }

    /// `None` while another program works on this table.
    pub fn lock(&self, problem: &Problem) -> io::Result<Option<Lock>> {
        Lock::try_take(self.file(problem, "lock"))
    }

    /// Those that were used last come last.
    pub fn list(&self) -> Vec<Entry> {
        let names = fs::read_dir(&self.0).into_iter().flatten().flatten().map(|file| file.path());
        let mut problems =
            Vec::from_iter(names.filter_map(|path| Problem::named(path.file_stem()?.to_str()?)));
        problems.sort_by_cached_key(Problem::name);
        problems.dedup();
        let entry = |problem| {
            let files = Vec::from_iter(self.files(&problem).flat_map(fs::metadata));
            let used = files.iter().map(|file| file.accessed().ok().max(file.modified().ok())).max()?;
            let bytes = files.iter().map(fs::Metadata::len).sum();
            Some((used, Entry { problem, bytes, is_finished: self.file(&problem, TABLE).exists() }))
        };
        let mut entries = Vec::from_iter(problems.into_iter().filter_map(entry));
        entries.sort_by_key(|&(used, _)| used);
        entries.into_iter().map(|(_, entry)| entry).collect()
    }

    /// Removes a table, whole or not, unless it is being made.
    pub fn delete(&self, problem: &Problem) -> Result<(), Error> {
        let _lock = self
            .lock(problem)?
            .ok_or_else(|| Error::Invalid(format!("another twenty48 is solving {problem}")))?;
        Ok(self.files(problem).filter(|path| path.exists()).try_for_each(fs::remove_file)?)
    }

    pub fn free_bytes(&self) -> u64 {
        free_bytes(&self.0).unwrap_or(u64::MAX)
    }
}

#[cfg(not(target_family = "wasm"))]
use fs4::available_space as free_bytes;

#[cfg(target_family = "wasm")]
fn free_bytes(_: &Path) -> io::Result<u64> {
    Err(io::ErrorKind::Unsupported.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn on_windows_the_tables_leave_the_folder_of_the_app() {
        let (caches, table) = (tempfile::tempdir().unwrap(), "2x2_score_2-90_4-10.table");
        let app = caches.path().join("twenty48");
        fs::create_dir(&app).unwrap();
        [table, "twenty48-desktop.exe"].iter().for_each(|name| fs::write(app.join(name), "").unwrap());
        assert_eq!(Folder::under(caches.path(), false).0, app);

        let cache = Folder::under(caches.path(), true).0;
        assert!(cache.join(table).exists() && !app.join(table).exists());
        fs::remove_dir_all(cache).unwrap();
        assert!(app.join("twenty48-desktop.exe").exists());
    }
}
