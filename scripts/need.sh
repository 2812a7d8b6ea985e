#!/usr/bin/env bash
# Usage: scripts/need.sh GROUP... Installs what each group needs, unless it is there.
#   desktop: to build and package the app.  display: to test it.  chromium: to test the page.
#   actionlint: to check the workflows; it goes to target/tools/bin.
set -euo pipefail
cd "$(dirname "$0")/.."

has() { command -v "$1" >/dev/null; }
is_debian_root() { [ "$(id -u)" = 0 ] && grep -qx ID=debian /etc/os-release 2>/dev/null; }

missing=()
for group in "$@"; do
  case $group in
  desktop)
    { pkg-config --exists webkit2gtk-4.1 && has dpkg-shlibdeps; } 2>/dev/null ||
      missing+=(pkg-config libwebkit2gtk-4.1-dev dpkg-dev)
    ;;
  display) { has Xvfb && has openbox && has xdotool; } || missing+=(xvfb openbox xdotool fonts-liberation) ;;
  chromium)
    if [ -n "${CHROMIUM:-}" ] || has chromium-headless-shell; then
      :
    elif is_debian_root; then
      missing+=(chromium chromium-headless-shell fonts-liberation)
    elif ! has chromium && ! has google-chrome; then
      npx playwright install --with-deps chromium
    fi
    ;;
  actionlint)
    if has actionlint || [ -x target/tools/bin/actionlint ]; then
      :
    elif has micromamba; then
      micromamba create --quiet --yes --prefix "$PWD/target/tools" --channel conda-forge actionlint
    else
      # Its makers' own installer, which picks the build for this system.
      mkdir -p target/tools/bin
      curl -fsSL https://raw.githubusercontent.com/rhysd/actionlint/v1.7.7/scripts/download-actionlint.bash |
        bash -s 1.7.7 target/tools/bin
    fi
    ;;
  *) echo "There is no group called $group." >&2 && exit 2 ;;
  esac
done
[ ${#missing[@]} = 0 ] && exit

has apt-get || { echo "Install what Debian calls: ${missing[*]}" >&2 && exit 1; }
as_root=(env DEBIAN_FRONTEND=noninteractive)
[ "$(id -u)" = 0 ] || as_root=(sudo "${as_root[@]}")
"${as_root[@]}" apt-get update -qq
"${as_root[@]}" apt-get install -y -qq --no-install-recommends "${missing[@]}"
