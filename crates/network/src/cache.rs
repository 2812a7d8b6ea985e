//! Boards that were rated a moment ago. A search meets most of its leaves several times.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// For one network. Threads share it without locks, and it changes nothing but the speed.
pub struct Cache(Box<[Slot; SLOTS]>);

/// 512 KiB, which stays near the core.
const SLOTS: usize = 1 << 15;
/// Set in a slot that has been written.
const FILLED: u64 = 1 << 32;

/// `check` is the key xor `data`, so a slot torn by two writers matches no key.
#[derive(Default)]
struct Slot {
    check: AtomicU64,
    data: AtomicU64,
}

impl Default for Cache {
    fn default() -> Self {
        let slots: Box<[_]> = (0..SLOTS).map(|_| Slot::default()).collect();
        Self(slots.try_into().ok().expect("that many slots"))
    }
}

impl Cache {
    #[inline(always)]
    fn slot(&self, key: u64) -> &Slot {
        &self.0[((key ^ key >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOTS.ilog2())) as usize]
    }

    #[inline(always)]
    pub(crate) fn get(&self, key: u64) -> Option<f32> {
        let slot = self.slot(key);
        let data = slot.data.load(Relaxed);
        (slot.check.load(Relaxed) ^ data == key && data != 0).then_some(f32::from_bits(data as u32))
    }

    #[inline(always)]
    pub(crate) fn put(&self, key: u64, sum: f32) {
        let (slot, data) = (self.slot(key), FILLED | u64::from(sum.to_bits()));
        slot.data.store(data, Relaxed);
        slot.check.store(key ^ data, Relaxed);
    }
}
