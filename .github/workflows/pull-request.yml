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
      - run: git config --global --add safe.directory '*'
      - run: .ci/run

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
