#!/usr/bin/env bash
# Builds the static site into site/.
set -euo pipefail
cd "$(dirname "$0")/.."

built=target/wasm/wasm32-unknown-unknown/site/twenty48_wasm.wasm
scripts/wasm-cargo.sh build --profile site
cp $built target/wasm/engine.wasm
scripts/wasm-cargo.sh build --profile site --features thinker
cp $built target/wasm/thinker.wasm
rm -rf target/site-draft
scripts/pack-site.sh web target/site-draft
rm -rf site
mv target/site-draft site
echo "The static site is in site/."
