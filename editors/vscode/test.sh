#!/usr/bin/env bash
# Lints and packages the extension, and tests the package in real VS Code.
# With --screenshot FOLDER, it saves pictures there instead of running the tests in VS Code.
# shellcheck source=editors/tools.sh
source "$(dirname "$0")/../tools.sh"

conda_tools code-server code-server=4.114
debian_tools chromium fonts-dejavu-core
# code-server brings Node and npm.
export PATH=$tools/code-server/bin:$PATH

pictures=$(realpath "${2:-.}")
cd "$repository/editors/vscode"
npm ci --ignore-scripts --no-audit --no-fund
npm run --silent lint
rm -rf out
npm run --silent build:tests
new_home
isolated node --enable-source-maps --test --test-reporter=spec "$PWD"/out/{unit,browser}/*.test.js
VSCE_TARGET='' npm run --silent package -- "$home/brevity.vsix"

script=("$PWD/out/e2e/run.js")
[ "${1:-}" != --screenshot ] || script=("$PWD/out/e2e/screenshot.js" "$pictures")
isolated env CODE_SERVER="$tools/code-server" VSIX="$home/brevity.vsix" EXAMPLE="$repository/examples/ferry" \
  node --enable-source-maps "${script[@]}"
