name: Test and build

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  lint:
    runs-on: ubuntu-22.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python packaging/run.py lint

  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python packaging/run.py test

  # The Linux folder runs only where glibc is as new as the builder's, so that is an old Ubuntu.
  portable:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python packaging/run.py portable
      - name: Keep the permissions, which an artifact would drop
        if: runner.os == 'Linux'
        run: tar -C dist -cf dist/assessor.tar --remove-files assessor
      - uses: actions/upload-artifact@v5
        with:
          name: assessor-${{ runner.os }}
          path: ${{ runner.os == 'macOS' && 'dist/Assessor.dmg' || 'dist' }}
          if-no-files-found: error
