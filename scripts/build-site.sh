#!/usr/bin/env bash
# Builds the static site into site/.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/wasm-cargo.sh build --profile site
rm -rf target/site-draft
scripts/pack-site.sh web target/site-draft
rm -rf site
mv target/site-draft site
echo "The static site is in site/."
