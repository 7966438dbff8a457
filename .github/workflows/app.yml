# Builds the app for each system and checks it there. A tag such as v0.2.0 then publishes it as a release.
# Started by hand, it only keeps the apps as downloads on the run's page.
name: App

on:
  workflow_dispatch:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: windows, runner: windows-2022 }
          - { name: macos-apple-silicon, runner: macos-15 }
          - { name: macos-intel, runner: macos-15-intel }
          # An app runs on the Linux that built it and on later ones, so this is an old one.
          - { name: linux, runner: ubuntu-22.04 }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: python -m pip install "uv>=0.8,<1"
      - name: The tag is the project's version
        if: github.event_name == 'push'
        run: test "$GITHUB_REF_NAME" = "v$(uv version --short)"
      - run: uv sync --python 3.12 --no-dev --group app
      - run: uv run --no-sync python -m scripts.check_system
      - run: uv run --no-sync python -m scripts.build_app --archive
      - run: uv run --no-sync python -m scripts.check_app
      - uses: actions/upload-artifact@v4
        with:
          name: scrabble-companion-${{ matrix.name }}
          path: dist/scrabble-companion-*
          if-no-files-found: error
          compression-level: 0

  publish:
    if: github.event_name == 'push'
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: sha256sum scrabble-companion-* >SHA256SUMS
      - name: Publish the release
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
          FILES: ${{ github.server_url }}/${{ github.repository }}/blob/${{ github.ref_name }}
        run: >-
          gh release create "$GITHUB_REF_NAME" scrabble-companion-* SHA256SUMS --verify-tag
          --title "Scrabble Companion $GITHUB_REF_NAME"
          --notes "Download the file for your computer below. The app is unsigned, so read
          [how to open it]($FILES/docs/guide/app.md). Here is [what has changed]($FILES/CHANGELOG.md)."
