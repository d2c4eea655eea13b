# shellcheck shell=bash
# What the test scripts share. `editors/test` sets BREVITY_LSP to the binary under test.
set -euo pipefail
repository=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
tools=$repository/target/tools
: "${BREVITY_LSP:?run this through editors/test}"

# conda_tools NAME PACKAGE...: installs the packages into $tools/NAME, once.
conda_tools() {
  local prefix=$tools/$1 installer
  shift
  [ "$(cat "$prefix/.packages" 2>/dev/null)" = "$*" ] && return
  installer=$(command -v micromamba || command -v mamba || command -v conda) || {
    echo "These tests need micromamba, mamba or conda to install: $*" >&2
    exit 1
  }
  rm -rf "$prefix"
  "$installer" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@"
  echo "$*" >"$prefix/.packages"
}

# debian_tools PACKAGE...: installs those that are missing.
debian_tools() {
  dpkg -s "$@" >/dev/null 2>&1 && return
  local as_root=()
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  "${as_root[@]}" apt-get -qq -o DPkg::Lock::Timeout=600 update
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get -qq -o DPkg::Lock::Timeout=600 install --yes --no-install-recommends "$@" >/dev/null
}

# new_home: sets $home to a temporary folder that holds a copy of the example project in ferry/.
new_home() {
  home=$(mktemp -d)
  homes+=("$home")
  cp -R "$repository/examples/ferry" "$home/ferry"
}
homes=()
trap 'rm -rf "${homes[@]}"' EXIT

# isolated COMMAND...: runs it in that project, with that home and with the binary on PATH.
isolated() {
  (cd "$home/ferry" && env -i HOME="$home" LANG=C.UTF-8 TERM=xterm-256color \
    PATH="$(dirname "$BREVITY_LSP"):$PATH" "$@")
}
