//! Large tables: zeroed memory, shared memory and prefetching. All of the crate's `unsafe` is here.
#![allow(unsafe_code, reason = "sharing memory and prefetching have no safe form")]

pub use twenty48_boards::mapped::Bytes;

/// The eight bytes from `start` on, lowest first. Past the end they are 0.
#[inline(always)]
pub(crate) fn word_at(bytes: &[u8], start: usize) -> u64 {
    let rest = bytes.get(start..).unwrap_or_default();
    let padded = || std::array::from_fn(|place| rest.get(place).copied().unwrap_or(0));
    u64::from_le_bytes(rest.first_chunk().copied().unwrap_or_else(padded))
}

/// Starts loading an element into the CPU's cache. An index out of range does nothing.
#[inline(always)]
#[cfg_attr(
    not(target_arch = "x86_64"),
    expect(unused_variables, reason = "stable Rust prefetches on x86 alone")
)]
pub fn prefetch<T>(table: &[T], index: usize) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 CPU has SSE, and a prefetch neither reads nor faults, whatever the address.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(table.as_ptr().wrapping_add(index).cast());
    }
}

#[cfg(not(target_family = "wasm"))]
pub(crate) use native::zeroed;
#[cfg(not(target_family = "wasm"))]
pub use native::{SharedFloat, SharedFloats};

#[cfg(target_family = "wasm")]
pub(crate) fn zeroed(length: usize) -> std::io::Result<Vec<u8>> {
    Ok(vec![0; length])
}

#[cfg(not(target_family = "wasm"))]
mod native {
    use std::{
        io,
        ops::Deref,
        sync::atomic::{AtomicU32, Ordering::Relaxed},
    };

    use memmap2::{MmapMut, MmapRaw};

    /// In huge pages where the system grants them, since lookups land all over.
    pub(crate) fn zeroed(length: usize) -> io::Result<MmapMut> {
        let memory = MmapMut::map_anon(length)?;
        #[cfg(target_os = "linux")]
        let _ = memory.advise(memmap2::Advice::HugePage);
        Ok(memory)
    }

    /// A number that threads read and write without waiting for each other. A race loses one small update.
    #[repr(transparent)]
    pub struct SharedFloat(AtomicU32);

    impl SharedFloat {
        #[inline(always)]
        pub fn get(&self) -> f32 {
            f32::from_bits(self.0.load(Relaxed))
        }

        #[inline(always)]
        pub fn set(&self, value: f32) {
            self.0.store(value.to_bits(), Relaxed);
        }
    }

    /// Zeros at first. Pages that are never written take no memory.
    pub struct SharedFloats {
        memory: MmapRaw,
        length: usize,
    }

    impl SharedFloats {
        pub fn new(length: usize) -> io::Result<Self> {
            let bytes = length.checked_mul(size_of::<SharedFloat>()).ok_or(io::ErrorKind::OutOfMemory)?;
            Ok(Self { memory: zeroed(bytes.max(1))?.into(), length })
        }
    }

    impl Deref for SharedFloats {
        type Target = [SharedFloat];

        #[inline(always)]
        fn deref(&self) -> &[SharedFloat] {
            // SAFETY: the mapping is page-aligned, zeroed, long enough and lives as long as `self`. It is reached
            // only through these atomics.
            unsafe { std::slice::from_raw_parts(self.memory.as_mut_ptr().cast(), self.length) }
        }
    }
}
