//! A list of records that grows and shrinks at its end, in a file or in memory. After a kill, it opens with every
//! record that is whole.

use std::{
    fs::File,
    io::{Read, Seek, SeekFrom, Write},
    path::Path,
};

use crate::{
    Error,
    blocks::{self, BLOCK_BYTES, Blocks, InMemory},
};

pub(crate) struct Journal {
    file: Option<File>,
    /// In place of a file: each record's blocks.
    memory: Vec<Vec<u8>>,
    /// Each record's first block, and then the number of blocks.
    pub starts: Vec<u64>,
}

impl Journal {
    pub fn in_memory() -> Self {
        Self { file: None, memory: Vec::new(), starts: vec![0] }
    }

    pub fn open(path: &Path) -> Result<Self, Error> {
        let file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        let blocks = file.metadata()?.len() / BLOCK_BYTES as u64;
        let mut journal = Self { file: Some(file), ..Self::in_memory() };
        while let first = journal.end()
            && first < blocks
            && let Ok(length) = (InMemory { bytes: &journal.read(first, first + 1)?, first }).length(first)
            && let end = first.saturating_add(blocks::blocks_for(length))
            && end <= blocks
            && let record = journal.read(first, end)?
            && (first..end).all(|number| InMemory { bytes: &record, first }.block(number).is_ok())
        {
            journal.starts.push(end);
        }
        journal.truncate(journal.records())?;
        Ok(journal)
    }

    pub fn records(&self) -> usize {
        self.starts.len() - 1
    }

    fn end(&self) -> u64 {
        self.starts[self.records()]
    }

    pub fn push(&mut self, words: &[u64]) -> Result<(), Error> {
        let (first, bytes) = (self.end(), blocks::pack(self.end(), words));
        match &mut self.file {
            Some(file) => {
                file.seek(SeekFrom::Start(first * BLOCK_BYTES as u64)).and_then(|_| file.write_all(&bytes))?
            }
            None => self.memory.push(bytes),
        }
        self.starts.push(first + blocks::blocks_for(words.len() as u64));
        Ok(())
    }

    pub fn get(&self, record: usize) -> Result<Vec<u64>, Error> {
        let &[first, end, ..] = self.starts.get(record..).unwrap_or_default() else {
            return Err(Error::Damaged("a layer is missing"));
        };
        match self.memory.get(record) {
            Some(bytes) => InMemory { bytes, first }.record(first),
            None => InMemory { bytes: &self.read(first, end)?, first }.record(first),
        }
    }

    fn read(&self, first: u64, end: u64) -> Result<Vec<u8>, Error> {
        let mut bytes = vec![0; (end - first) as usize * BLOCK_BYTES];
        if let Some(mut file) = self.file.as_ref() {
            file.seek(SeekFrom::Start(first * BLOCK_BYTES as u64))?;
            file.read_exact(&mut bytes)?;
        }
        Ok(bytes)
    }

    pub fn truncate(&mut self, records: usize) -> Result<(), Error> {
        self.starts.truncate(records + 1);
        self.memory.truncate(records);
        match &self.file {
            // Some file systems write a file out in a hurry once it has been cut to nothing, even if it was empty.
            Some(file) if file.metadata()?.len() > 0 => Ok(file.set_len(self.end() * BLOCK_BYTES as u64)?),
            _ => Ok(()),
        }
    }

    /// Waits until a file is on the disk.
    pub fn sync(&self) -> Result<(), Error> {
        Ok(self.file.as_ref().map_or(Ok(()), File::sync_all)?)
    }

    /// The bytes of one in memory.
    pub fn into_bytes(self) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(self.end() as usize * BLOCK_BYTES);
        self.memory.into_iter().for_each(|record| bytes.extend(record));
        bytes
    }
}
