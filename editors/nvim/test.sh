#!/usr/bin/env bash
# shellcheck source=editors/tools.sh
source "$(dirname "$0")/../tools.sh"
plugin=$repository/editors/nvim

conda_tools nvim-oldest nvim=0.11 stylua selene
conda_tools nvim-newest 'nvim>=0.12'
(cd "$plugin" && "$tools/nvim-oldest/bin/stylua" --check . && "$tools/nvim-oldest/bin/selene" .)

for nvim in "$tools"/nvim-{oldest,newest}/bin/nvim; do
  "$nvim" --version | sed -n 1p
  new_home
  isolated "$nvim" --clean --headless -n --cmd "set rtp^=$plugin" -l "$plugin/tests/run.lua"
done
