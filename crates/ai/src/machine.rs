//! What the players may use of the computer.

use std::time::Duration;

use fearless_simd::Level;

use crate::SetupError;

/// The threads, vector instructions and clock that a player thinks with.
#[derive(Clone)]
pub struct Machine {
    pub workers: Workers,
    pub instructions: InstructionSet,
    /// Time since any fixed moment. A browser has no `Instant`, so the caller supplies it.
    pub clock: fn() -> Duration,
}

#[cfg(not(target_family = "wasm"))]
impl Machine {
    pub fn cores() -> usize {
        std::thread::available_parallelism().map_or(1, usize::from)
    }

    /// This computer, with `threads` threads and the operating system's clock.
    pub fn native(threads: usize, instructions: InstructionSet) -> Result<Self, SetupError> {
        static EPOCH: std::sync::LazyLock<std::time::Instant> =
            std::sync::LazyLock::new(std::time::Instant::now);
        Ok(Self { workers: Workers::new(threads)?, instructions, clock: || EPOCH.elapsed() })
    }
}

/// Vector instructions that this CPU is known to have.
#[derive(Clone, Copy, Debug)]
pub struct InstructionSet {
    name: &'static str,
    level: Level,
}

impl InstructionSet {
    /// Every set that this CPU can run, fastest first.
    pub fn available() -> Vec<Self> {
        let cpu = Level::new();
        let candidates = [
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ("avx512", cpu.as_avx512().map(Level::Avx512)),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ("avx2", cpu.as_avx2().map(Level::Avx2)),
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            ("sse2", cpu.as_sse2().map(Level::Sse2)),
            #[cfg(target_arch = "aarch64")]
            ("neon", cpu.as_neon().map(Level::Neon)),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            ("simd128", cpu.as_wasm_simd128().map(Level::WasmSimd128)),
            // A second kernel would only add to the download.
            #[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
            ("portable", Some(Level::fallback())),
        ];
        candidates.into_iter().filter_map(|(name, level)| Some(Self { name, level: level? })).collect()
    }

    pub fn fastest() -> Self {
        Self::available()[0]
    }

    /// The one that `TWENTY48_SIMD` names, or else the fastest.
    #[cfg(not(target_family = "wasm"))]
    pub fn chosen() -> Result<Self, SetupError> {
        let Some(name) = std::env::var_os("TWENTY48_SIMD").filter(|name| !name.is_empty()) else {
            return Ok(Self::fastest());
        };
        Self::named(&name.to_string_lossy()).map_err(|error| SetupError(format!("TWENTY48_SIMD: {error}")))
    }

    pub fn named(name: &str) -> Result<Self, SetupError> {
        let available = Self::available();
        available.iter().copied().find(|set| set.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let names: Vec<_> = available.iter().map(|set| set.name).collect();
            SetupError(format!(
                "{name:?} is not an instruction set of this CPU, which has {}",
                names.join(", ")
            ))
        })
    }

    pub fn level(self) -> Level {
        self.level
    }

    pub fn name(self) -> &'static str {
        self.name
    }
}

/// The threads that share one decision. The default is the calling thread alone.
#[derive(Clone, Default)]
pub struct Workers {
    #[cfg(not(target_family = "wasm"))]
    pool: Option<std::sync::Arc<rayon::ThreadPool>>,
}

#[cfg(not(target_family = "wasm"))]
impl Workers {
    pub fn new(threads: usize) -> Result<Self, SetupError> {
        if threads <= 1 {
            return Ok(Self::default());
        }
        match rayon::ThreadPoolBuilder::new().num_threads(threads).build() {
            Ok(pool) => Ok(Self { pool: Some(pool.into()) }),
            Err(error) => Err(SetupError(format!("cannot start {threads} threads: {error}"))),
        }
    }

    /// Runs `job` once on every thread. A thread that is done helps with the others' [`Self::map`] calls.
    pub fn on_each_thread(&self, job: impl Fn() + Sync) {
        match &self.pool {
            Some(pool) => drop(pool.broadcast(|_| job())),
            None => job(),
        }
    }
}

impl Workers {
    pub fn threads(&self) -> usize {
        #[cfg(not(target_family = "wasm"))]
        if let Some(pool) = &self.pool {
            return pool.current_num_threads();
        }
        1
    }

    /// The result of `job` for each item, in the items' order whichever thread ran it.
    pub fn map<T: Sync, R: Send>(&self, items: &[T], job: impl Fn(&T) -> R + Sync + Send) -> Vec<R> {
        #[cfg(not(target_family = "wasm"))]
        if let (Some(pool), 2..) = (&self.pool, items.len()) {
            use rayon::prelude::*;
            return pool.install(|| items.par_iter().with_max_len(1).map(job).collect());
        }
        items.iter().map(job).collect()
    }
}
