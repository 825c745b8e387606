name: checks

on: [push, pull_request]

permissions:
  contents: read

jobs:
  # Everything, with every optional program installed.
  debian:
    runs-on: ubuntu-latest
    container: python:3.11-bookworm
    steps:
      - uses: actions/checkout@v4
      # It fetches the newest Python, which the container lacks.
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: bash .ci/run

  # What a user of each system has: tests that need more are skipped, and say so.
  systems:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        python: ["3.11", "3.12", "3.13", "3.14", "3.15"]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: ${{ matrix.python }}
      - run: python -m pip install --constraint constraints.txt --editable ".[dev]"
      - run: python -m pytest -q -n auto --dist worksteal
      - run: python -m scripts.try_wheel ${{ matrix.python }}
