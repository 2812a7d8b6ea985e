#!/usr/bin/env bash
# Packages the desktop app for this system into target/packages: a .deb on Linux, an app bundle and a disk image on
# macOS, and an installer on Windows (from Git Bash).
set -euo pipefail
cd "$(dirname "$0")/.."
out=target/packages

if [ "$(uname)" = Linux ]; then
  scripts/need.sh desktop
  cargo build --locked --release --package twenty48 --package twenty48-desktop
  exec scripts/pack-deb.sh target/release $out
fi

cargo packager --version >/dev/null 2>&1 || cargo install --locked cargo-packager@0.11.8
if [ "$(uname)" = Darwin ]; then
  formats=app,dmg
else
  formats=nsis
  # Or the programs would need Visual C++'s runtime installed.
  export RUSTFLAGS="${RUSTFLAGS:-} -C target-feature=+crt-static"
fi
cargo build --locked --release --package twenty48 --package twenty48-desktop
mkdir -p $out
cargo packager --release --packages twenty48-desktop --formats $formats --out-dir $out
