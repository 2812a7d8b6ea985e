//! Finds tables and has them made, in a cache folder or in memory.

use std::{
    fs, io,
    io::ErrorKind::{FileTooLarge, QuotaExceeded, StorageFull},
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard},
    time::Duration,
};

use crate::{
    Effort, Entry, Error, Estimate, News, Problem, Table, budget,
    folder::{Folder, TABLE, UNFINISHED},
    journal::Journal,
    layout::Layout,
    solver::{Journals, Solver},
    stored::stamp_of,
};

/// Each holds a file open, and remembers some of its blocks.
const MAX_OPEN: usize = 64;
const LOCK_POLL: Duration = Duration::from_millis(20);

/// In both lists, what was used last comes last.
pub struct Shelf {
    folder: Option<Folder>,
    open: Mutex<Vec<Arc<Table>>>,
    /// The tables that are being made in memory.
    unfinished: Mutex<Vec<(Problem, Journals)>>,
}

impl Shelf {
    pub fn in_memory() -> Self {
        Self { folder: None, open: Mutex::default(), unfinished: Mutex::default() }
    }

    pub fn in_folder(folder: PathBuf) -> Self {
        Self { folder: Some(Folder(folder)), ..Self::in_memory() }
    }

    /// In the folder that the user's programs share.
    #[cfg(not(target_family = "wasm"))]
    pub fn in_cache() -> Self {
        Self { folder: Folder::of_user(), ..Self::in_memory() }
    }

    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_ref().map(|folder| folder.0.as_path())
    }

    /// The table's file, if it has one.
    pub fn path(&self, problem: &Problem) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.file(problem, TABLE)).filter(|path| path.exists())
    }

    fn open(&self) -> MutexGuard<'_, Vec<Arc<Table>>> {
        self.open.lock().expect("no thread panics with the lock")
    }

    fn already_open(&self, problem: &Problem) -> Option<Arc<Table>> {
        let mut open = self.open();
        let place = open.iter().rposition(|table| table.problem == *problem)?;
        open[place..].rotate_left(1);
        open.last().cloned()
    }

    fn keep(&self, table: Table) -> Arc<Table> {
        let (mut open, table) = (self.open(), Arc::new(table));
        open.retain(|other| other.problem != table.problem);
        if open.len() >= MAX_OPEN {
            open.remove(0);
        }
        open.push(table.clone());
        table
    }

    /// Takes in a table that was made elsewhere.
    pub fn put(&self, table: Table) -> Result<Arc<Table>, Error> {
        let mut unfinished = self.unfinished.lock().expect("no thread panics with the lock");
        self.make_room_in_memory(table.problem, &mut unfinished)?;
        Ok(self.keep(table))
    }

    /// Whether there is a finished table, sound or not.
    pub fn has(&self, problem: &Problem) -> bool {
        self.open().iter().any(|table| table.problem == *problem) || self.path(problem).is_some()
    }

    /// The finished table, if there is one. A file that is damaged is reported and removed.
    pub fn find(
        &self,
        problem: &Problem,
        report: &(dyn Fn(News) + Sync),
    ) -> Result<Option<Arc<Table>>, Error> {
        if let Some(table) = self.already_open(problem) {
            return Ok(Some(table));
        }
        let Some(path) = self.path(problem) else { return Ok(None) };
        match Table::open(&path) {
            Ok(table) if table.problem == *problem => return Ok(Some(self.keep(table))),
            Ok(_) => remove_damaged(problem, &path, "it is the table of another problem", report),
            Err(Error::Damaged(cause)) => remove_damaged(problem, &path, cause, report),
            // Another program has just evicted it.
            Err(Error::Io(error)) if error.kind() == io::ErrorKind::NotFound => {}
            Err(error) => return Err(io::Error::other(format!("cannot read {path:?}: {error}")).into()),
        }
        Ok(None)
    }

    /// For a table in which a look-up has found damage. Another thread or program may have replaced it already.
    pub fn discard(&self, table: &Arc<Table>, cause: &str, report: &(dyn Fn(News) + Sync)) {
        let mut open = self.open();
        if open.extract_if(.., |known| Arc::ptr_eq(known, table)).count() > 0
            && let Some(path) = self.path(&table.problem)
            && path.metadata().is_ok_and(|file| Some(stamp_of(&file)) == table.stamp())
        {
            remove_damaged(&table.problem, &path, cause, report);
        }
    }

    /// Finds the table, or else makes it. After [`Error::Stopped`] or a kill, the next call goes on.
    pub fn make(&self, problem: &Problem, effort: Effort) -> Result<Arc<Table>, Error> {
        let in_folder = |folder| self.make_in(folder, problem, effort);
        let made = match self.find(problem, effort.report) {
            Ok(Some(table)) => return Ok(table),
            Ok(None) => self.folder.as_ref().map(in_folder),
            Err(error) => Some(Err(error)),
        };
        let made = match made {
            // A cache that cannot be used should not stop a small board from being played.
            Some(Err(Error::Io(_) | Error::NoRoom { .. })) if problem.is_quick() => {
                self.make_in_memory(problem, effort)
            }
            Some(made) => made,
            None => self.make_in_memory(problem, effort),
        };
        (effort.report)(News::Ended(made.as_deref().ok()));
        made
    }

    fn make_room_in_memory(
        &self,
        wanted: Problem,
        unfinished: &mut Vec<(Problem, Journals)>,
    ) -> Result<(), Error> {
        let mut open = self.open();
        let mut kept = Vec::new();
        for table in open.iter().filter(|table| table.stamp().is_none()) {
            kept.push(Entry { problem: table.problem, bytes: table.size(), is_finished: true });
        }
        for &(problem, _) in unfinished.iter() {
            kept.push(Entry { problem, bytes: Estimate::of(problem, 1)?.disk_bytes, is_finished: false });
        }
        let evicted = budget::to_evict(kept, wanted, budget::MEMORY_BYTES, u64::MAX)?;
        open.retain(|table| !evicted.contains(&table.problem));
        unfinished.retain(|(problem, _)| !evicted.contains(problem));
        Ok(())
    }

    fn make_in_memory(&self, problem: &Problem, effort: Effort) -> Result<Arc<Table>, Error> {
        let mut unfinished = self.unfinished.lock().expect("no thread panics with the lock");
        if let Some(table) = self.already_open(problem) {
            return Ok(table);
        }
        self.make_room_in_memory(*problem, &mut unfinished)?;
        let fresh = || Journals { reached: Journal::in_memory(), table: Journal::in_memory() };
        let begun = unfinished.extract_if(.., |(known, _)| known == problem).next();
        let mut journals = begun.map_or_else(fresh, |(_, journals)| journals);
        if let Err(error) = solve(problem, &mut journals, effort) {
            unfinished.push((*problem, journals));
            return Err(error);
        }
        Ok(self.keep(Table::from_bytes(journals.table.into_bytes())?))
    }

    fn make_in(&self, folder: &Folder, problem: &Problem, effort: Effort) -> Result<Arc<Table>, Error> {
        fs::create_dir_all(&folder.0)?;
        let _lock = loop {
            if let Some(lock) = folder.lock(problem)? {
                break lock;
            }
            (effort.report)(News::Waiting(problem));
            if (effort.stop)() {
                return Err(Error::Stopped(0.0));
            }
            std::thread::sleep(LOCK_POLL);
        };
        if let Some(table) = self.find(problem, effort.report)? {
            return Ok(table);
        }
        for evicted in budget::to_evict(folder.list(), *problem, budget::DISK_BYTES, folder.free_bytes())? {
            // One that another program is making stays.
            let _ = self.delete(&evicted);
        }
        let journals = UNFINISHED.map(|ending| folder.file(problem, ending));
        let written = write(problem, &journals, &folder.file(problem, TABLE), effort);
        let may_go_on = match &written {
            // A disk that has filled up all the same must not stay full.
            Err(Error::Io(error)) => !matches!(error.kind(), StorageFull | QuotaExceeded | FileTooLarge),
            other => matches!(other, Err(Error::Stopped(_))),
        };
        if !may_go_on {
            journals.iter().for_each(|journal| drop(fs::remove_file(journal)));
        }
        written?;
        self.find(problem, effort.report)?.ok_or(Error::Damaged("it was damaged as it was written"))
    }

    /// The tables in the cache folder, in the order of their names.
    pub fn list(&self) -> Vec<Entry> {
        let mut entries = self.folder.as_ref().map_or_else(Vec::new, Folder::list);
        entries.sort_by_cached_key(|entry| entry.problem.name());
        entries
    }

    /// Removes a table, whole or not, unless it is being made.
    pub fn delete(&self, problem: &Problem) -> Result<(), Error> {
        self.open().retain(|table| table.problem != *problem);
        self.folder.as_ref().map_or(Ok(()), |folder| folder.delete(problem))
    }
}

fn remove_damaged(problem: &Problem, path: &Path, cause: &str, report: &(dyn Fn(News) + Sync)) {
    if fs::remove_file(path).is_ok() {
        report(News::Damaged { problem, path, cause });
    }
}

fn write(
    problem: &Problem,
    [reached, part]: &[PathBuf; 2],
    table: &Path,
    effort: Effort,
) -> Result<(), Error> {
    let mut journals = Journals { reached: Journal::open(reached)?, table: Journal::open(part)? };
    if journals.reached.records() > 0 {
        (effort.report)(News::Resumed(problem));
    }
    solve(problem, &mut journals, effort)?;
    // If a power cut damages a quick table, its checksums tell, and it is soon made again.
    if !problem.is_quick() {
        journals.table.sync()?;
    }
    drop(journals);
    Ok(fs::rename(part, table)?)
}

fn solve(problem: &Problem, journals: &mut Journals, effort: Effort) -> Result<(), Error> {
    let layout = Layout::new(*problem)?;
    effort.workers.install(|| Solver::new(&layout, effort).run(journals))
}
