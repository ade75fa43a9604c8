# Builds each download on its own system. A tag such as v2.0.0 also gathers them in a draft release.
name: Release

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
        os: [windows-latest, ubuntu-24.04, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m pip install uv

      - name: Install NSIS
        if: runner.os == 'Windows'
        run: choco install nsis --yes --no-progress
      - name: Install the libraries that Qt needs
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y libegl1 libgl1 libxkbcommon-x11-0 libxcb-cursor0 libxcb-icccm4 \
            libxcb-keysyms1 libxcb-shape0 fonts-dejavu-core

      - name: Test
        run: uv run --locked pytest -n auto
      - name: Build
        run: uv run --locked --isolated --no-dev --group packaging packaging/build.py
      - uses: actions/upload-artifact@v5
        with:
          name: bayesgui-${{ runner.os }}
          path: dist/
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v6
        with:
          merge-multiple: true
      - name: Make a draft release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          ls "bayesgui-${GITHUB_REF_NAME#v}-windows-setup.exe"  # The tag must be the version that was built.
          sha256sum bayesgui-* >SHA256SUMS.txt
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --title "bayesgui ${GITHUB_REF_NAME#v}" \
            --notes "These builds are unsigned. docs/installing.md says how to install them." bayesgui-* SHA256SUMS.txt
