//! TDL2048's `.w` files (<https://github.com/moporgic/TDL2048>).

use std::collections::BTreeMap;

use super::format::MAX_FILE_BYTES;
use crate::{
    BLOCK, Error, Indexer, Labels, Layout, Network, Patterns, Shape, Stages,
    memory::{Bytes, zeroed},
    network::Kind,
};

const TABLE_VERSION: u8 = 4;
const MAX_REARRANGED_BYTES: usize = 1 << 30;

/// TDL2048's `8x4patt` and `9x4patt` have a table for each place on the board, and read it with no rotation or
/// reflection. A file does not say so, but a symmetric network would have no use for all these mirror images.
const UNMIRRORED_GROUPS: [&[&str]; 2] = [
    &["0123", "4567", "89ab", "cdef", "048c", "159d", "26ae", "37bf"],
    &["0145", "1256", "2367", "4589", "569a", "67ab", "89cd", "9ade", "abef"],
];

/// Such a network's patterns that are read in one view only.
fn unmirrored_patterns(shape: &Shape) -> Vec<&'static str> {
    let patterns = shape.patterns.to_string();
    let is_present = |group: &&[&str]| group.iter().all(|name| patterns.split(',').any(|own| own == *name));
    UNMIRRORED_GROUPS.into_iter().filter(is_present).flatten().copied().collect()
}

fn indexer(shape: &Shape, mut layout: Layout, has_symmetries: bool) -> Indexer {
    let unmirrored = unmirrored_patterns(shape);
    for (table, pattern) in layout.0.iter_mut().zip(shape.patterns.to_string().split(',')) {
        table.is_mirrored = has_symmetries && !unmirrored.contains(&pattern);
    }
    Indexer::with_layout(shape, &layout)
}

struct Table<'a> {
    weight_set: u32,
    pattern: String,
    weight_bytes: usize,
    data: &'a [u8],
}

impl Table<'_> {
    fn weights(&self) -> impl Iterator<Item = f32> {
        self.data.chunks_exact(self.weight_bytes).map(|bytes| match *bytes {
            [a, b] => half::f16::from_le_bytes([a, b]).to_f32(),
            [a, b, c, d] => f32::from_le_bytes([a, b, c, d]),
            _ => f64::from_le_bytes(bytes.try_into().expect("2, 4 or 8 bytes")) as f32,
        })
    }

    fn length(&self) -> usize {
        self.data.len() / self.weight_bytes
    }
}

/// The format has no magic number: an optional `w`, a zero, a small count and the first table's version.
pub fn is_likely(file: &[u8]) -> bool {
    matches!(file.strip_prefix(b"w").unwrap_or(file), [0, _, _, 0, 0, TABLE_VERSION, ..])
}

pub(super) fn read(file: Bytes, stages: Option<&Stages>) -> Result<Network, Error> {
    let tables = Reader(file.strip_prefix(b"w").unwrap_or(&file)).tables()?;
    // Tables with one name are averaged.
    let mut sets = BTreeMap::<_, BTreeMap<_, Vec<_>>>::new();
    for table in &tables {
        sets.entry(table.weight_set).or_default().entry(&*table.pattern).or_default().push(table);
    }
    let first = sets.values().next().ok_or_else(|| Error::new("it holds no tables"))?;
    if !sets.values().all(|set| set.keys().eq(first.keys())) {
        return Err(Error::new("its weight sets do not have the same patterns"));
    }
    let stages = stages.cloned().unwrap_or_default();
    if stages.count() != sets.len() {
        return Err(match sets.len() {
            1 => Error::new("it has one weight set: leave out --stages"),
            count => Error(format!(
                "it has {count} weight sets, and does not say where they start: give --stages for each after the first, \
                 as in --stages 16384"
            )),
        });
    }
    let patterns = first.keys().copied().collect::<Vec<_>>().join(",").parse()?;
    let shape = Shape { size: Default::default(), patterns, labels: Labels::Exact, stages };
    shape.check()?;

    let unmirrored = unmirrored_patterns(&shape);
    let groups: Vec<_> = sets.values().flat_map(BTreeMap::values).collect();
    let in_place = file.len() as u64 <= MAX_FILE_BYTES
        && unmirrored.is_empty()
        && groups.iter().all(|group| matches!(group[..], [Table { weight_bytes: 4, .. }]));
    let (converted, starts) = if in_place {
        (None, groups.iter().map(|group| group[0].data.as_ptr().addr() - file.as_ptr().addr()).collect())
    } else {
        let (bytes, starts) = convert(&groups, &unmirrored)?;
        (Some(bytes), starts)
    };
    let blocks = |(group, start): (&&Vec<&Table>, usize)| {
        (0..group[0].length().div_ceil(BLOCK)).map(move |block| (start + block * 4 * BLOCK) as u32)
    };
    Ok(Network {
        indexer: indexer(&shape, Layout::digit_by_digit(&shape), true),
        shape,
        odds: Default::default(),
        directory: groups.iter().zip(starts).flat_map(blocks).collect(),
        bytes: converted.unwrap_or(file),
        kind: Kind::Points { has_symmetries: true },
        book: Default::default(),
        recipe: serde_json::Value::Null,
        checksum: Default::default(),
    })
}

impl Network {
    /// Whether it is a file of TDL2048's whose patterns do not show how they are read.
    pub fn may_lack_symmetries(&self) -> bool {
        matches!(self.kind, Kind::Points { .. })
            && !self.directory.is_empty()
            && unmirrored_patterns(&self.shape).is_empty()
    }

    /// Reads each pattern in all eight views, or only as it lies. A [`Cache`](crate::Cache) holds for one reading.
    pub fn use_symmetries(&mut self, has_symmetries: bool) {
        if self.may_lack_symmetries() {
            self.kind = Kind::Points { has_symmetries };
            self.indexer = indexer(&self.shape, Layout::digit_by_digit(&self.shape), has_symmetries);
        }
    }

    /// TDL2048's weights, copied into a layout that is faster to read. That takes some 0.6 ms for each megabyte, which a
    /// single hint would not repay. `None` for our own networks, and where the copy would be too large.
    pub fn rearranged(&self) -> Option<Self> {
        let bytes = 4 * self.shape.weights();
        let Kind::Points { has_symmetries } = self.kind else { return None };
        if self.directory.is_empty() || bytes > MAX_REARRANGED_BYTES {
            return None;
        }
        let (mut memory, layout) = (zeroed(bytes).ok()?, Layout::paired(&self.shape));
        let places = Layout::digit_by_digit(&self.shape).places_in(&layout);
        let copies = memory.as_chunks_mut::<4>().0;
        for (&from, (start, offsets)) in self.directory.iter().zip(places.blocks(self.shape.stages.count())) {
            let weights = self.bytes[from as usize..].as_chunks::<4>().0.iter().zip(offsets);
            // Most weights were never trained, and the copy starts as zeros.
            for (weight, &offset) in weights.filter(|&(weight, _)| *weight != [0; 4]) {
                copies[start + offset as usize] = *weight;
            }
        }
        Some(Self {
            indexer: indexer(&self.shape, layout, has_symmetries),
            shape: self.shape.clone(),
            odds: self.odds,
            directory: Vec::new(),
            bytes: Box::new(memory),
            kind: Kind::Points { has_symmetries },
            book: Default::default(),
            recipe: serde_json::Value::Null,
            checksum: self.checksum().into(),
        })
    }
}

/// Each group's mean as 32-bit floats, and where each starts. An unmirrored weight is read eight times, so it is
/// stored as an eighth.
fn convert(groups: &[&Vec<&Table>], unmirrored: &[&str]) -> Result<(Bytes, Vec<usize>), Error> {
    let mut memory = zeroed(groups.iter().map(|group| 4 * group[0].length()).sum()).map_err(Error::new)?;
    let (mut starts, mut start) = (Vec::new(), 0);
    for group in groups {
        let shares = group.len() * if unmirrored.contains(&&*group[0].pattern) { 8 } else { 1 };
        for table in *group {
            for (sum, weight) in memory[start..].as_chunks_mut().0.iter_mut().zip(table.weights()) {
                *sum = (f32::from_le_bytes(*sum) + weight / shares as f32).to_le_bytes();
            }
        }
        starts.push(start);
        start += 4 * group[0].length();
    }
    Ok((Box::new(memory), starts))
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn take(&mut self, count: u64) -> Result<&'a [u8], Error> {
        let taken = usize::try_from(count).ok().and_then(|count| self.0.split_off(..count));
        taken.ok_or_else(|| Error::new("it is cut short: it ends within one of TDL2048's tables"))
    }

    fn number(&mut self, bytes: u64) -> Result<u64, Error> {
        Ok(self.take(bytes)?.iter().rev().fold(0, |number, &byte| number << 8 | u64::from(byte)))
    }

    fn tables(mut self) -> Result<Vec<Table<'a>>, Error> {
        self.take(1)?;
        (0..self.number(4)?).map(|_| self.table()).collect()
    }

    fn table(&mut self) -> Result<Table<'a>, Error> {
        let (version, name, weight_bytes, length) =
            (self.number(1)?, self.take(8)?, self.number(2)?, self.number(8)?);
        if version != u64::from(TABLE_VERSION) || ![2, 4, 8].contains(&weight_bytes) {
            return Err(Error::new("it is damaged: a table's head is not as TDL2048 writes it"));
        }
        let name = match *name {
            [a, b, c, d, _, _, 0, 0] => format!("{:08x}", u32::from_le_bytes([a, b, c, d])),
            _ => format!("{:0>8}", String::from_utf8_lossy(name).trim()),
        };
        let cells = length.trailing_zeros() as usize / 4;
        if !name.bytes().all(|digit| digit.is_ascii_hexdigit()) {
            return Err(Error(format!(
                "its table {:?} is not a pattern of cells",
                name.trim_start_matches('0')
            )));
        }
        if !(1..=Patterns::MAX_CELLS).contains(&cells) || length != 1 << (4 * cells) {
            return Err(Error(format!(
                "its table {name} has {length} weights, not 16 to a power from 1 to 7"
            )));
        }
        let data = self.take(length * weight_bytes)?;
        // Temporal coherence leaves its sums here.
        while let element_bytes @ 1.. = self.number(2)? {
            let elements = self.number(8)?;
            self.take(elements.saturating_mul(element_bytes))?;
        }
        let (weight_set, pattern) = name.split_at(8 - cells);
        let weight_set = u32::from_str_radix(weight_set, 16).expect("hexadecimal digits");
        Ok(Table { weight_set, pattern: pattern.into(), weight_bytes: weight_bytes as usize, data })
    }
}
