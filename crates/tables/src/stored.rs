//! Where a finished table's blocks are read from.
//!
//! A file is read, and never mapped: anything may cut it or write over it at any time, which would kill a program that
//! had it mapped. Windows could not delete it either.

use std::{
    fs::{File, FileTimes, Metadata},
    io,
    path::Path,
    sync::Mutex,
    time::SystemTime,
};

use crate::{
    Error,
    blocks::{BLOCK_BYTES, Block, Blocks, InMemory},
};

/// Play comes back to the same boards. This many blocks take 64 MB, once they have all been read.
const REMEMBERED_BLOCKS: u64 = 1 << 16;

/// Tells a file from a later one of the same name.
pub(crate) type Stamp = (u64, Option<SystemTime>);

pub(crate) fn stamp_of(file: &Metadata) -> Stamp {
    (file.len(), file.modified().ok())
}

pub(crate) enum Stored {
    Memory(Vec<u8>),
    File(OpenFile),
}

pub(crate) struct OpenFile {
    file: File,
    pub stamp: Stamp,
    remembered: Vec<Mutex<Option<Checked>>>,
}

/// A block that has passed its check, with its number.
type Checked = Box<(u64, Block)>;

impl Stored {
    pub fn open(path: &Path) -> io::Result<Self> {
        // Opening a pipe would wait for its writer.
        if !path.metadata()?.is_file() {
            return Err(io::Error::other("it is not a plain file"));
        }
        // The cache evicts by this time, which many systems do not keep by themselves.
        let used_now = |file: File| file.set_times(FileTimes::new().set_accessed(SystemTime::now()));
        let _ = File::options().write(true).open(path).and_then(used_now);
        let file = File::open(path)?;
        let stamp = stamp_of(&file.metadata()?);
        let places = (stamp.0 / BLOCK_BYTES as u64).clamp(1, REMEMBERED_BLOCKS);
        let remembered = (0..places).map(|_| Mutex::default()).collect();
        Ok(Self::File(OpenFile { file, stamp, remembered }))
    }
}

#[cfg(unix)]
fn read_exact_at(file: &File, bytes: &mut [u8], offset: u64) -> io::Result<()> {
    std::os::unix::fs::FileExt::read_exact_at(file, bytes, offset)
}

#[cfg(not(unix))]
fn read_exact_at(mut file: &File, bytes: &mut [u8], offset: u64) -> io::Result<()> {
    use std::io::{Read, Seek, SeekFrom};
    static CURSOR: Mutex<()> = Mutex::new(());
    let _turn = CURSOR.lock().expect("no thread panics with the lock");
    file.seek(SeekFrom::Start(offset)).and_then(|_| file.read_exact(bytes))
}

impl OpenFile {
    fn read(&self, number: u64) -> Result<Block, Error> {
        let mut bytes = [0; BLOCK_BYTES];
        let read = read_exact_at(&self.file, &mut bytes, number.saturating_mul(BLOCK_BYTES as u64));
        match read.and_then(|()| self.file.metadata()) {
            Ok(now) if stamp_of(&now) == self.stamp => {
                InMemory { bytes: &bytes, first: number }.block(number)
            }
            // Another table's blocks would pass the check.
            Ok(_) => Err(Error::Damaged("it has changed")),
            Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => {
                Err(Error::Damaged("it is cut short"))
            }
            // A network's disk may fail for a moment, which is no reason to throw the table away.
            Err(error) => Err(error.into()),
        }
    }
}

impl Blocks for Stored {
    fn bytes(&self) -> u64 {
        match self {
            Self::Memory(bytes) => bytes.len() as u64,
            Self::File(file) => file.stamp.0,
        }
    }

    fn block(&self, number: u64) -> Result<Block, Error> {
        let file = match self {
            Self::Memory(bytes) => return InMemory { bytes, first: 0 }.block(number),
            Self::File(file) => file,
        };
        let place = &file.remembered[(number % file.remembered.len() as u64) as usize];
        match &mut *place.lock().expect("no thread panics with the lock") {
            Some(known) if known.0 == number => Ok(known.1),
            other => Ok(other.insert(Box::new((number, file.read(number)?))).1),
        }
    }
}
