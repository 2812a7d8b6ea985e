#!/usr/bin/env bash
# Usage: scripts/need.sh GROUP... Installs what each group needs, unless it is there.
#   desktop: to build and package the app.  display: to test it.  chromium: to test the page.
#   firefox, webkit: to test the page in those too.  actionlint: to check the workflows.
# geckodriver and actionlint go to target/tools/bin.
set -euo pipefail
cd "$(dirname "$0")/.."

has() { command -v "$1" >/dev/null; }
is_debian_root() { [ "$(id -u)" = 0 ] && grep -qx ID=debian /etc/os-release 2>/dev/null; }
has_tool() { has "$1" || [ -x "target/tools/bin/$1" ]; }

# Creating an environment would empty the one that is there.
install_from_conda_forge() {
  local action=create
  [ ! -d target/tools/conda-meta ] || action=install
  micromamba $action --quiet --yes --prefix "$PWD/target/tools" --channel conda-forge "$1"
}

missing=()
for group in "$@"; do
  case $group in
  desktop)
    { pkg-config --exists webkit2gtk-4.1 && has dpkg-shlibdeps; } 2>/dev/null ||
      missing+=(pkg-config libwebkit2gtk-4.1-dev dpkg-dev)
    ;;
  display)
    { has Xvfb && has openbox && has xdotool && has pgrep; } || missing+=(xvfb openbox xdotool procps fonts-liberation)
    ;;
  chromium)
    if [ -n "${CHROMIUM:-}" ] || has chromium-headless-shell; then
      :
    elif is_debian_root; then
      missing+=(chromium chromium-headless-shell fonts-liberation fonts-wqy-microhei)
    elif ! has chromium && ! has google-chrome; then
      npx playwright install --with-deps chromium
    fi
    ;;
  firefox)
    [ -n "${FIREFOX:-}" ] || has firefox-esr || missing+=(firefox-esr)
    if has_tool geckodriver; then
      :
    elif has micromamba; then
      install_from_conda_forge geckodriver
    else
      cargo install --locked --root target/tools geckodriver
    fi
    ;;
  webkit)
    { has WebKitWebDriver && /usr/bin/python3 -c 'import gi; gi.require_version("WebKit2", "4.1")'; } 2>/dev/null ||
      missing+=(webkit2gtk-driver python3-gi gir1.2-webkit2-4.1)
    ;;
  actionlint)
    if has_tool actionlint; then
      :
    elif has micromamba; then
      install_from_conda_forge actionlint
    else
      # Its makers' own installer, which picks the build for this system.
      mkdir -p target/tools/bin
      curl -fsSL https://raw.githubusercontent.com/rhysd/actionlint/v1.7.12/scripts/download-actionlint.bash |
        bash -s 1.7.12 target/tools/bin
    fi
    ;;
  *) echo "There is no group called $group." >&2 && exit 2 ;;
  esac
done
[ ${#missing[@]} = 0 ] && exit

fail() { echo "Install what Debian calls: ${missing[*]}" >&2 && exit 1; }
has apt-get || fail
as_root=(env DEBIAN_FRONTEND=noninteractive)
[ "$(id -u)" = 0 ] || as_root=(sudo "${as_root[@]}")
"${as_root[@]}" apt-get update -qq
"${as_root[@]}" apt-get install -y -qq --no-install-recommends "${missing[@]}" || fail
