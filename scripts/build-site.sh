#!/usr/bin/env bash
# Builds the static site into site/.
set -euo pipefail
cd "$(dirname "$0")/.."

built=target/wasm/wasm32-unknown-unknown/site/twenty48_wasm.wasm
scripts/wasm-cargo.sh build --profile site
cp $built target/wasm/engine.wasm
# The last crate's level is that of link-time optimisation, which would leave the kernels' loops rolled up to save size.
scripts/wasm-cargo.sh build --profile site --features thinker --config profile.site.package.twenty48-wasm.opt-level=3
cp $built target/wasm/thinker.wasm
scripts/wasm-cargo.sh build --profile site --features reader --config profile.site.package.twenty48-wasm.opt-level=3
cp $built target/wasm/reader.wasm
rm -rf target/site-draft
scripts/pack-site.sh web target/site-draft
rm -rf site
mv target/site-draft site
echo "The static site is in site/."
