#!/usr/bin/env bash
# Runs a cargo command on the WebAssembly crate, with a Rust that has the target: the one in use if it has or
# rustup can add it, and otherwise one from conda-forge.
set -euo pipefail
cd "$(dirname "$0")/.."

target=wasm32-unknown-unknown
has_target() { [ -d "$(rustc --print target-libdir --target $target)" ]; }

toolchain=${XDG_CACHE_HOME:-$HOME/.cache}/twenty48/rust-1.96-wasm
if ! has_target && { [ -d "$toolchain/lib/rustlib/$target" ] || ! rustup target add $target; }; then
  if [ ! -d "$toolchain/lib/rustlib/$target" ]; then
    command -v micromamba >/dev/null || { echo "Install rustup or micromamba to get Rust's $target target." >&2 && exit 1; }
    micromamba create --yes --quiet --prefix "$toolchain" --channel conda-forge rust=1.96 rust-std-$target
  fi
  export PATH=$toolchain/bin:$PATH
fi

# A folder of its own, since this may be another compiler than the one that builds the game.
RUSTFLAGS="-C target-feature=+simd128 --remap-path-prefix=$HOME=~" exec cargo "$1" \
  --locked --package twenty48-wasm --target $target --target-dir target/wasm "${@:2}"
