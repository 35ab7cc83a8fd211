name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  step:
    runs-on: ubuntu-latest
    # Debian, whose packages the steps install. The budgets were measured with this Rust.
    container: rust:1.95-bookworm
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        step: [lint, tests, recordings, instructions, levels, fuzz, platforms, firmware, packages, bindings]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: git config --global --add safe.directory '*'
      - run: rustup component add clippy rustfmt
      - run: >
          rustup target add thumbv6m-none-eabi thumbv7em-none-eabihf riscv32imac-unknown-none-elf
          wasm32-unknown-unknown powerpc-unknown-linux-gnu aarch64-unknown-linux-gnu i686-unknown-linux-gnu
      - run: .ci/run ${{ matrix.step }}

  desktop:
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
    steps:
      - uses: actions/checkout@v4
      - run: rustup update --no-self-update stable
      - run: cargo +stable test --locked
