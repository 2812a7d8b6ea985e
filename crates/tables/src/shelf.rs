//! Where tables are kept: a cache folder that programs share, or memory.

use std::{
    collections::HashMap,
    fs, io,
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard},
    time::{Duration, SystemTime},
};

use twenty48_boards::mapped;

use crate::{
    Effort, Error, News, Problem, Table,
    journal::Journal,
    layout::Layout,
    lock::Lock,
    solver::{Journals, Solver},
};

const TABLE: &str = "table";
const LOCK: &str = "lock";
/// The two journals of a table that is being made.
const UNFINISHED: [&str; 2] = ["reached", "part"];
/// Any spawn odds make a new table on first use, so only the latest of those are kept.
const MAX_QUICK_TABLES: usize = 32;
const LOCK_POLL: Duration = Duration::from_millis(20);

/// A table in the cache folder, whole or not.
pub struct Entry {
    pub problem: Problem,
    pub bytes: u64,
    pub is_finished: bool,
}

/// Each table with the time at which its file was written, which tells that file from a later one.
type Open = HashMap<Problem, (Arc<Table>, Option<SystemTime>)>;

pub struct Shelf {
    folder: Option<PathBuf>,
    open: Mutex<Open>,
    /// The table that is being made in memory.
    unfinished: Mutex<Option<(Problem, Journals)>>,
}

impl Shelf {
    pub fn in_memory() -> Self {
        Self { folder: None, open: Mutex::default(), unfinished: Mutex::default() }
    }

    pub fn in_folder(folder: PathBuf) -> Self {
        Self { folder: Some(folder), ..Self::in_memory() }
    }

    /// In `TWENTY48_CACHE`, or else in the platform's cache folder.
    #[cfg(not(target_family = "wasm"))]
    pub fn in_cache() -> Self {
        use etcetera::BaseStrategy;
        let usual = || Some(etcetera::choose_base_strategy().ok()?.cache_dir().join("twenty48"));
        let given = std::env::var_os("TWENTY48_CACHE").filter(|folder| !folder.is_empty());
        given.map(PathBuf::from).or_else(usual).map_or_else(Self::in_memory, Self::in_folder)
    }

    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    pub fn path(&self, problem: &Problem) -> Option<PathBuf> {
        self.file(problem, TABLE)
    }

    fn file(&self, problem: &Problem, ending: &str) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(format!("{}.{ending}", problem.name())))
    }

    fn open(&self) -> MutexGuard<'_, Open> {
        self.open.lock().expect("no thread panics with the lock")
    }

    pub fn put(&self, table: Table) -> Arc<Table> {
        self.keep(table, None)
    }

    fn written_at(&self, problem: &Problem) -> Option<SystemTime> {
        self.path(problem)?.metadata().ok()?.modified().ok()
    }

    fn keep(&self, table: Table, written_at: Option<SystemTime>) -> Arc<Table> {
        let mut open = self.open();
        if open.len() >= MAX_QUICK_TABLES {
            open.retain(|problem, _| !is_made_unasked(problem));
        }
        open.entry(table.problem).insert_entry((table.into(), written_at)).get().0.clone()
    }

    /// Whether there is a finished table, sound or not.
    pub fn has(&self, problem: &Problem) -> bool {
        self.open().contains_key(problem) || self.path(problem).is_some_and(|path| path.exists())
    }

    /// The finished table, if there is one. A file that is damaged is reported and removed.
    pub fn find(
        &self,
        problem: &Problem,
        report: &(dyn Fn(News) + Sync),
    ) -> Result<Option<Arc<Table>>, Error> {
        if let Some((table, _)) = self.open().get(problem) {
            return Ok(Some(table.clone()));
        }
        let Some(path) = self.path(problem).filter(|path| path.exists()) else { return Ok(None) };
        let written_at = self.written_at(problem);
        match mapped::map(&path).map_err(Error::from).and_then(Table::open) {
            Ok(table) if table.problem == *problem => return Ok(Some(self.keep(table, written_at))),
            Ok(_) => self.remove_damaged(problem, "it is the table of another problem", report),
            Err(Error::Damaged(cause)) => self.remove_damaged(problem, cause, report),
            Err(error) => return Err(io::Error::other(format!("cannot read {path:?}: {error}")).into()),
        }
        Ok(None)
    }

    /// For a table in which a look-up has found damage. Another thread or program may have replaced it already.
    pub fn discard(&self, table: &Arc<Table>, cause: &str, report: &(dyn Fn(News) + Sync)) {
        let mut open = self.open();
        if open.get(&table.problem).is_some_and(|(known, _)| Arc::ptr_eq(known, table))
            && open
                .remove(&table.problem)
                .is_some_and(|(_, written_at)| written_at == self.written_at(&table.problem))
        {
            self.remove_damaged(&table.problem, cause, report);
        }
    }

    fn remove_damaged(&self, problem: &Problem, cause: &str, report: &(dyn Fn(News) + Sync)) {
        if let Some(path) = self.path(problem).filter(|path| fs::remove_file(path).is_ok()) {
            report(News::Damaged { problem, path: &path, cause });
        }
    }

    /// Finds the table, or else makes it. After [`Error::Stopped`] or a kill, the next call goes on.
    pub fn make(&self, problem: &Problem, effort: Effort) -> Result<Arc<Table>, Error> {
        if let Some(table) = self.find(problem, effort.report)? {
            return Ok(table);
        }
        let layout = Layout::new(*problem)?;
        let made = match self.folder.as_ref().map(|folder| self.make_in(folder, &layout, effort)) {
            // A cache that cannot be written should not stop a small board from being played.
            Some(Err(Error::Io(_))) if problem.is_quick() => self.make_in_memory(&layout, effort),
            Some(made) => made,
            None => self.make_in_memory(&layout, effort),
        };
        (effort.report)(News::Ended(made.as_deref().ok()));
        if is_made_unasked(problem) {
            self.remove_oldest_quick_tables();
        }
        made
    }

    fn remove_oldest_quick_tables(&self) {
        let problems = self.list().into_iter().map(|entry| entry.problem).filter(is_made_unasked);
        let mut problems: Vec<_> = problems.collect();
        problems.sort_by_cached_key(|problem| self.written_at(problem));
        problems.iter().rev().skip(MAX_QUICK_TABLES).for_each(|problem| drop(self.delete(problem)));
    }

    fn make_in_memory(&self, layout: &Layout, effort: Effort) -> Result<Arc<Table>, Error> {
        let problem = &layout.problem;
        let mut unfinished = self.unfinished.lock().expect("no thread panics with the lock");
        if let Some((table, _)) = self.open().get(problem) {
            return Ok(table.clone());
        }
        let fresh = || Journals { reached: Journal::in_memory(), table: Journal::in_memory() };
        let mut journals =
            unfinished.take().filter(|(known, _)| known == problem).map_or_else(fresh, |kept| kept.1);
        if let Err(error) = solve(layout, &mut journals, effort) {
            *unfinished = Some((*problem, journals));
            return Err(error);
        }
        Ok(self.put(Table::open(Box::new(journals.table.into_bytes()))?))
    }

    fn make_in(&self, folder: &Path, layout: &Layout, effort: Effort) -> Result<Arc<Table>, Error> {
        let problem = &layout.problem;
        let file = |ending| folder.join(format!("{}.{ending}", problem.name()));
        fs::create_dir_all(folder)?;
        let _lock = loop {
            if let Some(lock) = Lock::try_take(file(LOCK))? {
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
        let [reached, part] = UNFINISHED.map(file);
        let mut journals = Journals { reached: Journal::open(&reached)?, table: Journal::open(&part)? };
        if journals.reached.records() > 0 {
            (effort.report)(News::Resumed(problem));
        }
        solve(layout, &mut journals, effort)?;
        // If a power cut damages a quick table, its checksums tell, and it is soon made again.
        if !problem.is_quick() {
            journals.table.sync()?;
        }
        drop(journals);
        fs::rename(part, file(TABLE))?;
        let _ = fs::remove_file(reached);
        self.find(problem, effort.report)?.ok_or(Error::Damaged("it was damaged as it was written"))
    }

    /// In the order of their names.
    pub fn list(&self) -> Vec<Entry> {
        let files = self.folder.iter().flat_map(fs::read_dir).flatten().flatten();
        let mut problems: Vec<_> =
            files.filter_map(|file| Problem::named(file.path().file_stem()?.to_str()?)).collect();
        problems.sort_by_key(Problem::name);
        problems.dedup();
        let entry = |problem| {
            let bytes = |ending| Some(self.file(&problem, ending)?.metadata().ok()?.len());
            let all = [TABLE].into_iter().chain(UNFINISHED).filter_map(bytes).reduce(|a, b| a + b)?;
            Some(Entry { problem, bytes: all, is_finished: bytes(TABLE).is_some() })
        };
        problems.into_iter().filter_map(entry).collect()
    }

    /// Removes a table, whole or not, unless it is being made.
    pub fn delete(&self, problem: &Problem) -> Result<(), Error> {
        let in_use = || Error::Invalid(format!("another twenty48 is solving {problem}"));
        let _lock =
            self.file(problem, LOCK).map(|path| Lock::try_take(path)?.ok_or_else(in_use)).transpose()?;
        self.open().remove(problem);
        let paths = [TABLE].into_iter().chain(UNFINISHED).filter_map(|ending| self.file(problem, ending));
        Ok(paths.filter(|path| path.exists()).try_for_each(fs::remove_file)?)
    }
}

fn is_made_unasked(problem: &Problem) -> bool {
    problem.formation.is_none() && problem.is_quick()
}

fn solve(layout: &Layout, journals: &mut Journals, effort: Effort) -> Result<(), Error> {
    effort.workers.install(|| Solver::new(layout, effort).run(journals))
}
