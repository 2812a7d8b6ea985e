#!/usr/bin/env bash
# Installs what is missing, then runs every lint and test. It needs Rust, and Node 20.19 or later.
set -euo pipefail
cd "$(dirname "$0")/.."

has() { command -v "$1" >/dev/null; }

has cargo || { echo "Install Rust first: https://rustup.rs" >&2 && exit 1; }
has npm || { echo "Install Node.js first: https://nodejs.org" >&2 && exit 1; }
{ cargo clippy --version && cargo fmt --version; } >/dev/null 2>&1 || rustup component add clippy rustfmt
npm ci --no-audit --no-fund

if [ -z "${CHROMIUM:-}" ] && ! has chromium-headless-shell; then
  if [ "$(id -u)" = 0 ] && grep -qx ID=debian /etc/os-release 2>/dev/null; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq chromium chromium-headless-shell fonts-liberation
  elif ! has chromium && ! has google-chrome; then
    npx playwright install --with-deps chromium
  fi
fi

cargo fmt --all --check
cargo clippy --locked --workspace --all-targets -- --deny warnings
scripts/wasm-cargo.sh clippy --all-features -- --deny warnings
npm run lint

cargo test --locked --workspace
scripts/build-site.sh
# The binary that the Rust tests built is optimised too, and checks for overflow.
TWENTY48=target/debug/twenty48 npx playwright test
