//! Files as checksummed blocks, so that a look-up can check all that it reads and still read little.
//!
//! A block is 127 words of 64 bits, and then one that holds their CRC-32, seeded with the block's number. A *record* is
//! its length in words and then those words. It starts a new block, and its last one is filled up with zeros.

use crate::Error;

pub(crate) const BLOCK_BYTES: usize = 1024;
const BLOCK_WORDS: usize = BLOCK_BYTES / 8 - 1;

fn checksum(number: u64, data: &[u8]) -> [u8; 8] {
    let mut hasher = crc32fast::Hasher::new_with_initial(!(number as u32));
    hasher.update(data);
    u64::from(hasher.finalize()).to_le_bytes()
}

/// The number of blocks that a record of this many words takes.
pub(crate) fn blocks_for(words: u64) -> u64 {
    words / BLOCK_WORDS as u64 + 1
}

/// A record as it is stored from block `first` on.
pub(crate) fn pack(first: u64, words: &[u64]) -> Vec<u8> {
    let mut bytes = vec![0; blocks_for(words.len() as u64) as usize * BLOCK_BYTES];
    bytes[..8].copy_from_slice(&(words.len() as u64).to_le_bytes());
    let mut rest = words;
    for (number, block) in (first..).zip(bytes.chunks_mut(BLOCK_BYTES)) {
        let (data, check) = block.split_at_mut(8 * BLOCK_WORDS);
        let slots = &mut data.as_chunks_mut().0[usize::from(number == first)..];
        let taken;
        (taken, rest) = rest.split_at(slots.len().min(rest.len()));
        slots.iter_mut().zip(taken).for_each(|(slot, word)| *slot = word.to_le_bytes());
        check.copy_from_slice(&checksum(number, data));
    }
    bytes
}

/// A block's words, without its checksum.
pub(crate) type Block = [[u8; 8]; BLOCK_WORDS];

/// Some consecutive blocks of a file.
pub(crate) struct InMemory<'a> {
    pub bytes: &'a [u8],
    /// The number of the first.
    pub first: u64,
}

impl Blocks for InMemory<'_> {
    fn bytes(&self) -> u64 {
        self.bytes.len() as u64
    }

    fn block(&self, number: u64) -> Result<Block, Error> {
        let place = usize::try_from(number - self.first).unwrap_or(usize::MAX);
        let block =
            self.bytes.as_chunks::<BLOCK_BYTES>().0.get(place).ok_or(Error::Damaged("it is cut short"))?;
        let (data, check) = block.split_at(8 * BLOCK_WORDS);
        if checksum(number, data) == check {
            Ok(data.as_chunks().0.try_into().expect("a block's words"))
        } else {
            Err(Error::Damaged("a checksum is wrong"))
        }
    }
}

pub(crate) trait Blocks {
    fn bytes(&self) -> u64;

    /// It is checked.
    fn block(&self, number: u64) -> Result<Block, Error>;

    /// The length in words of the record that starts at this block.
    fn length(&self, record: u64) -> Result<u64, Error> {
        Ok(u64::from_le_bytes(self.block(record)?[0]))
    }

    /// `count` words of a record, from word `from` on.
    fn words(&self, record: u64, from: u64, count: usize) -> Result<Vec<u64>, Error> {
        let (mut words, mut next) =
            (Vec::with_capacity(count.min((self.bytes() / 8) as usize)), from.saturating_add(1));
        while words.len() < count {
            let block = &self.block(record.saturating_add(next / BLOCK_WORDS as u64))?
                [(next % BLOCK_WORDS as u64) as usize..];
            words.extend(block.iter().take(count - words.len()).copied().map(u64::from_le_bytes));
            next += block.len() as u64;
        }
        Ok(words)
    }

    fn record(&self, record: u64) -> Result<Vec<u64>, Error> {
        self.words(record, 0, self.length(record)? as usize)
    }
}

/// JSON as the words of a record, filled up with spaces.
pub(crate) fn json_words(value: &impl serde::Serialize) -> Vec<u64> {
    let mut text = serde_json::to_vec(value).expect("plain data");
    text.resize(text.len().next_multiple_of(8), b' ');
    text.as_chunks().0.iter().copied().map(u64::from_le_bytes).collect()
}

pub(crate) fn json_of<T: serde::de::DeserializeOwned>(words: &[u64]) -> Result<T, Error> {
    let text: Vec<_> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
    serde_json::from_slice(&text).map_err(|_| Error::Damaged("it is not a twenty48 table"))
}
