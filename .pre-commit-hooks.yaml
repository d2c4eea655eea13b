- id: brevity-check
  name: brevity-lsp check
  description: Lint brevity threads and dictionaries. Builds brevity-lsp with Cargo.
  entry: brevity-lsp check
  language: rust
  files: &files \.(brv|brevity)$|(^|/)(\.brevity/DICT(\.[^/]*)?|DICT\.template)\.md$
  # It reads files in parallel itself.
  require_serial: true

- id: brevity-check-system
  name: brevity-lsp check
  description: Lint brevity threads and dictionaries with the brevity-lsp on PATH.
  entry: brevity-lsp check
  language: system
  files: *files
  require_serial: true
