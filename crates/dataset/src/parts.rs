//! The folder of an unfinished data set. Each part holds the games of some consecutive seeds, and is named after them.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Write},
    ops::Range,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use parquet::{
    column::writer::ColumnCloseResult,
    file::metadata::{ParquetMetaData, ParquetMetaDataReader},
};
use serde_json::json;
use twenty48_arena::{Arena, Entrant};
use twenty48_system::{failure::bad_input, files};

use crate::columns::{self, Played};

/// What has been written.
#[derive(Clone, Copy, Default)]
pub struct Progress {
    pub games: u64,
    pub rows: u64,
}

pub(crate) struct Parts {
    /// Of the finished file.
    path: PathBuf,
    folder: PathBuf,
    seeds: Range<u64>,
    /// The metadata of every part, and of the finished file.
    about: String,
}

impl Parts {
    /// Keeps the parts of an earlier run as far as they have no gap. It refuses those of other games.
    pub fn open(path: &Path, arena: &Arena, entrant: &Entrant) -> Result<Self> {
        let (folder, first) = (files::beside(path, ".parts"), arena.first_seed.get());
        let about =
            json!({ "format": "twenty48-dataset", "version": 1, "first_seed": first, "player": entrant });
        fs::create_dir_all(&folder).with_context(|| files::cannot_write(&folder))?;
        let parts =
            Self { path: path.into(), folder, seeds: first..first + arena.games, about: about.to_string() };
        let (all, joined) = (parts.listed()?, parts.without_gap()?.len());
        for seeds in &all {
            let (_, footer) = parts.read(seeds)?;
            let mut metadata = footer.file_metadata().key_value_metadata().into_iter().flatten();
            if !metadata.any(|entry| entry.value.as_ref() == Some(&parts.about))
                || seeds.end > parts.seeds.end
            {
                return Err(bad_input(format!(
                    "{:?} holds an unfinished data set with other options or more games: repeat its command, or delete it",
                    parts.folder
                )));
            }
        }
        all[joined..].iter().try_for_each(|seeds| fs::remove_file(parts.path_of(seeds)))?;
        Ok(parts)
    }

    pub fn add(&self, games: &[Played]) -> Result<()> {
        let Some((first, last)) = games.first().zip(games.last()) else { return Ok(()) };
        let mut file = columns::new_file(Vec::new(), self.about.clone())?;
        columns::write(&mut file, games)?;
        files::replace(&self.path_of(&(first.outcome.seed..last.outcome.seed + 1)), &file.into_inner()?)
    }

    pub fn progress(&self) -> Result<Progress> {
        self.without_gap()?.iter().try_fold(Progress::default(), |so_far, seeds| {
            let rows = self.read(seeds)?.1.file_metadata().num_rows() as u64;
            Ok(Progress { games: seeds.end - self.seeds.start, rows: so_far.rows + rows })
        })
    }

    /// Copies the parts' columns as they are into the finished file, and then removes the parts.
    pub fn join(self) -> Result<()> {
        let all = self.without_gap()?;
        let copy = |sink: &mut File| -> Result<()> {
            let mut file = columns::new_file(BufWriter::with_capacity(1 << 20, sink), self.about.clone())?;
            for seeds in &all {
                let (part, footer) = self.read(seeds)?;
                for rows in footer.row_groups() {
                    let mut group = file.next_row_group()?;
                    for column in rows.columns() {
                        let written = ColumnCloseResult {
                            bytes_written: column.compressed_size() as u64,
                            rows_written: rows.num_rows() as u64,
                            metadata: column.clone(),
                            bloom_filter: None,
                            column_index: None,
                            offset_index: None,
                        };
                        group.append_column(&part, written)?;
                    }
                    group.close()?;
                }
            }
            Ok(file.into_inner()?.flush()?)
        };
        files::create_with(&self.path, |sink| copy(sink).map_err(io::Error::other))?;
        all.iter().try_for_each(|seeds| fs::remove_file(self.path_of(seeds)))?;
        // It stays if it holds anything of the user's.
        let _ = fs::remove_dir(&self.folder);
        Ok(())
    }

    fn path_of(&self, seeds: &Range<u64>) -> PathBuf {
        self.folder.join(format!("seeds-{}-{}.parquet", seeds.start, seeds.end - 1))
    }

    /// In order.
    fn listed(&self) -> Result<Vec<Range<u64>>> {
        let seeds_of = |path: &PathBuf| {
            let name = path.file_name()?.to_str()?.strip_prefix("seeds-")?.strip_suffix(".parquet")?;
            let (first, last) = name.split_once('-')?;
            Some(first.parse().ok()?..last.parse::<u64>().ok()?.checked_add(1)?)
        };
        let mut all = Vec::from_iter(files::in_folder(&self.folder)?.iter().filter_map(seeds_of));
        all.sort_by_key(|seeds| seeds.start);
        Ok(all)
    }

    fn without_gap(&self) -> Result<Vec<Range<u64>>> {
        let mut next = self.seeds.start;
        let follows = |seeds: &Range<u64>| std::mem::replace(&mut next, seeds.end) == seeds.start;
        Ok(self.listed()?.into_iter().take_while(follows).collect())
    }

    fn read(&self, seeds: &Range<u64>) -> Result<(File, ParquetMetaData)> {
        let path = self.path_of(seeds);
        let file = File::open(&path).map_err(|error| files::cannot_read(&path, error))?;
        let footer = ParquetMetaDataReader::new().parse_and_finish(&file);
        let footer = footer.map_err(|_| {
            bad_input(format!("{path:?} is damaged: delete it, and its games are played again"))
        })?;
        Ok((file, footer))
    }
}
