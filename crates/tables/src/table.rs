//! A finished table. Its records are a header, each layer from the last to the first, a directory and a summary.
//! `docs/formats.md` has the format.

use std::path::Path;

use serde::{Deserialize, Serialize};
use twenty48_game::Board;

use crate::{
    Error, Problem,
    blocks::{BLOCK_BYTES, Blocks, json_of},
    layout::Layout,
    set::Form,
    stored::{Stamp, Stored},
    thinning::Thinning,
};

const FORMAT: &str = "twenty48-table";
const VERSION: u64 = 2;

#[derive(Serialize, Deserialize, PartialEq)]
pub(crate) struct Header {
    format: String,
    version: u64,
    #[serde(default)]
    problem: String,
    #[serde(default)]
    pub layers: usize,
    #[serde(default)]
    thinning: Option<Thinning>,
}

impl Header {
    pub fn new(layout: &Layout, layers: usize) -> Self {
        let (problem, thinning) = (layout.problem.name(), layout.thinning);
        Self { format: FORMAT.into(), version: VERSION, problem, layers, thinning }
    }
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Summary {
    /// The boards with the player to move that play can reach, up to symmetry.
    pub positions: u64,
    /// The first block of the directory.
    pub(crate) directory: u64,
}

pub struct Table {
    pub problem: Problem,
    pub summary: Summary,
    blocks: Stored,
    layout: Layout,
    form: Form,
    /// Each layer's first block.
    directory: Vec<u64>,
}

impl Table {
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self, Error> {
        Self::read(Stored::Memory(bytes))
    }

    pub(crate) fn open(path: &Path) -> Result<Self, Error> {
        Self::read(Stored::open(path)?)
    }

    /// It checks only what it reads: here the header, the directory and the summary.
    fn read(blocks: Stored) -> Result<Self, Error> {
        let header: Header = json_of(&blocks.record(0)?)?;
        if header.format == FORMAT && header.version > VERSION {
            return Err(Error::Newer(header.version));
        }
        let problem = Problem::named(&header.problem).filter(|_| header.format == FORMAT);
        let layout = problem.and_then(|problem| Layout::new(problem).ok());
        let mut layout = layout.ok_or(Error::Damaged("it is not a twenty48 table"))?;
        layout.thinning = header.thinning;
        let form = if header.version == 1 { Form::WithoutZeroWords } else { Form::WithoutZeroBytes };
        let last = blocks.record(blocks.bytes() / BLOCK_BYTES as u64 - 1);
        let summary: Summary = last
            .and_then(|words| json_of(&words))
            .map_err(|_| Error::Damaged("its end is missing or wrong"))?;
        let directory = blocks.record(summary.directory)?;
        Ok(Self { problem: layout.problem, summary, layout, form, directory, blocks })
    }

    /// In bytes.
    pub fn size(&self) -> u64 {
        self.blocks.bytes()
    }

    /// `None` for one in a file.
    pub fn bytes(&self) -> Option<&[u8]> {
        if let Stored::Memory(bytes) = &self.blocks { Some(bytes) } else { None }
    }

    /// `None` for one in memory.
    pub(crate) fn stamp(&self) -> Option<Stamp> {
        if let Stored::File(file) = &self.blocks { Some(file.stamp) } else { None }
    }

    /// Reads the whole table.
    pub fn verify(&self) -> Result<(), Error> {
        (0..self.size().div_ceil(BLOCK_BYTES as u64))
            .try_for_each(|number| self.blocks.block(number).map(drop))
    }

    /// Whether a position is in a layer that was left out to save room.
    pub(crate) fn leaves_out(&self, position: &Board) -> bool {
        self.layout.thinning.is_some() && !self.layout.keeps(self.layout.layer_of(position))
    }

    /// The value of an afterstate, if play can reach it and its layer is stored. [`crate::PlainSolver`] works out others.
    pub fn afterstate(&self, afterstate: &Board) -> Result<Option<f64>, Error> {
        if self.leaves_out(afterstate) {
            return Ok(None);
        }
        let Some((sum, index)) = self.layout.locate(afterstate) else {
            return Ok(None);
        };
        let Some(&record) = self.directory.get(sum) else { return Ok(None) };
        let read = |from, count| self.blocks.words(record, from, count);
        let Some((place, values)) = self.form.find(index, read)? else { return Ok(None) };
        let value = self
            .layout
            .coding()
            .value(self.form, place, |from, count| read(values.saturating_add(from), count))?;
        Ok(Some(value.into()))
    }
}
