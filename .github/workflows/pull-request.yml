# Every `run` below works the same on your own machine. docs/ci.md explains them.
name: Pull request

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    container:
      image: debian:12
      # Tests count the processes that a subject leaves behind, and LeakSanitizer needs ptrace.
      options: --init --cap-add=SYS_PTRACE
    steps:
      # Without git the checkout is no repository, and the linters would see no files.
      - run: apt-get update -qq && apt-get install -y -qq git ca-certificates
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
          fetch-depth: 0
      - run: git config --global --add safe.directory '*'
      - uses: actions/cache@v4
        with:
          path: ~/.cache/ccache
          key: ccache-${{ github.sha }}
          restore-keys: ccache-
      - run: .ci/run
        env:
          PLUMBLINE_LINT_BASE: ${{ github.event.pull_request.base.sha || github.event.before }}

  # The tool needs Linux, so these check the library's bits and the SDK's side of the pipe.
  systems:
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        runner: [windows-latest, macos-latest]
    defaults:
      run:
        shell: bash
    env:
      BOOST: ${{ github.workspace }}/build-boost
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: micromamba create -y -p "$BOOST" -c conda-forge libboost-headers
      - run: |
          for folder in bits platforms; do
            cmake -S "tests/$folder" -B "build-$folder" -DCMAKE_BUILD_TYPE=Release \
              "-DCMAKE_PREFIX_PATH=$BOOST;$BOOST/Library"
            cmake --build "build-$folder" --config Release --parallel
            ctest --test-dir "build-$folder" -C Release --output-on-failure --no-tests=error
          done

  audit:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    container: debian:12
    permissions:
      contents: read
      actions: read
      security-events: write
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: scripts/run audit --json audit.json --markdown audit.md --sarif audit.sarif

      - if: ${{ !cancelled() && hashFiles('audit.json') != '' }}
        run: cat audit.md >>"$GITHUB_STEP_SUMMARY"
      - if: ${{ !cancelled() && hashFiles('audit.json') != '' }}
        uses: actions/upload-artifact@v4
        with:
          name: audit
          path: audit.*
      # A private repository may have no code scanning. The audit's own status is the verdict.
      - if: ${{ !cancelled() && hashFiles('audit.json') != '' }}
        uses: github/codeql-action/upload-sarif@v4
        continue-on-error: true
        with:
          sarif_file: audit.sarif
          category: plumbline-audit
