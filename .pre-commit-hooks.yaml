- id: brevity-check
  name: brevity-lsp check
  description: Lint brevity threads, fences, dictionaries and settings. Builds brevity-lsp with Cargo.
  entry: brevity-lsp check
  language: rust
  # A change to a dictionary or to the settings affects other files, and a deleted file is never passed.
  always_run: true
  pass_filenames: false

- id: brevity-check-system
  name: brevity-lsp check
  description: Lint brevity threads, fences, dictionaries and settings with the brevity-lsp on PATH.
  entry: brevity-lsp check
  language: system
  always_run: true
  pass_filenames: false
