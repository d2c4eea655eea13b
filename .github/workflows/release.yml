name: Release

on:
  push:
    tags: ["v*"]

permissions: {}

defaults:
  run:
    shell: bash

jobs:
  build:
    name: ${{ matrix.vscode }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    permissions:
      contents: read
    strategy:
      matrix:
        # Linux links statically, so that one binary runs on every distribution.
        include:
          - { runner: ubuntu-24.04, target: x86_64-unknown-linux-musl, vscode: linux-x64 }
          - { runner: ubuntu-24.04-arm, target: aarch64-unknown-linux-musl, vscode: linux-arm64 }
          - { runner: macos-15-intel, target: x86_64-apple-darwin, vscode: darwin-x64 }
          - { runner: macos-15, target: aarch64-apple-darwin, vscode: darwin-arm64 }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc, vscode: win32-x64, suffix: .exe }
    env:
      TARGET: ${{ matrix.target }}
      VSCE_TARGET: ${{ matrix.vscode }}
      BREVITY_LSP: ${{ github.workspace }}/target/${{ matrix.target }}/dist/brevity-lsp${{ matrix.suffix }}
      # Otherwise the binary needs the Visual C++ runtime to be installed.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 22
          package-manager-cache: false

      - name: Check every version against the tag
        run: .ci/versions "$GITHUB_REF_NAME"

      - name: Build the server
        run: |
          rustup toolchain install stable --profile minimal --target "$TARGET" --no-self-update
          cargo +stable build --locked --profile dist --target "$TARGET"

      - name: Check that it runs
        run: |
          "$BREVITY_LSP" decode examples/ferry/received.brv

      - name: Package the extension
        working-directory: editors/vscode
        run: |
          npm ci
          npm run package

      - name: Gather the files
        run: |
          name=brevity-lsp-$GITHUB_REF_NAME-$TARGET
          mkdir dist "$name"
          cp "$BREVITY_LSP" LICENSE README.md "$name"
          if [ "$RUNNER_OS" = Windows ]; then
            7z a "dist/$name.zip" "$name"
          else
            tar -czf "dist/$name.tar.gz" "$name"
          fi
          cp "editors/vscode/brevity-$VSCE_TARGET.vsix" dist

      - uses: actions/upload-artifact@v5
        with:
          name: ${{ matrix.vscode }}
          path: dist/
          if-no-files-found: error
          retention-days: 1

  # The only job that may write, and it runs none of the repository's code.
  release:
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          path: dist
          merge-multiple: true

      - name: Attach the files and their checksums to a release
        working-directory: dist
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum brevity-* >SHA256SUMS
          flags=(--verify-tag --generate-notes)
          if [[ $GITHUB_REF_NAME == *-* ]]; then flags+=(--prerelease); fi
          gh release create "$GITHUB_REF_NAME" "${flags[@]}" ./*
