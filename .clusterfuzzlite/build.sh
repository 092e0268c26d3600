#!/usr/bin/env bash
# Builds the fuzz targets and their seeds into $OUT, from the project's root, as ClusterFuzzLite
# asks. scripts/clusterfuzzlite runs it without Docker.
#
# Its flags choose libc++, which rules out the system's C++ libraries. CMake would look for those,
# and these targets need none of them, so this compiles the sources directly.
set -euo pipefail
shopt -s globstar

read -ra flags <<<"$CXXFLAGS"
read -ra engine <<<"$LIB_FUZZING_ENGINE"
flags+=(-std=c++20 -ffp-contract=off -fno-math-errno -I. -Isrc
  -Isrc/math/include -Isrc/ops/include -Isrc/sdk/include)

# Boost 1.74 would use std::unary_function, which newer versions of libc++ have dropped.
flags+=(-DBOOST_NO_CXX98_FUNCTION_BASE)
work=${WORK:-$(mktemp -d)}

# library NAME FLAG SOURCE...
library() {
  mkdir -p "$work/$1"
  # shellcheck disable=SC2016
  printf '%s\0' "${@:3}" | xargs -0 -P "$(nproc)" -I{} \
    bash -c '"${@:3}" -c "$2" -o "$1/${2//\//_}.o"' compile "$work/$1" {} "$CXX" "${flags[@]}" "$2"
  rm -f "$work/lib$1.a"
  ar rcs "$work/lib$1.a" "$work/$1"/*.o
}

# Coverage of the oracle would only lead the search away from the code under test.
library judge -fno-sanitize=fuzzer-no-link src/{oracle,check,os}/**/*.cpp properties/**/*.cpp \
  fuzz/{corpus/feedback,mutation/*}.cpp
library tested -c src/{math,format}/**/*.cpp \
  src/engine/baseline/{case_records,compare,file,missing,regressions,replay,unreadable}.cpp \
  src/subjects/{in_process,ours/*,textbook/*}.cpp \
  src/subjects/process/{definitions,dialogue,greeting,json_lines,records}.cpp

# The machine that runs the targets has no GMP or MPFR.
libraries=("-Wl,--start-group" "$work"/lib{judge,tested}.a "-Wl,--end-group" -l:libmpfr.a -l:libgmp.a)
for target in operations cases replies baseline; do
  "$CXX" "${flags[@]}" "fuzz/targets/$target.cpp" "${engine[@]}" "${libraries[@]}" \
    -o "$OUT/fuzz_$target"
done

"$CXX" "${flags[@]}" fuzz/tools/seeds.cpp "${libraries[@]}" -o "$work/fuzz_seeds"
"$work/fuzz_seeds" "$work/seeds" corpus/*.jsonl
zip -qjr "$OUT/fuzz_operations_seed_corpus.zip" "$work/seeds"
zip -qjr "$OUT/fuzz_cases_seed_corpus.zip" corpus
zip -qjr "$OUT/fuzz_replies_seed_corpus.zip" fuzz/targets/seeds/replies
zip -qjr "$OUT/fuzz_baseline_seed_corpus.zip" fuzz/targets/seeds/baseline
