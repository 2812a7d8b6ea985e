//! The transposition table, shared between threads without locks.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// A value is a pure function of its key, so losing an entry, or a race for one, changes only the speed.
#[derive(Default)]
pub(crate) struct Table {
    slots: Vec<Slot>,
    /// Values are relative to the root, so each decision has its own generation of entries.
    generation: u16,
    /// A shallow search keeps to the first slots, which stay in the CPU's cache.
    index_bits: u32,
}

/// `check` is the board xor `data`, so a slot torn by two writers matches no key (Hyatt and Mann).
#[derive(Default)]
struct Slot {
    check: AtomicU64,
    data: AtomicU64,
}

impl Table {
    /// 16 bytes a slot: 16 MiB at most.
    const MAX_INDEX_BITS: u32 = 20;

    pub fn forget(&mut self) {
        if self.generation == u16::MAX {
            (self.slots, self.generation) = (Vec::new(), 0);
        }
        self.generation += 1;
    }

    /// Resizing moves every key's slot, so it happens only at every fourth depth.
    pub fn make_room(&mut self, depth: u32) {
        self.index_bits = (depth + 6).next_multiple_of(4).min(Self::MAX_INDEX_BITS);
        self.slots.resize_with(self.slots.len().max(1 << self.index_bits), Slot::default);
    }

    #[inline]
    fn locate(&self, board: u64, depth: u8) -> (&Slot, u64) {
        let tag = u64::from(self.generation) << 8 | u64::from(depth);
        let hash = (board ^ board >> 29).wrapping_add(tag << 24).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        (&self.slots[(hash >> (64 - self.index_bits)) as usize], tag)
    }

    #[inline]
    pub(super) fn get(&self, board: u64, depth: u8) -> Option<f32> {
        let (slot, tag) = self.locate(board, depth);
        let data = slot.data.load(Relaxed);
        (data >> 32 == tag && slot.check.load(Relaxed) ^ data == board).then_some(f32::from_bits(data as u32))
    }

    #[inline]
    pub(super) fn put(&self, board: u64, depth: u8, value: f32) {
        let (slot, tag) = self.locate(board, depth);
        let data = tag << 32 | u64::from(value.to_bits());
        slot.data.store(data, Relaxed);
        slot.check.store(board ^ data, Relaxed);
    }
}
