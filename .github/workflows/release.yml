# For a tag such as v0.2.0, builds the archives and Debian packages, and drafts a release with them
# and their checksums.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { target: x86_64-unknown-linux-musl, runner: ubuntu-24.04, packages: musl-tools }
          - { target: aarch64-unknown-linux-musl, runner: ubuntu-24.04-arm, packages: musl-tools }
          - { target: x86_64-pc-windows-gnu, runner: ubuntu-24.04, packages: gcc-mingw-w64-x86-64 }
          - { target: aarch64-apple-darwin, runner: macos-latest }
          - { target: x86_64-apple-darwin, runner: macos-latest }
    runs-on: ${{ matrix.runner }}
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - if: matrix.packages
        run: sudo apt-get update && sudo apt-get install -y ${{ matrix.packages }}
      - run: rustup default stable && rustup update stable
      - name: Check that the tag is where cargo binstall will look
        if: github.ref_type == 'tag'
        run: |
          version=$(cargo pkgid -p minoduel)
          test "$GITHUB_REF_NAME" = "v${version##*[@#]}"
      - if: contains(matrix.target, 'linux')
        run: cargo install --locked cargo-deb@3.8.0
      - run: scripts/dist ${{ matrix.target }}
        env:
          DEBFULLNAME: ${{ vars.DEBFULLNAME }}
          DEBEMAIL: ${{ vars.DEBEMAIL }}
      - uses: actions/upload-artifact@v7
        with:
          name: ${{ matrix.target }}
          path: |
            target/dist/*.tar.gz
            target/dist/*.zip
            target/dist/*.deb
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          merge-multiple: true
      - run: sha256sum minoduel[-_]* >SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --draft --generate-notes minoduel[-_]* SHA256SUMS
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
