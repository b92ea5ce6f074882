name: Release

on:
  push:
    tags: ["v[0-9]*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test:
    uses: ./.github/workflows/test.yml

  # Every archive holds the same site.
  site:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - name: Install Rust
        run: |
          rustup toolchain install stable --profile minimal --no-self-update
          rustup default stable
      - run: scripts/web build
      - uses: actions/upload-artifact@v4
        with:
          name: site
          path: target/web
          if-no-files-found: error

  pack:
    needs: site
    strategy:
      matrix:
        # A Linux binary needs a C library at least as new as the one that it was built with.
        system: [ubuntu-22.04, windows-2025, macos-15, macos-15-intel]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - name: Check that the tag is the package's version
        run: grep -qxF "version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - name: Install Rust
        run: |
          rustup toolchain install stable --profile minimal --no-self-update
          rustup default stable
      - uses: actions/download-artifact@v5
        with:
          name: site
          path: site
      - run: SITE=site scripts/pack dist
      - name: Finish a level with the unpacked game
        run: |
          mkdir unpacked
          cd unpacked
          if [[ $RUNNER_OS == Windows ]]; then 7z x ../dist/*.zip; else tar -xzf ../dist/*.tar.gz; fi
          cd crazy-marbles-*
          ./crazy-marbles solve 1 --quick
      - uses: actions/upload-artifact@v4
        with:
          name: archive-${{ matrix.system }}
          path: dist/*
          if-no-files-found: error

  publish:
    needs: [test, pack]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: archive-*
          merge-multiple: true
      - run: sha256sum crazy-marbles-* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" crazy-marbles-* SHA256SUMS --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
