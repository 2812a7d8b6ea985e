//! Files of weights: ours, whole or sparse, and TDL2048's. `docs/formats.md` describes them.

pub mod container;
mod draft;
mod format;
mod sparse;
#[cfg(not(target_family = "wasm"))]
pub mod tdl;

pub use twenty48_boards::mapped::map;

pub use self::draft::Draft;
use self::{
    container::Container,
    format::{BLOCK_BYTES, Description, FORMAT, MAX_FILE_BYTES},
};
use crate::{BLOCK, Baseline, Book, Error, Indexer, Network, memory::Bytes, network::Kind};

impl Network {
    /// Reads one of our files from memory. A whole one is used in place.
    pub fn from_bytes(file: Bytes) -> Result<Self, Error> {
        if file.len() as u64 > MAX_FILE_BYTES {
            return Err(Error::new("it is larger than the limit of 4 GiB"));
        }
        let mut container = Container::<Description>::read(&FORMAT, &file)?;
        container.description.shape.size = container.description.size.parse().map_err(Error::new)?;
        let Description { shape, base, step, .. } = &container.description;
        shape.check()?;
        if !(base.abs() < 1e6 && (1e-30..1e6).contains(step)) {
            return Err(Error::new("its scale is out of range"));
        }
        let baseline: Vec<_> = container.numbers("outlook", f32::from_le_bytes)?.collect();
        let kind = Kind::Relative { base: *base, step: *step, baseline: Baseline::new(&baseline)? };

        let blocks: Vec<_> = container.numbers("directory", u32::from_le_bytes)?.collect();
        let block_count = blocks.iter().max().map_or(0, |&last| last as usize).saturating_add(1);
        if blocks.len() != shape.weights() / BLOCK || block_count > blocks.len() + 1 {
            return Err(Error::new("its directory does not fit its patterns"));
        }
        let (expanded, start) = match container.tensor("weights") {
            Ok(weights) if weights.len() == block_count * BLOCK_BYTES => {
                (None, weights.as_ptr().addr() - file.as_ptr().addr())
            }
            Ok(_) => return Err(Error::new("its weights do not fit its directory")),
            Err(_) => (Some(sparse::expand(&container, block_count * BLOCK)?), 0),
        };
        let book = read_book(&container)?;
        let Container { description: Description { shape, spawn, recipe, .. }, checksum, .. } = container;
        Ok(Self {
            indexer: Indexer::new(&shape),
            shape,
            odds: spawn.parse().map_err(Error::new)?,
            directory: blocks.iter().map(|&block| (start + block as usize * BLOCK_BYTES) as u32).collect(),
            bytes: expanded.unwrap_or(file),
            kind,
            book,
            recipe,
            checksum: checksum.into(),
        })
    }

    /// Reads one of our files or one of TDL2048's, told apart by content. TDL2048's do not say where their weight
    /// sets start.
    #[cfg(not(target_family = "wasm"))]
    pub fn recognise(file: Bytes, stages: Option<&crate::Stages>) -> Result<Self, Error> {
        for (start, tool) in
            [(&b"\xfd7zXZ"[..], "xz -d"), (b"\x1f\x8b\x08", "gunzip"), (b"PK\x03\x04", "unzip")]
        {
            if file.starts_with(start) {
                return Err(Error(format!("it is compressed: unpack it with {tool}")));
            }
        }
        let network = if tdl::is_likely(&file) { tdl::read(file, stages)? } else { Self::from_bytes(file)? };
        if stages.is_some_and(|stages| *stages != network.shape.stages) {
            return Err(Error::new("it says where its weight sets start, and --stages differs"));
        }
        Ok(network)
    }
}

fn read_book(file: &Container<Description>) -> Result<Book, Error> {
    if file.description.book.is_empty() {
        return Ok(Book::default());
    }
    let book = Book {
        chapters: file.description.book.clone(),
        keys: file.numbers("book_keys", u64::from_le_bytes)?.collect(),
        pages: file.numbers("book_pages", u32::from_le_bytes)?.collect(),
        entries: file.tensor("book_entries")?.to_vec(),
    };
    book.checked()
}
