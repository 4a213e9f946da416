#!/bin/bash
# Builds the fuzzer in build-fuzz/ and runs targets side by side; see docs/testing.md.
# Usage: tests/fuzz/run.sh [SECONDS [TARGET...]]
set -euo pipefail
cd "$(dirname "$0")/../.."
build="build-fuzz"
seconds=${1:-600}
targets=("${@:2}")
if [ ${#targets[@]} -eq 0 ]; then
    mapfile -t targets < <(basename -s .c tests/fuzz/targets/*.c)
fi

cmake -S . -B $build -DCMAKE_C_COMPILER=clang -DCMAKE_BUILD_TYPE=None -DCMAKE_C_FLAGS=-O1 \
    -DANIMBLEND_TESTS=ON -DANIMBLEND_FUZZ=ON -DANIMBLEND_SANITIZE=address,undefined >/dev/null
cmake --build $build --target fuzz --parallel "$(nproc)" >/dev/null

fuzz() {
    local folder=$build/runs/$1 result=clean
    mkdir -p "$folder/corpus"
    # GLib's own allocator would hide leaks and overruns from the sanitizers.
    G_SLICE=always-malloc FUZZ_TARGET=$1 FUZZ_CORPUS=$folder/corpus \
        $build/tests/fuzz -max_total_time="$seconds" -max_len=16384 -len_control=50 -timeout=60 \
        -print_final_stats=1 -artifact_prefix="$folder/" "$folder/corpus" \
        >"$folder/log" 2>&1 || result="FAILED: see $folder/log"
    printf '%-12s %10s inputs  %s\n' "$1" \
        "$(sed -n 's/^stat::number_of_executed_units: *//p' "$folder/log")" "$result"
    [ "$result" = clean ]
}
export -f fuzz
export build seconds
# shellcheck disable=SC2016 # the inner shell expands it
printf '%s\n' "${targets[@]}" | xargs -n 1 -P "${JOBS:-$(nproc)}" bash -c 'fuzz "$0"'
