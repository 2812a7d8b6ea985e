#!/usr/bin/env bash
# Usage: scripts/build-wheel.sh PROFILE OUT. Makes the Python source archive, and then the wheel from that alone, as
# pip would for a user. It needs pip and maturin. Run it from the repository's root.
set -euo pipefail
profile=$1 out=$2

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
maturin sdist --out "$work" 2>"$work/log" || { cat "$work/log" >&2 && exit 1; }
# The archive's files all have one old date, so without -m Cargo would take an earlier build for a current one.
tar -xzmf "$work"/*.tar.gz -C "$work"
CARGO_TARGET_DIR=$PWD/target/wheel-build MATURIN_PEP517_ARGS="--profile $profile --compatibility pypi" \
  pip wheel --quiet --no-deps --no-build-isolation --wheel-dir "$out" "$work"/twenty48*/
mv "$work"/*.tar.gz "$out"
