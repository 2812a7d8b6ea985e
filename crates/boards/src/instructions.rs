//! Which vector instructions the kernels use. The choice is made at run time.

use fearless_simd::Level;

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
        let candidates: [(_, Option<Level>); _] = [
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
        ];
        let vectors = candidates.into_iter().filter_map(|(name, level)| Some(Self { name, level: level? }));
        let mut sets = Vec::from_iter(vectors);
        if sets.is_empty() {
            sets.push(Self { name: "portable", level: Level::baseline() });
        }
        sets
    }

    pub fn fastest() -> Self {
        Self::available()[0]
    }

    /// The one that `TWENTY48_SIMD` names, or else the fastest.
    #[cfg(not(target_family = "wasm"))]
    pub fn chosen() -> Result<Self, String> {
        let Some(name) = std::env::var_os("TWENTY48_SIMD").filter(|name| !name.is_empty()) else {
            return Ok(Self::fastest());
        };
        let available = Self::available();
        // What every CPU of this kind has.
        let portable = available.last().filter(|_| name.eq_ignore_ascii_case("portable"));
        let named = available.iter().find(|set| name.eq_ignore_ascii_case(set.name)).or(portable);
        named.copied().ok_or_else(|| {
            let names = Vec::from_iter(available.iter().map(|set| set.name)).join(", ");
            format!("TWENTY48_SIMD: {name:?} is not an instruction set of this CPU, which has {names}")
        })
    }

    pub fn level(self) -> Level {
        self.level
    }

    pub fn name(self) -> &'static str {
        self.name
    }
}
