name: Test

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

env:
  PYTHONUTF8: "1"  # Windows would read the tests' files and pipes as cp1252

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        # The spoken tests were written with espeak's voices, and may fail with the other systems' own.
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - run: python scripts/test.py

  # Debian, which Raspberry Pi OS is built on. Ubuntu's Chromium for ARM is only a snap.
  arm:
    runs-on: ubuntu-24.04-arm
    container: python:3.11-bookworm
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: python scripts/test.py
