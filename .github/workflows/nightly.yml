# Every `run` below works the same on your own machine. docs/ci.md explains them.
name: Nightly

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:
    inputs:
      seed:
        description: The seed of a night to repeat
        required: false

permissions:
  contents: read

# Two runs at once would each save a corpus that lacks the other's cases.
concurrency: nightly

env:
  # It changes every night, and stays the same for every shard and for a job that is run again.
  SEED: ${{ inputs.seed || github.run_number }}

jobs:
  search:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    container: debian:12
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    env:
      INDEX: ${{ matrix.shard }}
      SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false

      # A cache cannot be changed, so each run saves a new one and starts from the latest.
      - id: corpus
        uses: actions/cache/restore@v4
        with:
          path: fuzz-corpus
          key: corpus-${{ matrix.shard }}-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: corpus-${{ matrix.shard }}-

      - timeout-minutes: 50
        run: >-
          scripts/run fuzz --time 1800 --corpus fuzz-corpus
          --seed "$SEED" --shard "$SHARD" --json "fuzz-$INDEX.json"

      # The corpus holds the findings, so it matters most when the step above has failed.
      - if: ${{ always() && hashFiles('fuzz-corpus/**') != '' }}
        uses: actions/cache/save@v4
        with:
          path: fuzz-corpus
          key: ${{ steps.corpus.outputs.cache-primary-key }}

      - if: ${{ !cancelled() }}
        timeout-minutes: 60
        run: scripts/run audit --cases 200000 --seed "$SEED" --shard "$SHARD" --json "audit-$INDEX.json"

      - if: ${{ always() }}
        uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          overwrite: true
          path: |
            audit-*.json
            fuzz-*.json
            fuzz-corpus/**/finding-*

  # It fails on a finding, and on a shard that is missing.
  merge:
    needs: search
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    timeout-minutes: 30
    container: debian:12
    permissions:
      contents: read
      actions: read
      security-events: write
    strategy:
      fail-fast: false
      matrix:
        command: [audit, fuzz]
    env:
      COMMAND: ${{ matrix.command }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          merge-multiple: true
          path: shards
      - run: >-
          scripts/run merge shards/"$COMMAND"-*.json
          --json result.json --html result.html --markdown result.md
          --junit result.xml --sarif result.sarif

      - if: ${{ !cancelled() && hashFiles('result.json') != '' }}
        run: cat result.md >>"$GITHUB_STEP_SUMMARY"
      - if: ${{ !cancelled() && hashFiles('result.json') != '' }}
        uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.command }}
          overwrite: true
          path: result.*
      - if: ${{ !cancelled() && hashFiles('result.json') != '' }}
        uses: github/codeql-action/upload-sarif@v4
        continue-on-error: true
        with:
          sarif_file: result.sarif
          category: plumbline-nightly-${{ matrix.command }}

  # In one piece, since runners differ in their instruction sets.
  batch:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    container: debian:12
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: scripts/run fuzz batch --time 900 --seed "$SEED"
      - if: ${{ !cancelled() }}
        run: scripts/run audit batch --cases 50000 --seed "$SEED"

  # These keep their own seed: they watch the suite, and must not fail by bad luck.
  faults:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    container: debian:12
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: scripts/faults >>"$GITHUB_STEP_SUMMARY"
      - if: ${{ !cancelled() }}
        run: scripts/faults --coverage >>"$GITHUB_STEP_SUMMARY"

  bits:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    container: debian:12
    steps:
      - run: apt-get update -qq && apt-get install -y -qq bzip2 ca-certificates
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: scripts/bits >>"$GITHUB_STEP_SUMMARY"

  long:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    container:
      image: debian:12
      options: --init --cap-add=SYS_PTRACE
    strategy:
      fail-fast: false
      matrix:
        part: [tests, sanitized, libraries, benchmarks, lint]
    env:
      PART: ${{ matrix.part }}
      PLUMBLINE_STRICT: "true"
    steps:
      - run: apt-get update -qq && apt-get install -y -qq bzip2 ca-certificates git
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: git config --global --add safe.directory '*'
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: scripts/nightly "$PART"

  setups:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        setup: [debian-12, debian-13, oldest, newest-gcc, newest-clang]
    env:
      SETUP: ${{ matrix.setup }}
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: sudo env "PATH=$PATH" scripts/setups "$SETUP" | tee -a "$GITHUB_STEP_SUMMARY"
        shell: bash

  ubuntu:
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-22.04, ubuntu-24.04, ubuntu-24.04-arm]
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: tests/setups/use.sh scripts/run fuzz

  install:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    container:
      image: debian:12
      options: --cap-add=SYS_PTRACE
    steps:
      # The routes clone the checkout, which without git is no repository.
      - run: apt-get update -qq && apt-get install -y -qq git ca-certificates
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: git config --global --add safe.directory '*'
      - run: scripts/test-install prefix package fetch

  clusterfuzzlite:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    container:
      image: debian:12
      options: --cap-add=SYS_PTRACE
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: scripts/clusterfuzzlite
