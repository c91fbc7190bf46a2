name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.12", "3.13", "3.14"]
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: scripts/test

  build:
    needs: test
    runs-on: ${{ matrix.os }}
    strategy:
      fail-fast: false
      matrix:
        # An executable runs only on a Linux as new as the one that built it.
        os: [ubuntu-24.04, windows-latest, macos-latest]
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m pip install -e ".[dev]"
      - name: Test what needs no X11 display
        if: runner.os != 'Linux'
        run: python -m pytest -m "not linux"
      - run: python scripts/make_archive.py
      - name: Check the executable
        run: dist/thinwall/thinwall check --seeds 60
      - uses: actions/upload-artifact@v6
        with:
          name: thinwall-${{ matrix.os }}
          path: dist/thinwall-*
          if-no-files-found: error
