//! How often an endgame meets each board, one sum of tiles after another.

use std::collections::BTreeMap;

use twenty48_boards::Cells;

/// A board, and how often one endgame meets it.
pub(super) type Visit = (Cells, f32);

/// The visits to come, by the sum of their tiles.
#[derive(Default)]
pub(super) struct Layers(BTreeMap<u64, Vec<Visit>>);

impl Layers {
    pub fn add(&mut self, board: Cells, visits: f32) {
        self.0.entry(board.tile_sum()).or_default().push((board, visits));
    }

    /// Takes the first layer. Of its boards with fewer than `least` visits, it keeps one each time that theirs add up to
    /// that many.
    pub fn take_sample(&mut self, least: f32) -> Option<Vec<Visit>> {
        let mut layer = merged(self.0.pop_first()?.1);
        let mut dropped = 0.0;
        layer.retain_mut(|(_, visits)| {
            if *visits < least {
                dropped += *visits;
                if dropped < least {
                    return false;
                }
                (dropped, *visits) = (dropped - least, least);
            }
            true
        });
        Some(layer)
    }
}

/// In order, with each board once.
pub(super) fn merged(mut visits: Vec<Visit>) -> Vec<Visit> {
    visits.sort_by_key(|(board, _)| u128::from_be_bytes(board.0));
    let total = |same: &[Visit]| (same[0].0, same.iter().map(|(_, visits)| visits).sum());
    visits.chunk_by(|a, b| a.0 == b.0).map(total).collect()
}
