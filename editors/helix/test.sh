#!/usr/bin/env bash
# Installs the configuration as docs/helix.md says, and drives Helix under tmux.
# shellcheck source=editors/tools.sh
source "$(dirname "$0")/../tools.sh"

conda_tools helix helix
debian_tools tmux gcc libc6-dev
new_home

install=$(awk '/^```/ { inside = ($0 == "```sh"); next } inside' "$repository/docs/helix.md")
isolated sh -ec "cd \"\$1\"; $install" sh "$repository"

terminal() {
  isolated COLORTERM=truecolor tmux -u -f /dev/null -S "$home/tmux" "$@"
}
trap 'terminal kill-server 2>/dev/null; rm -rf "$home"' EXIT

# sees PATTERN [KEY...]: waits for the screen, plain or with its colours, to match. The keys are pressed
# before each look, since Helix drops a request that comes before the server is ready.
sees() {
  local deadline=$((SECONDS + 30))
  while [ $SECONDS -lt $deadline ]; do
    [ $# = 1 ] || terminal send-keys "${@:2}"
    sleep 0.5
    if [[ $(terminal capture-pane -p ';' capture-pane -p -e) =~ $1 ]]; then
      echo "ok   ${1//$'\e'/}"
      return
    fi
  done
  echo "FAIL $1" >&2
  terminal capture-pane -p >&2
  exit 1
}

# Without the pause, Escape and the next key are read as one.
enter() {
  terminal send-keys Escape
  sleep 0.3
  terminal send-keys "$1" Enter
}

terminal new-session -d -x 160 -y 40 "$tools/helix/bin/hx" received.brv
sees 'counts free spaces'
# The default theme's colours for diff.plus, error and warning.
sees '53;191;134mDO'
sees '244;120;104mHOLD'
sees '255;205;28mUNTIL'
enter :3
sees 'services/booking/src/handlers/seats\.rs' Space k

enter ':open draft.brv'
sees 'No dictionary defines the rule' g g ']' d

enter ':open .brevity/DICT.md'
enter :10
sees 'services/booking/src/handlers/X\.rs' Space k

# Enter ends a definition, though a menu is open.
mkdir -p "$home/ferry/src/cli"
touch "$home/ferry/src/cli/module.rs"
terminal send-keys Escape
sleep 0.3
terminal send-keys 3Go 'CLI = src/cli/'
sleep 1
terminal send-keys mod
sees 'src/cli/module\.rs'
terminal send-keys Enter 'TOP = src'
sees $'CLI = src/cli/mod *\n[^\n]* TOP = src'

enter ':open DICT.md'
enter ':echo "language=%{language}"'
sees 'language=markdown'

enter :new
terminal send-keys i 'DO read H.refunds'
enter '%|brevity-lsp decode'
sees 'Do +read services/booking/src/handlers/refunds\.rs'
