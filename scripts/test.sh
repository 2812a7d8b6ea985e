#!/usr/bin/env bash
# Installs what is missing, then runs every lint and test. It needs Rust, Node 20.19 and Python 3.11 or later.
set -euo pipefail
cd "$(dirname "$0")/.."

has() { command -v "$1" >/dev/null; }
stage() { printf '\n== %s (at %d s)\n' "$1" $SECONDS; }

stage "Set-up"
has cargo || { echo "Install Rust first: https://rustup.rs" >&2 && exit 1; }
has npm || { echo "Install Node.js first: https://nodejs.org" >&2 && exit 1; }
has python3 || { echo "Install Python first: https://www.python.org" >&2 && exit 1; }
{ cargo clippy --version && cargo fmt --version; } >/dev/null 2>&1 || rustup component add clippy rustfmt
npm ci --no-audit --no-fund
scripts/need.sh chromium actionlint
[ "$(uname)" != Linux ] || scripts/need.sh desktop display
[ -x target/python/bin/pip ] || python3 -m venv target/python
PATH=$PWD/target/python/bin:$PATH:$PWD/target/tools/bin
pip install --quiet --requirement crates/python/test-requirements.txt

stage "Lint"
cargo fmt --all --check
cargo clippy --locked --workspace --all-targets -- --deny warnings
scripts/wasm-cargo.sh clippy --all-features -- --deny warnings
npm run lint
actionlint
ruff format --check
ruff check

stage "Build"
cargo test --locked --workspace --no-run
scripts/build-site.sh
rm -rf target/wheels
maturin build --quiet --profile dev --out target/wheels
pip uninstall --quiet --yes twenty48
pip install --quiet target/wheels/*.whl
if has dpkg-deb && [ "$(uname)" = Linux ]; then
  # The app's tests run what its package installs, into a root of its own.
  installed=$PWD/target/installed
  rm -rf "$installed"
  mkdir -p "$installed/var/lib/dpkg"
  scripts/pack-deb.sh target/debug "$installed" none
  PATH=$PATH:/usr/sbin:/sbin dpkg --root="$installed" --log=/dev/null --force-not-root --force-depends \
    --install "$installed"/*.deb 2>&1 | tail -n 1
  export TWENTY48_DESKTOP=$installed/usr/bin/twenty48-desktop
fi

stage "Rust tests"
cargo test --locked --workspace

# The binary that the Rust tests built is optimised too, and checks for overflow.
export TWENTY48=target/debug/twenty48

stage "Python's types and tests"
mypy
(cd target && python -m mypy.stubtest twenty48._native)
pytest --quiet

stage "Browser tests"
npx playwright test
stage "Passed"
