//! How often an endgame meets each board, one sum of tiles after another.

use std::collections::VecDeque;

use twenty48_boards::Cells;

/// A board, and how often one endgame meets it.
pub(super) type Visit = (Cells, f32);

/// The visits to come. Layer i has the boards whose tiles add up to 2i more than those of the first.
#[derive(Default)]
pub(super) struct Layers(VecDeque<Vec<Visit>>);

impl Layers {
    pub fn add(&mut self, growth: u64, visit: Visit) {
        let layer = growth as usize / 2;
        self.0.resize(self.0.len().max(layer + 1), Vec::new());
        self.0[layer].push(visit);
    }

    /// Takes the first layer. Of its boards with fewer than `least` visits, it keeps one each time that theirs add up to
    /// that many.
    pub fn take_sample(&mut self, least: f32) -> Option<Vec<Visit>> {
        let (mut layer, mut dropped) = (merged(self.0.pop_front()?), 0.0);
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
