#!/usr/bin/env bash
# use.sh RUN [fuzz]: uses each part of the tool once, through RUN, from the root of a checkout.
set -euo pipefail
run=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export XDG_CACHE_HOME=$work/cache

# expect STATUS TEXT WORDS...
expect() {
  local status=0
  "$run" "${@:3}" >"$work/output" || status=$?
  if [[ $status != "$1" || $(<"$work/output") != *"$2"* ]]; then
    tail -n 40 "$work/output"
    echo "FAILED: $run ${*:3} ended with $status. It should end with $1, and print: $2"
    exit 1
  fi
}

expect 0 "No findings" audit
expect 1 "misses a shared endpoint" audit src/sdk/examples/mine.cpp --json "$work/result.json"
expect 1 "<svg" report "$work/result.json" --html -
expect 1 16383 equiv textbook --op segment_test_2d --type i32 --find-range --cases 1000
expect 0 vertices rig tests/setups/arm.gltf
expect 2 "" audit --no-such-option
if [[ ${2:-} == fuzz ]]; then
  expect 1 "misses" fuzz src/sdk/examples/mine.cpp --time 2 --corpus "$work/corpus"
fi
