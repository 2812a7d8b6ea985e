#!/usr/bin/env bash
# Installs what is missing, then runs every lint and test. It needs Rust, Node 20.19 and Python 3.11 or later.
#
# `scripts/test.sh quick [NAME...]` runs only the lints, the unit tests, the signature, and any other Rust test whose
# name holds a NAME.
set -euo pipefail
cd "$(dirname "$0")/.."

# This builds and runs faster than a build for a debugger, and still checks for overflow.
export CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=0 CARGO_PROFILE_DEV_CODEGEN_UNITS=1 CARGO_PROFILE_DEV_LTO=off
export CARGO_PROFILE_DEV_DEBUG_ASSERTIONS=false CARGO_PROFILE_DEV_OVERFLOW_CHECKS=true
PATH=$PWD/target/python/bin:$PATH:$PWD/target/tools/bin
export TWENTY48=target/debug/twenty48

has() { command -v "$1" >/dev/null; }

times=()
# Usage: stage TITLE COMMAND...
stage() {
  local started=$SECONDS
  printf '\n== %s\n' "$1"
  "${@:2}"
  times+=("$(printf '%5d s  %s' $((SECONDS - started)) "$1")")
  echo "${times[${#times[@]} - 1]}"
}

prepare_site() {
  scripts/wasm-cargo.sh clippy --all-features -- --deny warnings
  scripts/build-site.sh
}

prepare_python() {
  pip install --quiet --no-compile --requirement crates/python/test-requirements.txt
  ruff format --check
  ruff check
  rm -rf target/wheels
  scripts/build-wheel.sh dev target/wheels
  twine check --strict target/wheels/*
  pip uninstall --quiet --yes twenty48-ai
  pip install --quiet target/wheels/*.whl
  mypy
  (cd target && python -m mypy.stubtest twenty48._native)
  # Outside the checkout, only what the wheel installed can be found.
  (cd / && python -I -c 'import twenty48; assert twenty48.arena("network", games=1).mean_score > 1000')
}

# The app's tests run what its package installs, into a root of its own.
install_package() {
  local root=$PWD/target/installed
  rm -rf "$root"
  mkdir -p "$root/var/lib/dpkg"
  scripts/pack-deb.sh target/debug "$root" none
  PATH=$PATH:/usr/sbin:/sbin dpkg --root="$root" --log=/dev/null --force-not-root --force-depends \
    --install "$root"/*.deb 2>&1 | tail -n 1
  export TWENTY48_DESKTOP=$root/usr/bin/twenty48-desktop
}

# Usage: in_background FUNCTION. It keeps a core busy while the stages go on. As a process group, it can be ended whole.
in_background() {
  set -m
  "$1" </dev/null >"target/$1.log" 2>&1 &
  echo $! >"target/$1.pid"
  set +m
}
trap 'for job in $(jobs -pr); do kill -- "-$job" 2>/dev/null || true; done' EXIT

# Usage: collect FUNCTION... Shows what each printed in the background, and fails if it did.
collect() {
  local job status=0
  for job in "$@"; do
    wait "$(cat "target/$job.pid")" || status=$?
    cat "target/$job.log"
  done
  return $status
}

find_compilers() {
  has cargo || { echo "Install Rust first: https://rustup.rs" >&2 && exit 1; }
  has npm || { echo "Install Node.js first: https://nodejs.org" >&2 && exit 1; }
  has python3 || { echo "Install Python first: https://www.python.org" >&2 && exit 1; }
  { cargo clippy --version && cargo fmt --version; } >/dev/null 2>&1 || rustup component add clippy rustfmt
  cargo fetch --locked --quiet
}

set_up_quickly() {
  find_compilers
  [ node_modules/.package-lock.json -nt package-lock.json ] || npm ci --no-audit --no-fund
  [ "$(uname)" != Linux ] || scripts/need.sh desktop
}

set_up() {
  find_compilers
  [ -x target/python/bin/pip ] || python3 -m venv target/python

  in_background prepare_site
  in_background prepare_python
  npm ci --no-audit --no-fund
  local groups=(chromium actionlint)
  [ "$(uname)" != Linux ] || groups+=(desktop display firefox webkit)
  scripts/need.sh "${groups[@]}"
  actionlint
}

lint() {
  cargo fmt --all --check
  # The players are declared through a macro, which cargo fmt does not look into.
  rustfmt --check --edition 2024 crates/ai/src/players/*.rs crates/ai/src/players/*/mod.rs
  # The crate is packaged with a copy, since a link would not survive a checkout on Windows.
  cmp LICENSE crates/game/LICENSE
  python3 scripts/check-circles.py
  npm run lint
  cargo clippy --locked --workspace --all-targets -- --deny warnings
}

cargo_test() { cargo test --locked --workspace "$@"; }

rust_tests() {
  if [ "$(uname)" = Linux ] && has dpkg-deb; then install_package; fi
  cargo_test --tests --no-fail-fast
  cargo_test --doc
}

python_tests() { pytest --quiet; }

case ${1:-all} in
quick)
  # The integration tests are slow to build, so without a name only the one with the signature is.
  targets=(--lib --bins --test binary)
  [ $# = 1 ] || targets=(--tests)
  stage "Set-up" set_up_quickly
  stage "Lint" lint
  stage "Build" cargo_test "${targets[@]}" --no-run
  stage "Rust unit tests and the signature" cargo_test "${targets[@]}" --quiet -- tests:: bench:: "${@:2}"
  stage "The page's unit tests" npm run test:unit
  ;;
all)
  stage "Set-up" set_up
  stage "Lint, beside the static site and the Python wheel" lint
  stage "Build" cargo_test --tests --no-run
  stage "The rest of the static site and the Python wheel" collect prepare_site prepare_python
  in_background python_tests
  stage "Rust tests, beside the Python tests" rust_tests
  stage "The rest of the Python tests" collect python_tests
  stage "The page's unit tests" npm run test:unit
  stage "Chromium tests" npx playwright test
  [ "$(uname)" != Linux ] || stage "Firefox and WebKit tests" npm run test:engines
  ;;
*) echo "Usage: scripts/test.sh [quick [NAME...]]" >&2 && exit 2 ;;
esac
printf '\n== Passed in %d s\n' $SECONDS
printf '%s\n' "${times[@]}"
