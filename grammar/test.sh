#!/usr/bin/env bash
# shellcheck source=editors/tools.sh
source "$(dirname "$0")/../editors/tools.sh"
grammar=$repository/grammar

# Another version of tree-sitter would generate another parser.
conda_tools tree-sitter tree-sitter-cli=0.26.7 nodejs=22
command -v cc >/dev/null || debian_tools gcc libc6-dev
PATH=$tools/tree-sitter/bin:$PATH

(cd "$grammar" && npm ci --no-audit --no-fund --loglevel=error && npm run --silent lint)
cc -std=c11 -Wall -Wextra -Wpedantic -Werror -fsyntax-only "$grammar/tree-sitter/src/scanner.c"

new_home
mkdir -p "$home/fresh/src"
cp "$grammar"/{package.json,tree-sitter/{grammar.js,tree-sitter.json}} "$home/fresh"
isolated env -C "$home/fresh" tree-sitter generate --abi 14
diff --recursive --brief --exclude=scanner.c "$home/fresh/src" "$grammar/tree-sitter/src" || {
  echo "The committed parser is out of date. In grammar/, run: npm run generate" >&2
  exit 1
}

isolated env -C "$grammar/tree-sitter" tree-sitter test
isolated env BREVITY_LSP="$BREVITY_LSP" node --test --test-reporter=spec "$grammar"/test/*.test.js
