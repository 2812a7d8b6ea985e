//! Finds a board's weights, and adds them up.

use fearless_simd::prelude::*;

use crate::{BLOCK, Network, Patterns, Rated, memory::prefetch, network::Kind};

/// Where one board's weights are: the place of each one's first byte or, in a network without a directory, its number.
pub(crate) type Addresses = [u32; 8 * Patterns::MAX_COUNT];

#[derive(Clone, Copy)]
pub(crate) struct Lookup<'a> {
    pub network: &'a Network,
    bytes: &'a [u8],
}

impl<'a> Lookup<'a> {
    #[inline]
    pub fn new(network: &'a Network) -> Self {
        Self { network, bytes: &network.bytes }
    }

    /// Finds a board's weights and starts fetching them.
    #[inline(always)]
    pub fn locate<S: Simd>(&self, simd: S, cells: &impl Rated, addresses: &mut Addresses) {
        let Network { indexer, directory, kind, .. } = self.network;
        let (directory, bytes, width) =
            (&directory[..], self.bytes, if matches!(kind, Kind::Points { .. }) { 4 } else { 2 });
        cells.index(simd, indexer, addresses);
        let tuples = addresses[..indexer.lookups()].as_chunks_mut::<8>().0;
        if let Some(floats) = self.floats() {
            for eight in tuples {
                eight.iter().for_each(|&index| prefetch(floats, index as usize));
            }
            return;
        }
        for eight in tuples {
            for address in eight {
                *address = directory[*address as usize / BLOCK] + *address % BLOCK as u32 * width;
                prefetch(bytes, *address as usize);
            }
        }
    }

    #[inline(always)]
    pub fn sum(&self, addresses: &Addresses) -> f32 {
        let tuples = addresses[..self.network.indexer.lookups()].as_chunks::<8>().0;
        if let Kind::Relative { .. } = self.network.kind {
            let mut sum = 0;
            for eight in tuples {
                for &address in eight {
                    sum += i32::from(i16::from_le_bytes(self.read(address)));
                }
            }
            return sum as f32;
        }
        let sum = match self.floats() {
            Some(floats) => sum_floats(tuples, |index| floats[index as usize]),
            None => sum_floats(tuples, |address| self.read(address)),
        };
        if matches!(self.network.kind, Kind::Points { has_symmetries: false }) { sum / 8.0 } else { sum }
    }

    /// The weights of a network that needs no directory.
    #[inline(always)]
    fn floats(&self) -> Option<&'a [[u8; 4]]> {
        self.network.directory.is_empty().then_some(self.bytes.as_chunks().0)
    }

    #[inline(always)]
    fn read<const N: usize>(&self, address: u32) -> [u8; N] {
        self.bytes[address as usize..address as usize + N].try_into().expect("N bytes")
    }
}

#[inline(always)]
fn sum_floats(tuples: &[[u32; 8]], read: impl Fn(u32) -> [u8; 4]) -> f32 {
    let mut sum = 0.0;
    for eight in tuples {
        let weight = |place: usize| f32::from_le_bytes(read(eight[place]));
        sum += ((weight(0) + weight(1)) + (weight(2) + weight(3)))
            + ((weight(4) + weight(5)) + (weight(6) + weight(7)));
    }
    // A damaged weight must not make a legal move look illegal.
    if sum.is_finite() { sum.clamp(-1e30, 1e30) } else { 0.0 }
}
