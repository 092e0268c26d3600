#!/usr/bin/env bash
# check.sh [EMULATOR...] BITS: runs the program in every way that it can, and compares the hashes.
set -euo pipefail

expected=$(<"$(dirname "${BASH_SOURCE[0]}")/expected.sha256")
ways=$("$@")
status=0
for way in ${ways:?}; do
  found=$("$@" "$way" | sha256sum)
  if [[ ${found%% *} != "$expected" ]]; then
    echo "$way: the hash is ${found%% *}, not $expected" >&2
    status=1
  fi
done
((status != 0)) || echo "$ways"
exit "$status"
