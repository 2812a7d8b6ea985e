use twenty48_game::SpawnOdds;

use super::{
    container::{self, Dtype, Tensor},
    format::{BLOCK_BYTES, Description, FORMAT},
    sparse,
};
use crate::{BLOCK, Baseline, Book, Network, Shape, network::Kind};

/// A network on its way to a file.
#[derive(Clone)]
pub struct Draft {
    pub shape: Shape,
    pub odds: SpawnOdds,
    pub recipe: serde_json::Value,
    pub baseline: Baseline,
    /// A board's relative value is this plus `step` times the sum of its weights.
    pub base: f32,
    pub step: f32,
    /// Numbered as [`Indexer::new`](crate::Indexer::new) does.
    pub weights: Vec<i16>,
    pub book: Book,
}

impl Draft {
    /// A file that is used in place. Blocks of zeros are left out.
    pub fn to_whole_file(&self) -> Vec<u8> {
        let (directory, kept) = self.blocks();
        let weights: Vec<_> = kept.iter().flat_map(|weight| weight.to_le_bytes()).collect();
        self.to_file(&directory, &[Tensor { name: "weights", dtype: Dtype::I16, bytes: &weights }])
    }

    /// A file that is expanded on loading. A zero takes at most a bit, and a multiple of 256 one byte.
    pub fn to_sparse_file(&self) -> Vec<u8> {
        let (directory, kept) = self.blocks();
        let parts = sparse::parts_of(&kept);
        let tensor = |(name, bytes)| Tensor { name, dtype: Dtype::U8, bytes };
        let named = sparse::PARTS.into_iter().zip(parts.iter().map(Vec::as_slice));
        self.to_file(&directory, &Vec::from_iter(named.map(tensor)))
    }

    /// Each block's number, and the blocks. The first is all zeros, and stands for every such block.
    fn blocks(&self) -> (Vec<u8>, Vec<i16>) {
        let mut kept = vec![0; BLOCK];
        let mut number = |block: &[i16]| {
            if block.iter().all(|&weight| weight == 0) {
                return 0;
            }
            kept.extend(block);
            (kept.len() / BLOCK - 1) as u32
        };
        (self.weights.chunks(BLOCK).flat_map(|block| number(block).to_le_bytes()).collect(), kept)
    }

    fn to_file(&self, directory: &[u8], weights: &[Tensor]) -> Vec<u8> {
        let description = Description {
            shape: self.shape.clone(),
            size: self.shape.size.to_string(),
            spawn: self.odds.to_string(),
            base: self.base,
            step: self.step,
            recipe: self.recipe.clone(),
            book: self.book.chapters.clone(),
        };
        let baseline: Vec<_> = self.baseline.0.iter().flat_map(|point| point.to_le_bytes()).collect();
        let common = [
            Tensor { name: "outlook", dtype: Dtype::F32, bytes: &baseline },
            Tensor { name: "directory", dtype: Dtype::U32, bytes: directory },
        ];
        let keys: Vec<_> = self.book.keys.iter().flat_map(|key| key.to_le_bytes()).collect();
        let pages: Vec<_> = self.book.pages.iter().flat_map(|start| start.to_le_bytes()).collect();
        let book = [
            Tensor { name: "book_keys", dtype: Dtype::U64, bytes: &keys },
            Tensor { name: "book_pages", dtype: Dtype::U32, bytes: &pages },
            Tensor { name: "book_entries", dtype: Dtype::U8, bytes: &self.book.entries },
        ];
        let book = if description.book.is_empty() { &[][..] } else { &book };
        container::pieces(&FORMAT, &description, &[&common, weights, book].concat()).concat()
    }
}

impl Network {
    /// The weights again, to be changed and written. `None` for TDL2048's.
    pub fn to_draft(&self) -> Option<Draft> {
        let Kind::Relative { base, step, baseline } = &self.kind else { return None };
        let block = |&start: &u32| self.bytes[start as usize..][..BLOCK_BYTES].as_chunks().0;
        Some(Draft {
            shape: self.shape.clone(),
            odds: self.odds,
            recipe: self.recipe.clone(),
            baseline: baseline.clone(),
            base: *base,
            step: *step,
            weights: self.directory.iter().flat_map(block).copied().map(i16::from_le_bytes).collect(),
            book: self.book.clone(),
        })
    }
}
