name: Quick tests and the demo
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
jobs:
  system:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
          cache: pip
          cache-dependency-path: constraints.txt
      - run: python scripts/test --quick
      - run: python scripts/play demo --mute --no-screen
