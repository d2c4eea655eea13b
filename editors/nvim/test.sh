#!/usr/bin/env bash
# shellcheck source=editors/tools.sh
source "$(dirname "$0")/../tools.sh"

conda_tools nvim-oldest nvim=0.11 stylua selene
(cd "$repository/editors/nvim" && "$tools/nvim-oldest/bin/stylua" --check . && "$tools/nvim-oldest/bin/selene" .)

new_home
isolated "$tools/nvim-oldest/bin/nvim" --clean --headless -n --cmd "set rtp^=$repository/editors/nvim" \
  -l "$repository/editors/nvim/tests/run.lua"
