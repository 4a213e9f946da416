#!/usr/bin/env bash
# Installs what is missing, builds into build/, and runs the tests.
#   --all   adds those that need a browser or another toolchain
# Tests on other people's files find them through ANIMBLEND_TEST_DATA, and are skipped without it.
# With ANIMBLEND_TEST_STRICT=1, a compiler warning is a failure, and so is a skip with that data.
set -euo pipefail
shopt -s nullglob

if (($# > 1)) || [[ ${1:---all} != --all ]]; then
    echo "Usage: tests/run.sh [--all]" >&2
    exit 2
fi
if [[ -n ${ANIMBLEND_TEST_DATA:-} ]]; then
    ANIMBLEND_TEST_DATA=$(realpath -e "$ANIMBLEND_TEST_DATA")
fi
cd "$(dirname "${BASH_SOURCE[0]}")/.."
source config/packages.sh
build=$PWD/build
strict=${ANIMBLEND_TEST_STRICT:-0}

install_missing "${BUILD_PACKAGES[@]}" python3-pytest python3-pytest-xdist python3-numpy
selection=(-m "not toolchain")
if (($#)); then
    selection=()
    mapfile -t packages < <(sed 's/#.*//' tests/packages/*.txt | xargs -n1)
    install_missing "${packages[@]}"
fi

cmake -S . -B "$build" -DANIMBLEND_TESTS=ON -DANIMBLEND_WERROR="$strict"
cmake --build "$build" --parallel "$(nproc)"
if (($#)); then
    for setup in tests/setup/*.sh; do
        bash "$setup" "$build"
    done
fi

ctest --test-dir "$build" --parallel "$(nproc)" --output-on-failure
ANIMBLEND=$build/animblend /usr/bin/python3 -m pytest tests/e2e "${selection[@]}" \
    --numprocesses "$(nproc)" --durations 10 -ra --junitxml "$build/e2e.xml"

skipped=$(cat "$build/Testing/Temporary/LastTest.log" "$build/e2e.xml" |
    grep -o -e '# SKIP' -e '<skipped' | wc -l) || true
if ((skipped > 0)); then
    echo "$skipped tests were skipped; see ANIMBLEND_TEST_DATA in docs/testing.md."
    ((!strict)) || [[ -z ${ANIMBLEND_TEST_DATA:-} ]]
fi
